//! Bad input is an error that names its cause, and changes nothing.

use std::fmt::Debug;

use surefoot::limits::{MAX_CELL, MAX_COORDINATE, MAX_POLYGON_POINTS, MAX_TILE_KINDS};
use surefoot::{
    Collider2, ColliderId, Error, Filter, Hits2, Mover2, Placed2, Result, Rotation2, Shape2,
    SweptPairs2, Tile, TileLayer, Travel, Vec2, World2, vec2,
};

const BAD_NUMBERS: [(f32, &str); 5] = [
    (f32::NAN, "is NaN, but must be a finite"),
    (f32::INFINITY, "is inf, but must be a finite"),
    (f32::NEG_INFINITY, "is -inf, but must be a finite"),
    (MAX_COORDINATE * 1.001, "past the limit"),
    (-1e30, "past the limit"),
];

fn bad_vectors() -> impl Iterator<Item = (Vec2, &'static str)> {
    BAD_NUMBERS
        .into_iter()
        .flat_map(|(bad, cause)| [(vec2(bad, 1.0), cause), (vec2(1.0, bad), cause)])
}

fn bad_sizes() -> impl Iterator<Item = (f32, &'static str)> {
    BAD_NUMBERS.into_iter().chain([(-1.0, "must not be negative")])
}

fn bad_shapes() -> Vec<(Shape2, [&'static str; 2])> {
    let mut all = vec![(Shape2::capsule(2.0, 3.0), ["capsule", "twice its radius"])];
    for (bad, cause) in bad_sizes() {
        all.extend([
            (Shape2::rect(bad, 1.0), ["width", cause]),
            (Shape2::rect(1.0, bad), ["height", cause]),
            (Shape2::circle(bad), ["radius", cause]),
            (Shape2::capsule(bad, 9.0), ["radius", cause]),
            (Shape2::capsule(1.0, bad), ["height", cause]),
        ]);
    }
    for (bad, cause) in bad_vectors() {
        all.push((Shape2::segment(bad, Vec2::ZERO), ["start", cause]));
        all.push((Shape2::segment(Vec2::ZERO, bad), ["end", cause]));
    }
    all
}

fn bad_rotations() -> [Rotation2; 6] {
    [
        Rotation2::from_radians(f32::NAN),
        Rotation2::from_radians(f32::INFINITY),
        Rotation2::from_degrees(f32::NEG_INFINITY),
        Rotation2::from_direction(Vec2::ZERO),
        Rotation2::from_direction([f32::INFINITY, 1.0]),
        Rotation2::from_degrees(30.0).then(&Rotation2::from_degrees(f32::NAN)),
    ]
}

fn ball() -> Placed2 {
    Shape2::circle(3.0).at(Vec2::ZERO)
}

#[track_caller]
fn assert_names<T: Debug>(result: Result<T>, words: [&str; 2]) {
    let message = result.expect_err("bad input was accepted").to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message:?} lacks {words:?}");
}

/// A body in a zone, a tile layer, and the id of a collider whose place another has taken.
struct Scene {
    world: World2,
    body: ColliderId,
    tiles: ColliderId,
    stale: ColliderId,
}

impl Scene {
    fn new() -> Self {
        let mut world = World2::new();
        let stale = world.insert(ball()).unwrap();
        world.remove(stale).unwrap();
        let body = world.insert(Collider2::rect(4.0, 4.0).key(7)).unwrap();
        world.insert(Collider2::circle(9.0).zone()).unwrap();
        let tiles = world.insert(Collider2::tiles(TileLayer::new([8.0, 8.0]).unwrap())).unwrap();
        let tile = world.add_tile(tiles, Tile::full()).ok();
        world.set_tile(tiles, [0, 2], tile).unwrap();
        Self { world, body, tiles, stale }
    }

    /// All that a game can see of the world.
    fn state(&self) -> String {
        let mut world = self.world.clone();
        let events: Vec<_> = world.drain_events().collect();
        let describe = |id| {
            (
                id,
                world.position(id),
                world.rotation(id),
                world.bounds(id),
                world.shape(id),
                world.layers(id),
                world.is_enabled(id),
            )
        };
        let colliders: Vec<_> = world.ids().map(describe).collect();
        let hit = world.cast_ray([1.0, 50.0], [0.0, -99.0], Filter::BODIES);
        format!("{events:?} {colliders:?} {hit:?}")
    }

