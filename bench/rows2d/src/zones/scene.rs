//! The zones, the points, their motion, and the check of a list of events.

use std::f32::consts::TAU;

use anyhow::{Result, ensure};
use glam::{Vec2, vec2};
use harness::{Random, Workload};

use crate::drift::Drifter;

const ZONES: usize = 1_000;
const SIDE: f32 = 1024.0;
const POINT_SPEED: f32 = 2.0;
const ZONE_SPEED: f32 = 1.0;
/// Answers may differ for a point this close to a zone's edge.
const EDGE: f32 = 0.002;

/// A zone's shape about its centre.
pub enum Outline {
    Rect(Vec2),
    Octagon([Vec2; 8]),
}

impl Outline {
    fn new(number: usize, random: &mut Random) -> Self {
        let size = random.vec2(8.0..40.0);
        if number.is_multiple_of(2) {
            return Self::Rect(size);
        }
        let radius = size.x / 2.0 / libm::cosf(TAU / 16.0);
        Self::Octagon(std::array::from_fn(|corner| {
            let (sin, cos) = libm::sincosf((corner as f32 + 0.5) * TAU / 8.0);
            vec2(cos, sin) * radius
        }))
    }

    /// How far a point lies beyond the line of the edge that it is furthest beyond.
    fn beyond_edge(&self, point: Vec2) -> f32 {
        match self {
            Self::Rect(size) => (point.abs() - size / 2.0).max_element(),
            Self::Octagon(corners) => (0..8)
                .map(|edge| (corners[edge], corners[(edge + 1) % 8]))
                .map(|(from, to)| (point - from).perp_dot((to - from).normalize()))
                .fold(f32::MIN, f32::max),
        }
    }
}

/// Where everything is.
pub struct Frame {
    pub points: Vec<Vec2>,
    pub zones: Vec<Vec2>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Event {
    /// An index into [`Zones::frames`].
    pub frame: u32,
    pub point: u32,
    pub zone: u32,
    pub entered: bool,
}

pub struct Zones {
    pub outlines: Vec<Outline>,
    /// How many zones move. They come first.
    pub moving: usize,
    /// The frame before this run.
    pub start: Frame,
    pub frames: Vec<Frame>,
    frames_a_run: usize,
    points: Vec<Drifter>,
    zones: Vec<Drifter>,
}

impl Zones {
    pub fn new(points: usize, moving: usize, frames_a_run: usize) -> Self {
        let random = &mut Random::new(3);
        let outlines = (0..ZONES).map(|number| Outline::new(number, random)).collect();
        let zones: Vec<_> = (0..ZONES)
            .map(|number| {
                Drifter::in_square(SIDE, if number < moving { ZONE_SPEED } else { 0.0 }, random)
            })
            .collect();
        let points: Vec<_> =
            (0..points).map(|_| Drifter::in_square(SIDE, POINT_SPEED, random)).collect();
        let positions =
            |drifters: &[Drifter]| drifters.iter().map(|drifter| drifter.position).collect();
        let start = Frame { points: positions(&points), zones: positions(&zones) };
        Self { outlines, moving, start, frames: Vec::new(), frames_a_run, points, zones }
    }
}

impl Workload for Zones {
    /// The events of every frame of the run, from [`net_events`].
    type Answer = Vec<Event>;
    const OPERATION: &'static str = "frame";

    fn advance(&mut self) {
        if let Some(last) = self.frames.pop() {
            self.start = last;
        }
        let step = |drifters: &mut [Drifter]| drifters.iter_mut().map(Drifter::step).collect();
        self.frames = (0..self.frames_a_run)
            .map(|_| Frame { points: step(&mut self.points), zones: step(&mut self.zones) })
            .collect();
    }

    fn operations(&self) -> usize {
        self.frames_a_run
    }

    fn check(&self, ours: &Self::Answer, theirs: &Self::Answer) -> Result<()> {
        for (event, side) in harness::differences(ours, theirs) {
            let (frame, zone) = (event.frame as usize, event.zone as usize);
            let before = frame.checked_sub(1).map_or(&self.start, |frame| &self.frames[frame]);
            let [from, to] = [before, &self.frames[frame]].map(|frame| {
                self.outlines[zone]
                    .beyond_edge(frame.points[event.point as usize] - frame.zones[zone])
            });
            ensure!(
                from.abs().min(to.abs()) <= EDGE,
                "only {side} has {event:?}, where the point went from {from} to {to} outside the zone"
            );
        }
        Ok(())
    }
}

/// Sorts events, and drops two that undo each other within a frame: a swept point clips a corner,
/// or a zone moves off a point that then catches up.
pub fn net_events(events: &[Event]) -> Vec<Event> {
    let place = |event: &Event| (event.frame, event.point, event.zone);
    let mut events = events.to_vec();
    events.sort_by_key(place);
    events
        .chunk_by(|a, b| place(a) == place(b))
        .filter(|same| !matches!(same, [first, second] if first.entered != second.entered))
        .flatten()
        .copied()
        .collect()
}
