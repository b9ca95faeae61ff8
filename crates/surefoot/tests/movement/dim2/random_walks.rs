//! Random walkers in random levels, checked against the reference.

use fastrand::Rng;
use surefoot::{
    ColliderId, Hits2, Moved2, Mover2, Response, Vec2, World2, at_every_simd_level, vec2,
};

use super::random_level::{Level, any_figure, any_turn, between};
use super::reference::{Figure, ulp};
use super::stage::{ANY_BODY, on_every_stage};
use crate::support::{Context, for_each_seed};

struct Walker {
    level: Level,
    world: World2,
    figure: Figure,
    id: ColliderId,
    hits: Hits2,
    heading: Vec2,
}

impl Walker {
    fn random(rng: &mut Rng) -> Self {
        let level = Level::random(rng);
        let figure = any_figure(rng, 1.2 * level.cell);
        let mut world = level.world();
        let id = world.insert(figure.collider(level.free_spot(rng, &figure))).unwrap();
        Self { level, world, figure, id, hits: Hits2::new(), heading: Vec2::ZERO }
    }

    fn position(&self) -> Vec2 {
        self.world.position(self.id).unwrap()
    }

    /// Keeps a heading for a while, as a player does, at anything from a crawl to many rooms a tick.
    fn next_move(&mut self, rng: &mut Rng) -> Vec2 {
        if rng.u8(..6) == 0 || self.heading == Vec2::ZERO {
            let direction = match rng.u8(..3) {
                0 => vec2(rng.i8(-1..=1).into(), rng.i8(-1..=1).into()),
                1 => vec2(between(rng, -1.0, 1.0), 0.3),
                _ => any_turn(rng).rotate(Vec2::X),
            };
            self.heading = direction
                * self.level.cell
                * [1e-4, 0.01, 0.2, 0.25, 0.5, 1.0, 4.0, 3000.0][rng.usize(..8)];
        }
        self.heading
    }

    fn go(&mut self, delta: Vec2, mover: &Mover2) -> Moved2 {
        self.world.move_with_hits(self.id, delta, mover, &mut self.hits).unwrap()
    }

    fn ulp(&self) -> f64 {
        ulp(self.level.origin.abs() + self.level.side())
    }

    /// The widest gap that is promised for this body.
    fn gap(&self) -> f64 {
        f64::max(f64::from(self.level.cell) * 0.0017, 4.0 * self.ulp())
    }

    fn is_free(&self) -> bool {
        self.figure.outline(self.position()).is_free(&self.level.solids, self.ulp())
    }

    fn clearance_along(&self, from: Vec2, delta: Vec2) -> f64 {
        self.figure.outline(from).swept(delta.as_dvec2()).clearance(&self.level.solids)
    }
}

fn any_mover(rng: &mut Rng) -> Mover2 {
    let walking = Mover2::platformer();
    match rng.u8(..8) {
        0..3 => walking,
        3 => Mover2 {
            up: any_turn(rng).rotate(Vec2::X),
            max_slope_degrees: between(rng, 0.0, 89.0),
            ..walking
        },
        4 => Mover2 { response: Response::Bounce, ..Mover2::top_down() },
        5 => Mover2 { response: Response::Stop, ..Mover2::top_down() },
        _ => Mover2::top_down(),
    }
}

#[test]
fn walkers_always_end_free_and_never_tunnel() {
    for_each_seed(150, |rng| {
        let (mut walker, mover) = (Walker::random(rng), any_mover(rng));
        for tick in 0..150 {
            let (from, delta) = (walker.position(), walker.next_move(rng));
            let moved = walker.go(delta, &mover);
            let _context = Context((
                tick,
                from,
                delta,
                mover,
                moved,
                walker.figure.clone(),
                walker.level.cell,
            ));
            assert!(walker.is_free(), "ends inside");
            assert_eq!(moved.recovery, Vec2::ZERO);
            let in_room = (moved.position - walker.level.origin) / walker.level.side();
            assert!(in_room.min_element() > 0.0 && in_room.max_element() < 1.0, "left the room");

            // A step is reported where it lands, so only bodies that do not step go straight to their first hit.
            if mover.up == Vec2::ZERO || moved.first_hit.is_none() {
                let straight = delta * moved.first_hit.map_or(1.0, |hit| hit.fraction);
                let clearance = walker.clearance_along(from, straight);
                assert!(clearance >= -8.0 * walker.ulp(), "passed {clearance} through something");
                assert!(moved.first_hit.is_none() || clearance <= walker.gap(), "hit nothing");
            }
        }
    });
}

