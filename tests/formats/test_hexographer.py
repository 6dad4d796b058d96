import pytest
from formats.builders import assumed, hexographer, labels, read, terrain, warned

from hexcrawl.common.errors import InputError


def line(template):
    return f"Line\t{template}\tcreationstyle:BASIC\tstyle:0\thashinvert:false\t-1\t3.0\t150,150\t375,300\n"


def test_hexes_go_down_each_column():
    world = read(hexographer(scale="1 Hex = 8 Miles").encode("utf-16"))
    assert (terrain(world)["00.02"], terrain(world)["01.00"], world.hex_miles) == (
        "water",
        "forest + hills",
        8,
    )


def test_lines():
    world = read(hexographer(line("infrastructure trail ") + line("political maj_border ")))
    assert [(road.kind, labels(world, road)) for road in world.roads] == [("game trail", "00.00 01.00")]
    assert assumed(world, "political maj_border")


def test_a_feature_does_not_shift_the_hexes_after_it():
    world = read(hexographer().replace("Heavy Forest", "Castle\t1\t2\nHeavy Forest"))
    assert terrain(world) == terrain(read(hexographer()))
    assert warned(world, '1 feature or label ("Castle")')


def test_a_wrong_count_is_refused():
    with pytest.raises(InputError, match="promises 8 hexes, but it holds 6"):
        read(hexographer(size="2,4"))
