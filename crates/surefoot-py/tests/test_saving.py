import copy
import pickle
import random

import pytest

from surefoot import (
    CellGrid,
    Colours,
    Mask,
    Mesh,
    Mover,
    Pace,
    Probes,
    Rect,
    Rotation,
    Shape2,
    Snapshot,
    TileLayer,
    World2,
    World3,
)


def pickled(value):
    return pickle.loads(pickle.dumps(value))


def test_restoring_brings_back_colliders_with_their_data(stage):
    world, before = stage.world, stage.world.snapshot()
    stage.move(5, 0)
    world.remove(stage.floor)
    world.set_data(stage.hero, "ghost")
    late = stage.add(1, 1, 0, 0, data="late")

    for _ in range(2):
        world.restore(before)
        assert (world.data(stage.floor), world.data(stage.hero)) == ("floor", "hero")
        assert world.checksum() == before.checksum()
        world.remove(stage.floor)
        assert stage.add(1, 1, 0, 0) == late
        assert world.data(late) is None


@pytest.mark.parametrize("duplicate", [pickled, copy.copy, copy.deepcopy])
def test_a_duplicate_world_has_the_same_future(stage, duplicate):
    stage.world.remove(stage.add(4, 4, 0, 0, zone=True, data="gone"))
    twin = duplicate(stage.world)
    stage.world.set_data(stage.floor, "lava")
    assert type(twin) is stage.World
    assert [event.zone_data for event in twin.drain_events()] == ["gone", "gone"]
    assert (
        twin.move_and_slide(stage.hero, stage.at(0.1, -1), stage.mover).ground.target.data
        == "floor"
    )
    assert twin.checksum() != stage.world.checksum()
    stage.move(0.1, -1)
    assert twin.checksum() == stage.world.checksum()


def test_pickled_data_may_refer_to_its_world(stage):
    stage.world.set_data(stage.hero, {"world": stage.world})
    twin = pickled(stage.world)
    assert twin.data(stage.hero)["world"] is twin


def test_bytes_hold_the_world_and_a_pickle_its_data_too(stage):
    snapshot, twin = stage.world.snapshot(), stage.World()
    for stored, data in (
        (Snapshot.from_bytes(snapshot.to_bytes()), None),
        (pickled(snapshot), "hero"),
    ):
        twin.restore(stored)
        assert (twin.checksum(), twin.data(stage.hero)) == (stage.world.checksum(), data)


def test_damaged_bytes_are_refused(stage):
    data, dice = stage.world.snapshot().to_bytes(), random.Random(1)
    for place in range(len(data)):
        changed = data[:place] + bytes([data[place] ^ dice.randrange(1, 128)]) + data[place + 1 :]
        for damaged in data[:place], changed, data + b"x":
            with pytest.raises(ValueError, match="'data'"):
                Snapshot.from_bytes(damaged)


@pytest.mark.parametrize(
    "value",
    [
        Rect(1, 2, 3.5, 4),
        Rotation.from_degrees(33),
        Rotation.from_axis_angle((1, 2, 3), 1),
        Mover.platformer(snap=3, response="stop"),
        Mover.flyer(),
        Mask((70, 3), fill=True).rotated(20),
        Mask((0, 5)),
        Probes.from_mask(Mask((8, 8), fill=True)),
        Probes.round_box((3, 4)),
        CellGrid((4, 4), (2, 3), origin=(1, 1)),
        CellGrid((1, 2, 3)),
        Pace.walking(5, 1, 50),
        ~Colours.near((1, 2, 3), 4),
    ],
    ids=repr,
)
def test_values_come_back_from_a_pickle(value):
    assert pickled(value) == copy.copy(value) == value


def test_shapes_come_back_from_a_pickle():
    tiles = TileLayer((8, 8))
    tiles[-3, 2] = tiles.add_tile(Shape2.circle(3), tag=5)
    hook = Shape2.polygon([(0, 0), (9, 0), (9, 9), (5, 2)]).at((3, 4)).rotated(10)
    mesh = Mesh.height_field([[0, 1], [2, 3]], (1, 1)).with_materials([0, 0], ["mud"])
    for kind, shape in (World2, tiles), (World2, hook), (World3, mesh):
        worlds = kind(), kind()
        worlds[0].insert(shape)
        worlds[1].insert(pickled(shape))
        assert worlds[0].checksum() == worlds[1].checksum()
        assert type(pickled(shape)) is type(shape)


def test_results_come_back_from_a_pickle(stage):
    hit = stage.world.cast_ray(stage.at(5, 5), stage.at(0, -9))
    assert pickled(hit).target.data == "floor"
