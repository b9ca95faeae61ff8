//! What is refused, and what is odd but works.

use surefoot::limits::{MAX_IMAGE_SIDE, MAX_PIXEL_RADIUS};
use surefoot::{
    Collider2, Colours, Error, Filter, Mask, PixelFormat, Pixels, Rotation2, Shape2, Vec2, World2,
};

use crate::support::assert_refused;

#[test]
fn sizes_past_the_limits_are_refused_before_anything_is_allocated() {
    assert_refused(Mask::new(MAX_IMAGE_SIDE + 1, 1), "width");
    assert_refused(Mask::filled(0, u32::MAX), "height");
    assert_refused(Mask::from_fn(MAX_IMAGE_SIDE, MAX_IMAGE_SIDE, |_, _| true), "number of pixels");
    assert_refused(Pixels::rgba(&[], u32::MAX, u32::MAX), "width");
    let line = Mask::filled(MAX_IMAGE_SIDE, 1).unwrap();
    assert_refused(line.scaled(u32::MAX, 1), "width");
    assert_refused(line.rotated(Rotation2::from_degrees(45.0)), "number of pixels");
    assert_refused(line.grown(1), "width");
    assert_refused(line.shrunk(MAX_PIXEL_RADIUS + 1), "radius");
    assert_refused(line.normal_at([0, 0], u32::MAX), "radius");
    assert_refused(line.convolved(&line), "width");
}

#[test]
fn a_buffer_that_does_not_fit_is_refused_with_both_lengths() {
    assert_eq!(
        Pixels::rgba(&[0; 15], 2, 2).unwrap_err(),
        Error::BufferSize { bytes: 15, needed: 16 }
    );
    assert_refused(Pixels::indexed(&[0; 16], 2, 2), "has 16 bytes, but its size and format need 4");
    assert_refused(Pixels::with_stride(&[0; 99], 2, 2, PixelFormat::Rgb, 5), "stride");
    assert_refused(Pixels::with_stride(&[0; 99], 2, 3, PixelFormat::Rgb, usize::MAX), "99 bytes");
    let image = Pixels::rgba(&[0; 16], 2, 2).unwrap();
    assert_refused(image.part([1, 1], 2, 1), "outside");
    assert_refused(image.part([i32::MIN, i32::MAX], 1, 1), "outside");
    assert_refused(Mask::from_likeness(&image, &image.part([0, 0], 1, 1).unwrap(), [0; 4]), "size");
}

#[test]
fn a_rule_that_the_image_cannot_answer_is_refused() {
    let (direct, indexed) = (Pixels::rgba(&[0; 4], 1, 1), Pixels::indexed(&[0], 1, 1));
    assert_refused(Mask::from_pixels(&direct.unwrap(), Colours::index(0)), "not indexed");
    assert_refused(Mask::from_pixels(&indexed.unwrap(), Colours::OPAQUE), "no palette");
}

#[test]
fn the_farthest_offsets_are_simply_out_of_reach() {
    let full = Mask::filled(70, 70).unwrap();
    for far in [[i32::MIN, 0], [i32::MAX, 0], [0, i32::MIN], [0, i32::MAX], [i32::MAX; 2]] {
        let mut copy = full.clone();
        copy.erase(&full, far);
        assert_refused(copy.set(far, false), "outside");
        assert!(copy == full && !full.get(far) && full.component_at(far).is_none());
        assert_eq!((full.first_overlap(&full, far), full.overlap_normal(&full, far)), (None, None));
        assert!(
            full.overlap_mask(&full, far).is_empty() && full.part(far, 9, 9).unwrap().is_empty()
        );
    }
}

#[test]
fn a_bad_scale_or_brush_is_refused_and_changes_nothing() {
    let (mut world, full) = (World2::new(), Mask::filled(8, 8).unwrap());
    for (scale, words) in [(0.0, "zero"), (f32::NAN, "finite"), (9e8, "mask's size")] {
        assert_refused(
            world.insert(Collider2::new(Shape2::scaled_mask(full.clone(), [1.0, scale]))),
            words,
        );
    }
    assert_refused(full.outline(f32::NAN), "tolerance");
    assert_refused(full.rotated(Rotation2::from_degrees(f32::NAN)), "rotation");
    let (mask, ball) = (Collider2::pixels(full.clone()), Collider2::circle(1.0));
    let (mask, ball) = (world.insert(mask).unwrap(), world.insert(ball).unwrap());
    assert_refused(world.carve(mask, &Shape2::circle(-1.0).at(Vec2::ZERO)), "negative");
    assert_refused(world.carve(mask, &Shape2::circle(1.0).at([f32::NAN, 0.0])), "finite");
    assert_refused(world.fill(ball, &Shape2::circle(1.0).at(Vec2::ZERO)), "not a mask");
    assert_eq!(world.mask(mask), Ok(&full));
    world.remove(mask).unwrap();
    assert_refused(world.carve(mask, &Shape2::circle(1.0).at(Vec2::ZERO)), "removed");
}

#[test]
fn huge_and_tiny_numbers_give_answers() {
    let full = Mask::filled(70, 70).unwrap();
    for (scale, at) in [(1e-30, 0.0), (1e-3, 9e8), (1.0, 9e8), (1e7, 0.0)] {
        let mut world = World2::new();
        let placed = Shape2::scaled_mask(full.clone(), [scale, scale]).at([at, at]);
        let id = world.insert(placed.clone()).unwrap();
        let everything = Shape2::rect(1e9, 1e9).at([at, at]);
        for shape in
            [Shape2::point(), Shape2::circle(3.0), Shape2::mask(Mask::filled(2, 2).unwrap())]
        {
            world.cast_shape(&shape.at([at - 5e8, at]), [1e9, 1.0], Filter::ALL).unwrap();
        }
        assert_eq!(world.carve(id, &everything), Ok(4900));
        assert_eq!(world.any_overlapping(&everything, Filter::ALL), Ok(false));
    }
}
