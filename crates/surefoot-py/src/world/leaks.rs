//! Checking a level. The GIL is released during each search.

use std::sync::OnceLock;

use pyo3::prelude::*;
use surefoot::{Disagreement, Gait, Leak, Pit};

use super::{World, WorldRef, live};
use crate::args::{Any, Object, Read, arg, named, read};
use crate::callback::Callback;
use crate::dimension::{Dimension, Point, each, point};
use crate::errors::{Result, wrong_type};
use crate::records::{self, numbers, record};
use crate::rect::Size;

impl<V: Dimension> Read for Gait<V> {
    fn read(value: &Any) -> Result<Self> {
        let (mover, height, distance): (Any, Any, Any) =
            value.extract().map_err(|_| wrong_type("a Gait", value))?;
        Ok(Self::jumping(read(&mover)?, read::<Size>(&height)?.0, read::<Size>(&distance)?.0))
    }
}

/// What `progress` raises has to wait for the end of the search.
fn search<T: Send>(
    py: Python,
    progress: Option<&Any>,
    run: impl FnOnce(&dyn Fn(usize)) -> surefoot::Result<T> + Send,
) -> Result<T> {
    progress.map(|progress| named("progress", progress, Callback::new)).transpose()?;
    let (progress, raised) = (progress.map(Bound::as_unbound), OnceLock::new());
    let report = |places: usize| {
        if let Some(progress) = progress.filter(|_| raised.get().is_none())
            && let Err(error) = Python::attach(|py| progress.call1(py, (places,)).map(drop))
        {
            raised.get_or_init(|| error);
        }
    };
    let found = py.detach(|| run(&report));
    raised.into_inner().map_or(Ok(()), Err)?;
    Ok(found?)
}

fn points<V: Dimension>(vectors: Vec<V>) -> Vec<Point> {
    vectors.into_iter().map(point).collect()
}

fn show_leaks<V: Dimension>(py: Python, leaks: Vec<Leak<V>>) -> Result<Vec<Object>> {
    leaks
        .into_iter()
        .map(|leak| record!(py, Leak(point(leak.position), points(leak.moves))))
        .collect()
}

fn show_pit<V: Dimension>(py: Python, pit: Pit<V>) -> Result<Object> {
    let bounds = records::bounds(py, pit.bounds)?;
    record!(py, Pit(point(pit.position), bounds, numbers(pit.zones), points(pit.moves)))
}

fn show_disagreements<V: Dimension>(py: Python, all: Vec<Disagreement<V>>) -> Result<Vec<Object>> {
    let show = |Disagreement { position, bounds, collider }| {
        record!(py, Disagreement(point(position), records::bounds(py, bounds)?, collider.to_bits()))
    };
    all.into_iter().map(show).collect()
}

#[pymethods]
impl World {
    /// Each opening by which a body that goes anywhere it fits can get wholly outside the scenery.
    ///
    /// `progress` is called now and then with the number of places reached.
    #[pyo3(signature = (body, *, progress = None))]
    fn find_leaks(&self, py: Python, body: &Any, progress: Option<&Any>) -> Result<Object> {
        each!(&self.inner, |world| {
            let body = live!(world, body);
            let found = search(py, progress, |report| world.find_leaks(body, report))?;
            record!(py, Openings(show_leaks(py, found.leaks)?, records::bounds(py, found.reached)?))
        })
    }

    /// Where a body on foot can fall out of the level or be trapped, and the zones that it cannot reach.
    #[pyo3(signature = (body, gait, *, progress = None))]
    fn explore(
        &self,
        py: Python,
        body: &Any,
        gait: &Any,
        progress: Option<&Any>,
    ) -> Result<Object> {
        each!(&self.inner, |world| {
            let (body, gait) = (live!(world, body), arg!(gait: Gait<V>));
            let found = search(py, progress, |report| world.explore(body, &gait, report))?;
            let pits =
                found.pits.into_iter().map(|pit| show_pit(py, pit)).collect::<Result<Vec<_>>>()?;
            let (leaks, reached) =
                (show_leaks(py, found.leaks)?, records::bounds(py, found.reached)?);
            record!(py, Exploration(leaks, pits, numbers(found.unreached_zones), reached))
        })
    }

    /// The secret passages and invisible walls, against a world whose scenery is what the player sees.
    ///
    /// With a `gait`, only what the body gets to on foot counts.
    #[pyo3(signature = (body, drawn, gait = None, *, progress = None))]
    fn find_disagreements(
        &self,
        body: &Any,
        drawn: &Any,
        gait: Option<&Any>,
        progress: Option<&Any>,
    ) -> Result<Object> {
        let py = body.py();
        let other = arg!(drawn: WorldRef).borrow(py)?;
        each!(&self.inner, |world| {
            let (body, gait) = (live!(world, body), arg!(gait?: Gait<V>));
            let drawn: &surefoot::World<V> = named("drawn", drawn, |_| other.inner.get())?;
            let found = search(py, progress, |report| {
                world.find_disagreements(body, drawn, gait.as_ref(), report)
            })?;
            let passages = show_disagreements(py, found.secret_passages)?;
            record!(py, Disagreements(passages, show_disagreements(py, found.invisible_walls)?))
        })
    }
}
