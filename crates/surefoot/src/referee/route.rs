//! Looks for a way round what blocks the straight line between two reports.
//!
//! The search is on a lattice, for the body's core. Wherever the whole body went, the core has room
//! to follow from one lattice point to the next, so the lattice loses no honest way. Points are
//! tried in order of how far out of the way they are, so the first way found says how short any can be.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::scene::Scene;
use crate::Space;
use crate::math::{Direction, Vector, larger, smaller};

/// A body so small that its way is longer than this many lattice steps gets a coarser lattice.
const MAX_STEPS: f64 = 64.0;

type Point = [i32; 3];

/// A step of the lattice that has yet to be swept. Lengths are not negative, so their bits sort as they do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    /// The least level length of a way through this step and those before it.
    detour: u32,
    to_goal: u32,
    to: Point,
    from: Point,
}

/// What a way must keep to.
pub struct Errand<P> {
    /// From the scene's start.
    pub goal: P,
    /// The most that it may cover across the up direction.
    pub length: f64,
    pub jump_height: f64,
    pub max_sweeps: usize,
}

/// The memory that searches reuse.
#[derive(Clone, Debug, Default)]
pub struct Router {
    open: BinaryHeap<Reverse<Step>>,
    reached: FxHashSet<Point>,
}

impl Router {
    /// A level length that no way is shorter than, if there is a way.
    #[inline(never)]
    pub fn find<V: Space>(&mut self, scene: &Scene<V>, errand: &Errand<V::Precise>) -> Option<f64> {
        let Errand { goal, length, jump_height, max_sweeps } = *errand;
        let up = scene.up;
        let spacing = scene.figure.spacing().max(Vector::splat(length / MAX_STEPS));
        let place =
            |point: Point| V::Precise::from_fn(|axis| f64::from(point[axis]) * spacing[axis]);
        // How much longer and higher than the true way the nearest lattice points may make it seem.
        let longer = V::Precise::from_fn(|axis| {
            spacing[axis] * larger(1.0 - up[axis] * up[axis], 0.0).sqrt()
        })
        .norm();
        let higher = spacing.dot(up.abs()) / 2.0;
        let (climb, leap) = (goal.dot(up), jump_height + higher);
        let airborne = smaller(climb, 0.0) - leap..=larger(climb, 0.0) + leap;

        self.open.clear();
        self.reached.clear();
        self.open.push(Reverse(Step { detour: 0, to_goal: 0, to: [0; 3], from: [0; 3] }));
        let mut sweeps = 0;
        while let Some(Reverse(step)) = self.open.pop().filter(|_| sweeps + 3 <= max_sweeps) {
            if self.reached.contains(&step.to) {
                continue;
            }
            let here = place(step.to);
            if step.to != step.from {
                sweeps += 1;
                if scene.obstacle(place(step.from), here).is_some() {
                    continue;
                }
            }
            self.reached.insert(step.to);
            if !airborne.contains(&here.dot(up)) {
                sweeps += 1;
                if !scene.has_ground(here, leap + higher) {
                    continue;
                }
            }
            sweeps += 1;
            if scene.obstacle(here, goal).is_none() {
                return Some(f64::from(f32::from_bits(step.detour)) - longer);
            }
            for side in 0..2 * V::AXES {
                let mut to = step.to;
                to[side / 2] += [1, -1][side % 2];
                let (out, rest) = (place(to), goal - place(to));
                let detour = out.across(up).norm() + rest.across(up).norm();
                if detour <= length + longer && !self.reached.contains(&to) {
                    self.open.push(Reverse(Step {
                        detour: step.detour.max((detour as f32).to_bits()),
                        to_goal: (rest.norm() as f32).to_bits(),
                        to,
                        from: step.to,
                    }));
                }
            }
        }
        None
    }
}
