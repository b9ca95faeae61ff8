import copy
import sys
import threading

import numpy as np
import pytest

from surefoot import CellGrid, Mesh, TileLayer, World2, World3


def crowd(stage, count=60):
    places = np.random.default_rng(1).uniform(0, 30, (count, stage.axes))
    places[:, 1] = (places[:, 1] + 5) * stage.mover.up[1]
    places[:, 2:] /= 30
    return stage.world.insert_many(
        stage.box(2, 2), places, data=range(count), keys=range(count)
    ), places


def test_many_are_inserted_with_their_own_keys_and_data(stage):
    ids, places = crowd(stage)
    assert np.array_equal(stage.world.positions(ids), places.astype(np.float32))
    assert [(stage.world.key(id), stage.world.data(id)) for id in ids] == [
        (n, n) for n in range(60)
    ]


@pytest.mark.parametrize(
    "convert",
    [
        *(
            lambda a, dtype=dtype: a.astype(dtype)
            for dtype in ["f2", "f4", "f8", ">f4", ">f8", "u1", "i2", "i4", "u8"]
        ),
        np.asfortranarray,
        lambda a: np.repeat(a, 2, axis=0)[::2],
        lambda a: a[::-1].copy()[::-1],
        np.ndarray.tolist,
        lambda a: map(tuple, a),
    ],
)
def test_any_layout_of_numbers_gives_the_same_positions(stage, convert):
    ids, _ = crowd(stage, 5)
    places = np.arange(5 * stage.axes).reshape(5, -1)
    stage.world.set_positions(ids, convert(places))
    assert stage.world.positions(ids).tolist() == places.tolist()


def test_ids_come_in_any_sequence_of_integers(stage):
    ids, _ = crowd(stage, 5)
    for same in ids.astype("u8"), ids.astype(">i8"), ids.tolist(), iter(ids):
        assert np.array_equal(stage.world.positions(same), stage.world.positions(ids))


def test_empty_batches_give_empty_arrays(stage):
    for nothing in [], np.array([]):
        assert stage.world.move_all(nothing, nothing, stage.mover).position.shape == (0, stage.axes)
        assert stage.world.cast_rays(nothing, nothing).hit.shape == (0,)
    assert stage.world.pair_array().shape == (0, 2)


def test_a_generator_may_read_the_world_that_it_changes(stage):
    world, ids = stage.world, [stage.hero]
    world.set_positions(ids, (np.add(world.position(id), 1) for id in ids))
    assert world.position(stage.hero)[0] == 1


def test_only_a_swept_update_crosses_zones(stage):
    stage.add(2, 9, 10, 0, zone=True)
    for across, swept, events in (20, False, 0), (0, True, 2):
        stage.world.set_positions([stage.hero], [stage.at(across, 2)], swept=swept)
        assert len(stage.world.drain_events()) == events


def test_the_pair_array_is_the_list_of_pairs(stage):
    crowd(stage)
    pairs = stage.world.pairs()
    assert len(pairs) > 10
    assert list(map(tuple, stage.world.pair_array().tolist())) == pairs


def test_a_batch_of_moves_is_the_same_as_one_by_one(stage):
    ids, _ = crowd(stage)
    twin, steps = copy.copy(stage.world), np.array([stage.at(n % 7 - 3, -50) for n in range(60)])
    moves = stage.world.move_all(ids, steps, stage.mover, velocities=steps * 2)

    for row, id in enumerate(ids):
        moved = twin.move_and_slide(id, steps[row], stage.mover)
        assert tuple(moves.position[row]) == moved.position
        assert tuple(moves.velocity[row]) == moved.clip(steps[row] * 2)
        assert [flags[row] for flags in moves[2:5]] == [
            moved.grounded,
            moved.hit_wall,
            moved.hit_ceiling,
        ]
        assert moves.first_hit[row] == (moved.first_hit.target.id if moved.first_hit else 0)
    assert moves.grounded.any()
    assert twin.checksum() == stage.world.checksum()


