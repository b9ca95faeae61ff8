//! The peers of the `zones/` rows.

use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, channel};

use anyhow::Result;
use geo::{BoundingRect, Contains, Coord, Polygon};
use glam::Vec2;
use harness::Contender;
use rapier2d::prelude::*;
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};

use super::scene::{Event, Frame, Outline, Zones, net_events};
use crate::rapier_scene::{index_of, polygon};

fn sensors(zones: &Zones) -> impl Iterator<Item = ColliderBuilder> {
    zones.outlines.iter().zip(&zones.start.zones).map(|(outline, &centre)| {
        let builder = match outline {
            Outline::Rect(size) => ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0),
            Outline::Octagon(corners) => polygon(corners),
        };
        builder.translation(centre).sensor(true)
    })
}

/// Sensor events from collision detection alone, with no rigid bodies and no solver.
pub struct RapierSensors {
    world: PhysicsWorld,
    zones: Vec<ColliderHandle>,
    points: Vec<ColliderHandle>,
    collector: ChannelEventCollector,
    collisions: Receiver<CollisionEvent>,
    events: Vec<Event>,
}

impl RapierSensors {
    pub fn new(scene: &Zones) -> Result<Self> {
        let mut world = PhysicsWorld::new();
        let mut insert = |builder: ColliderBuilder, group: Group| {
            let groups = InteractionGroups::new(group, !group, InteractionTestMode::And);
            let builder = builder
                .collision_groups(groups)
                .active_collision_types(ActiveCollisionTypes::all());
            world.colliders.insert(builder)
        };
        let zones = sensors(scene)
            .map(|sensor| {
                insert(sensor.active_events(ActiveEvents::COLLISION_EVENTS), Group::GROUP_1)
            })
            .collect();
        let points = scene
            .start
            .points
            .iter()
            .map(|&point| insert(ColliderBuilder::ball(0.0).translation(point), Group::GROUP_2))
            .collect();
        world.detect_collisions(&(), &());
        let (sender, collisions) = channel();
        let collector = ChannelEventCollector::new(sender, channel().0, channel().0);
        Ok(Self { world, zones, points, collector, collisions, events: Vec::new() })
    }
}

impl Contender<Zones> for RapierSensors {
    fn run(&mut self, zones: &Zones) -> Result<()> {
        self.events.clear();
        for (number, frame) in (0..).zip(&zones.frames) {
            let moved_zones = self.zones.iter().zip(&frame.zones).take(zones.moving);
            for (&handle, &position) in moved_zones.chain(self.points.iter().zip(&frame.points)) {
                self.world.colliders[handle].set_translation(position);
            }
            self.world.detect_collisions(&(), &self.collector);
            self.events.extend(self.collisions.try_iter().map(|event| {
                let (a, b) = (index_of(event.collider1()), index_of(event.collider2()));
                Event {
                    frame: number,
                    point: a.max(b) - self.zones.len() as u32,
                    zone: a.min(b),
                    entered: event.started(),
                }
            }));
        }
        Ok(())
    }

    fn answer(&self, _: &Zones) -> Vec<Event> {
        net_events(&self.events)
    }
}

/// The zones that every point is in, in one list.
#[derive(Default)]
struct Occupancy {
    zones: Vec<u32>,
    starts: Vec<u32>,
}

impl Occupancy {
    fn fill(&mut self, index: &ZoneIndex, frame: &Frame) {
        self.zones.clear();
        self.starts.clear();
        self.starts.push(0);
        for &point in &frame.points {
            index.zones_at(point, &mut self.zones);
            self.starts.push(self.zones.len() as u32);
        }
    }

    fn by_point(&self) -> impl Iterator<Item = &[u32]> {
        self.starts.windows(2).map(|span| &self.zones[span[0] as usize..span[1] as usize])
    }
}

/// Makes events by locating every point each frame and comparing with the frame before.
pub struct Rstar {
    index: ZoneIndex,
    before: Occupancy,
    now: Occupancy,
    events: Vec<Event>,
}

impl Rstar {
    pub fn new(zones: &Zones) -> Result<Self> {
        let index = ZoneIndex::new(zones);
        let mut now = Occupancy::default();
        now.fill(&index, &zones.start);
        Ok(Self { index, before: Occupancy::default(), now, events: Vec::new() })
    }
}

impl Contender<Zones> for Rstar {
    fn run(&mut self, zones: &Zones) -> Result<()> {
        self.events.clear();
        for (number, frame) in (0..).zip(&zones.frames) {
            if zones.moving > 0 {
                self.index.move_zones(&frame.zones[..zones.moving]);
            }
            std::mem::swap(&mut self.before, &mut self.now);
            self.now.fill(&self.index, frame);
            for (point, (before, now)) in (0..).zip(self.before.by_point().zip(self.now.by_point()))
            {
                for (these, others, entered) in [(before, now, false), (now, before, true)] {
                    for &zone in these.iter().filter(|zone| !others.contains(zone)) {
                        self.events.push(Event { frame: number, point, zone, entered });
                    }
                }
            }
        }
        Ok(())
    }

    fn answer(&self, _: &Zones) -> Vec<Event> {
        net_events(&self.events)
    }
}

struct GeoZone {
    centre: Vec2,
    half_size: Vec2,
    /// About the centre. A rectangle needs no test beyond its bounds.
    octagon: Option<Polygon<f32>>,
}

type Entry = GeomWithData<Rectangle<[f32; 2]>, u32>;

struct ZoneIndex {
    zones: Vec<GeoZone>,
    tree: RTree<Entry>,
}

fn rtree(zones: &[GeoZone]) -> RTree<Entry> {
    let entry = |(number, zone): (u32, &GeoZone)| {
        let (min, max) = (zone.centre - zone.half_size, zone.centre + zone.half_size);
        Entry::new(Rectangle::from_corners(min.into(), max.into()), number)
    };
    RTree::bulk_load((0..).zip(zones).map(entry).collect())
}

impl ZoneIndex {
    fn new(scene: &Zones) -> Self {
        let zone = |(outline, &centre): (&Outline, &Vec2)| match outline {
            Outline::Rect(size) => GeoZone { centre, half_size: size / 2.0, octagon: None },
            Outline::Octagon(corners) => {
                let octagon =
                    Polygon::new(corners.iter().map(Vec2::to_array).collect(), Vec::new());
                let bounds = octagon.bounding_rect().expect("an octagon has corners");
                GeoZone { centre, half_size: bounds.max().x_y().into(), octagon: Some(octagon) }
            }
        };
        let zones: Vec<_> = scene.outlines.iter().zip(&scene.start.zones).map(zone).collect();
        Self { tree: rtree(&zones), zones }
    }

    /// Loading afresh is quick, and keeps the tree better than removing and inserting does.
    fn move_zones(&mut self, centres: &[Vec2]) {
        for (zone, &centre) in self.zones.iter_mut().zip(centres) {
            zone.centre = centre;
        }
        self.tree = rtree(&self.zones);
    }

    fn zones_at(&self, point: Vec2, found: &mut Vec<u32>) {
        let _ = self.tree.locate_all_at_point_int(point.to_array(), |entry| {
            let zone = &self.zones[entry.data as usize];
            let local = Coord::from((point - zone.centre).to_array());
            if zone.octagon.as_ref().is_none_or(|octagon| octagon.contains(&local)) {
                found.push(entry.data);
            }
            ControlFlow::<()>::Continue(())
        });
    }
}
