//! The peers of the `pairs/` rows. Each keeps the resting boxes in an index that it builds once.

use std::ops::ControlFlow;

use anyhow::Result;
use broccoli::aabb::pin::AabbPin;
use broccoli::axgeom::Rect;
use glam::Vec2;
use harness::Contender;
use packed_spatial_index::{Box2D, Index2D, Index2DBuilder};
use parry2d::bounding_volume::Aabb;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};

use super::scene::{Block, Boxes, Frame, sorted};

type Pairs = Vec<(u32, u32)>;

pub trait BroadPhase: Sized {
    /// The resting boxes are numbered from `first_resting`.
    fn new(resting: &[Block], first_resting: u32) -> Result<Self>;
    /// Not timed.
    fn before_run(&mut self, _movers: &[Block]) {}
    fn find(
        &mut self,
        frame: &Frame,
        movers: impl ExactSizeIterator<Item = Block>,
        pairs: &mut Pairs,
    ) -> Result<()>;
}

/// A broad phase, and what a game would keep beside it.
pub struct Peer<B> {
    broad_phase: B,
    sizes: Vec<Vec2>,
    pairs: Pairs,
}

fn blocks(frame: &Frame, sizes: &[Vec2]) -> impl ExactSizeIterator<Item = Block> {
    frame.centres.iter().zip(sizes).map(|(&centre, &size)| Block { centre, size })
}

impl<B: BroadPhase> Peer<B> {
    pub fn new(boxes: &Boxes) -> Result<Self> {
        let sizes: Vec<_> = boxes.movers().map(|block| block.size).collect();
        let broad_phase = B::new(&boxes.resting, sizes.len() as u32)?;
        Ok(Self { broad_phase, sizes, pairs: Vec::new() })
    }
}

impl<B: BroadPhase> Contender<Boxes> for Peer<B> {
    fn prepare(&mut self, boxes: &Boxes) {
        let movers: Vec<_> = blocks(&boxes.frames[0], &self.sizes).collect();
        self.broad_phase.before_run(&movers);
    }

    fn run(&mut self, boxes: &Boxes) -> Result<()> {
        for frame in &boxes.frames {
            for &(number, size) in &frame.replaced {
                self.sizes[number] = size;
            }
            self.pairs.clear();
            self.broad_phase.find(frame, blocks(frame, &self.sizes), &mut self.pairs)?;
            std::hint::black_box(&self.pairs);
        }
        Ok(())
    }

    fn answer(&self, _: &Boxes) -> Pairs {
        sorted(self.pairs.iter().copied())
    }
}

/// Rebuilt every frame.
pub struct PackedIndex {
    resting: Index2D,
    first_resting: u32,
}

fn packed_index(blocks: impl ExactSizeIterator<Item = Block>) -> Result<Index2D> {
    let mut builder = Index2DBuilder::new(blocks.len()).node_size(16);
    for block in blocks {
        let (min, max) = (block.min().as_dvec2(), block.max().as_dvec2());
        builder.add(Box2D::new(min.x, min.y, max.x, max.y));
    }
    Ok(builder.finish()?)
}

impl BroadPhase for PackedIndex {
    fn new(resting: &[Block], first_resting: u32) -> Result<Self> {
        Ok(Self { resting: packed_index(resting.iter().copied())?, first_resting })
    }

    fn find(
        &mut self,
        _: &Frame,
        movers: impl ExactSizeIterator<Item = Block>,
        pairs: &mut Pairs,
    ) -> Result<()> {
        let movers = packed_index(movers)?;
        let mut add = |a: usize, b: usize| {
            pairs.push((a as u32, b as u32));
            ControlFlow::<()>::Continue(())
        };
        let _ = movers.pairs_each(&mut add);
        let _ = movers.join_each(&self.resting, |a, b| add(a, b + self.first_resting as usize));
        Ok(())
    }
}

/// Refitted every frame. A refitted tree decays, so it is rebuilt between runs, free of charge.
pub struct Parry {
    movers: Bvh,
    resting: Bvh,
    first_resting: u32,
    workspace: BvhWorkspace,
}

