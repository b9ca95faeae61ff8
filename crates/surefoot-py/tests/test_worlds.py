import gc
import weakref

import pygame
import pytest

from surefoot import (
    Label,
    Mesh,
    Rect,
    Rotation,
    Shape2,
    Shape3,
    StaleIdError,
    TileLayer,
    World2,
    World3,
)


class Thing:
    pass


def test_a_collider_keeps_what_it_was_given(stage):
    label = Label("gate", "door", {"locked": True, "keys": [1, 2.5, {"colour": "red"}]})
    gate = stage.add(4, 6, 10, 0, zone=True, key=2**64 - 1, layers=6, mask=3, label=label, data=[])
    world = stage.world

    assert (world.position(gate), world.feet(gate)) == (stage.at(10, 3), stage.at(10, 0))
    assert (world.bounds(gate).min[0], world.bounds(gate).max[0]) == (8, 12)
    assert (world.role(gate), world.key(gate), world.layers(gate)) == ("zone", 2**64 - 1, (6, 3))
    assert (world.label(gate), world.data(gate)) == (label, [])
    assert world.shape(gate).bounds == world.bounds(gate)
    assert (world.tag(gate), world.one_way(gate)) == (0, None)
    assert list(world) == [stage.floor, stage.hero, gate]
    assert repr(world) == f"<World{stage.axes} with 3 colliders>"


def test_edits_show_at_once(stage):
    world, hero = stage.world, stage.hero
    world.teleport_feet(hero, stage.at(5, 1))
    world.set_shape(hero, stage.box(8, 2))
    assert world.first_at_point(stage.at(8, 3)).data == "hero"
    world.set_layers(hero, mask=4)
    assert world.layers(hero) == (1, 4)
    world.set_rotation(hero, 90 if stage.axes == 2 else Rotation.from_quaternion((0, 0, 1, 1)))
    assert world.feet(hero) == stage.at(5, -1)
    world.set_enabled(hero, False)
    assert not world.is_enabled(hero)
    assert not world.any_at_point(stage.at(5, 3))


def test_a_removed_collider_is_gone_and_gives_back_its_data(stage):
    assert stage.world.remove(stage.hero) == "hero"
    assert stage.hero not in stage.world
    assert stage.add(1, 1, 0, 0) != stage.hero
    with pytest.raises(StaleIdError, match=r"'id'.*removed"):
        stage.world.position(stage.hero)


def test_every_kind_of_query_finds_the_walls_in_order(stage):
    near, far = (stage.add(2, 9, across, 0, tag=across, key=across) for across in (10, 20))
    world, eye, ahead = stage.world, stage.at(5, 2), stage.at(32, 0)
    probe, wide = stage.box(2, 2).at(eye), stage.box(12, 2).at(stage.at(15, 2))

    hit = world.cast_ray(eye, ahead)
    assert hit == ((near, 10, None, 10, None), 0.125, stage.at(-1, 0), stage.at(9, 2), 0)
    assert world.cast_shape(probe, ahead).fraction == 3 / 32
    for hits in world.cast_ray_all(eye, ahead), world.cast_shape_all(probe, ahead):
        assert [hit.target.id for hit in hits] == [near, far]
    assert world.cast_ray_any(eye, ahead)
    assert not world.cast_shape_any(probe, stage.at(0, 9))
    assert [target.id for target in world.overlapping(wide)] == [near, far]
    assert world.first_overlapping(wide).id == near
    assert not world.any_overlapping(probe)
    assert [target.id for target in world.at_point(stage.at(20, 2))] == [far]
    assert world.nearest(probe, layers=1, among="bodies", exclude=stage.hero).distance == 3
    assert world.nearest(probe, 0.5) is None
    assert world.cast_ray(stage.at(10, 2), ahead).started_inside


