//! Zone events, and who is in which zone.

use pyo3::prelude::*;
use surefoot::ZoneEvent;

use super::{World, live};
use crate::args::{Any, Object};
use crate::dimension::each;
use crate::errors::Result;
use crate::records::numbers;

impl World {
    /// Shows events that have just been taken, after which removed colliders need no data.
    pub fn hand_over(&mut self, py: Python, events: &[ZoneEvent]) -> Result<Vec<Object>> {
        let shown = events.iter().map(|event| self.records(py).event(event)).collect();
        each!(&self.inner, |world| self.attached.release(py, world))?;
        shown
    }
}

#[pymethods]
impl World {
    /// Takes the zone events raised since the last call, in the order in which they happened.
    ///
    /// The world may be changed while they are handled. Call it every tick, or the queue grows.
    fn drain_events(&mut self, py: Python) -> Result<Vec<Object>> {
        let events: Vec<_> = each!(&mut self.inner, |world| world.drain_events().collect());
        self.hand_over(py, &events)
    }

    /// The zones that a body is in, in order of key.
    fn zones_of(&self, body: &Any) -> Result<Vec<u64>> {
        each!(&self.inner, |world| Ok(numbers(world.zones_of(live!(world, body))?)))
    }

    /// The bodies that are in a zone, in order of key.
    fn occupants(&self, zone: &Any) -> Result<Vec<u64>> {
        let mut bodies = Vec::new();
        each!(&self.inner, |world| world.occupants(live!(world, zone), &mut bodies))?;
        Ok(numbers(bodies))
    }
}
