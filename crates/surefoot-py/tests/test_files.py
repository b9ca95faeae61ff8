import json
from pathlib import Path

import pygame
import pytest

from surefoot import (
    Colours,
    LevelError,
    Mover,
    Shape2,
    Shape3,
    Stream,
    World2,
    World3,
    load_2d,
    load_3d,
    load_sprite,
)

MAP = """<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
  <properties><property name="music" value="drums"/></properties>
  <tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="1" columns="1">
    <image source="rock.png" width="16" height="16"/>
  </tileset>
  <layer id="1" name="{}" width="3" height="2"><data encoding="csv">0,0,0,1,1,1</data></layer>
  <objectgroup id="2" name="Things">
    <object id="1" name="Spawn" x="8" y="4"><point/></object>
    <object id="2" name="door" class="exit" x="32" y="0" width="16" height="16">
      <properties><property name="leads_to" type="int" value="2"/></properties>
    </object>
  </objectgroup>
</map>"""
FLOOR = "o {}\nv 0 {y} 0\nv 0 {y} 4\nv 4 {y} 4\nv 4 {y} 0\nf 1 2 3 4\n"


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        if isinstance(content, str):
            (tmp_path / name).write_text(content)
        else:
            pygame.image.save(content, tmp_path / name)
        return tmp_path / name

    return write


def test_a_hero_walks_a_map_to_its_door(write):
    path = write("café.tmx", MAP.format("Collision"))
    level = load_2d(path)
    world = level.world()
    hero = world.insert(Shape2.rect(4, 4), feet=level.marker("Spawn"))
    world.move_and_slide(hero, (0, 50), Mover.platformer())
    moved = world.move_and_slide(hero, (32, 1), Mover.platformer())

    assert level.cell(moved.ground.target) == (2, 1)
    assert [event.label for event in world.drain_events()] == [("door", "exit", {"leads_to": 2})]
    assert [(m.name, m.position, m.layer) for m in level.markers()] == [
        ("Spawn", (8, 4), "Things"),
        ("door", (40, 16), "Things"),
    ]
    assert (level.path, level.label().properties) == (path, {"music": "drums"})
    assert ("Collision", "solid", 3) in [(row.name, row.role, row.number) for row in level.survey()]


def test_selectors_say_what_is_solid_where_nothing_is_marked(write):
    path = write("cave.tmx", MAP.format("Rock"))
    with pytest.raises(LevelError, match=r'Rock.*such as solid="layer:NAME"$'):
        load_2d(path).world()
    assert len(load_2d(str(path), solid="layer:Rock").world()) == 2
    assert len(load_2d(path, solid=["layer:Rock"], ignore="class:exit").world()) == 1
    assert len(load_2d(path, solid="layer:Rock", markings=False).world()) == 1


def test_a_selector_that_picks_nothing_gives_a_warning(write):
    cave, hall = write("cave.tmx", MAP.format("Rock")), write("hall.obj", FLOOR.format("Slab", y=0))
    for load, path, selectors in [
        (load_2d, cave, ["layer:Rock", "layer:Rokc"]),
        (load_3d, hall, ["name:Slab", "name:Slob"]),
    ]:
        with pytest.warns(UserWarning, match=f'"{selectors[1]}" picks nothing') as caught:
            load(path, solid=selectors)
        assert [warning.filename for warning in caught] == [__file__]


def test_advice_names_pythons_keywords(write):
    white = pygame.Surface((2, 2))
    white.fill("white")
    for call, advice in [
        (
            load_3d(write("hall.obj", FLOOR.format("Slab", y=0)), markings=False).world,
            'such as solid="name:NAME" or solid="material:NAME". Nodes',
        ),
        (lambda: load_2d(write("a.png", white)).world(), 'legend={"ffffff": "solid"}$'),
        (lambda: load_2d(write("a.json", '{"layerInstances": []}')), 'with levels="NAME"$'),
    ]:
        with pytest.raises(LevelError, match=advice):
            call()


def test_tiles_take_the_shape_of_their_pixels(write):
    rock = pygame.Surface((16, 16), pygame.SRCALPHA)
    rock.fill("grey", (0, 10, 16, 6))
    write("rock.png", rock)
    world = World2()
    load_2d(write("cave.tmx", MAP.format("Collision")), tile_pixels=True).add_to(world, (0, 100))
    assert world.cast_ray((8, 0), (0, 256)).point == (8, 126)


