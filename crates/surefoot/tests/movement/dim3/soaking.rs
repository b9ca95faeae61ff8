//! A short soak run on a generated level, and proof that its checker catches each kind of fault.

use fastrand::Rng;
use surefoot::{ColliderId, Vec3, World3, vec3};

use super::soak::Course;
use super::stage::{block, slab};
use crate::movement::broken::{Broken, go_straight, is_taken};
use crate::run::{self, Kind, Soak, Tally};

type Plan = run::Plan<Vec3>;
type Surefoot = run::Surefoot<Vec3>;

/// A walled yard of kerbs, crates, ramps, beams and leaning slabs, all jumbled together.
fn yard(origin: Vec3) -> Course {
    let mut random = Rng::with_seed(1);
    let mut between = |low: f32, high: f32| low + (high - low) * random.f32();
    let mut solids = vec![block(-12.0..12.0, -1.0..0.0, -12.0..12.0)];
    for side in [-12.0..-11.9, 11.9..12.0] {
        solids.push(block(side.clone(), 0.0..6.0, -12.0..12.0));
        solids.push(block(-12.0..12.0, 0.0..6.0, side));
    }
    for index in 0..70 {
        let (width, depth) = (between(0.1, 3.0), between(0.1, 3.0));
        let (bottom, height, slope, lean) = match index % 5 {
            0 => (0.0, between(0.02, 0.5), 0.0, 0.0),
            1 => (0.0, between(0.5, 2.5), 0.0, between(-0.7, 0.7)),
            2 => (between(1.0, 2.2), 0.05, between(0.0, 0.3), 0.0),
            _ => (-0.1, 0.1, between(0.1, 2.0), 0.0),
        };
        let solid = slab(0.0..width, bottom, 0.0..depth, |x, _| bottom + height + x * slope);
        let (sin, cos) = libm::sincosf(between(-3.0, 3.0).max(0.0) * 2.0);
        let place = vec3(between(-11.0, 11.0), 0.0, between(-11.0, 11.0));
        solids.push(solid.map(|corner| {
            let x = corner.x + corner.y * lean;
            place + vec3(x * cos - corner.z * sin, corner.y, x * sin + corner.z * cos)
        }));
    }
    let triangles: Vec<_> = (solids.iter().enumerate())
        .flat_map(|(index, solid)| solid.triangles(index % 2 == 0))
        .map(|corners| corners.map(|corner| corner + origin))
        .collect();
    Course::new(&triangles, 1.8).unwrap()
}

#[test]
fn walkers_cross_a_jumbled_yard_without_a_fault() {
    let mut tally = Tally::default();
    for origin in [Vec3::ZERO, vec3(5000.0, 0.0, -5000.0)] {
        tally.add(yard(origin).soak(0, 30_000, &mut Surefoot::default()));
    }
    let faults = tally.faults.iter();
    let faults: Vec<_> = faults.map(|fault| (fault.walker, &fault.story)).collect();
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(tally.grounded > 20_000 && tally.blocked > 5_000, "{tally}");
}

#[track_caller]
fn is_caught(kind: Kind, spoil: fn(&mut Plan, &World3, ColliderId, Vec3)) {
    let tally = yard(Vec3::ZERO).soak(0, 4_000, &mut Broken(spoil));
    assert!(tally.count(kind) > 0, "{tally}");
}

#[test]
fn the_checker_catches_a_mover_that_tests_only_the_end_of_a_fast_move() {
    let mut hasty = Broken::<Vec3>(|plan, world, body, wish| {
        let to = world.position(body).unwrap() + wish.with_y(0.0);
        if wish.length() > 1.0 && !is_taken(world, body, to) {
            go_straight(plan, to);
        }
    });
    let tally = yard(Vec3::ZERO).soak(0, 8_000, &mut hasty);
    assert!(tally.count(Kind::Tunnelling) > 0, "{tally}");
    assert_eq!(tally.count(Kind::Penetration), 0);
}

#[test]
fn the_checker_catches_a_mover_that_sinks_three_millimetres() {
    is_caught(Kind::Penetration, |plan, _, _, _| plan.moved.position.y -= 0.003);
}

#[test]
fn the_checker_catches_a_mover_that_loses_speed_uphill() {
    is_caught(Kind::Stall, |plan, world, body, wish| {
        let from = world.position(body).unwrap();
        let is_uphill = plan.moved.position.y > from.y + 0.005 && wish.y < 0.0;
        if is_uphill && plan.moved.grounded() {
            go_straight(plan, from);
        }
    });
}

#[test]
fn the_checker_catches_a_mover_that_cannot_rise() {
    is_caught(Kind::Wedged, |plan, world, body, wish| {
        if wish.y > 0.0 {
            go_straight(plan, world.position(body).unwrap());
        }
    });
}

#[test]
fn the_checker_catches_a_mover_that_hangs_on_steep_slopes() {
    is_caught(Kind::Wedged, |plan, world, body, _| {
        if plan.moved.hit_wall() && !plan.moved.grounded() {
            go_straight(plan, world.position(body).unwrap());
        }
    });
}

#[test]
fn a_fast_sphere_is_not_thrown_by_a_kerb_into_the_overhang_beyond_it() {
    let mut tally = Tally::default();
    yard(Vec3::ZERO).walk(494, &mut Surefoot::default(), &mut tally, |_| {});
    assert!(tally.faults.is_empty(), "{:#?}", tally.faults);
}
