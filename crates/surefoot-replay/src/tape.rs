//! A running hash of the bits of every result, and the replay's random numbers.

use std::hash::Hasher;

use surefoot::{Hit, Moved, Part, Space, Target, World};
use twox_hash::XxHash64;

#[derive(Default)]
pub struct Tape {
    hasher: XxHash64,
    draws: u64,
}

impl Tape {
    pub fn hash(&self) -> u64 {
        self.hasher.finish()
    }

    /// A random number from -1 to 1. It does not depend on what has been recorded.
    pub fn draw(&mut self) -> f32 {
        self.draws += 1;
        (XxHash64::oneshot(0, &self.draws.to_le_bytes()) >> 40) as f32 / (1 << 23) as f32 - 1.0
    }

    pub fn draw_vector<V: Space>(&mut self) -> V {
        V::from_fn(|_| self.draw())
    }

    pub fn number(&mut self, number: impl Into<u64>) {
        self.hasher.write(&number.into().to_le_bytes());
    }

    pub fn float(&mut self, number: f32) {
        self.number(number.to_bits());
    }

    pub fn vector<V: Space>(&mut self, vector: V) {
        (0..V::AXES).for_each(|axis| self.float(vector[axis]));
    }

    pub fn key(&mut self, key: Option<u64>) {
        self.number(key.unwrap_or(u64::MAX));
    }

    pub fn target(&mut self, target: Target) {
        self.key(target.key);
        self.number(target.tag);
        match target.part {
            Part::Child(index) | Part::Triangle(index) => self.number(index),
            Part::Cell(cell) | Part::Pixel(cell) => self.vector(cell.as_vec2()),
            _ => {}
        }
    }

    pub fn hits<'a, V: Space>(&mut self, hits: impl IntoIterator<Item = &'a Hit<V>>) {
        for hit in hits {
            self.target(hit.target);
            self.float(hit.fraction);
            self.float(hit.depth);
            self.vector(hit.normal);
            self.vector(hit.point);
        }
    }

    pub fn moved<V: Space>(&mut self, moved: &Moved<V>) {
        self.vector(moved.position);
        self.vector(moved.recovery);
        self.vector(moved.carried);
        self.hits(&moved.first_hit);
        if let Some(ground) = moved.ground {
            self.target(ground.target);
            self.vector(ground.normal);
        }
    }

    /// Takes the world's events and its checksum.
    pub fn end_tick<V: Space>(&mut self, world: &mut World<V>) {
        for event in world.drain_events() {
            self.number(event.kind as u8);
            self.key(event.zone_key);
            self.key(event.body_key);
            self.float(event.fraction);
        }
        self.number(world.checksum());
    }
}
