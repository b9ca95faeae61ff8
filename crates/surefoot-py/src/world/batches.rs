//! Calls on many colliders or rays at once: arrays in and out, with the GIL released.

use pyo3::prelude::*;
use surefoot::{ColliderId, Hit, Mover, Placed, Travel};

use super::{World, present};
use crate::args::{Any, OMITTED, Object, arg, named, read};
use crate::arrays::{self, Ids, Vectors, check_length};
use crate::dimension::{Dimension, each};
use crate::errors::Result;
use crate::filter::Sieve;
use crate::keywords::{Keywords, for_each_keyword, unknown_keyword};
use crate::records::record;

fn live_ids<V: Dimension>(world: &surefoot::World<V>, ids: &Any) -> Result<Vec<ColliderId>> {
    named("ids", ids, |ids| {
        let Ids(ids) = read(ids)?;
        ids.iter().try_for_each(|&id| present(world, id).map(drop))?;
        Ok(ids)
    })
}

fn rows<V: Dimension>((name, vectors): (&str, &Any), count: usize) -> Result<Vec<V>> {
    let Vectors(vectors) = named(name, vectors, read)?;
    check_length(name, vectors.len(), count).map(|()| vectors)
}

/// Colliders of the world, and a vector for each from an argument with its name.
pub(super) fn journeys<V: Dimension>(
    world: &surefoot::World<V>,
    ids: &Any,
    vectors: (&str, &Any),
) -> Result<(Vec<ColliderId>, Vec<V>)> {
    let ids = live_ids(world, ids)?;
    let vectors = rows(vectors, ids.len())?;
    Ok((ids, vectors))
}

/// The rays or casts of a batch, and what each can find.
struct Casts<V> {
    rays: Vec<(V, V)>,
    sieve: Sieve,
    excluded: Option<Vec<ColliderId>>,
}

impl<V: Dimension> Casts<V> {
    fn read(origins: &Any, displacements: &Any, filter: Option<&Keywords>) -> Result<Self> {
        let Vectors(origins) = arg!(origins: Vectors<V>);
        let displacements = rows(("displacements", displacements), origins.len())?;
        let (mut sieve, mut excluded) = (Sieve::default(), None);
        for_each_keyword(filter, |keyword, value| match keyword {
            "exclude" if value.len().is_ok() => read(value).map(|Ids(ids)| excluded = Some(ids)),
            _ if sieve.take(keyword, value)? => Ok(()),
            _ => unknown_keyword(&[Sieve::KEYWORDS]),
        })?;
        check_length("exclude", excluded.as_ref().map_or(origins.len(), Vec::len), origins.len())?;
        Ok(Self { rays: origins.into_iter().zip(displacements).collect(), sieve, excluded })
    }

    fn filter(&self, index: usize) -> surefoot::Filter<'static> {
        let filter = self.sieve.filter();
        self.excluded.as_ref().map_or(filter, |ids| filter.except(ids[index]))
    }

    fn show(&self, py: Python, hits: &[Option<Hit<V>>]) -> Result<Object> {
        let ends = self.rays.iter().map(|&(origin, displacement)| origin + displacement);
        record!(
            py,
            Casts(
                arrays::flags(py, hits.iter().map(Option::is_some))?,
                arrays::integers(
                    py,
                    hits.iter().map(|hit| hit.map_or(0, |hit| hit.target.id.to_bits()))
                )?,
                arrays::integers(
                    py,
                    hits.iter().map(|hit| hit.map_or(0, |hit| hit.target.tag.into()))
                )?,
                arrays::reals(py, hits.iter().map(|hit| hit.map_or(1.0, |hit| hit.fraction)))?,
                arrays::vectors(py, hits.iter().map(|hit| hit.map_or(V::ZERO, |hit| hit.normal)))?,
                arrays::vectors(
                    py,
                    hits.iter().zip(ends).map(|(hit, end)| hit.map_or(end, |hit| hit.point))
                )?,
            )
        )
    }
}

// The calls that change the world read their arguments first, as those may be generators that read it.
#[pymethods]
impl World {
    /// The positions of many colliders, in an array with a row for each.
    fn positions(&self, ids: &Any) -> Result<Object> {
        each!(&self.inner, |world| {
            let live = live_ids(world, ids)?;
            arrays::vectors(ids.py(), live.iter().map(|&id| world.position(id).unwrap_or_default()))
        })
    }

