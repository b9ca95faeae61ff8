from surefoot import Gait, Mover, Shape2, Shape3, World2, World3


def room_with_a_hole():
    world = World2()
    world.insert(
        Shape2.polyline([(60, 0), (100, 0), (100, 80), (0, 80), (0, 0), (40, 0)]), scenery=True
    )
    return world, world.insert(Shape2.rect(12, 16), feet=(20, 80))


def test_the_moves_of_a_leak_take_the_body_out():
    world, hero = room_with_a_hole()
    (leak,) = world.find_leaks(hero).leaks
    for move in leak.moves:
        world.move_and_slide(hero, move, Mover.top_down())
    assert world.feet(hero)[1] < 0


def test_a_3d_room_leaks_only_where_a_wall_is_missing():
    world, walls = World3(), []
    for axis in range(3):
        for side in -3, 3:
            size, centre = [7, 7, 7], [0, 0, 0]
            size[axis], centre[axis] = 1, side
            walls.append(world.insert(Shape3.cuboid(*size), at=centre, scenery=True))
    ball = world.insert(Shape3.sphere(0.5))
    leaks, (low, high) = world.find_leaks(ball)
    assert leaks == []
    assert all(-3 < side < -1.5 for side in low)
    assert all(1.5 < side < 3 for side in high)
    world.remove(walls[0])
    (leak,) = world.find_leaks(ball).leaks
    assert leak.position[0] < -2


def test_a_trench_is_a_pit_unless_the_jump_is_high_enough():
    ground = [(0, -100), (0, 0), (100, 0), (100, 50), (140, 50), (140, 0), (240, 0), (240, -100)]
    world, mover = World2(), Mover.platformer()
    world.insert(Shape2.polyline(ground), scenery=True)
    gem = world.insert(Shape2.circle(4), at=(200, -70), zone=True)
    hero = world.insert(Shape2.rect(12, 16), feet=(20, 0))
    *faults, reached = world.explore(hero, Gait(mover, 60, 70))
    assert faults == [[], [], []]
    assert reached.min[0] < 20
    assert reached.max[0] > 220

    leaks, (pit,), unreached, _ = world.explore(hero, Gait(mover, 40, 70))
    for move in pit.moves:
        world.move_and_slide(hero, move, mover)
    assert (leaks, unreached, world.feet(hero), pit.position[1]) == ([], [gem], pit.position, 50)


def test_a_walker_falls_off_the_end_of_the_floor(stage):
    assert stage.world.explore(stage.hero, Gait(stage.mover)).leaks


def test_a_wall_in_only_one_world_is_a_secret_passage_or_invisible():
    bare, walled = World2(), World2()
    for world in bare, walled:
        world.insert(Shape2.polyline([(0, 0), (99, 0), (99, 40), (0, 40), (0, 0)]), scenery=True)
        hero = world.insert(Shape2.rect(8, 8), feet=(20, 40))
    wall = walled.insert((50, 0, 4, 40), scenery=True)

    passages, walls = bare.find_disagreements(hero, walled, Gait(Mover.platformer()))
    assert ([passage.collider for passage in passages], walls) == ([wall], [])
    passages, walls = walled.find_disagreements(hero, bare)
    assert (passages, [(found.collider, found.position[0]) for found in walls]) == (
        [],
        [(wall, 50)],
    )
