import pytest

from hexcrawl.cli.map_options import MapSource
from hexcrawl.formats import load_map


@pytest.fixture
def key(tmp_path):
    path = tmp_path / "key.csv"
    path.write_text("Hex,Terrain,Place\n0101,Sludge Forest,[bold]Ash\n0102,Gloom,\n0202,Gloom,\n")
    return path


def test_info_as_json(cli, key):
    info = cli("info", key, "--json").json
    assert (info["columns"], info["rows"], info["hex_count"], info["orientation"]) == (2, 2, 3, "flat")
    assert (info["terrain"], info["path"]) == ({"plains": 2, "forest": 1}, {"uncharted": 3})
    assert [(place["name"], place["hex"]) for place in info["places"]] == [("[bold]Ash", "0101")]
    assert info["source_terrain"][0] == {"name": "Gloom", "terrain": "plains", "count": 2}
    assert len(info["warnings"]) == 3


def test_info_shows_readings_and_assumptions_once(cli, key):
    result = cli("info", key)
    assert "Sludge Forest 1 forest" in " ".join(result.out.split())
    assert "[bold]Ash" in result.out
    assert ("--hex-size" in result.out, "--hex-size" in result.err) == (True, False)
    assert 'Warning: unknown terrain "Gloom"' in result.err


def test_terrain_as_from_a_file_and_the_command_line(cli, key, tmp_path):
    (tmp_path / "words.txt").write_text(
        '# mine\n\n"Sludge Forest" = "marsh"\nGloom=desert\n', encoding="utf-16"
    )
    result = cli(
        "info", key, "--terrain-as", tmp_path / "words.txt", "--terrain-as", "gloom=hills+forest", "--json"
    )
    assert result.json["terrain"] == {"forest + hills": 2, "marsh": 1}


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("--terrain-as", "Gloom", "takes NAME=TERRAIN or a file"),
        ("--terrain-as", "Gloom=", "expected NAME=TERRAIN"),
        ("--hex-size", "6", "a distance with its unit"),
        ("--hex-size", "0mi", "a hex must be from"),
        ("--shifted", "left", "even, odd"),
        ("--rules", "standrad", 'did you mean "standard"'),
    ],
)
def test_bad_options(cli, key, option, value, message):
    result = cli("info", key, option, value)
    assert (result.code, message in result.err) == (2, True)


def test_convert_keeps_the_options(cli, key, tmp_path):
    result = cli(
        "convert", key, "--hex-size", "10km", "--shifted", "odd", "-o", tmp_path / "out.toml", "--json"
    )
    assert result.json["hex_count"] == 3
    assert load_map(tmp_path / "out.toml") == load_map(key, hex_size="10km", shifted="odd")


def test_convert_never_overwrites_its_source(cli, key):
    before = key.read_bytes()
    assert (cli("convert", key, "-o", key).code, key.read_bytes()) == (2, before)


def test_a_source_gives_back_its_arguments():
    source = MapSource("a.csv", "6 mi", ("a=marsh", "b.txt"), shifted="odd")
    expected = [
        "a.csv",
        "--hex-size",
        "6 mi",
        "--terrain-as",
        "a=marsh",
        "--terrain-as",
        "b.txt",
        "--shifted",
        "odd",
    ]
    assert source.arguments() == expected
