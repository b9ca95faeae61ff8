//! Short moves among meshes skip the solver, unless each response has to be asked for.

use fastrand::Rng;
use surefoot::{
    Collider3, Filter, Hits3, Mesh, Mover3, Response, Rotation3, Shape3, Vec3, World3, vec3,
};

/// Gentle hills, with slabs standing in them: upright, leaning, and low enough to step on.
fn yard(rng: &mut Rng, origin: Vec3) -> World3 {
    let mut world = World3::new();
    let heights: Vec<_> = (0..49).map(|_| f32::from(rng.u8(..2)) * rng.f32()).collect();
    let hills = Mesh::height_field(&heights, 7, [3.0, 3.0]).unwrap();
    world.insert(Collider3::mesh(hills).at(origin)).unwrap();
    for _ in 0..14 {
        let (top, lean) =
            (rng.choice([0.7, 4.0, 4.0]).unwrap(), rng.choice([0.0, 0.0, 1.0]).unwrap());
        let corners = [[-3.0, -1.0, 0.0], [3.0, -1.0, 0.0], [3.0, top, lean], [-3.0, top, lean]];
        let slab = Mesh::new(&corners.map(Vec3::from), &[[0, 1, 2], [0, 2, 3]]).unwrap();
        let at = origin + vec3(rng.f32(), 0.0, rng.f32()) * 18.0;
        let turn = Rotation3::from_axis_angle(Vec3::Y, rng.f32() * 6.0);
        world.insert(Collider3::mesh(slab).at(at).rotated(turn)).unwrap();
    }
    world
}

#[test]
fn the_short_cut_ends_free_and_where_the_solver_does() {
    let (mover, mut quick, mut solved) = (Mover3::walker(), Hits3::new(), Hits3::new());
    let (mut differing, mut along_walls) = (0, 0);
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let origin = Vec3::splat(rng.choice([0.0, 0.0, 5000.0]).unwrap());
        let mut world = yard(rng, origin);
        let shape = rng.choice([Shape3::capsule(0.4, 1.8), Shape3::sphere(0.9)]).unwrap();
        let hero = world.insert(shape.clone().at(origin + vec3(9.0, 6.0, 9.0))).unwrap();
        world.move_and_slide(hero, Vec3::NEG_Y * 9.0, &mover).unwrap();
        let mut wish = Vec3::ZERO;
        for tick in 0..300 {
            if tick % 50 == 0 {
                wish = vec3(rng.f32() - 0.5, -0.05, rng.f32() - 0.5) * 0.2;
            }
            let asking = mover.responding(&|_| Response::Slide);
            let expected = world.preview_move(hero, wish, asking, &mut solved).unwrap();
            let moved = world.move_with_hits(hero, wish, &mover, &mut quick).unwrap();
            let story = format!("seed {seed}, tick {tick}: {moved:?}\n{expected:?}");
            assert!(moved.position.distance(expected.position) < 0.01, "{story}");
            assert_eq!(moved.grounded(), expected.grounded(), "{story}");
            assert_eq!(moved.first_hit, quick.first().copied(), "{story}");
            let there = shape.clone().at(moved.position);
            assert_eq!(world.any_overlapping(&there, Filter::SOLIDS.except(hero)), Ok(false));
            if moved != expected {
                differing += 1;
                along_walls += u32::from(moved.hit_wall() && expected.hit_wall());
            }
        }
    }
    assert!(
        differing > 2_000 && along_walls > 300,
        "it was seldom taken: {differing}, {along_walls}"
    );
}

/// Level ground with rocks of every steepness in it, and a flight of stairs along one side.
fn quarry(rng: &mut Rng) -> World3 {
    let mut world = World3::new();
    let heights: Vec<_> = (0..900).map(|_| f32::from(rng.u8(..5) == 0) * rng.f32() * 1.5).collect();
    world.insert(Collider3::mesh(Mesh::height_field(&heights, 30, [0.7, 0.7]).unwrap())).unwrap();
    let corners =
        [(0.0, 0.0), (0.0, 0.2), (0.4, 0.2)].map(|(x, y)| [0.0, 20.0].map(|z| vec3(x, y, z)));
    let stair = Mesh::new(corners.as_flattened(), &[[0, 1, 2], [1, 3, 2], [2, 3, 4], [3, 5, 4]]);
    let stair = stair.unwrap();
    for count in 0..20 {
        let at = vec3(11.0, 0.0, 0.0) + vec3(0.4, 0.2, 0.0) * count as f32;
        world.insert(Collider3::mesh(stair.clone()).at(at)).unwrap();
    }
    world
}