    #[track_caller]
    fn refuses<T: Debug>(&mut self, words: [&str; 2], call: impl FnOnce(&mut World2) -> Result<T>) {
        let before = self.state();
        assert_names(call(&mut self.world), words);
        assert_eq!(self.state(), before);
    }
}

#[test]
fn a_bad_shape_position_or_rotation_is_refused_wherever_a_shape_is_taken() {
    let shapes = bad_shapes().into_iter().map(|(shape, words)| (shape.at(Vec2::ZERO), words));
    let positions = bad_vectors().map(|(bad, cause)| (ball().shape.at(bad), ["position", cause]));
    let rotations = bad_rotations().map(|bad| (ball().rotated(bad), ["rotation", "NaN"]));
    let (mut scene, all) = (Scene::new(), Filter::ALL);
    let tiles = scene.tiles;
    for (bad, words) in shapes.chain(positions).chain(rotations) {
        for (a, b) in [(&bad, &ball()), (&ball(), &bad)] {
            assert_names(a.overlaps(b), words);
            assert_names(a.contact(b), words);
            assert_names(a.distance(b), words);
            assert_names(a.sweep(Vec2::X, b), words);
        }
        assert_names(bad.cast_ray(Vec2::ZERO, Vec2::X), words);
        assert_names(bad.contains_point(Vec2::ZERO), words);
        assert_names(Shape2::compound([ball(), bad.clone()]), words);
        scene.refuses(words, |world| world.insert(bad.clone()));
        scene.refuses(words, |world| world.add_tile(tiles, Tile::shaped(bad.clone())));
        let world = &scene.world;
        assert_names(world.overlapping(&bad, all, &mut Vec::new()), words);
        assert_names(world.first_overlapping(&bad, all), words);
        assert_names(world.any_overlapping(&bad, all), words);
        assert_names(world.cast_shape(&bad, Vec2::X, all), words);
        assert_names(world.cast_shape_any(&bad, Vec2::X, all), words);
        assert_names(world.cast_shape_all(&bad, Vec2::X, all, &mut Vec::new()), words);
        assert_names(world.nearest(&bad, 1.0, all), words);
    }
}

#[test]
fn a_collider_cannot_be_given_a_bad_shape_or_rotation() {
    let mut scene = Scene::new();
    let body = scene.body;
    for (bad, words) in bad_shapes() {
        scene.refuses(words, |world| world.set_shape(body, bad.clone()));
        scene.refuses(words, |world| world.insert(Collider2::new(bad.clone()).feet_at(Vec2::ONE)));
        scene.refuses(words, |world| world.insert(Collider2::new(bad).top_left_at(Vec2::ONE)));
    }
    for bad in bad_rotations() {
        scene.refuses(["rotation", "NaN"], |world| world.set_rotation(body, bad));
    }
    scene.refuses(["one-way", "zero"], |world| {
        world.insert(Collider2::from(ball()).one_way(Vec2::ZERO))
    });
}

