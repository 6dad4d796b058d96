import pytest
from formats.builders import feature, labels, places, read, terrain, toml, warned, worldographer

from hexcrawl.common.errors import InputError
from hexcrawl.formats import load_map, save_map

HOUSE_RULES = 'format = 1\nextends = "standard"\n[terrain]\nglacier = { cost = "80%", like = "tundra" }\n'


@pytest.fixture
def overlay(tmp_path):
    (tmp_path / "campaign.wxx").write_bytes(worldographer(feature("Settlement Town", 375, 300, "Ash")))

    def load(text, **options):
        (tmp_path / "over.toml").write_text(f'format = 1\nbase = "campaign.wxx"\n{text}')
        return load_map(tmp_path / "over.toml", **options)

    return load


def test_a_bare_overlay_is_its_base(overlay, tmp_path):
    assert overlay("") == load_map(tmp_path / "campaign.wxx")


def test_its_scale_ends_the_warning(overlay):
    world = overlay('hex_size = "12 mi"')
    assert (world.hex_miles, warned(world, "no scale")) == (12, False)
    assert overlay('hex_size = "12 mi"', hex_size="3 mi").hex_miles == 3


def test_it_adds_lines_and_places_in_the_bases_numbers(overlay):
    world = overlay('[[roads]]\nthrough = ["00.00", "00.02"]\n[[places]]\nname = "Elm"\nhex = "00.02"')
    assert labels(world, world.roads[0]) == "00.00 00.01 00.02"
    assert places(world) == {"Ash": "01.00", "Elm": "00.02"}


def test_restating_a_place_replaces_it(overlay):
    world = overlay('[[places]]\nname = "ash"\nhex = "01.00"\nport = true')
    assert [place.port for place in world.places] == [True]


def test_it_overrides_terrain_by_name_and_by_hex(overlay):
    text = '[terrain_as]\nBlank = "desert"\n[hexes]\n00.00 = { terrain = "marsh" }'
    world = overlay(text)
    assert (terrain(world)["02.02"], terrain(world)["00.00"]) == ("desert", "marsh")
    assert not warned(world, "no terrain")
    assert terrain(overlay(text, terrain_as={"blank": "hills"}))["02.02"] == "hills"


def test_renumbering_keeps_the_picture(overlay):
    world = overlay('first_hex = "0101"\nlabels = "0101"')
    assert (world.grid.shifted, places(world)) == ("even", {"Ash": "0201"})
    with pytest.raises(InputError, match='the base map is "even"'):
        overlay('first_hex = "0101"\nshifted = "odd"')


def test_it_may_lie_on_a_bundled_map(tmp_path):
    (tmp_path / "over.toml").write_text('format = 1\nbase = "valley"\n[climate]\ndefault = "cold"')
    world = load_map(tmp_path / "over.toml")
    assert (world.roads, world.climate.at(0)) == (load_map("valley").roads, ("cold",))


@pytest.mark.parametrize(
    ("base", "message"),
    [
        ("over.toml", "never ends"),
        ("gone.wxx", "gone.wxx: there is no such file"),
        ("https://a.invalid/m", "network"),
    ],
)
def test_bases_that_cannot_be_read(tmp_path, base, message):
    (tmp_path / "over.toml").write_text(f'format = 1\nbase = "{base}"')
    with pytest.raises(InputError, match=message):
        load_map(tmp_path / "over.toml")


def test_house_terrain_needs_its_ruleset(tmp_path):
    (tmp_path / "map.toml").write_text(toml().replace("forest", "gloom"))
    with pytest.raises(InputError, match='unknown terrain "gloom"'):
        load_map(tmp_path / "map.toml")


@pytest.mark.parametrize(
    "text", [toml().replace("forest", "glacier"), toml() + '\n[hexes]\n"0101".terrain = "hills + glacier"']
)
def test_a_word_that_the_rules_lack_is_read_as_an_assumption(tmp_path, text):
    (tmp_path / "house.toml").write_text(HOUSE_RULES)
    (tmp_path / "map.toml").write_text(text)
    said = [it.text for it in load_map(tmp_path / "map.toml").assumptions]
    assert said == ['the rules have no terrain "glacier", so it is read as tundra']
    world = load_map(tmp_path / "map.toml", rules=str(tmp_path / "house.toml"))
    assert (world.like["glacier"], world.assumptions) == ("tundra", ())


def test_a_ruleset_is_saved_relative_to_the_new_file(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "house.toml").write_text(HOUSE_RULES)
    (tmp_path / "map.toml").write_text(toml(top='rules = "house.toml"').replace("forest", "glacier"))
    world = load_map(tmp_path / "map.toml")
    save_map(world, tmp_path / "out" / "map.toml")
    assert 'rules = "../house.toml"' in (tmp_path / "out" / "map.toml").read_text()
    assert load_map(tmp_path / "out" / "map.toml") == world


def test_an_upload_opens_no_base_or_ruleset(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "base.toml").write_text(toml())
    (tmp_path / "house.toml").write_text(HOUSE_RULES)
    with pytest.raises(InputError, match="cannot open another file"):
        read('format = 1\nbase = "base.toml"')
    with pytest.raises(InputError, match="rules: "):
        read(toml(top='rules = "house.toml"'))


def test_a_house_terrain_that_is_water_or_closed_need_not_say_what_it_is_like(tmp_path):
    (tmp_path / "house.toml").write_text(HOUSE_RULES + 'acid = { water = true }\nvoid = "impassable"')
    like = load_map("valley", rules=tmp_path / "house.toml").like
    assert like == {"glacier": "tundra", "acid": "water", "void": "impassable"}
