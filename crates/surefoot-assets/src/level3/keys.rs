//! Keys that outlast edits. 3D files give their nodes no ids, so a key comes from a node's name and
//! those of the nodes above it.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hasher;

use fnv::FnvHasher;

use crate::scene::Scene;

/// Above these bits come a set bit, which leaves small keys to the game, and the level's number.
const HASH_BITS: u32 = 47;

pub(super) struct Keys {
    high_bits: u64,
    files: u64,
    /// For each node of the current file, its hash and how many keys it has had.
    nodes: Vec<(u64, u64)>,
    taken: BTreeSet<u64>,
}

impl Keys {
    pub fn new(level_number: u16) -> Self {
        Self {
            high_bits: (u64::from(level_number) << 1 | 1) << HASH_BITS,
            files: 0,
            nodes: Vec::new(),
            taken: BTreeSet::new(),
        }
    }

    pub fn start_file(&mut self, scene: &Scene) {
        self.files += 1;
        self.nodes.clear();
        let mut namesakes = BTreeMap::new();
        for node in &scene.nodes {
            let above = node.parent.map_or(self.files, |at| self.nodes[at].0);
            let count = namesakes.entry((node.parent, &node.name)).or_insert(0);
            self.nodes.push((hash(above, *count, &node.name), 0));
            *count += 1;
        }
    }

    /// A key for the node's next piece, which no other piece of the level has.
    pub fn next(&mut self, node: usize) -> u64 {
        let (seed, count) = &mut self.nodes[node];
        loop {
            *count += 1;
            let hash = hash(*seed, *count, "");
            let key = self.high_bits | (hash ^ hash >> HASH_BITS) & ((1 << HASH_BITS) - 1);
            if self.taken.insert(key) {
                return key;
            }
        }
    }
}

fn hash(seed: u64, number: u64, name: &str) -> u64 {
    let mut hasher = FnvHasher::default();
    for bytes in [&seed.to_le_bytes(), &number.to_le_bytes(), name.as_bytes()] {
        hasher.write(bytes);
    }
    hasher.finish()
}