#[test]
fn a_walker_that_meets_one_surface_loses_no_speed_along_it() {
    for_each_seed(100, |rng| {
        let mut walker = Walker::random(rng);
        for tick in 0..150 {
            let (from, delta) = (walker.position(), walker.next_move(rng));
            let moved = walker.go(delta, &Mover2::top_down());
            let _context =
                Context((tick, from, delta, moved, walker.figure.clone(), walker.level.cell));
            let lost = from.as_dvec2() + delta.as_dvec2() - moved.position.as_dvec2();
            let rounding = 4.0 * walker.ulp() + 1e-6 * f64::from(delta.length());
            match moved.first_hit {
                None => assert!(lost.length() <= rounding, "lost {lost} in the open"),
                Some(first) if walker.hits.iter().all(|hit| hit.normal == first.normal) => {
                    assert!(
                        lost.perp_dot(first.normal.as_dvec2()).abs() <= rounding,
                        "lost {lost}"
                    );
                }
                Some(_) => assert!(
                    moved.position.distance(from) <= delta.length() + 2.0 * walker.gap() as f32
                ),
            }
        }
    });
}

#[test]
fn a_walker_is_never_wedged() {
    for_each_seed(60, |rng| {
        let (mut walker, mover) = (Walker::random(rng), any_mover(rng));
        for tick in 0..60 {
            let delta = walker.next_move(rng);
            let from = walker.go(delta, &mover).position;
            for _ in 0..4 {
                let away = any_turn(rng).rotate(Vec2::X) * walker.level.cell / 4.0;
                let is_open = walker.clearance_along(from, away) >= 0.0
                    && walker.clearance_along(from + away / 8.0, away * 0.875) > 4.0 * walker.ulp();
                let moved =
                    walker.world.preview_move(walker.id, away, &mover, &mut walker.hits).unwrap();
                let lost = from + away - moved.position;
                // Snapping to the ground may add a drop.
                let lost = if moved.grounded() { lost.reject_from(mover.up) } else { lost };
                assert!(
                    !is_open || f64::from(lost.length()) <= 2.0 * walker.gap(),
                    "tick {tick}: {away} from {from} gave {moved:?}"
                );
            }
        }
    });
}

#[test]
fn a_body_dropped_anywhere_gets_free() {
    for_each_seed(60, |rng| {
        let (mut walker, mover) = (Walker::random(rng), any_mover(rng));
        for _ in 0..30 {
            let start = walker.level.any_point(rng);
            walker.world.teleport(walker.id, start).unwrap();
            let delta = walker.next_move(rng).clamp_length_max(walker.level.side());
            let moved = walker.go(delta, &mover);
            assert!(walker.is_free(), "inside after {delta} from {start}: {moved:?}");
        }
    });
}

#[test]
fn a_runner_of_any_pace_never_stalls_on_a_floor_with_seams() {
    for_each_seed(1, |rng| {
        on_every_stage(ANY_BODY, |stage| {
            let width = f64::from(between(rng, 3.0, 20.0));
            let mut scene = stage.scene([100.0, -24.0, width, 24.0]);
            scene.cells(0..14, 0..2);
            for _ in 0..100 {
                let before = scene.at();
                let pace = [0.01, 1.0, 60.0][rng.usize(..3)];
                let run =
                    f64::from(between(rng, -pace, pace)).clamp(8.0 - before.x, 190.0 - before.x);
                let gravity = [0.0, 0.001, 0.3, 20.0][rng.usize(..4)];
                let _context = Context((before, run, gravity, width));
                let moved = scene.go([run, gravity]);
                scene.assert_near([before.x + run, -24.0], scene.gap());
                assert!(moved.grounded() && !moved.hit_wall());
            }
        });
    });
}

#[test]
fn walks_give_the_same_bits_in_any_order_of_creation_and_at_every_simd_level() {
    for_each_seed(25, |rng| {
        let seed = rng.u64(..);
        let mut walk = || {
            let script = &mut Rng::with_seed(seed);
            let (mut walker, mover) = (Walker::random(script), any_mover(script));
            let hero = walker.figure.collider(walker.position()).key(999);
            rng.shuffle(&mut walker.level.colliders);
            walker.world = walker.level.world();
            let dummies: Vec<_> =
                (0..rng.u8(..50)).map(|_| walker.world.insert(hero.clone()).unwrap()).collect();
            dummies.into_iter().for_each(|id| walker.world.remove(id).unwrap());
            walker.id = walker.world.insert(hero).unwrap();

            let mut log = Vec::new();
            for _ in 0..100 {
                if script.u8(..20) == 0 {
                    walker.world.teleport(walker.id, walker.level.any_point(script)).unwrap();
                }
                let delta = walker.next_move(script);
                let moved = walker.go(delta, &mover);
                let ground = moved
                    .ground
                    .map(|ground| (ground.target.key, ground.target.part, ground.normal));
                let hits = walker.hits.iter().map(|hit| {
                    (hit.target.key, hit.target.part, hit.fraction, hit.normal, hit.point)
                });
                // Printing tells every two floats apart, the zeros included.
                log.push(format!(
                    "{:?}",
                    (moved.position, moved.clip(delta), ground, Vec::from_iter(hits))
                ));
            }
            log
        };
        let expected = walk();
        at_every_simd_level(|level| {
            walk()
                .iter()
                .zip(&expected)
                .for_each(|(got, expected)| assert_eq!(got, expected, "{level}"));
        });
    });
}