    /// Puts many colliders somewhere else, whatever is in the way.
    ///
    /// If `swept`, every zone on the straight way there sees them, and otherwise only those at the ends.
    #[pyo3(signature = (ids, positions, *, swept = OMITTED))]
    fn set_positions(
        slf: &Bound<Self>,
        ids: &Any,
        positions: &Any,
        swept: Option<&Any>,
    ) -> Result<()> {
        let travel = if arg!(swept: bool = false) { Travel::Swept } else { Travel::Teleport };
        let which = slf.try_borrow()?.inner.which();
        each!(which, |()| {
            let (ids, positions) =
                journeys::<V>(slf.try_borrow()?.inner.get()?, ids, ("positions", positions))?;
            let this = &mut *slf.try_borrow_mut()?;
            let world: &mut surefoot::World<V> = this.inner.get_mut()?;
            Ok(slf.py().detach(|| world.set_positions(&ids, &positions, travel))?)
        })
    }

    /// The same as `move_and_slide` for each body in turn, with the results in arrays.
    ///
    /// The result's `velocity` is `velocities`, or else `displacements`, clipped as by `Moved.clip`.
    #[pyo3(signature = (ids, displacements, mover, *, velocities = None))]
    fn move_all(
        slf: &Bound<Self>,
        ids: &Any,
        displacements: &Any,
        mover: &Any,
        velocities: Option<&Any>,
    ) -> Result<Object> {
        let (py, which) = (slf.py(), slf.try_borrow()?.inner.which());
        // Without NumPy there would be no way to give the results.
        arrays::flags(py, std::iter::empty())?;
        each!(which, |()| {
            let (ids, deltas) = journeys::<V>(
                slf.try_borrow()?.inner.get()?,
                ids,
                ("displacements", displacements),
            )?;
            let velocities =
                velocities.map(|given| rows(("velocities", given), ids.len())).transpose()?;
            let mover = arg!(mover: Mover<V>);
            let this = &mut *slf.try_borrow_mut()?;
            let mut buffers = this.take_buffers::<V>();
            let world: &mut surefoot::World<V> = this.inner.get_mut()?;
            py.detach(|| world.move_all(&ids, &deltas, &mover, &mut buffers.moves))?;

            let moves = || buffers.moves.iter();
            let clipped = moves()
                .zip(velocities.unwrap_or(deltas))
                .map(|(moved, velocity)| moved.clip(velocity));
            let first_hits =
                moves().map(|moved| moved.first_hit.map_or(0, |hit| hit.target.id.to_bits()));
            let result = record!(
                py,
                Moves(
                    arrays::vectors(py, moves().map(|moved| moved.position))?,
                    arrays::vectors(py, clipped)?,
                    arrays::flags(py, moves().map(surefoot::Moved::grounded))?,
                    arrays::flags(py, moves().map(surefoot::Moved::hit_wall))?,
                    arrays::flags(py, moves().map(surefoot::Moved::hit_ceiling))?,
                    arrays::integers(py, first_hits)?,
                )
            );
            this.give_back(buffers);
            result
        })
    }

    /// `cast_ray` for each origin and displacement, with the results in arrays.
    ///
    /// `exclude` may have an id for each ray. There is no `where`.
    #[pyo3(signature = (origins, displacements, **filter))]
    fn cast_rays(
        &self,
        origins: &Any,
        displacements: &Any,
        filter: Option<&Keywords>,
    ) -> Result<Object> {
        let py = origins.py();
        each!(&self.inner, |world| {
            let (casts, mut hits) = (Casts::<V>::read(origins, displacements, filter)?, Vec::new());
            py.detach(|| world.cast_rays(&casts.rays, |index| casts.filter(index), &mut hits))?;
            casts.show(py, &hits)
        })
    }

    /// As `cast_rays`, for one shape that is cast from each of `origins`.
    #[pyo3(signature = (shape, origins, displacements, **filter))]
    fn cast_shapes(
        &self,
        shape: &Any,
        origins: &Any,
        displacements: &Any,
        filter: Option<&Keywords>,
    ) -> Result<Object> {
        let py = origins.py();
        each!(&self.inner, |world| {
            let shape = arg!(shape: Placed<V>);
            let (casts, mut hits) = (Casts::<V>::read(origins, displacements, filter)?, Vec::new());
            py.detach(|| {
                let place =
                    |&(position, delta): &(V, V)| (Placed { position, ..shape.clone() }, delta);
                let placed: Vec<_> = casts.rays.iter().map(place).collect();
                world.cast_shapes(&placed, |index| casts.filter(index), &mut hits)
            })?;
            casts.show(py, &hits)
        })
    }
}