def test_a_legend_gives_colours_their_meanings(write):
    picture = pygame.Surface((8, 8), pygame.SRCALPHA)
    picture.fill("black", (0, 6, 8, 2))
    picture.fill((250, 128, 0), (0, 0, 2, 2))
    path = write("cave.png", picture)
    for tolerance, zones in (8, ["lava"]), (0, []):
        world = load_2d(path, legend={(255, 128, 0): "lava"}, tolerance=tolerance).world()
        assert [world.label(zone).name for zone in world.at_point((1, 1), among="zones")] == zones


def test_a_3d_level_has_parts_and_a_second_file(write):
    path = write("hall.obj", FLOOR.format("Floor", y=0))
    level = load_3d(path, scale=2)
    world = level.world()
    hero = world.insert(Shape3.capsule(0.4, 1.8), feet=(7, 1, 7))
    assert world.move_and_slide(hero, (0, -5, 0), Mover.walker()).ground.target.id in level.part(
        world, "fl*"
    )
    level.set_part_enabled(world, "Floor", False)
    assert not world.move_and_slide(hero, (0, -5, 0), Mover.walker()).grounded
    assert (level.marker("Floor"), level.survey()[0].number) == ((4, 0, 4), 2)

    world = World3()
    level = load_3d(path, collision=write("simple.obj", FLOOR.format("Slab", y=1)))
    level.add_to(world)
    assert level.drawn_world().cast_ray((1, 9, 2), (0, -16, 0)).point == (1, 0, 2)
    assert world.cast_ray((1, 9, 2), (0, -16, 0)).point == (1, 1, 2)


def test_empty_nodes_are_markers(write):
    node = {"name": "Spawn", "translation": [1, 2, 3], "extras": {"team": "red"}}
    scene = {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [node]}
    (marker,) = load_3d(write("empty.gltf", json.dumps(scene))).markers()
    assert (marker.name, marker.position, marker.properties) == (
        "Spawn",
        (1, 2, 3),
        {"team": "red"},
    )


def test_a_stream_keeps_only_the_levels_that_are_near(write):
    maps = [
        {"fileName": f"{name}.tmx", "x": x, "y": 0, "width": 48, "height": 32}
        for name, x in [("west", 0), ("east", 500)]
    ]
    for entry in maps:
        write(entry["fileName"], MAP.format("Collision"))
    path, world = write("land.world", json.dumps({"type": "world", "maps": maps})), World2()
    stream = Stream(world, path)
    assert [(level.name, level.position) for level in stream.levels] == [
        ("west", (0, 0)),
        ("east", (500, 0)),
    ]

    stream.keep_near((0, 0, 10, 10))
    saved = world.snapshot(), stream.snapshot()
    added, removed = stream.keep_near(pygame.Rect(500, 0, 10, 10))
    assert (added[0].marker("Spawn"), removed[0].name) == ((508, 4), "west")
    assert not world.any_at_point((8, 24))
    world.restore(saved[0])
    stream.restore(saved[1])
    assert (stream.remove("west"), stream.remove("east"), len(world)) == (True, False, 0)
    stream.add("east")
    assert world.checksum() == load_2d(path, levels="east").world().checksum()
    stream.choose(levels=["west"])
    stream.keep_near((0, 0, 999, 10))
    assert [level.name for level in stream.present] == ["west"]


def test_a_sheet_is_cut_into_frames(write):
    sheet = pygame.Surface((9, 4), pygame.SRCALPHA)
    sheet.fill("red", (5, 0, 2, 3))
    sprite = load_sprite(write("sheet.png", sheet))
    frames = sprite.cut((4, 4), spacing=1)
    assert (len(frames), frames.size, frames.durations) == (2, (4, 4), [0, 0])
    assert (frames.mask(0).count(), frames.mask(1, ~Colours.near((255, 0, 0))).count()) == (0, 10)
    assert sprite.to_rgba() == pygame.image.tobytes(sheet, "RGBA")
    assert (sprite.tags, sprite.layers, sprite.hitboxes) == ({}, [], [])
    with pytest.raises(LevelError, match="Head"):
        sprite.hitbox("Head")


@pytest.mark.parametrize(
    ("load", "name"), [(load_2d, "a.tmx"), (load_3d, "a.glb"), (load_sprite, "a.png")]
)
def test_a_bad_file_is_named(write, tmp_path, load, name):
    with pytest.raises(FileNotFoundError, match=name):
        load(tmp_path / name)
    with pytest.raises(LevelError, match=name):
        load(write(name, "nonsense"))


def test_a_part_of_a_map_is_found_by_name():
    level = load_2d(Path(__file__).parents[2] / "surefoot-cli/levels/hill.tmx")
    world = level.world()
    [door] = level.part(world, "DOO?")
    assert world.label(door).name == "door"
    for enabled in False, True:
        level.set_part_enabled(world, "door", enabled)
        assert world.is_enabled(door) == enabled