def test_keywords_narrow_a_query(stage):
    stage.add(2, 9, 10, 0, zone=True, data="zone")
    stage.add(2, 9, 20, 0, layers=2, label="glass", data="glass")
    stage.add(2, 9, 30, 0, scenery=True, data="wall")

    def first(**keywords):
        return stage.world.cast_ray(stage.at(0, 2), stage.at(50, 0), **keywords).target.data

    assert first() == "hero"
    assert first(exclude=stage.hero) == first(layers=2) == "glass"
    assert first(among="zones") == first(among="all", exclude=stage.hero) == "zone"
    assert first(among="scenery") == "wall"
    assert first(where=stage.world.label) == "glass"


def test_pairs_come_in_the_order_of_their_layers(stage):
    bullet = stage.add(1, 1, 0, 1, layers=2)
    assert [set(pair) for pair in stage.world.pairs()] == [{stage.hero, bullet}]
    assert stage.world.pairs(between=(2, 1)) == [(bullet, stage.hero)]
    assert stage.world.pairs(between=(1, 2)) == [(stage.hero, bullet)]

    stage.world.teleport(bullet, stage.at(-9.5, 2))
    (pair,) = stage.world.swept_pairs([bullet], [stage.at(22.5, 2)], between=(2, 1))
    assert pair[:4] == (bullet, stage.hero, 0.25, stage.at(-1, 0))


def test_a_zone_is_entered_and_left_within_one_move(stage):
    zone = stage.add(6, 9, 8, 0, zone=True, label="gate", key=7, data="its own")
    stage.move(16, 0)
    enter, leave = stage.world.drain_events()
    assert enter == (
        "enter",
        "gate",
        zone,
        stage.hero,
        0.25,
        7,
        None,
        "its own",
        "hero",
        Label("gate"),
    )
    assert (leave.kind, leave.fraction) == ("exit", 0.75)

    stage.move(-8, 0)
    assert (stage.world.zones_of(stage.hero), stage.world.occupants(zone)) == ([zone], [stage.hero])


def test_data_outlasts_its_collider_only_until_its_events_are_taken(stage):
    coin, spare = Thing(), Thing()
    references = weakref.ref(coin), weakref.ref(spare)
    stage.world.remove(stage.add(1, 1, 50, 0, data=spare))
    stage.world.remove(stage.add(1, 1, 0, 1, zone=True, data=coin))
    del coin, spare

    assert references[1]() is None
    assert [event.zone_data is not None for event in stage.world.drain_events()] == [True, True]
    assert references[0]() is None


def test_a_world_whose_data_refers_to_it_is_collected(stage):
    world, thing = stage.World(), Thing()
    body = world.insert(stage.box(1, 1), data=thing)
    world.insert(stage.box(1, 1), at=stage.at(2, 0), data=thing)
    thing.held = world, world.snapshot(), world.move_and_slide(body, stage.at(5, 0), stage.mover)
    reference = weakref.ref(thing)
    del world, thing
    gc.collect()
    assert reference() is None


def test_shapes_are_tested_with_no_world(stage):
    wall, ball = stage.box(10, 100).at(stage.at(30, 0)), stage.Shape.capsule(5, 10)
    assert ball.distance(wall) == 20
    assert ball.distance(wall.scaled((2,) * stage.axes)) == 15
    assert ball.sweep(stage.at(40, 0), wall).fraction == 0.5
    assert not ball.at(stage.at(20, 0)).overlaps(wall)
    assert ball.at(stage.at(22, 0)).contact(wall)[:2] == (stage.at(-1, 0), 2)
    assert wall.cast_ray(stage.at(0, 0), stage.at(50, 0)).point == stage.at(25, 0)
    assert stage.Shape.point().at(stage.at(26, 0)).overlaps(wall)
    assert stage.Shape.segment(stage.at(0, 0), stage.at(26, 0)).overlaps(wall)

    both = stage.world.insert(stage.Shape.compound([ball, wall]), at=stage.at(0, 200))
    assert stage.world.first_at_point(stage.at(30, 200))[:3] == (both, None, 1)


def test_rotations_compose_exactly():
    quarter = Rotation.from_degrees(90)
    assert quarter == Rotation.from_direction((0, 3))
    assert quarter.then(90).rotate((1, 2)) == (-1, -2)
    assert Rotation.from_radians(0.5).radians() == pytest.approx(0.5)
    assert Shape2.rect(2, 8).rotated(quarter).to_rect() == (-4, -1, 8, 2)
    assert Rotation.from_quaternion((0, 1, 0, 1)).rotate((1, 0, 0)) == (0, 0, -1)