fn aabb(block: Block) -> Aabb {
    Aabb::new(block.min(), block.max())
}

fn bvh(blocks: &[Block]) -> Bvh {
    Bvh::from_iter(BvhBuildStrategy::Binned, blocks.iter().copied().map(aabb).enumerate())
}

impl BroadPhase for Parry {
    fn new(resting: &[Block], first_resting: u32) -> Result<Self> {
        Ok(Self {
            movers: Bvh::new(),
            resting: bvh(resting),
            first_resting,
            workspace: BvhWorkspace::default(),
        })
    }

    fn before_run(&mut self, movers: &[Block]) {
        self.movers = bvh(movers);
    }

    fn find(
        &mut self,
        frame: &Frame,
        movers: impl ExactSizeIterator<Item = Block>,
        pairs: &mut Pairs,
    ) -> Result<()> {
        for &(number, _) in &frame.replaced {
            self.movers.remove(number as u32);
        }
        for (number, block) in (0..).zip(movers) {
            self.movers.insert_or_update_partially(aabb(block), number, 0.0);
        }
        self.movers.refit(&mut self.workspace);
        self.movers.traverse_bvtt_single_tree::<false>(&mut self.workspace, &mut |a, b| {
            pairs.push((a, b))
        });
        let with_resting = self.movers.leaf_pairs(&self.resting, |a, b| a.intersects(b));
        pairs.extend(with_resting.map(|(a, b)| (a, b + self.first_resting)));
        Ok(())
    }
}

type Numbered = (Rect<f32>, u32);

/// Rebuilt every frame.
pub struct Broccoli {
    movers: Vec<Numbered>,
    resting: Option<broccoli::Tree<'static, Numbered>>,
}

fn numbered((number, block): (u32, Block)) -> Numbered {
    let (min, max) = (block.min(), block.max());
    (broccoli::rect(min.x, max.x, min.y, max.y), number)
}

impl BroadPhase for Broccoli {
    fn new(resting: &[Block], first_resting: u32) -> Result<Self> {
        let resting: Vec<_> =
            (first_resting..).zip(resting.iter().copied()).map(numbered).collect();
        // The tree borrows its boxes, and has to outlive this call.
        let resting = (!resting.is_empty()).then(|| broccoli::Tree::new(resting.leak()));
        Ok(Self { movers: Vec::new(), resting })
    }

    fn find(
        &mut self,
        _: &Frame,
        movers: impl ExactSizeIterator<Item = Block>,
        pairs: &mut Pairs,
    ) -> Result<()> {
        self.movers.clear();
        self.movers.extend((0..).zip(movers).map(numbered));
        broccoli::Tree::new(&mut self.movers).find_colliding_pairs(|a, b| pairs.push((a.1, b.1)));
        if let Some(resting) = &mut self.resting {
            for mover in &mut self.movers {
                resting.find_all_intersect_rect(AabbPin::new(mover), |a, b| pairs.push((a.1, b.1)));
            }
        }
        Ok(())
    }
}

/// What a game writes by hand for a few boxes. It knows nothing of resting ones.
pub struct DoubleLoop {
    corners: Vec<(Vec2, Vec2)>,
}

impl BroadPhase for DoubleLoop {
    fn new(_: &[Block], _: u32) -> Result<Self> {
        Ok(Self { corners: Vec::new() })
    }

    fn find(
        &mut self,
        _: &Frame,
        movers: impl ExactSizeIterator<Item = Block>,
        pairs: &mut Pairs,
    ) -> Result<()> {
        self.corners.clear();
        self.corners.extend(movers.map(|block| (block.min(), block.max())));
        for (a, (min, max)) in self.corners.iter().enumerate() {
            for (b, (other_min, other_max)) in self.corners[..a].iter().enumerate() {
                // One branch a pair, which is nearly always predicted.
                if (min.x < other_max.x)
                    & (other_min.x < max.x)
                    & (min.y < other_max.y)
                    & (other_min.y < max.y)
                {
                    pairs.push((a as u32, b as u32));
                }
            }
        }
        Ok(())
    }
}
