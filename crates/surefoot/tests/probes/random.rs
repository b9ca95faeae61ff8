//! Seeded scenes, against loops over single pixels.

use fastrand::Rng;
use surefoot::glam::ivec2;
use surefoot::{
    Backdrop, Collider2, Colours, Filter, GroundSensor, IVec2, Mask, Outside, PixelFormat, Pixels,
    ProbeCounts, Probes, Side, World2, vec2,
};

const SIDES: [Side; 4] = [Side::Top, Side::Bottom, Side::Left, Side::Right];

fn noise(random: &mut Rng, most: u32, share: f32) -> Mask {
    let (width, height) = (random.u32(1..most), random.u32(1..most));
    Mask::from_fn(width, height, |_, _| random.f32() < share).unwrap()
}

/// Holds every kind of read against `is_solid`.
fn check(random: &mut Rng, backdrop: &impl Backdrop, is_solid: impl Fn(IVec2) -> bool) {
    let probes = Probes::from_mask(&noise(random, 14, 0.6));
    for _ in 0..20 {
        let corner = ivec2(random.i32(-16..40), random.i32(-16..40));
        let at = corner.as_vec2() + vec2(random.f32(), random.f32()) * 0.99;
        let all = probes.offsets().map(|(side, offset)| (side, corner + offset));
        let hits: Vec<_> = all.filter(|(_, pixel)| is_solid(*pixel)).collect();
        let firsts = SIDES.map(|side| hits.iter().copied().find(|hit| hit.0 == side));

        assert!(probes.hits(backdrop, at).unwrap().map(|h| (h.side, h.pixel)).eq(hits.clone()));
        let first = probes.first(backdrop, at).unwrap().map(|hit| (hit.side, hit.pixel));
        assert_eq!(first, firsts.into_iter().flatten().next());
        let sides = probes.sides(backdrop, at).unwrap();
        let sides = [sides.top, sides.bottom, sides.left, sides.right];
        assert_eq!(sides.map(|hit| hit.map(|hit| (hit.side, hit.pixel))), firsts);

        let down = |steps: i32| is_solid(corner + IVec2::Y * steps);
        let surface = match down(0) {
            true => (-6..=0).rev().find(|steps| !down(steps - 1)).or(Some(-6)),
            false => (1..=6).find(|steps| down(*steps)),
        };
        let ground = GroundSensor::new(6).read(backdrop, corner.as_vec2()).unwrap();
        assert_eq!(ground.map(|ground| ground.distance as i32), surface);
    }
}

#[test]
fn images_of_every_format_and_stride_read_as_a_loop_over_their_bytes_does() {
    use PixelFormat::*;
    let formats = [Rgba, Bgra, Argb, Abgr, Rgbx, Bgrx, Xrgb, Xbgr, Rgb, Bgr, Indexed];
    for seed in 0..660 {
        let random = &mut Rng::with_seed(seed);
        let format = formats[seed as usize % formats.len()];
        let size = ivec2(random.i32(1..40), random.i32(1..40));
        let row = size.x as usize * format.bytes();
        let stride = row + random.usize(..7);
        let level = |random: &mut Rng| [0, 99, 100, 127, 128, 200, 201, 255][random.usize(..8)];
        let bytes: Vec<u8> =
            (0..stride * (size.y as usize - 1) + row).map(|_| level(random)).collect();
        let palette: Vec<[u8; 4]> = (0..256).map(|_| [(); 4].map(|()| level(random))).collect();
        let order = format!("{format:?}").to_lowercase();
        let colour = |at: IVec2| {
            let pixel = &bytes[at.y as usize * stride + at.x as usize * format.bytes()..];
            let channel = |letter| order.find(letter).map_or(255, |place| pixel[place]);
            if format == Indexed {
                palette[usize::from(pixel[0])]
            } else {
                ['r', 'g', 'b', 'a'].map(channel)
            }
        };
        let rules = [
            Colours::OPAQUE,
            Colours::near([150, 120, 180], 50),
            Colours::near([20, 200, 99], 100).inverted(),
            Colours::within([0, 255, 128, 100], [200, 155, 127, 100]),
        ];
        let colours = rules[random.usize(..rules.len())];
        let outside = [Outside::Empty, Outside::Solid, Outside::Wrap][random.usize(..3)];
        let pixels = Pixels::with_stride(&bytes, size.x as u32, size.y as u32, format, stride);
        let backdrop =
            pixels.unwrap().palette(&palette).backdrop(colours).unwrap().outside(outside);
        check(random, &backdrop, |at| match (at.rem_euclid(size), outside) {
            (wrapped, _) if wrapped == at => colours.has_colour(colour(at)),
            (wrapped, Outside::Wrap) => colours.has_colour(colour(wrapped)),
            _ => outside == Outside::Solid,
        });
        let at = ivec2(random.i32(0..size.x), size.y - 1);
        let found = backdrop.read(at, Side::Top).and_then(|swatch| swatch.colour);
        assert_eq!(found, Some(colour(at)).filter(|colour| colours.has_colour(*colour)));
    }
}

