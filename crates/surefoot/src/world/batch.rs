//! Many queries in one call, which the `rayon` feature spreads over threads.

use super::{Filter, Hit, World};
use crate::error::check_vector;
use crate::{Placed, Result, Space, threads};

/// The queries that one thread takes at a time.
const SHARE: usize = 64;

/// # Batches of queries
///
/// `filter` gives the filter for each query by its index, so that each can leave out whoever asked.
/// A world is `Sync`, so any other query can be spread over threads by hand.
impl<V: Space> World<V> {
    /// [`cast_ray`](Self::cast_ray) for each origin and displacement.
    pub fn cast_rays<'f>(
        &self,
        rays: &[(V, V)],
        filter: impl Fn(usize) -> Filter<'f> + Sync,
        hits: &mut Vec<Option<Hit<V>>>,
    ) -> Result<()> {
        for &(origin, displacement) in rays {
            check_vector("ray's origin", origin)?;
            check_vector("displacement", displacement)?;
        }
        answer_all(rays.len(), hits, |index| {
            self.cast_ray(rays[index].0, rays[index].1, filter(index))
        });
        Ok(())
    }

    /// [`cast_shape`](Self::cast_shape) for each shape and displacement.
    pub fn cast_shapes<'f>(
        &self,
        casts: &[(Placed<V>, V)],
        filter: impl Fn(usize) -> Filter<'f> + Sync,
        hits: &mut Vec<Option<Hit<V>>>,
    ) -> Result<()> {
        for (shape, displacement) in casts {
            shape.posed()?;
            check_vector("displacement", *displacement)?;
        }
        answer_all(casts.len(), hits, |index| {
            self.cast_shape(&casts[index].0, casts[index].1, filter(index))
        });
        Ok(())
    }
}

/// The queries have been checked, so none of them fails.
fn answer_all<T: Clone + Send>(
    count: usize,
    answers: &mut Vec<Option<T>>,
    ask: impl Fn(usize) -> Result<Option<T>> + Sync,
) {
    answers.resize(count, None);
    threads::for_each_chunk(answers, SHARE, &mut vec![(); count], |first, chunk, ()| {
        for (answer, index) in chunk.iter_mut().zip(first..) {
            *answer = ask(index).unwrap_or_default();
        }
    });
}
