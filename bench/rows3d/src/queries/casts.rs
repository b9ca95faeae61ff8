//! Rays and sweeps, and the check of their answers.

use std::rc::Rc;

use anyhow::Result;
use glam::{Vec3, vec3};
use harness::{Contender, Disputes, Random, Workload};

use crate::level::{Capsule, Level};
use crate::libraries::{MeshLibrary, ShapeQueries};
use crate::walk::{TICK, WALK_SPEED};

/// A stride sinks by up to this, so that about half reach the floor.
const STRIDE_DROP: f32 = 0.04;

#[derive(Clone, Copy)]
pub enum Path {
    /// This far, in any direction.
    Random(f32),
    /// One frame of walking, from just above the floor.
    Stride,
}

/// One library's answers to a run's casts, and what it is entitled to get wrong.
pub struct Hits {
    fractions: Vec<Option<f32>>,
    slop: f32,
    one_sided_rays: bool,
}

impl Hits {
    pub fn new<L: MeshLibrary>(fractions: Vec<Option<f32>>) -> Self {
        Self { fractions, slop: L::SLOP, one_sided_rays: L::ONE_SIDED_RAYS }
    }
}

pub struct Casts {
    pub level: Rc<Level>,
    /// Starts and displacements.
    pub casts: Vec<(Vec3, Vec3)>,
    shape: Capsule,
    path: Path,
    count: usize,
    random: Random,
}

impl Casts {
    /// With [`Capsule::POINT`] the casts are rays.
    pub fn new(level: &Rc<Level>, shape: Capsule, path: Path, count: usize) -> Self {
        Self { level: level.clone(), casts: Vec::new(), shape, path, count, random: Random::new(9) }
    }

    fn next_cast(&mut self) -> (Vec3, Vec3) {
        let (spots, random) = (&self.level.spots, &mut self.random);
        match self.path {
            Path::Random(length) => (random.pick(&spots.free), random.direction3() * length),
            Path::Stride => {
                let lowered = Vec3::Y * (Capsule::BODY.height - self.shape.height) / 2.0;
                let stride = random.direction2() * WALK_SPEED * TICK;
                (
                    random.pick(&spots.standing) - lowered,
                    vec3(stride.x, -random.float(0.0..STRIDE_DROP), stride.y),
                )
            }
        }
    }

    /// Whether a cast may end at `end`, given that both sides found it free as far as `agreed`.
    fn is_right(&self, hits: &Hits, [start, agreed, end]: [Vec3; 3], did_hit: bool) -> bool {
        let referee = &self.level.referee;
        let slop = hits.slop + f32::EPSILON * end.abs().max_element();
        let went_through = if self.shape.radius > 0.0 {
            referee.gap_on_path(self.shape, agreed, end) < -slop
        } else {
            referee.is_pierced(start, end, slop, hits.one_sided_rays)
        };
        !went_through && (!did_hit || referee.gap(self.shape, end) <= slop)
    }
}

impl Workload for Casts {
    type Answer = Hits;
    const OPERATION: &'static str = "cast";

    fn advance(&mut self) {
        self.casts = (0..self.count).map(|_| self.next_cast()).collect();
    }

    fn operations(&self) -> usize {
        self.count
    }

    fn check(&self, ours: &Hits, theirs: &Hits) -> Result<()> {
        let mut disputes = Disputes::new(self.count);
        for (index, &(start, displacement)) in self.casts.iter().enumerate() {
            let (our_hit, their_hit) = (ours.fractions[index], theirs.fractions[index]);
            let [a, b] = [our_hit, their_hit].map(|hit| hit.unwrap_or(1.0));
            if (a - b).abs() * displacement.length() <= ours.slop {
                continue;
            }
            let is_right = |hits, hit: Option<f32>| {
                let points = [0.0, a.min(b), hit.unwrap_or(1.0)]
                    .map(|fraction| start + displacement * fraction);
                self.is_right(hits, points, hit.is_some())
            };
            disputes.settle(is_right(ours, our_hit), is_right(theirs, their_hit), || {
                format!(
                    "the cast from {start} along {displacement} gives {our_hit:?} and {their_hit:?}"
                )
            })?;
        }
        Ok(())
    }
}

pub struct RayCaster<L> {
    library: Rc<L>,
    fractions: Vec<Option<f32>>,
}

impl<L: MeshLibrary> RayCaster<L> {
    pub fn new(casts: &Casts) -> Result<Self> {
        Ok(Self { library: casts.level.built()?, fractions: Vec::new() })
    }
}

impl<L: MeshLibrary> Contender<Casts> for RayCaster<L> {
    fn run(&mut self, casts: &Casts) -> Result<()> {
        self.fractions.clear();
        for &(origin, displacement) in &casts.casts {
            self.fractions.push(self.library.cast_ray(origin, displacement)?);
        }
        Ok(())
    }

    fn answer(&self, _: &Casts) -> Hits {
        Hits::new::<L>(self.fractions.clone())
    }
}

pub struct Sweeper<L: ShapeQueries> {
    library: Rc<L>,
    shape: L::Shape,
    fractions: Vec<Option<f32>>,
}

impl<L: ShapeQueries> Sweeper<L> {
    pub fn new(casts: &Casts) -> Result<Self> {
        Ok(Self {
            library: casts.level.built()?,
            shape: L::shape(casts.shape),
            fractions: Vec::new(),
        })
    }
}

impl<L: ShapeQueries> Contender<Casts> for Sweeper<L> {
    fn run(&mut self, casts: &Casts) -> Result<()> {
        self.fractions.clear();
        for &(centre, displacement) in &casts.casts {
            self.fractions.push(self.library.sweep(&self.shape, centre, displacement)?);
        }
        Ok(())
    }

    fn answer(&self, _: &Casts) -> Hits {
        Hits::new::<L>(self.fractions.clone())
    }
}