/// The two may meet the ground and a rock in another order, and then go a little differently along
/// the crease between them.
#[test]
fn on_rocks_and_stairs_and_in_the_air_it_ends_free_and_mostly_agrees() {
    let (mover, shape, mut hits) = (Mover3::walker(), Shape3::capsule(0.4, 1.8), Hits3::new());
    let (mut taken, mut apart, mut footloose) = (0, 0, 0);
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let mut world = quarry(rng);
        let hero = world.insert(shape.clone().at([10.0, 4.0, 10.0])).unwrap();
        let mut wish = Vec3::ZERO;
        for tick in 0..400 {
            if tick % 40 == 0 {
                wish = vec3(rng.f32() - 0.5, f32::from(rng.u8(..4) == 0) * 0.4, rng.f32() - 0.5)
                    * 0.15;
            }
            wish.y -= 0.003;
            let asking = mover.responding(&|_| Response::Slide);
            let expected = world.preview_move(hero, wish, asking, &mut hits).unwrap();
            let moved = world.move_and_slide(hero, wish, &mover).unwrap();
            let there = shape.clone().at(moved.position);
            assert_eq!(world.any_overlapping(&there, Filter::SOLIDS.except(hero)), Ok(false));
            taken += u32::from(moved != expected);
            apart += u32::from(moved.position.distance(expected.position) > 0.01);
            footloose += u32::from(moved.grounded() != expected.grounded());
            if moved.grounded() {
                wish.y = 0.0;
            }
        }
    }
    assert!(taken > 2_000 && apart * 20 < taken, "apart in {apart} of {taken} moves");
    assert!(footloose <= 1, "only one of the two was grounded in {footloose} moves");
}

fn plane(normal: Vec3, through: Vec3) -> Collider3 {
    let (u, v) = normal.normalize().any_orthonormal_pair();
    let corners = [-u - v, 2.0 * u - v, 2.0 * v - u].map(|corner| through + corner * 30.0);
    Collider3::mesh(Mesh::new(&corners, &[[0, 1, 2]]).unwrap())
}

#[test]
fn a_body_that_walks_up_between_a_ramp_a_roof_and_a_wall_stays_there() {
    let mut world = World3::new();
    world.insert(plane(vec3(-0.5, 1.0, 0.0), Vec3::ZERO)).unwrap();
    world.insert(plane(vec3(0.48, -1.0, 0.01), Vec3::Y * 1.92)).unwrap();
    world.insert(plane(Vec3::NEG_Z, Vec3::Z)).unwrap();
    let hero = world.insert(Collider3::capsule(0.4, 1.8).at([0.0, 0.96, 0.0])).unwrap();
    let mut before = world.move_and_slide(hero, Vec3::NEG_Y, &Mover3::walker()).unwrap();
    for tick in 0..120 {
        let moved = world.move_and_slide(hero, [0.07, -0.003, 0.04], &Mover3::walker()).unwrap();
        assert!(moved.position.x >= before.position.x - 1e-3, "tick {tick}: {moved:?}");
        before = moved;
    }
    assert!(before.hit_wall() && before.hit_ceiling() && before.grounded());
}

#[test]
fn neither_leaves_a_slope_for_pushing_against_a_steeper_one() {
    let planes = [vec3(0.62, 0.77, 0.15), vec3(0.79, 0.56, -0.24)];
    let mover = Mover3::walker();
    for steering in [(&mover).into(), mover.responding(&|_| Response::Slide)] {
        let mut world = World3::new();
        for normal in planes {
            world.insert(plane(normal, Vec3::ZERO)).unwrap();
        }
        let hero = world.insert(Collider3::capsule(0.4, 1.8).at([0.0, 3.0, -1.0])).unwrap();
        world.move_and_slide(hero, Vec3::NEG_Y * 5.0, steering).unwrap();
        let mut against_the_rock = 0;
        for tick in 0..120 {
            let moved = world.move_and_slide(hero, [-0.056, -0.003, 0.067], steering).unwrap();
            assert!(moved.grounded(), "tick {tick}");
            against_the_rock += u32::from(moved.hit_wall());
        }
        assert!(against_the_rock > 60, "{against_the_rock}");
    }
}
