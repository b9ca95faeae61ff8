//! Whether a capsule overlaps the level, and the check of the answers.

use std::rc::Rc;

use anyhow::Result;
use glam::Vec3;
use harness::{Contender, Disputes, Random, Workload};

use crate::level::{Capsule, Level};
use crate::libraries::ShapeQueries;

const QUERIES: usize = 10_000;
const HIT_CHANCE: f32 = 0.4;

pub struct Overlaps {
    level: Rc<Level>,
    centres: Vec<Vec3>,
    random: Random,
}

impl Overlaps {
    pub fn new(level: &Rc<Level>) -> Self {
        Self { level: level.clone(), centres: Vec::new(), random: Random::new(10) }
    }
}

pub struct Verdicts {
    overlapping: Vec<bool>,
    slop: f32,
}

impl Workload for Overlaps {
    type Answer = Verdicts;
    const OPERATION: &'static str = "query";

    fn advance(&mut self) {
        let (spots, random) = (&self.level.spots, &mut self.random);
        let centre = |_| {
            let pool = if random.chance(HIT_CHANCE) { &spots.embedded } else { &spots.free };
            random.pick(pool)
        };
        self.centres = (0..QUERIES).map(centre).collect();
    }

    fn operations(&self) -> usize {
        QUERIES
    }

    fn check(&self, ours: &Verdicts, theirs: &Verdicts) -> Result<()> {
        let mut disputes = Disputes::new(QUERIES);
        for (index, &centre) in self.centres.iter().enumerate() {
            if ours.overlapping[index] != theirs.overlapping[index] {
                let gap = self.level.referee.gap(Capsule::BODY, centre);
                let is_right = |side: &Verdicts| {
                    side.overlapping[index] == (gap < 0.0) || gap.abs() <= side.slop
                };
                disputes.settle(is_right(ours), is_right(theirs), || {
                    format!("the capsule at {centre} has a gap of {gap}")
                })?;
            }
        }
        Ok(())
    }
}

pub struct Prober<L: ShapeQueries> {
    library: Rc<L>,
    shape: L::Shape,
    overlapping: Vec<bool>,
}

impl<L: ShapeQueries> Prober<L> {
    pub fn new(overlaps: &Overlaps) -> Result<Self> {
        Ok(Self {
            library: overlaps.level.built()?,
            shape: L::shape(Capsule::BODY),
            overlapping: Vec::new(),
        })
    }
}

impl<L: ShapeQueries> Contender<Overlaps> for Prober<L> {
    fn run(&mut self, overlaps: &Overlaps) -> Result<()> {
        self.overlapping.clear();
        for &centre in &overlaps.centres {
            self.overlapping.push(self.library.overlaps(&self.shape, centre)?);
        }
        Ok(())
    }

    fn answer(&self, _: &Overlaps) -> Verdicts {
        Verdicts { overlapping: self.overlapping.clone(), slop: L::SLOP }
    }
}
