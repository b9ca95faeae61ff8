//! A short soak run on generated maps, and proof that its checker catches each kind of fault.

use fastrand::Rng;
use surefoot::glam::{DVec2, dvec2};
use surefoot::{ColliderId, Crush, Mover2, Push, Reach, Response, Target, Vec2, World2};

use super::reference::{Outline, corners};
use super::soak::Course;
use super::soak::geometry::{Body, Piece, Region};
use super::soak::platforms::{Engine, Platform, drive};
use crate::movement::broken::{Broken, go_straight, is_taken};
use crate::run::{self, Kind, Legs, Soak, Surefoot, Tally};

type Plan = run::Plan<Vec2>;

#[test]
fn the_checker_measures_as_the_reference_does() {
    let mut random = Rng::with_seed(1);
    for index in 0..2_000 {
        let mut point = || dvec2(random.f64(), random.f64()) * 8.0;
        let (points, at): (Vec<_>, _) = ((0..=index % 5).map(|_| point()).collect(), point());
        let (half_core, radius) =
            [(DVec2::ONE, 0.0), (DVec2::Y, 1.0), (DVec2::ZERO, 1.0)][index % 3];
        let body = Outline { points: corners(at - half_core, at + half_core).to_vec(), radius };
        let expected = body.gap(&Outline { points: points.clone(), radius: 0.0 });
        let region =
            Region::new(&Piece { points, radius: 0.0, facing: None }, Body { half_core, radius });
        assert!((region.gap(at).width - expected).abs() < 1e-9, "{region:?} at {at}");
    }
}

#[test]
fn walkers_cross_generated_maps_without_a_fault() {
    let mut tally = Tally::default();
    for seed in 0..12 {
        tally.add(Course::generated(seed).soak(seed * 100, 8_000, &mut Surefoot::default()));
    }
    let faults: Vec<_> = tally.faults.iter().map(|fault| (fault.walker, &fault.story)).collect();
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(tally.grounded > 20_000 && tally.pushes > 1_000 && tally.crushes > 5, "{tally}");
}

#[track_caller]
fn is_caught(kind: Kind, legs: &mut dyn Legs<Vec2>, engine: Engine) {
    let finds_it = |seed| {
        let mut course = Course::generated(seed);
        course.engine = engine;
        course.soak(seed * 100, 3_000, legs).count(kind) > 0
    };
    assert!((0..12).any(finds_it));
}

/// The real mover, with other settings than it was asked for.
struct Wilful(fn(Mover2) -> Mover2);

impl Legs<Vec2> for Wilful {
    fn plan(&mut self, world: &World2, body: ColliderId, wish: Vec2, mover: &Mover2) -> Plan {
        Surefoot::default().plan(world, body, wish, &self.0(*mover))
    }
}

#[test]
fn the_checker_catches_a_mover_that_tests_only_the_end_of_a_move() {
    let mut hasty = Broken::<Vec2>(|plan, world, body, wish| {
        let to = world.position(body).unwrap() + wish;
        if !is_taken(world, body, to) {
            go_straight(plan, to);
        }
    });
    is_caught(Kind::Tunnelling, &mut hasty, drive);
}

#[test]
fn the_checker_catches_a_mover_that_falls_through_one_way_platforms() {
    is_caught(Kind::Tunnelling, &mut Wilful(|it| Mover2 { drops_through: true, ..it }), drive);
}

#[test]
fn the_checker_catches_a_mover_that_cannot_jump_through_one_way_platforms() {
    let mut timid = Broken::<Vec2>(|plan, world, body, _| {
        if is_taken(world, body, plan.moved.position) {
            go_straight(plan, world.position(body).unwrap());
        }
    });
    is_caught(Kind::Backstop, &mut timid, drive);
}

#[test]
fn the_checker_catches_a_mover_that_sinks_a_hundredth_of_a_pixel() {
    is_caught(
        Kind::Penetration,
        &mut Broken::<Vec2>(|plan, _, _, _| plan.moved.position.y += 0.01),
        drive,
    );
}

#[test]
fn the_checker_catches_a_mover_that_sticks_to_walls() {
    let sticky = |it: Mover2| match it.up {
        Vec2::ZERO => Mover2 { response: Response::Stop, ..it },
        _ => it,
    };
    is_caught(Kind::Stall, &mut Wilful(sticky), drive);
}

#[test]
fn the_checker_catches_a_mover_that_cannot_climb_slopes() {
    is_caught(Kind::Stall, &mut Wilful(|it| Mover2 { max_slope_degrees: 20.0, ..it }), drive);
}

#[test]
fn the_checker_catches_a_mover_that_bounces_down_slopes() {
    is_caught(Kind::Flicker, &mut Wilful(|it| Mover2 { snap: Reach::Off, ..it }), drive);
}

#[test]
fn the_checker_catches_a_platform_that_carries_nobody() {
    let slippery: Engine = |world, platform, _| drive(world, platform, &Mover2::top_down());
    is_caught(Kind::LeftBehind, &mut Surefoot::default(), slippery);
}

#[test]
fn the_checker_catches_a_crush_that_is_not_reported() {
    let silent: Engine =
        |world, platform, mover| Some(Push { crush: None, ..drive(world, platform, mover)? });
    is_caught(Kind::Buried, &mut Surefoot::default(), silent);
}

#[test]
fn the_checker_catches_a_crush_in_the_open() {
    fn alarmist(world: &mut World2, platform: &Platform, mover: &Mover2) -> Option<Push<Vec2>> {
        let push = drive(world, platform, mover)?;
        let by: Target = world.ground_below(push.body, 0.0, mover).unwrap()?.target;
        Some(Push { crush: Some(Crush { by, against: by }), ..push })
    }
    is_caught(Kind::FalseCrush, &mut Surefoot::default(), alarmist);
}

/// Each pair is a generated map and a walker on it.
#[test]
fn walkers_in_rare_places_meet_no_fault() {
    let over_crests = [(14, 401), (21, 329), (24, 153), (36, 333), (6, 401), (28, 23), (30, 198)];
    let off_edges = [(15, 70), (21, 231), (36, 173)];
    let on_joints = [(5, 284), (9, 352), (9, 100_408), (15, 100_229)];
    let riding = [(30, 378), (23, 340), (32, 21), (19, 462), (9, 430)];
    for (seed, walker) in [&over_crests[..], &off_edges, &on_joints, &riding].concat() {
        let mut tally = Tally::default();
        Course::generated(seed).walk(walker, &mut Surefoot::default(), &mut tally, |_| {});
        let stories: Vec<_> = tally.faults.iter().map(|fault| &fault.story).collect();
        assert!(stories.is_empty() && tally.moves > 0, "map {seed}: {stories:#?}");
    }
}