#[test]
fn a_bad_vector_is_refused_by_every_call() {
    let (mut scene, all, good) = (Scene::new(), Filter::ALL, Vec2::splat(50.0));
    let (body, mover, hits) = (scene.body, Mover2::platformer(), &mut Hits2::new());
    let ids = [body, scene.tiles];
    for (bad, cause) in bad_vectors() {
        let [position, point, origin, displacement] =
            ["position", "point", "origin", "displacement"].map(|what| [what, cause]);
        scene.refuses(position, |world| world.teleport(body, bad));
        scene.refuses(position, |world| world.set_positions(&ids, &[good, bad], Travel::Swept));
        scene.refuses(position, |world| world.insert(Collider2::circle(1.0).feet_at(bad)));
        scene.refuses(position, |world| world.insert(Collider2::circle(1.0).top_left_at(bad)));
        scene
            .refuses(["one-way", cause], |world| world.insert(Collider2::circle(1.0).one_way(bad)));
        scene.refuses(displacement, |world| world.move_and_slide(body, bad, &mover));
        scene.refuses(displacement, |world| world.move_with_hits(body, bad, &mover, hits));

        let world = &scene.world;
        assert_names(world.preview_move(body, bad, &mover, hits), displacement);
        assert_names(world.swept_pairs(&ids, &[good, bad], &mut SweptPairs2::new()), position);
        assert_names(world.at_point(bad, all, &mut Vec::new()), point);
        assert_names(world.first_at_point(bad, all), point);
        assert_names(world.any_at_point(bad, all), point);
        for (from, by, words) in [(bad, good, origin), (good, bad, displacement)] {
            assert_names(world.cast_ray(from, by, all), words);
            assert_names(world.cast_ray_any(from, by, all), words);
            assert_names(world.cast_ray_all(from, by, all, &mut Vec::new()), words);
            assert_names(ball().cast_ray(from, by), words);
        }
        assert_names(world.cast_shape(&ball(), bad, all), displacement);
        assert_names(world.cast_shape_any(&ball(), bad, all), displacement);
        assert_names(world.cast_shape_all(&ball(), bad, all, &mut Vec::new()), displacement);
        assert_names(ball().sweep(bad, &ball()), displacement);
        assert_names(ball().contains_point(bad), point);
        assert_names(Shape2::polygon([Vec2::ZERO, good, bad]), point);
        assert_names(Shape2::polyline([good, bad]), point);
    }
    for (bad, cause) in [(f32::NAN, "finite"), (-1.0, "negative")] {
        assert_names(scene.world.nearest(&ball(), bad, all), ["distance", cause]);
    }
}

#[test]
fn a_refused_query_leaves_its_list_alone() {
    let (world, mut hits, mut found) = (Scene::new().world, Vec::new(), Vec::new());
    world.cast_ray_all(Vec2::ZERO, Vec2::X, Filter::ALL, &mut hits).unwrap();
    world.at_point(Vec2::ZERO, Filter::ALL, &mut found).unwrap();
    assert!(world.cast_ray_all(Vec2::ZERO, Vec2::NAN, Filter::ALL, &mut hits).is_err());
    assert!(world.at_point(Vec2::NAN, Filter::ALL, &mut found).is_err());
    assert_eq!((hits.len(), found.len()), (2, 2));
}

#[test]
fn a_stale_id_is_refused_by_every_call() {
    let mut scene = Scene::new();
    let (id, ids, to) = (scene.stale, [scene.body, scene.stale], [Vec2::splat(50.0); 2]);
    let (words, mover) = (["not in this world", "removed"], Mover2::top_down());
    scene.refuses(words, |world| world.remove(id));
    scene.refuses(words, |world| world.teleport(id, Vec2::ONE));
    scene.refuses(words, |world| world.set_positions(&ids, &to, Travel::Teleport));
    scene.refuses(words, |world| world.set_rotation(id, Rotation2::from_degrees(9.0)));
    scene.refuses(words, |world| world.set_shape(id, Shape2::point()));
    scene.refuses(words, |world| world.set_enabled(id, false));
    scene.refuses(words, |world| world.set_layers(id, 2, 2));
    scene.refuses(words, |world| world.add_tile(id, Tile::full()));
    scene.refuses(words, |world| world.set_tile(id, [0, 0], None));
    scene.refuses(words, |world| world.move_and_slide(id, Vec2::X, &mover));
    let world = &scene.world;
    let errors = [
        world.position(id).err(),
        world.feet(id).err(),
        world.bounds(id).err(),
        world.rotation(id).err(),
        world.shape(id).err(),
        world.key(id).err(),
        world.role(id).err(),
        world.layers(id).err(),
        world.is_enabled(id).err(),
        world.tiles(id).err(),
        world.zones_of(id).err(),
        world.occupants(id, &mut Vec::new()).err(),
        world.preview_move(id, Vec2::X, &mover, &mut Hits2::new()).err(),
        world.swept_pairs(&ids, &to, &mut SweptPairs2::new()).err(),
        World2::new().position(id).err(),
    ];
    assert_eq!(errors.to_vec(), vec![Some(Error::StaleId(id)); errors.len()]);
    assert!(!world.contains(id) && world.label(id).is_none());
}

