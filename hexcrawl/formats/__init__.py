"""Read maps in any format that we know, and write them in ours, as CSV or for Text Mapper."""

from hexcrawl.formats.files import SAVE_SUFFIXES, bundled_maps, load_map, read_map, save_map

__all__ = ["SAVE_SUFFIXES", "bundled_maps", "load_map", "read_map", "save_map"]
