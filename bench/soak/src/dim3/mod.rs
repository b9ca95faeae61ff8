//! Sends walkers over a 3D level and counts their faults. The library's tests share this module.

mod checker;
mod geometry;
mod grid;
mod walker;

use std::fmt;

use surefoot::glam::DVec3;
use surefoot::{Collider3, ColliderId, Mesh, Mover3, Vec3, World3};

use crate::run::{Kind, LIFE, Legs, Plan, Soak, Tally, Verdict};
use checker::Checker;
use geometry::normal;
use grid::Grid;
use walker::Walker;

const MOVER: Mover3 = Mover3::walker();

pub struct Course {
    world: World3,
    grid: Grid,
    height: f32,
    /// The running total of the triangles' areas as seen from above.
    areas: Vec<f64>,
}

/// One move of a walker.
struct Stride {
    tick: u32,
    from: DVec3,
    wish: Vec3,
    plan: Plan<Vec3>,
}

impl fmt::Display for Stride {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Plan { moved, path } = &self.plan;
        let (tick, from, wish) = (self.tick, self.from.as_vec3(), self.wish);
        let (to, grounded) = (moved.position, moved.grounded());
        write!(
            formatter,
            "move {tick} from {from} by {wish} to {to}, grounded {grounded}, by way of {:?}",
            path.iter().map(|corner| corner.as_vec3().to_array()).collect::<Vec<_>>()
        )
    }
}

impl Course {
    /// `height` is that of a person, in the level's units.
    pub fn new(triangles: &[[Vec3; 3]], height: f32) -> surefoot::Result<Self> {
        let indices: Vec<_> = (0..triangles.len() as u32)
            .map(|index| [0, 1, 2].map(|corner| 3 * index + corner))
            .collect();
        let mut world = World3::new();
        let mesh = Mesh::new(triangles.as_flattened(), &indices)?;
        world.insert(Collider3::mesh(mesh))?;
        let precise = triangles.iter().map(|corners| corners.map(|corner| corner.as_dvec3()));
        let grid = Grid::new(precise.collect(), height.into());
        let areas = grid.triangles.iter().scan(0.0, |total, [a, b, c]| {
            *total += (b - a).cross(c - a).y.abs();
            Some(*total)
        });
        Ok(Self { areas: areas.collect(), world, grid, height })
    }

    /// A free place just above a floor. Half are by area, and half go where the detail is.
    fn spawn(&self, walker: &mut Walker, checker: &Checker) -> Option<Vec3> {
        let random = &mut walker.random;
        let index = if random.bool() {
            let area = random.f64() * self.areas.last()?;
            self.areas.partition_point(|&total| total < area)
        } else {
            random.u32(..self.areas.len() as u32) as usize
        };
        let triangle @ [a, b, c] = &self.grid.triangles[index];
        normal(triangle).filter(|normal| normal.y.abs() > 0.5)?;
        let point = a.lerp(b.lerp(*c, random.f64()), random.f64().sqrt());
        let half = walker.body.half_size();
        let position = (point + DVec3::Y * (half.y + half.x * random.f64())).as_vec3();
        let exact = position.as_dvec3();
        checker.is_clear(0.0, exact, exact).then_some(position)
    }
}

impl Soak<Vec3> for Course {
    fn walk(
        &mut self,
        number: u64,
        legs: &mut dyn Legs<Vec3>,
        tally: &mut Tally,
        mut watch: impl FnMut(&dyn fmt::Display),
    ) {
        let mut walker = Walker::new(number, self.height);
        let checker = Checker { grid: &self.grid, body: walker.body };
        let Some(mut position) = (0..100).find_map(|_| self.spawn(&mut walker, &checker)) else {
            return;
        };
        let body = self.world.insert(walker.collider().at(position)).unwrap();
        for tick in 0..LIFE {
            let (from, wish) = (position.as_dvec3(), walker.wish());
            let plan = legs.plan(&self.world, body, wish, &MOVER);
            legs.make(&mut self.world, body, wish, &MOVER, &plan);
            position = self.world.position(body).unwrap();
            walker.feel(&plan.moved);
            let stride = Stride { tick, from, wish, plan };
            watch(&stride);

            let to = position.as_dvec3();
            let level = wish.as_dvec3().with_y(0.0);
            let is_blocked = (to - from).dot(level) < level.length_squared() / 2.0;
            tally.moves += 1;
            tally.grounded += u64::from(stride.plan.moved.grounded());
            tally.blocked += u64::from(is_blocked);
            let is_suspect = (is_blocked && tick % 8 == 0) || tick % 64 == 0;
            let fault = judge(&checker, &stride, to)
                .or_else(|| is_suspect.then(|| try_ways_out(&checker, &self.world, body, legs))?);
            if let Some(fault) = fault {
                tally.blame(number, fault, format_args!("{:?}, {stride}", walker.body));
                break;
            }
            if to.y < self.grid.lowest - f64::from(self.height) {
                break;
            }
        }
        self.world.remove(body).unwrap();
    }
}

/// What is wrong with a move that left the body at `to`.
fn judge(checker: &Checker, stride: &Stride, to: DVec3) -> Verdict {
    if let Some(triangle) = checker.penetrated(to) {
        return Some((Kind::Penetration, format!("it ends in {triangle:?}")));
    }
    let path = [&[stride.from], &stride.plan.path[..], &[to]].concat();
    if let Some(triangle) = checker.crossed(&path) {
        return Some((Kind::Tunnelling, format!("it goes through {triangle:?}")));
    }
    let level = stride.wish.as_dvec3().with_y(0.0);
    let progress = (to - stride.from).dot(level.normalize());
    let falls_short = |of: f64| progress < 0.9 * of - checker.skin(to);
    if stride.wish.y <= 0.0 && falls_short(level.length()) {
        let open = checker.open_distance(stride.from, level);
        if open > 0.0 && falls_short(open) {
            let reason = format!("it gains {progress} where the ground is open for {open}");
            return Some((Kind::Stall, reason));
        }
    }
    None
}

/// Asks the mover to go each way that the checker finds free, with and without gravity.
fn try_ways_out(
    checker: &Checker,
    world: &World3,
    body: ColliderId,
    legs: &mut dyn Legs<Vec3>,
) -> Verdict {
    let at = world.position(body).unwrap().as_dvec3();
    let (pace, skin) = (checker.pace(), checker.skin(at));
    let mut go = |wish: DVec3| legs.plan(world, body, wish.as_vec3(), &MOVER).moved;

    let fallen = go(DVec3::NEG_Y * pace);
    if !fallen.grounded() && at.y - f64::from(fallen.position.y) < pace / 100.0 {
        return Some((Kind::Wedged, "it neither stands nor falls".into()));
    }
    let ways = (0..27).map(|code| DVec3::from([code % 3, code / 3 % 3, code / 9].map(f64::from)));
    for way in ways.filter_map(|way| (way - 1.0).try_normalize()) {
        let weights: &[f64] = if way.y == 0.0 { &[0.0, 0.1] } else { &[0.0] };
        for &weight in weights {
            let wish = (way - DVec3::Y * weight) * pace;
            let progress = (go(wish).position.as_dvec3() - at).dot(way);
            // Ground takes the weight. In the air, weight may rightly carry the body into something.
            let is_free = || {
                let course = if checker.is_held_up(at) { way * pace } else { wish };
                checker.is_clear(-skin * 1e-6, at, at + course)
            };
            if progress < pace / 2.0 && is_free() {
                let reason = format!("asked next for {}, it gains {progress}", wish.as_vec3());
                return Some((Kind::Wedged, reason));
            }
        }
    }
    None
}