def test_a_batch_of_casts_is_the_same_as_one_by_one(stage):
    ids, places = crowd(stage)
    world, ahead, probe = stage.world, np.tile(stage.at(6, 1), (60, 1)), stage.box(1, 1)
    rays = world.cast_rays(places, ahead, exclude=ids)
    boxes = world.cast_shapes(probe, places, ahead, exclude=ids)

    for row, id in enumerate(ids):
        ray = world.cast_ray(places[row], ahead[row], exclude=id)
        box = world.cast_shape(probe.at(places[row]), ahead[row], exclude=id)
        for casts, hit in (rays, ray), (boxes, box):
            expected = (
                (True, hit.target.id, hit.fraction, hit.normal)
                if hit
                else (False, 0, 1, stage.at(0, 0))
            )
            assert (
                casts.hit[row],
                casts.id[row],
                casts.fraction[row],
                tuple(casts.normal[row]),
            ) == expected
    assert 0 < rays.hit.sum() < 60
    assert np.allclose(rays.point, places + ahead * rays.fraction[:, None], atol=2)


def test_meshes_are_made_from_arrays():
    world = World3()
    world.insert(
        Mesh(np.array([[0, 9, 0], [0, 9, 1], [1, 9, 0]], "f4"), np.array([[0, 1, 2]], "u4"))
    )
    world.insert(Mesh.height_field(np.array([[0.0, 2, 4], [0, 2, 4]]), (1, 1)))
    hits = world.cast_rays([(0.25, 16, 0.25), (1.5, 16, 0.5)], [(0, -32, 0)] * 2)
    assert hits.point[:, 1].tolist() == [9, 3]


@pytest.mark.parametrize("call", ["set_positions", "move_all", "cast_rays", "pair_array"])
def test_other_threads_run_during_a_batch(stage, call):
    places = np.zeros((20_000, stage.axes))
    places[:, 0] = np.arange(1000, 61_000, 3)
    world, steps = stage.world, np.ones_like(places)
    ids = world.insert_many(stage.box(1, 1), places)
    arguments = {
        "set_positions": (ids, places),
        "move_all": (ids, steps, stage.mover),
        "cast_rays": (places, steps),
        "pair_array": (),
    }[call]

    # With so long an interval, the other thread can run only when the GIL is given up.
    gate, ran = threading.Lock(), []
    gate.acquire()
    thread = threading.Thread(target=lambda: ran.append(gate.acquire()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread.start()
        gate.release()
        for _ in range(2000):
            if not ran:
                getattr(world, call)(*arguments)
        assert ran
    finally:
        sys.setswitchinterval(interval)
        thread.join()


@pytest.mark.parametrize("dtype", [np.uint8, np.int32, np.int64, np.uint64, ">i4", object])
def test_whole_numbers_in_an_array_are_those_in_a_list(dtype):
    numbers, world, tiles = np.array([1, 0, 2, 0, 0, 0], dtype)[:4:2], World2(), TileLayer((1, 1))
    assert list(map(world.key, world.insert_many((0, 0, 1, 1), [(0, 0)] * 2, keys=numbers))) == [
        1,
        2,
    ]
    tiles.add_tile(), tiles.add_tile()
    tiles.set_rows(np.stack([numbers, numbers[::-1]]))
    assert [tiles[x, y] for y in (0, 1) for x in (0, 1)] == [1, 2, 2, 1]
    grid = CellGrid((1, 1), (3, 3))
    assert grid.shape(numbers).bounds == grid.shape([1, (1, 0)]).bounds == ((0, 0), (2, 1))


def test_a_key_in_an_array_keeps_all_its_bits():
    world, box = World2(), (0, 0, 1, 1)
    [id] = world.insert_many(box, [(0, 0)], keys=np.array([2**64 - 2], np.uint64))
    assert world.key(id) == 2**64 - 2
    with pytest.raises(ValueError, match="'keys'"):
        world.insert_many(box, [(0, 0)], keys=np.array([-1]))
