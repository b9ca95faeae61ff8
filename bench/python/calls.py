"""Prints what every public call costs from Python, on a small scene and on a large one.

With an argument, it times only the statements that have that text in them.
"""

import json
import pickle
import re
import sys
from collections.abc import Callable
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import thread_time
from timeit import Timer
from typing import Any

import numpy as np
import pygame

import surefoot as sf
import surefoot.pygame

Scene = dict[str, Any]
SIZES = 100, 100_000
HERE = Path(__file__).parent


def colliders(size: int) -> Scene:
    """That many boxes of 12, about 40 apart. The hero stands on a floor of its own."""
    world, mover, box = sf.World2(), sf.Mover.platformer(), sf.Shape2.rect(12, 12)
    places = np.random.default_rng(1).uniform(0, 40 * size**0.5, (size, 2))
    ids, steps = world.insert_many(box, places, data=range(size)), np.full((size, 2), 0.5)
    rays, keys, id_list = steps * 40, np.arange(size), ids.tolist()
    place_list = list(map(tuple, places.tolist()))
    floor = world.insert((0, -100, 1e6, 10), scenery=True, label="floor")
    hero = world.insert(box, feet=(500, -100), data="hero")
    door = world.insert((0, -300, 20, 20), zone=True, label="door")
    ghost = world.insert(box, at=(100, -290))
    lift = world.insert((900, -400, 64, 8), scenery=True)
    world.insert(box, feet=(930, -400))
    vector, rect, snapshot = pygame.Vector2(0, 1), pygame.Rect(490, -110, 20, 20), world.snapshot()
    stored, pickled, ball = snapshot.to_bytes(), pickle.dumps(world), box.at((50, -150))
    moved, hits = world.move_with_hits(hero, (0, 1), mover)
    referee, clock, pace = sf.Referee(world, mover), count(1), sf.Pace.walking(100, 40, 500)
    player, grid = referee.admit(hero, pace, 0), sf.CellGrid((64, 64), (500, 500))
    interest, tracker = sf.Interest(world), sf.CellTracker(world, grid)
    for observer in ids[:: size // 10]:
        interest.watch(observer, 100)
    margin, screen = sf.ZoneMargin(world, 2), pygame.Surface((400, 400))
    view, scrap = (sf.Drawing(world, region=(0, 0, 400, 400), faces=True) for _ in "ab")
    view.colliders()
    probes, draw = sf.Probes.round_box((12, 12)), surefoot.pygame.draw
    return locals()


def shapes(size: int) -> Scene:
    """`points` and `cloud` have a hundredth that many points, and three more. `cells` has all."""
    angles = np.linspace(0, 2 * np.pi, size // 100 + 3, endpoint=False)
    points = 100 * np.stack([np.cos(angles), np.sin(angles)], axis=1)
    cloud = np.random.default_rng(1).normal(size=(len(points), 3))
    polygon, ball, rect = sf.Shape2.polygon(points), sf.Shape2.circle(4), sf.Rect(0, 0, 8, 8)
    far, children, turn = ball.at((150, 0)), list(map(ball.at, points)), sf.Rotation.from_degrees(9)
    grid, grid3 = sf.CellGrid((8, 8), (500, 500)), sf.CellGrid((8, 8, 8), (50, 50, 50))
    cells, side = list(range(1, size + 1)), 8 * size**0.5
    return locals()


def pictures(size: int) -> Scene:
    """Ten times that many pixels or tiles, of which all but the top 20 rows are solid."""
    side = int((10 * size) ** 0.5)
    surface, cells = pygame.Surface((side, side), pygame.SRCALPHA), np.ones((side, side), int)
    surface.fill("black", (0, 20, side, side))
    cells[:20] = 0
    theirs, mask = pygame.mask.from_surface(surface), sf.Mask.from_image(surface)
    indexed = pygame.Surface((side, side), depth=8)
    flags, scrap, sprite = mask.to_array(), mask.copy(), sf.Mask((16, 16), fill=True)
    probes, island, world = sf.Probes.from_mask(sprite), mask.largest_component(), sf.World2()
    terrain, hole = world.insert(mask, top_left=(0, 0)), sf.Shape2.circle(8).at((16, 24))
    tiles, lists, black = sf.TileLayer((8, 8)), cells.tolist(), sf.Colours.near((0, 0, 0), 8)
    text = ["".join(".#"[cell] for cell in row) for row in lists]
    tiles.add_tile()
    tiles.set_rows(cells)
    layer = world.insert(tiles, at=(9000, 0))
    return locals()


def meshes(size: int) -> Scene:
    """Level ground of about that many triangles, and a closed room in a world of its own."""
    side = int((size / 2) ** 0.5) + 1
    heights, world, walker = np.zeros((side, side)), sf.World3(), sf.Mover.walker()
    mesh = sf.Mesh.height_field(heights, (1, 1))
    materials, capsule = np.zeros(mesh.triangle_count, int), sf.Shape3.capsule(0.4, 1.8)
    ground = world.insert(mesh.with_materials(materials, ["grass"]))
    hero, above = world.insert(capsule, feet=(3.3, 0, 3.4)), capsule.at((5, 2, 5))
    target = world.cast_ray((5, 1, 5), (0, -2, 0)).target
    corners = np.random.default_rng(1).uniform(0, side, (size, 1, 3)) + np.eye(3)
    vertices, triangles = corners.reshape(-1, 3), np.arange(3 * size).reshape(-1, 3)
    room, gait = sf.World3(), sf.Gait(walker)
    for wall in np.concatenate([np.eye(3), -np.eye(3)]):
        room.insert(sf.Shape3.cuboid(5, 5, 5), at=4.5 * wall, scenery=True)
    visitor = room.insert(capsule)
    return locals()


def files(size: int) -> Scene:
    """A map of about that many cells, a model of as many squares, and a sheet of as many pixels."""
    folder, side = TemporaryDirectory(), int(size**0.5)
    tmx, obj, png, land = (Path(folder.name, f"a.{end}") for end in ["tmx", "obj", "png", "world"])
    tmx.write_text(
        f'<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="8" '
        'tileheight="8"><tileset firstgid="1" name="a" tilewidth="8" tileheight="8" tilecount="1"/>'
        f'<layer name="Collision" width="{side}" height="{side}"><data encoding="csv">'
        f'{",".join("1" * side**2)}</data></layer><objectgroup name="Things">'
        '<object id="1" name="door" width="8" height="8"/></objectgroup></map>'
    )
    square = "v {0} 0 0\nv {0} 0 1\nv {0}.5 0 1\nv {0}.5 0 0\nf -4 -3 -2 -1\n"
    obj.write_text("o Floor\n" + "".join(map(square.format, range(size))))
    pygame.image.save(pygame.Surface((side, side)), png)
    entry = {"fileName": tmx.name, "x": 0, "y": 0, "width": 8 * side, "height": 8 * side}
    land.write_text(json.dumps({"type": "world", "maps": [entry]}))
    level, model, sheet = sf.load_2d(tmx), sf.load_3d(obj), sf.load_sprite(png)
    world, stream = level.world(), sf.Stream(sf.World2(), land)
    target = world.first_at_point((1, 1))
    return locals()


SCENES: dict[str, Callable[[int], Scene]] = {
    scene.__name__: scene for scene in [colliders, shapes, pictures, meshes, files]
}


def microseconds(statement: str, scene: Scene) -> float:
    timer, number = Timer(statement, timer=thread_time, globals=globals() | scene), 1
    while timer.timeit(number) < 0.002:
        number *= 4
    return min(timer.repeat(3, number)) / number * 1e6


def untimed(statements: str) -> list[str]:
    """The public functions and methods whose names are in no statement."""
    public = {name: getattr(sf, name) for name in sf.__all__}
    for name, owner in list(public.items()):
        members = vars(owner) if isinstance(owner, type) else {}
        public |= {f"{name}.{member}": getattr(owner, member) for member in members}
    compiled = (
        name for name, item in public.items() if isinstance(item, type(len) | type(str.join))
    )
    words = set(re.findall(r"\w+", statements))
    return [name for name in compiled if "._" not in name and name.split(".")[-1] not in words]


def main(wanted: str = "") -> None:
    text = (HERE / "calls.txt").read_text()
    print(f"microseconds\n{SIZES[0]:>10} {SIZES[1]:>12}")
    for name, lines in re.findall(r"^\[(\w+)\]\n((?:.+\n)+)", text, re.MULTILINE):
        if statements := [line for line in lines.splitlines() if wanted in line]:
            scenes = list(map(SCENES[name], SIZES))
            print(f"\n{SCENES[name].__doc__}")
            for statement in statements:
                small, large = (microseconds(statement, scene) for scene in scenes)
                print(f"{small:10.2f} {large:12.2f}  {statement}")
    print("\nNot timed:", ", ".join(untimed(text)) or "nothing")


if __name__ == "__main__":
    main(*sys.argv[1:])