@pytest.mark.parametrize("kind", [pygame.Rect, pygame.FRect, Rect, lambda *numbers: list(numbers)])
def test_any_rectangle_will_do(kind):
    world = World2()
    wall = world.insert(kind(10, 20, 30, 40))
    assert (
        world.rect(wall) == kind(10, 20, 30, 40) == Shape2.from_rect(kind(10, 20, 30, 40)).to_rect()
    )
    assert world.any_overlapping(kind(0, 0, 11, 21))
    assert not world.any_overlapping(kind(0, 0, 10, 21))
    assert world.cast_ray(pygame.Vector2(0, 30), pygame.Vector2(20, 0)).fraction == 0.5
    assert pygame.FRect(world.rect(wall)) == (10, 20, 30, 40)


def test_rectangles_that_share_an_edge_touch_but_do_not_overlap():
    rect = Rect(0, 0, 16, 16)
    assert rect.touches((16, 4, 8, 8))
    assert not rect.overlaps((16, 4, 8, 8))
    assert rect.intersection(pygame.Rect(12, 4, 8, 8)) == Rect(12, 4, 4, 8)
    assert rect.contains(rect)
    assert not rect.contains_point((16, 0))
    assert {rect: 1}[0, 0, 16, 16] == 1


def test_a_hit_on_tiles_names_the_cell_and_its_kind():
    tiles, world = TileLayer((16, 16)), World2()
    legend = {"#": tiles.add_tile(), "_": tiles.add_tile((0, 8, 16, 8), tag=7, label="ice")}
    tiles.set_rows(["._", "##"], legend, at=(-2, 0))
    layer = world.insert(tiles)

    hit = world.cast_ray((-8, -8), (0, 64))
    assert (hit.point, hit.target.part, hit.target.tag) == ((-8, 8), (-1, 0), 7)
    assert world.label(hit.target).name == "ice"
    world.set_tile(layer, (-1, 0), 0)
    world.set_tile(layer, (-1, 1), world.add_tile(layer, tag=9))
    assert world.cast_ray((-8, -8), (0, 64)).target[2:4] == ((-1, 1), 9)
    assert (world.tile(layer, (-1, 0)), world.tiles(layer)[-1, 1], tiles[-1, 0]) == (0, 3, 2)


def test_a_hit_on_a_mesh_names_the_triangle_and_its_material():
    square = Mesh([(0, 0, 0), (0, 0, 1), (1, 0, 1), (1, 0, 0)], [(0, 1, 2), (0, 2, 3)])
    world = World3()
    floor = world.insert(
        Shape3.mesh(square.with_materials([0, 1], ["mud", "ice"]).scaled((4, 1, 4)))
    )

    hit = world.cast_ray((3, 1, 1), (0, -2, 0))
    assert (hit.target.part, world.material(hit.target)) == (1, "ice")
    assert world.cast_ray((3, -1, 1), (0, 2, 0), back_faces=False) is None
    assert world.vertices_near((4, 0, 4), (1, 1, 1)) == [(4, 0, 4)]
    world.set_material_enabled(floor, "ice", False)
    assert not world.cast_ray_any((3, 1, 1), (0, -2, 0))
    assert (world.mesh(floor).materials, square.triangle_count) == (["mud", "ice"], 2)
    assert Shape3.convex_hull([(0, 0, 0), (4, 0, 0), (0, 4, 0), (0, 0, 4)]).contains_point(
        (1, 1, 1)
    )


def test_a_rectangle_may_be_a_corner_and_a_size():
    world = World2()
    box = world.insert(((5, 6), (10, 20)))
    assert world.rect(box) == (5, 6, 10, 20)
    assert world.rect(box).contains([[5, 6], [1, 1]])
    assert world.rect(world.insert(world.bounds(box))) == (5, 6, 10, 20)
