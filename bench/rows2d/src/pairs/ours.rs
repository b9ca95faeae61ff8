//! Surefoot on the `pairs/` rows.

use anyhow::Result;
use glam::Vec2;
use harness::Contender;
use surefoot::{Collider2, ColliderId, Pairs2, Travel, World2};

use super::scene::{Boxes, sorted};

pub struct Ours {
    pub world: World2,
    pub pairs: Pairs2,
    movers: Vec<ColliderId>,
}

fn collider(number: usize, centre: Vec2, size: Vec2) -> Collider2 {
    Collider2::rect(size.x, size.y).at(centre).key(number as u64)
}

impl Ours {
    pub fn new(boxes: &Boxes) -> Result<Self> {
        let mut world = World2::new();
        for (number, block) in (boxes.movers().count()..).zip(&boxes.resting) {
            world.insert(collider(number, block.centre, block.size).scenery())?;
        }
        let movers = boxes
            .movers()
            .enumerate()
            .map(|(number, block)| world.insert(collider(number, block.centre, block.size)))
            .collect::<Result<_, _>>()?;
        Ok(Self { world, pairs: Pairs2::new(), movers })
    }
}

impl Contender<Boxes> for Ours {
    fn run(&mut self, boxes: &Boxes) -> Result<()> {
        for frame in &boxes.frames {
            for &(number, size) in &frame.replaced {
                self.world.remove(self.movers[number])?;
                self.movers[number] =
                    self.world.insert(collider(number, frame.centres[number], size))?;
            }
            self.world.set_positions(&self.movers, &frame.centres, Travel::Teleport)?;
            self.world.pairs(&mut self.pairs);
        }
        Ok(())
    }

    fn answer(&self, _: &Boxes) -> Vec<(u32, u32)> {
        let number =
            |id| self.world.key(id).ok().flatten().expect("a pair names live boxes") as u32;
        sorted(self.pairs.iter().map(|pair| (number(pair.a), number(pair.b))))
    }
}
