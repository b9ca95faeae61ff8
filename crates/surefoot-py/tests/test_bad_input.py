"""Every argument of every call gets every kind of nonsense, while the others are good."""

import ast
import copy
import inspect
import math
from pathlib import Path

import numpy as np
import pygame
import pytest

import surefoot
from surefoot import (
    CellGrid,
    CellTracker,
    Colours,
    Drawing,
    Interest,
    Label,
    LevelError,
    Mask,
    Mesh,
    Mover,
    Pace,
    Probes,
    Rect,
    Referee,
    Rotation,
    Shape2,
    Shape3,
    StaleIdError,
    TileLayer,
    World2,
    World3,
    ZoneMargin,
)

LOOP = []
LOOP.append(LOOP)
NONSENSE = [
    *(None, "text", b"bytes", {}, {"a": 1}, LOOP, len, Mask((0, 0)), pygame.Surface((0, 0))),
    *(-1, 0, 0.5, 2**31, 2**63, 10**400, 1e30, math.nan, -math.inf, 1j, True),
    *(
        (),
        (1,),
        (0, 0),
        (0, 0, 0),
        (-5, -5),
        (2**31 - 1, -(2**31)),
        (math.nan, 0),
        (0, 0, math.inf),
    ),
    *(("x", "y"), (0, 0, -1, -1), (1,) * 5, [None], [(1, 2), (3,)], Label("a", "b", {"c": LOOP})),
    *(np.zeros(shape) for shape in [(), (0, 0), (1, 5), (1, 2, 2)]),
    *(np.ones((1, 2), dtype) for dtype in [complex, object, "U1", "datetime64[s]"]),
    *(np.full((1, axes), np.nan) for axes in (2, 3)),
    np.broadcast_to(np.uint8(1), (10**12, 2)),
    *(Shape2.circle(1), Shape3.sphere(1), Mover.top_down(), Mover.flyer(), World2(), World3()),
]
ANYTHING_GOES = {"data"}
FILTER = {"among": "all", "layers": 1, "back_faces": False}
KEYWORDS = {
    "filter": FILTER,
    "settings": {
        "step": 1,
        "snap": 1,
        "corner": 1,
        "max_slope_degrees": 9,
        "response": "stop",
        "whole_pixels": True,
    },
    "options": {"tag": 1, "label": "name"},
    "counts": {"top": 1},
    "reading": {"colours": (0, 0, 0), "outside": "wrap"},
    "rules": {"max_lag": 1, "leeway": 0, "max_sweeps": 9, "walls": 1, "survives_crushing": False},
}


def subjects(stage):
    """Objects to call, each with the arguments for which it differs from `good_arguments`."""
    world, flat = stage.world, stage.axes == 2
    grid, mask = CellGrid((9,) * stage.axes, (3,) * stage.axes), Mask((8, 8), fill=True)
    rotation = Rotation.from_degrees(9) if flat else Rotation.from_axis_angle((0, 1, 0), 1)
    yield world, {}
    yield stage.box(1, 1), {}
    yield stage.mover, {}
    yield rotation, {"other": rotation}
    yield grid, {"cell_size": stage.at(1, -1) if flat else (1, 1, 1)}
    yield CellTracker(world, grid), {"grid": grid}
    yield Interest(world), {}
    yield ZoneMargin(world, 1), {}
    yield Referee(world, stage.mover), {}
    yield (
        Drawing(world),
        {
            "grid": grid,
            "probes": Probes(),
            "settings": {"mark_size": 1, "mover": None, "region": None},
        },
    )
    if flat:
        yield Rect(0, 0, 1, 1), {"other": (0, 0, 1, 1)}
        yield mask, {"other": mask, "mask": mask}
        yield Mask((8, 8), fill=True).components()[0], {}
        yield TileLayer((8, 8)), {}
        yield Probes.round_box((2, 2)), {"mask": mask}
        yield Pace.floating(1), {}
    else:
        yield Mesh.height_field([[0, 0], [0, 0]], (1, 1)), {"scale": (1, 1, 1)}


