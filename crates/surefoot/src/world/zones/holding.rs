//! The zones that hold each body.

use rustc_hash::FxHashMap;

/// Few bodies are ever in more zones than this at once.
const INLINE: usize = 3;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Record {
    count: u32,
    /// The first of its zones, padded with [`NONE`].
    first: [u32; INLINE],
}

/// Bodies and zones are named by their slots.
#[derive(Clone, Debug, Default)]
pub struct Holding {
    records: Vec<Record>,
    /// The whole list, for each body that has ever been in more than [`INLINE`] zones.
    long_lists: FxHashMap<usize, Vec<u32>>,
}

impl Holding {
    #[inline]
    pub fn make_room(&mut self, slots: usize) {
        self.records.resize(slots, Record { count: 0, first: [NONE; INLINE] });
    }

    #[inline(always)]
    pub fn count(&self, body: usize) -> u32 {
        self.records[body].count
    }

    #[inline(always)]
    pub fn of(&self, body: usize) -> &[u32] {
        match self.records.get(body) {
            Some(record) => {
                record.first.get(..record.count as usize).unwrap_or_else(|| &self.long_lists[&body])
            }
            None => &[],
        }
    }

    /// True only if the zone holds the body. It has no branches, and misses zones after the first few.
    #[inline(always)]
    pub fn surely_has(&self, body: usize, zone: u32) -> bool {
        self.records[body].first.iter().fold(false, |found, &own| found | (own == zone))
    }

    /// Puts a zone at a place in a body's list.
    #[inline]
    pub fn insert(&mut self, body: usize, place: usize, zone: u32) {
        let record = &mut self.records[body];
        let count = record.count as usize;
        if count >= INLINE {
            let list = self.long_lists.entry(body).or_default();
            if count == INLINE {
                list.clear();
                list.extend(record.first);
            }
            list.insert(place, zone);
        }
        let old = record.first;
        record.first = std::array::from_fn(|index| {
            if index == place { zone } else { old[index - usize::from(index > place)] }
        });
        record.count += 1;
    }

    /// Replaces a body's list.
    #[inline]
    pub fn set(&mut self, body: usize, zones: &[u32]) {
        let first = std::array::from_fn(|index| zones.get(index).copied().unwrap_or(NONE));
        self.records[body] = Record { count: zones.len() as u32, first };
        if zones.len() > INLINE {
            zones.clone_into(self.long_lists.entry(body).or_default());
        }
    }

    #[inline]
    pub fn remove(&mut self, body: usize, zone: u32) {
        let mut rest = self.of(body).iter().copied().filter(|&own| own != zone);
        let first = std::array::from_fn(|_| rest.next().unwrap_or(NONE));
        let count = self.records[body].count;
        self.records[body] = Record { count: count - 1, first };
        if count as usize > INLINE {
            self.long_lists.entry(body).or_default().retain(|&own| own != zone);
        }
    }
}
