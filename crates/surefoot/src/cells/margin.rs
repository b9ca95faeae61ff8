//! Zone events that do not flicker at a border.

use rustc_hash::FxHashMap;

use crate::error::check_size;
use crate::index::Limit;
use crate::shape::Subject;
use crate::{ColliderId, Crossing, Result, Space, World, ZoneEvent};

/// Reads a world's zone events, and holds each exit back while the body is still near the zone.
/// If it goes back in meanwhile, neither event is seen. Enters and exits still alternate.
#[derive(Clone, Debug)]
pub struct ZoneMargin {
    margin: f32,
    layers: u32,
    /// The exits held back, oldest first, with a gap for each that was cancelled.
    held: Vec<Option<ZoneEvent>>,
    /// Where each body and zone is in `held`.
    places: FxHashMap<(ColliderId, ColliderId), usize>,
    events: Vec<ZoneEvent>,
}

impl ZoneMargin {
    /// A body leaves a zone only once the gap between them is `margin` or more.
    pub fn new(margin: f32) -> Result<Self> {
        Ok(Self {
            margin: check_size("margin", margin)?,
            layers: u32::MAX,
            held: Vec::new(),
            places: FxHashMap::default(),
            events: Vec::new(),
        })
    }

    /// Gives the margin only to zones on at least one of these layers.
    #[must_use]
    pub fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Use this in place of [`World::drain_events`]. Gaps are measured now. The exits that were held
    /// back come first, with a fraction of 1.
    pub fn drain_events<V: Space>(
        &mut self,
        world: &mut World<V>,
    ) -> std::vec::Drain<'_, ZoneEvent> {
        let (margin, layers) = (f64::from(self.margin), self.layers);
        self.places.clear();
        self.held.retain_mut(|held| {
            self.events.extend(held.take_if(|exit| !is_near(world, exit, margin, layers)));
            let place = self.places.len();
            held.as_ref().map(|exit| self.places.insert((exit.body, exit.zone), place)).is_some()
        });
        while let Some(mut event) = world.next_event() {
            let pair = (event.body, event.zone);
            if let Some(place) = self.places.remove(&pair) {
                self.held[place] = None;
                // Only a restored world gives two exits in a row. The second replaces the first.
                if event.kind == Crossing::Enter {
                    continue;
                }
            }
            if event.kind == Crossing::Exit && is_near(world, &event, margin, layers) {
                event.fraction = 1.0;
                self.places.insert(pair, self.held.len());
                self.held.push(Some(event));
            } else {
                self.events.push(event);
            }
        }
        self.events.drain(..)
    }
}

fn is_near<V: Space>(world: &World<V>, event: &ZoneEvent, margin: f64, layers: u32) -> bool {
    let storage = &world.storage;
    let enabled = |id| storage.slot(id).ok().filter(|&slot| storage.spot(slot).is_enabled);
    let Some((body, zone)) = enabled(event.body).zip(enabled(event.zone)) else {
        return false;
    };
    let (of_zone, limit) = (storage.member(zone), Limit::whole());
    if of_zone.layers & layers != 0 && of_zone.meets(storage.member(body)) {
        let subject = Subject::new(storage.posed(body));
        subject.for_each_near(margin, &storage.posed(zone), &limit, |_, _, gap| {
            if gap.distance < margin {
                limit.stop();
            }
            false
        });
    }
    limit.is_stopped()
}