#[test]
fn lists_of_different_lengths_are_refused() {
    let mut scene = Scene::new();
    let (ids, to, words) = ([scene.body], [Vec2::ONE; 2], ["1 ids", "2 positions"]);
    scene.refuses(words, |world| world.set_positions(&ids, &to, Travel::Swept));
    scene.refuses(words, |world| world.swept_pairs(&ids, &to, &mut SweptPairs2::new()));
}

#[test]
fn points_that_make_no_shape_are_refused() {
    let polygon = |points: &[[i32; 2]]| {
        Shape2::polygon(points.iter().map(|&[x, y]| vec2(x as f32, y as f32)))
    };
    assert_names(polygon(&[]), ["polygon", "three"]);
    assert_names(polygon(&[[0, 0], [1, 1], [1, 1], [0, 0]]), ["polygon", "three"]);
    assert_names(polygon(&[[0, 0], [1, 1], [2, 2]]), ["polygon", "no area"]);
    assert_names(polygon(&[[0, 0], [4, 4], [4, 0], [0, 4]]), ["polygon", "crosses"]);
    assert_names(
        polygon(&[[0, 0], [2, 2], [6, 6], [6, -2], [2, 2], [0, 4]]),
        ["polygon", "crosses"],
    );
    assert_names(
        polygon(&[[4, 6], [1, 2], [5, 2], [4, 3], [2, 3], [5, 2]]),
        ["polygon", "crosses"],
    );
    assert_names(polygon(&vec![[0, 0]; MAX_POLYGON_POINTS + 1]), ["points", "limit"]);
    assert_names(Shape2::polyline([Vec2::ONE]), ["polyline", "two"]);
    assert_names(Shape2::compound([]), ["compound", "one child"]);
    let layer = Shape2::from(TileLayer::new(Vec2::ONE).unwrap());
    assert_names(Shape2::compound([layer.at(Vec2::ZERO)]), ["tile layer", "another shape"]);
}

#[test]
fn any_ring_of_points_is_a_polygon_or_an_error() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..20_000 {
        let ring: Vec<_> = (0..rng.usize(3..9))
            .map(|_| vec2(rng.i32(0..4) as f32, rng.i32(0..4) as f32))
            .collect();
        let Ok(polygon) = Shape2::polygon(ring.iter().copied()) else {
            continue;
        };
        let point = vec2(rng.f32(), rng.f32()) * 3.0;
        let outline: Vec<_> = ring.iter().map(|point| point.as_dvec2()).collect();
        let is_inside = super::reference::winding_number(&outline, point.as_dvec2()) != 0;
        assert_eq!(
            polygon.at(Vec2::ZERO).contains_point(point),
            Ok(is_inside),
            "{point} in {ring:?}"
        );
    }
}

#[test]
fn bad_cells_and_tiles_are_refused() {
    for (bad, cause) in bad_sizes().chain([(0.0, "above zero")]) {
        assert_names(TileLayer::new([bad, 1.0]), ["width", cause]);
        assert_names(TileLayer::new([1.0, bad]), ["height", cause]);
    }
    let mut other = TileLayer::new([1e6, 1e6]).unwrap();
    let foreign = (0..MAX_TILE_KINDS).map(|_| other.add_tile(Tile::full()).unwrap()).last();
    assert_names(other.add_tile(Tile::full()), ["kinds of tile", "limit"]);
    assert_names(other.set([5000, 0], foreign), ["position", "limit"]);

    let mut scene = Scene::new();
    let (body, tiles) = (scene.body, scene.tiles);
    let tile = scene.world.tiles(tiles).unwrap().get([0, 2]);
    for bad in [MAX_CELL + 1, -MAX_CELL - 1, i32::MAX, i32::MIN] {
        scene.refuses(["column", "limit"], |world| world.set_tile(tiles, [bad, 0], tile));
        scene.refuses(["row", "limit"], |world| world.set_tile(tiles, [0, bad], tile));
        assert_eq!(other.get([bad, bad]), None);
    }
    scene.refuses(["tile", "not added"], |world| world.set_tile(tiles, [0, 0], foreign));
    scene.refuses(["not a", "tile layer"], |world| world.set_tile(body, [0, 0], tile));
    scene.refuses(["not a", "tile layer"], |world| world.add_tile(body, Tile::full()));
}
