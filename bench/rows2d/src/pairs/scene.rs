//! The boxes, their motion, and the check of a list of pairs.

use std::f32::consts::PI;

use anyhow::{Result, ensure};
use glam::Vec2;
use harness::{Random, Workload};

use crate::drift::Drifter;

const SPEED: f32 = 0.1;
const CLUSTERS: usize = 16;
/// How far a box of a cluster strays, so that the cluster lasts.
const LEASH: f32 = 8.0;
const OUTLIER_DISTANCE: f32 = 1e6;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Uniform,
    Clustered,
    Mixed,
    MostlyStatic,
    Churn,
    Outliers,
}

#[derive(Clone, Copy)]
pub struct Block {
    pub centre: Vec2,
    pub size: Vec2,
}

impl Block {
    pub fn min(self) -> Vec2 {
        self.centre - self.size * 0.5
    }

    pub fn max(self) -> Vec2 {
        self.centre + self.size * 0.5
    }
}

#[derive(Clone)]
pub struct Frame {
    /// Movers that are removed, each with the size of the box that is inserted in its stead.
    pub replaced: Vec<(usize, Vec2)>,
    /// The centre of every mover.
    pub centres: Vec<Vec2>,
}

/// In answers the movers are numbered first, then the resting boxes.
#[derive(Clone)]
pub struct Boxes {
    pub resting: Vec<Block>,
    pub frames: Vec<Frame>,
    drifters: Vec<Drifter>,
    sizes: Vec<Vec2>,
    frames_a_run: usize,
    replaced_a_frame: usize,
    side: f32,
    random: Random,
}

impl Boxes {
    pub fn new(layout: Layout, count: usize, frames_a_run: usize) -> Self {
        let mut random = Random::new(1);
        let mut sizes: Vec<_> = (0..count).map(|_| box_size(&mut random)).collect();
        let mut side = (2.0 * count as f32).sqrt();
        if layout == Layout::Mixed {
            for size in &mut sizes {
                *size *= 0.1 * libm::powf(1000.0, random.float(0.0..1.0));
            }
            side = side_for_one_pair_a_box(&sizes);
        }
        let mut drifters: Vec<_> = match layout {
            Layout::Clustered => clusters(count, &mut random),
            _ => (0..count).map(|_| Drifter::in_square(side, SPEED, &mut random)).collect(),
        };
        if layout == Layout::Outliers {
            for drifter in &mut drifters[..count / 100] {
                let far = random.direction2() * OUTLIER_DISTANCE;
                *drifter = Drifter::near(far, LEASH, SPEED, &mut random);
            }
        }
        random.shuffle(&mut drifters);

        let movers = if layout == Layout::MostlyStatic { count / 20 } else { count };
        let resting = blocks(&drifters.split_off(movers), &sizes.split_off(movers)).collect();
        let replaced_a_frame = if layout == Layout::Churn { count / 20 } else { 0 };
        Self {
            resting,
            frames: Vec::new(),
            drifters,
            sizes,
            frames_a_run,
            replaced_a_frame,
            side,
            random,
        }
    }

    /// The movers as the last frame left them.
    pub fn movers(&self) -> impl Iterator<Item = Block> {
        blocks(&self.drifters, &self.sizes)
    }

    fn block(&self, number: u32) -> Block {
        let index = number as usize;
        match index.checked_sub(self.sizes.len()) {
            Some(index) => self.resting[index],
            None => Block { centre: self.drifters[index].position, size: self.sizes[index] },
        }
    }

    fn next_frame(&mut self) -> Frame {
        let mut replaced: Vec<(usize, Vec2)> = Vec::new();
        while replaced.len() < self.replaced_a_frame {
            let index = self.random.index(self.sizes.len());
            if replaced.iter().all(|&(other, _)| other != index) {
                self.sizes[index] = box_size(&mut self.random);
                self.drifters[index] = Drifter::in_square(self.side, SPEED, &mut self.random);
                replaced.push((index, self.sizes[index]));
            }
        }
        Frame { replaced, centres: self.drifters.iter_mut().map(Drifter::step).collect() }
    }
}

impl Workload for Boxes {
    /// The last frame's pairs, from [`sorted`].
    type Answer = Vec<(u32, u32)>;
    const OPERATION: &'static str = "frame";

    fn advance(&mut self) {
        self.frames = (0..self.frames_a_run).map(|_| self.next_frame()).collect();
    }

    fn operations(&self) -> usize {
        self.frames_a_run
    }

    /// The peers count boxes that only touch, and surefoot does not.
    fn check(&self, ours: &Self::Answer, theirs: &Self::Answer) -> Result<()> {
        for ((a, b), side) in harness::differences(ours, theirs) {
            let (first, second) = (self.block(a), self.block(b));
            let (min, max) = (first.min().max(second.min()), first.max().min(second.max()));
            let depth = (max - min).min_element();
            let rounding = f32::EPSILON * max.abs().max_element();
            ensure!(
                depth.abs() <= rounding,
                "only {side} pairs boxes {a} and {b}, which overlap by {depth}"
            );
        }
        Ok(())
    }
}

pub fn sorted(pairs: impl Iterator<Item = (u32, u32)>) -> Vec<(u32, u32)> {
    let mut pairs: Vec<_> = pairs.map(|(a, b)| (a.min(b), a.max(b))).collect();
    pairs.sort_unstable();
    pairs
}

fn blocks(drifters: &[Drifter], sizes: &[Vec2]) -> impl Iterator<Item = Block> {
    drifters.iter().zip(sizes).map(|(drifter, &size)| Block { centre: drifter.position, size })
}

fn box_size(random: &mut Random) -> Vec2 {
    random.vec2(0.5..1.5)
}

/// Two boxes meet if one's centre lies in a box whose size is the sum of theirs.
fn side_for_one_pair_a_box(sizes: &[Vec2]) -> f32 {
    let sums = sizes.iter().zip(sizes.iter().rev()).map(|(a, b)| a + b);
    (sums.map(Vec2::element_product).sum::<f32>() / 2.0).sqrt()
}

/// A Gaussian cluster of n boxes has a mean density of n / (4 pi sigma^2), and a density of one
/// gives two pairs a box. The clusters lie scattered, one in each cell of a grid.
fn clusters(count: usize, random: &mut Random) -> Vec<Drifter> {
    let sigma = ((count / CLUSTERS) as f32 / (4.0 * PI)).sqrt();
    let columns = CLUSTERS.isqrt();
    let centres: Vec<_> = (0..CLUSTERS)
        .map(|cell| Vec2::new((cell % columns) as f32, (cell / columns) as f32))
        .map(|cell| (cell + random.vec2(0.2..0.8)) * 10.0 * sigma)
        .collect();
    (0..count)
        .map(|index| {
            let radius = sigma * (-2.0 * libm::logf(1.0 - random.float(0.0..1.0))).sqrt();
            let position = centres[index % CLUSTERS] + random.direction2() * radius;
            Drifter::near(position, LEASH, SPEED, random)
        })
        .collect()
}
