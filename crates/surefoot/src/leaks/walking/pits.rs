//! Finding the ground from which there is no way back and no way on.
//!
//! A roam does not keep every way between its places. So wherever it knows of no way home, another
//! sets out from there, and stops at the first place that is accounted for. One that never stops is
//! shut in, and is either a pit or leads to one.

use rustc_hash::FxHashSet;

use super::Pit;
use super::roam::Roam;
use super::walker::Walker;
use crate::leaks::squares::Square;
use crate::math::Bounds;
use crate::{Result, Space};

struct Search<'s, 'a, V: Space> {
    walker: &'s mut Walker<'a, V>,
    /// The patches that are known to lead to the start, out of the level, or into a pit.
    settled: FxHashSet<Square>,
    pits: Vec<Pit<V>>,
}

pub fn find<V: Space>(walker: &mut Walker<V>, roam: &Roam<V>) -> Result<Vec<Pit<V>>> {
    let mut search = Search { walker, settled: FxHashSet::default(), pits: Vec::new() };
    search.within(roam, &[])?;
    Ok(search.pits)
}

/// The ways of a roam, followed backwards.
struct Sources {
    /// In order of where they lead.
    ways: Vec<[u32; 2]>,
    is_settled: Vec<bool>,
}

impl<V: Space> Search<'_, '_, V> {
    /// Lists the pits that lie beyond the place where `roam` began, which `moves` lead to.
    fn within(&mut self, roam: &Roam<V>, moves: &[V]) -> Result<()> {
        let mut sources =
            Sources { ways: roam.ways.clone(), is_settled: vec![false; roam.stands.len()] };
        sources.ways.sort_unstable_by_key(|way| way[1]);
        for stand in [0].into_iter().chain(roam.falls.iter().map(|fall| fall.out.from)) {
            self.settle(roam, &mut sources, stand);
        }
        // Pits are low, and once one is known the search from above it can stop there.
        let mut lowest_first: Vec<_> = (0..).zip(&roam.stands).collect();
        let height = |at| self.walker.depth_below(at);
        lowest_first.sort_by(|a, b| height(a.1.way.at).total_cmp(&height(b.1.way.at)));

        for (index, stand) in lowest_first {
            let at = stand.way.at;
            if !self.settled.contains(&self.walker.patch(at))
                && let Some(shut_in) = Roam::unless_it_reaches(&self.settled, self.walker, at)?
            {
                let (moves, known) = ([moves, &roam.moves(&stand.way)].concat(), self.pits.len());
                self.within(&shut_in, &moves)?;
                if self.pits.len() == known {
                    self.pits.push(self.pit(&shut_in, moves));
                }
            }
            self.settle(roam, &mut sources, index);
        }
        Ok(())
    }

    /// Settles a stand, and all that lead to it.
    fn settle(&mut self, roam: &Roam<V>, sources: &mut Sources, stand: u32) {
        let mut waiting = vec![stand];
        while let Some(stand) = waiting.pop() {
            if let Some(is_settled @ false) = sources.is_settled.get_mut(stand as usize) {
                *is_settled = true;
                self.settled.insert(self.walker.patch(roam.stands[stand as usize].way.at));
                let ways = &sources.ways[sources.ways.partition_point(|way| way[1] < stand)..];
                waiting.extend(ways.iter().take_while(|way| way[1] == stand).map(|way| way[0]));
            }
        }
    }

    fn pit(&self, roam: &Roam<V>, moves: Vec<V>) -> Pit<V> {
        let level = self.walker.level;
        let bodies = roam.stands.iter().map(|stand| level.body.bounds().shifted(stand.way.at));
        Pit {
            position: self.walker.feet(roam.stands[0].way.at),
            bounds: Bounds::nearest(&Bounds::enclosing(bodies)),
            zones: level.in_order(roam.zones.iter().copied()),
            moves,
        }
    }
}
