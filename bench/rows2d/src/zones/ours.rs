//! Surefoot on the `zones/` rows.

use anyhow::Result;
use harness::Contender;
use surefoot::{Collider2, ColliderId, Crossing, Shape2, Travel, World2};

use super::scene::{Event, Outline, Zones, net_events};

pub struct Ours {
    world: World2,
    points: Vec<ColliderId>,
    moving_zones: Vec<ColliderId>,
    travel: Travel,
    events: Vec<Event>,
}

impl Ours {
    pub fn new(zones: &Zones, travel: Travel) -> Result<Self> {
        let mut world = World2::new();
        let mut moving_zones = Vec::new();
        for ((key, outline), &centre) in (0..).zip(&zones.outlines).zip(&zones.start.zones) {
            let shape = match *outline {
                Outline::Rect(size) => Shape2::rect(size.x, size.y),
                Outline::Octagon(corners) => Shape2::polygon(corners)?,
            };
            moving_zones.push(world.insert(Collider2::new(shape).at(centre).key(key).zone())?);
        }
        moving_zones.truncate(zones.moving);
        let points = (0..)
            .zip(&zones.start.points)
            .map(|(key, &point)| world.insert(Collider2::new(Shape2::point()).at(point).key(key)))
            .collect::<Result<_, _>>()?;
        world.drain_events().for_each(drop);
        Ok(Self { world, points, moving_zones, travel, events: Vec::new() })
    }
}

impl Contender<Zones> for Ours {
    fn run(&mut self, zones: &Zones) -> Result<()> {
        self.events.clear();
        for (number, frame) in (0..).zip(&zones.frames) {
            if zones.moving > 0 {
                self.world.set_positions(
                    &self.moving_zones,
                    &frame.zones[..zones.moving],
                    self.travel,
                )?;
            }
            self.world.set_positions(&self.points, &frame.points, self.travel)?;
            self.events.extend(self.world.drain_events().map(|event| Event {
                frame: number,
                point: event.body_key.unwrap_or_default() as u32,
                zone: event.zone_key.unwrap_or_default() as u32,
                entered: event.kind == Crossing::Enter,
            }));
        }
        Ok(())
    }

    fn answer(&self, _: &Zones) -> Vec<Event> {
        net_events(&self.events)
    }
}