#[test]
fn a_mask_and_worlds_of_that_mask_or_of_a_box_for_each_pixel_read_as_a_loop_does() {
    for seed in 0..100 {
        let random = &mut Rng::with_seed(seed);
        let (mask, mut world) = (noise(random, 40, 0.15), World2::new());
        for pixel in mask.pixels() {
            world.insert(Collider2::rect(1.0, 1.0).top_left_at(pixel.as_vec2())).unwrap();
        }
        let mut whole = World2::new();
        whole.insert(Collider2::pixels(mask.clone()).top_left_at([0.0, 0.0])).unwrap();
        check(random, &mask, |pixel| mask.get(pixel));
        check(random, &whole.backdrop(Filter::SOLIDS), |pixel| mask.get(pixel));
        check(random, &world.backdrop(Filter::SOLIDS), |pixel| mask.get(pixel));
    }
}

#[test]
fn a_sweep_stops_at_the_first_pixel_of_its_path_where_a_leading_probe_hits() {
    let mut stops = 0;
    for seed in 0..2000 {
        let random = &mut Rng::with_seed(seed);
        let (terrain, probes) =
            (noise(random, 60, 0.01), Probes::from_mask(&noise(random, 9, 0.7)));
        let corner = ivec2(random.i32(-9..50), random.i32(-9..50));
        let by = ivec2(random.i32(-40..40), random.i32(-40..40));
        // From the middle of a pixel, border `n` of an axis comes at (2n + 1) / (2 * its length).
        let borders = |axis: usize| {
            let step = IVec2::AXES[axis] * by.signum();
            (0..by[axis].abs()).map(move |n| ((2 * n + 1) * by[1 - axis].abs(), step))
        };
        let mut steps: Vec<_> =
            [(0, IVec2::ZERO)].into_iter().chain(borders(1)).chain(borders(0)).collect();
        steps.sort_by_key(|(time, _)| *time);
        let leads = [by.y < 0, by.y > 0, by.x < 0, by.x > 0];
        let leading = || {
            probes
                .offsets()
                .filter(|(side, _)| SIDES.iter().zip(leads).any(|pair| pair == (side, true)))
        };
        let mut at = corner;
        let expected = steps.iter().find_map(|(_, step)| {
            at += step;
            let (side, offset) = leading().find(|(_, offset)| terrain.get(at + offset))?;
            Some((at, side, at + offset))
        });
        let stop = probes.sweep(&terrain, corner.as_vec2() + 0.5, by.as_vec2()).unwrap();
        let stop =
            stop.map(|stop| (stop.position.floor().as_ivec2(), stop.hit.side, stop.hit.pixel));
        assert_eq!(stop, expected, "seed {seed}");
        stops += usize::from(stop.is_some());
    }
    assert!((200..1800).contains(&stops), "{stops}");
}

#[test]
fn derived_probes_touch_the_outline_from_outside_and_include_each_extreme() {
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let (sprite, count) = (noise(random, 80, 0.2), random.u32(1..30));
        let counts = ProbeCounts { top: count, bottom: count, left: count, right: count };
        let probes = Probes::from_mask_with(&sprite, counts);
        for (side, out) in SIDES.into_iter().zip([IVec2::NEG_Y, IVec2::Y, IVec2::NEG_X, IVec2::X]) {
            let offsets: Vec<_> = probes.offsets().filter(|p| p.0 == side).map(|p| p.1).collect();
            let lines: std::collections::BTreeSet<_> =
                sprite.pixels().map(|p| p.perp_dot(out)).collect();
            assert_eq!(offsets.len(), lines.len().min(count as usize));
            for at in &offsets {
                assert!(sprite.get(at - out) && (0..80).all(|steps| !sprite.get(at + out * steps)));
            }
            let furthest = sprite.pixels().map(|pixel| pixel.dot(out) + 1).max();
            assert_eq!(offsets.iter().map(|at| at.dot(out)).max(), furthest);
        }
    }
}