def good_arguments(stage):
    vector, corners = stage.at(1, 1), [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]
    referee, pace = Referee(stage.world, stage.mover), Pace.floating(1)
    groups = {
        "id body zone observer target platform solid": stage.hero,
        "position feet point origin displacement ahead": vector,
        "start end up vector velocity centre top_left": vector,
        "positions destinations displacements velocities origins": [vector],
        "x y w h width depth radius distance max_distance angle radians margin range now": 1,
        "speed rise fall jump_height tolerance length layers mask number key sequence epoch": 1,
        "enabled swept fill corners": True,
        "size offset pixel cell_size direction between at scale": (1, 1),
        "cell counts region_size": (1,) * stage.axes,
        "shape other": stage.box(1, 1),
        "rotation turn": 9 if stage.axes == 2 else Rotation.from_axis_angle((0, 1, 0), 1),
        "image a b backdrop": pygame.Surface((4, 4)),
        "colours set unset axis": (1, 2, 3),
        "rect quaternion": (0, 0, 1, 1),
        "bounds region": (stage.at(0, 0), (1,) * stage.axes),
        "points vertices": [corner[: stage.axes] for corner in corners[: stage.axes + 1]],
        "data keys cells": [1],
        "respond progress": lambda _: None,
    }
    return {name: value for names, value in groups.items() for name in names.split()} | {
        "world": stage.world,
        "drawn": stage.world,
        "gait": surefoot.Gait(stage.mover),
        "ids": [stage.hero],
        "mover": stage.mover,
        "height": 4,
        "children": [stage.box(1, 1)],
        "snapshot": stage.world.snapshot(),
        "pace": pace,
        "player": referee.admit(stage.hero, pace, 0),
        "side": "top",
        "ink": "leak",
        "hits": stage.world.cast_ray_all(vector, vector),
        "offsets": [("top", (0, 0))],
        "rows": ["#"],
        "legend": {"#": 0},
        "tile": 0,
        "triangles": [(0, 1, 2)],
        "heights": [[0, 0], [0, 0]],
        "materials": [0, 0],
        "names": ["mud"],
        "material": "mud",
        "mesh": Mesh(corners, [(0, 1, 2)]),
    }


def calls(stage):
    """Each public function that takes arguments, and a good value for each of those."""
    for subject, own in subjects(stage):
        names = [name for name in dir(subject) if not name.startswith("_")]
        for function in filter(
            callable, [type(subject), *(getattr(subject, name) for name in names)]
        ):
            good, arguments = good_arguments(stage) | own, {}
            for name, parameter in inspect.signature(function).parameters.items():
                is_several = parameter.kind is parameter.VAR_KEYWORD
                arguments |= (KEYWORDS | own)[name] if is_several else {name: good[name]}
            yield function, arguments


def attempt(stage, function, arguments):
    """What the call raised. The world is put back, and must need that only if nothing was."""
    before = stage.world.snapshot()
    try:
        function(**arguments)
    except (TypeError, ValueError, StaleIdError) as error:
        assert stage.world.checksum() == before.checksum(), (function, arguments)
        return error
    finally:
        stage.world.restore(before)
    return None


@pytest.mark.filterwarnings("ignore:Casting complex values")
def test_nonsense_raises_an_ordinary_exception_and_a_wrong_type_is_named(stage):
    named = 0
    for function, arguments in calls(stage):
        works = attempt(stage, function, arguments) is None
        for name in arguments:
            for value in NONSENSE:
                attempt(stage, function, arguments | {name: value})
            if works and name not in ANYTHING_GOES:
                error = attempt(stage, function, arguments | {name: object()})
                assert isinstance(error, TypeError), (function, name)
                assert f"argument '{name}'" in str(error), function
                named += 1
    assert named > 250


def test_a_removed_collider_is_named(stage):
    gone, named = stage.add(1, 1, 0, 0), 0
    stage.world.remove(gone)
    for function, arguments in calls(stage):
        remembers = function.__name__ in ("cell_of", "seen_by", "unwatch")
        for name, value in arguments.items():
            if not remembers and (name == "ids" or value is stage.hero):
                error = attempt(
                    stage, function, arguments | {name: [gone] if name == "ids" else gone}
                )
                assert isinstance(error, StaleIdError), function
                assert f"argument '{name}'" in str(error)
                named += 1
    assert named > 35


