//! `mesh/build` and `mesh/memory`: from vertices and indices to something that answers queries.

use std::rc::Rc;

use anyhow::Result;
use harness::{Contender, Line, Race, Workload};

use crate::level::{Capsule, Level};
use crate::libraries::{Box3d, Embree, Jolt, MeshLibrary, Ours, Parry};
use crate::queries::{Casts, Hits, Path};

pub fn race(line: Line, level: &Rc<Level>) -> Result<()> {
    let rays = Casts::new(level, Capsule::POINT, Path::Random(200.0), 2_000);
    Race::new(line, Build(rays), Builder::<Ours>::new)?
        .peer("Jolt", Builder::<Jolt>::new)?
        .peer("Box3D", Builder::<Box3d>::new)?
        .peer("parry3d", Builder::<Parry>::new)?
        .peer_if(Embree::is_installed, "Embree", Builder::<Embree>::new)?
        .best_of(if level.is_huge() { 2 } else { 20 })
}

pub fn memory(line: Line, level: &Rc<Level>) -> Result<()> {
    let bytes = harness::bytes_held(|| Ours::build(&level.mesh))?;
    line.print_bytes(bytes as f64 / level.mesh.indices.len() as f64, "triangle");
    Ok(())
}

/// What was built is checked by casting these rays at it.
struct Build(Casts);

impl Workload for Build {
    type Answer = Hits;
    const OPERATION: &'static str = "mesh";

    fn advance(&mut self) {
        self.0.advance();
    }

    fn operations(&self) -> usize {
        1
    }

    fn check(&self, ours: &Hits, theirs: &Hits) -> Result<()> {
        self.0.check(ours, theirs)
    }
}

struct Builder<L>(Option<L>);

impl<L> Builder<L> {
    fn new(_: &Build) -> Result<Self> {
        Ok(Self(None))
    }
}

impl<L: MeshLibrary> Contender<Build> for Builder<L> {
    fn prepare(&mut self, _: &Build) {
        self.0 = None;
    }

    fn run(&mut self, Build(rays): &Build) -> Result<()> {
        self.0 = Some(L::build(&rays.level.mesh)?);
        Ok(())
    }

    fn answer(&self, Build(rays): &Build) -> Hits {
        let built = self.0.as_ref().expect("a run comes before its answer");
        let cast = |&(origin, displacement)| {
            built.cast_ray(origin, displacement).expect("the ray is finite")
        };
        Hits::new::<L>(rays.casts.iter().map(cast).collect())
    }
}
