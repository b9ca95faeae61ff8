//! Masks as the bodies that move.

use surefoot::{
    Collider2, Filter, Hits2, IVec2, Mask, Mover2, Part, Response, Rotation2, Shape2, Vec2, World2,
    vec2,
};

use super::stage::{Walker, bodies};
use crate::masks::placement::thin_line;
use crate::masks::support::{Sprite, for_each_seed, point, random_mask, random_shape};

#[test]
fn a_mask_pushed_against_a_wall_stops_flush_with_it_in_every_turn() {
    for degrees in [0.0, 90.0, 180.0, 270.0] {
        let mut world = World2::new();
        world.insert(Collider2::rect(10.0, 200.0).at([-5.0, 0.0]).scenery()).unwrap();
        let block = Collider2::pixels(Mask::filled(32, 32).unwrap())
            .rotated(Rotation2::from_degrees(degrees));
        let id = world.insert(block.top_left_at([20.0, 0.0])).unwrap();
        for _ in 0..10 {
            world.move_and_slide(id, [-3.0, 0.0], &Mover2::top_down()).unwrap();
        }
        assert_eq!(world.bounds(id).unwrap().min, Vec2::ZERO);
    }
}

#[test]
fn a_moved_sprite_stops_on_a_line_one_pixel_thick() {
    let mut walker =
        Walker::at(thin_line(), &Shape2::mask(Mask::filled(8, 8).unwrap()), [14.0, 8.0]);
    let mut hits = Hits2::new();
    walker.world.move_with_hits(walker.id, [0.0, 60.0], &Mover2::platformer(), &mut hits).unwrap();
    assert_eq!(walker.world.bounds(walker.id).unwrap().min, vec2(10.0, 32.0));
    assert!(matches!(hits[0].target.part, Part::Pixel(IVec2 { x: 10..18, y: 40 })));
}

#[test]
fn a_hollow_mask_moves_by_its_pixels_and_not_by_its_outline() {
    let arch = Shape2::mask(Mask::from_fn(30, 30, |x, y| y < 5 || !(5..25).contains(&x)).unwrap());
    for post in
        [Shape2::rect(6.0, 6.0), Shape2::circle(3.0), Shape2::mask(Mask::filled(6, 6).unwrap())]
    {
        let mut world = World2::new();
        world.insert(Collider2::new(post).at([0.0, 103.0]).scenery()).unwrap();
        let mut walker = Walker::at(world, &arch, [0.0, 0.0]);
        let hit = walker.go([0.0, 200.0], &Mover2::top_down()).first_hit.unwrap();
        assert!(walker.feet().abs_diff_eq(vec2(0.0, 125.0), 0.5), "{}", walker.feet());
        assert!(hit.point.abs_diff_eq(vec2(0.0, 100.0), 3.0), "{hit:?}");
    }
}

#[test]
fn any_body_among_any_masks_ends_free_and_stops_no_later_than_a_cast() {
    for_each_seed(60, |rng| {
        let mut world = World2::new();
        let origin = rng.choice([0.0, 5000.0]).map(Vec2::splat).unwrap();
        for _ in 0..3 {
            let terrain = Sprite { position: point(rng, 40.0), ..Sprite::random(rng, 50) };
            for mut placed in [terrain.placed(), random_shape(rng, 50.0)] {
                placed.position += origin;
                if placed.bounds().size() != Vec2::ZERO {
                    world.insert(Collider2::from(placed).scenery()).unwrap();
                }
            }
        }
        let sprite = Sprite { mask: random_mask(rng, 14), ..Sprite::random(rng, 1) };
        let (shape, rotation) = match rng.usize(0..8) {
            kind if kind < 5 || sprite.mask.is_empty() => {
                (bodies()[kind % 5].1.clone(), Rotation2::IDENTITY)
            }
            _ => (sprite.placed().shape, sprite.rotation),
        };
        let id = world.insert(shape.at(origin + 200.0).rotated(rotation)).unwrap();
        let mut walker = Walker { world, id };
        let stopping = Mover2 { response: Response::Stop, ..Mover2::top_down() };
        for _ in 0..25 {
            let (placed, goal) = (walker.placed(), origin + point(rng, 50.0));
            let by = (goal - placed.position) * rng.choice([1.0, 0.05]).unwrap();
            let hit = walker.world.cast_shape(&placed, by, Filter::SOLIDS.except(id)).unwrap();
            let stop = walker.world.preview_move(id, by, &stopping, &mut Hits2::new()).unwrap();
            let free = hit.map_or(1.0, |hit| hit.fraction) * by.length();
            assert!(stop.position.distance(placed.position) <= free + 0.01);
            walker.go(by, &rng.choice([Mover2::platformer(), Mover2::top_down()]).unwrap());
        }
    });
}