@pytest.mark.parametrize(
    ("ids", "positions", "error", "message"),
    [
        (None, np.zeros((1, 3)), ValueError, r"'positions'.*\[n, 2\], not \[1, 3\]"),
        (None, np.zeros(2), ValueError, "'positions'.*shape"),
        (None, np.zeros((2, 2)), ValueError, "'positions': expected 1 rows, not 2"),
        (None, np.zeros((1, 2), complex), TypeError, "'positions'.*dtype"),
        (None, np.zeros((1, 2), bool), TypeError, "'positions'.*dtype"),
        (None, np.array([[0, np.nan]]), ValueError, "'positions'.*finite"),
        (np.ones(1), [(0, 0)], TypeError, "'ids'.*dtype"),
        (np.arange(1), [(0, 0)], ValueError, "'ids'.*no collider's id"),
    ],
)
def test_a_wrong_shape_or_dtype_is_named(ids, positions, error, message):
    world = World2()
    hero = world.insert(Shape2.circle(1))
    with pytest.raises(error, match=message):
        world.set_positions([hero] if ids is None else ids, positions)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: World2().insert(Shape3.sphere(1)), TypeError, "'shape': it is 3D, but 2D"),
        (lambda: World3().restore(World2().snapshot()), TypeError, "'snapshot': it is 2D"),
        (
            lambda: World2().any_at_point((0, 0, 0)),
            ValueError,
            "'point': expected 2 numbers, not 3",
        ),
        (lambda: World2().any_at_point((0, 0), layer=1), TypeError, "'layer'.*no such keyword"),
        (lambda: World2().any_at_point((0, 0), layer=None), TypeError, "'layer'.*no such keyword"),
        (lambda: World2().any_at_point((0, 0), among="walls"), ValueError, "'among'.*\"zones\""),
        (lambda: World2().insert((0, 0, 1, 1), at=(0, 0), feet=(0, 0)), ValueError, "only one"),
        (lambda: World2().insert((0, 0, 1, 1), zone=True, scenery=True), ValueError, "both"),
        (lambda: World2().insert((0, 0, 1, 1), layers=-1), ValueError, "'layers'.*4294967295"),
        (lambda: World3().insert(Shape3.sphere(1), top_left=(0, 0, 0)), TypeError, "'top_left'"),
        (lambda: World2().insert_many((0, 0, 1, 1), [], feet=(0, 0)), TypeError, "'feet'"),
        (lambda: World2().insert((3, 4)), ValueError, "'shape': expected 4 numbers, not 2"),
        (lambda: World2().insert(((0, 0), (-1, 1))), ValueError, "'shape'.*negative"),
        (
            lambda: Probes().first(pygame.Surface((1, 1)), (0, 0), color=1),
            TypeError,
            "'color'.*takes colours, outside",
        ),
        (lambda: Shape2.circle(-1), ValueError, "'radius'.*negative"),
        (lambda: Shape2.capsule(2, 1), ValueError, "height"),
        (lambda: Mover.walker(max_slope_degrees=90), ValueError, "'max_slope_degrees'"),
        (lambda: Mask((70_000, 1)), ValueError, "'size'.*limit"),
        (lambda: Mask.from_image(np.zeros((2, 2))), TypeError, "'image'.*dtype"),
        (lambda: Colours.near((0, 0, 256)), ValueError, "'colours'.*255"),
        (lambda: Mesh([(0, 0, 0)], [(0, 1, 2)]), ValueError, "'triangles'"),
        (lambda: CellGrid((1, 1)).cells_in((0, 0, 1e8, 1e8)), ValueError, "'bounds'.*more than"),
        (lambda: surefoot.load_2d(3), TypeError, "'path'"),
        (lambda: surefoot.load_2d("a.tmx", solid="colour:red"), ValueError, "'solid'"),
        (lambda: surefoot.load_3d("a.blend"), LevelError, "a.blend"),
        (lambda: copy.copy(Mask((2, 2))).__setstate__(b"123"), ValueError, "damaged"),
        (lambda: TileLayer((1, 1)).set_rows([[1]]), ValueError, "'rows'"),
    ],
)
def test_the_message_says_what_is_wrong(call, error, message):
    with pytest.raises(error, match=message):
        call()


def keywords_in_the_stubs(name):
    tree = ast.parse(Path(surefoot.__file__).with_name("_native.pyi").read_text())
    [kind] = (node for node in tree.body if getattr(node, "name", None) == name)
    inherited = (keywords_in_the_stubs(base.id) for base in kind.bases if base.id != "TypedDict")
    return {field.target.id for field in kind.body if hasattr(field, "target")}.union(*inherited)


BOX = (0, 0, 1, 1)
TAKERS = {
    "_Collider": lambda **given: World2().insert(BOX, **given),
    "_Kind": lambda **given: World2().insert_many(BOX, [], **given),
    "_Marks": lambda **given: TileLayer((1, 1)).add_tile(**given),
    "_Filter": lambda **given: World2().at_point((0, 0), **given),
    "_BatchFilter": lambda **given: World2().cast_rays([], [], **given),
    "_Settings": Mover.platformer,
    "_Counts": lambda **given: Probes.from_mask(Mask((1, 1)), **given),
    "_RefereeRules": lambda **given: Referee(World2(), Mover.platformer(), **given),
    "_Inking": lambda **given: Drawing(World2(), **given),
    "_Streaming": lambda **given: surefoot.Stream(World2(), "a.world", **given),
    "_Choice": lambda **given: surefoot.Stream(World2(), "a.world").choose(**given),
    "_Loading2": lambda **given: surefoot.load_2d("a.tmx", **given),
    "_Loading3": lambda **given: surefoot.load_3d("a.obj", **given),
}


@pytest.mark.parametrize("name", TAKERS)
def test_an_unknown_keyword_lists_those_that_the_call_takes(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.world").write_text('{"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}]}')
    with pytest.raises(TypeError, match=r"'typo'.*no such keyword") as error:
        TAKERS[name](typo=1)
    listed = str(error.value).partition("it takes ")[2].split(", ")
    assert listed == sorted(keywords_in_the_stubs(name))
    for keyword in listed:
        with pytest.raises(TypeError, match=f"'{keyword}': (?!this call has no)"):
            TAKERS[name](**{keyword: object()})


def test_what_a_filter_raises_comes_through(stage):
    with pytest.raises(KeyError):
        stage.world.at_point(stage.at(0, 1), where=lambda target: {}[target.id])
