//! Making masks from the alpha of RGBA images.

use anyhow::{Result, ensure};
use harness::{Contender, Line, OwnTime, Race, Random, Workload};
use serde_json::{Value, json};
use surefoot::Mask;

use crate::pictures::Picture;
use crate::pygame::{self, Pygame};

struct Scene {
    pictures: Vec<Picture>,
    order: Vec<usize>,
    random: Random,
}

pub fn race(line: Line, side: u32) -> Result<()> {
    let mut random = Random::new(3);
    let pictures: Vec<_> = (0..16).map(|_| Picture::blob(side, &mut random)).collect();
    let scene = Scene { order: (0..pictures.len()).collect(), pictures, random };
    Race::new(line, scene, |_| Ok(Ours(Vec::new())))?
        .peer_if(pygame::is_installed, pygame::NAME, |scene| Pygame::start(&scene.pictures))?
        .best_of(30)
}

impl Workload for Scene {
    /// Each mask's count, and its centroid rounded down as pygame gives it.
    type Answer = Vec<Value>;
    const OPERATION: &'static str = "image";

    fn advance(&mut self) {
        self.random.shuffle(&mut self.order);
    }

    fn operations(&self) -> usize {
        self.order.len()
    }

    fn check(&self, ours: &Vec<Value>, theirs: &Vec<Value>) -> Result<()> {
        ensure!(ours == theirs, "{ours:?} and {theirs:?}");
        Ok(())
    }
}

struct Ours(Vec<Mask>);

impl Contender<Scene> for Ours {
    fn run(&mut self, scene: &Scene) -> Result<()> {
        self.0 =
            scene.order.iter().map(|&index| scene.pictures[index].mask()).collect::<Result<_>>()?;
        Ok(())
    }

    fn answer(&self, _: &Scene) -> Vec<Value> {
        let summary = |mask: &Mask| {
            let centroid = (mask.centroid().unwrap_or_default() - 0.5).as_ivec2();
            json!([mask.count(), centroid.x, centroid.y])
        };
        self.0.iter().map(summary).collect()
    }
}

impl Contender<Scene> for Pygame {
    fn run(&mut self, scene: &Scene) -> Result<()> {
        self.call("from_surface", json!(scene.order))
    }

    fn own_time(&self) -> Option<OwnTime> {
        Some(self.time)
    }

    fn answer(&self, _: &Scene) -> Vec<Value> {
        self.results.clone()
    }
}
