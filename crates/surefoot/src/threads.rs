//! Work that the `rayon` feature spreads over threads. Without it, the same is done on one.

#[cfg(feature = "rayon")]
use rayon::prelude::*;

pub(crate) fn are_several() -> bool {
    #[cfg(feature = "rayon")]
    return rayon::current_num_threads() > 1;
    #[cfg(not(feature = "rayon"))]
    false
}

/// Calls `work` with each chunk of `size` items, the index of its first, and a state of its own.
pub(crate) fn for_each_chunk<T: Send, S: Send>(
    items: &mut [T],
    size: usize,
    states: &mut [S],
    work: impl Fn(usize, &mut [T], &mut S) + Sync,
) {
    #[cfg(feature = "rayon")]
    let chunks = items.par_chunks_mut(size);
    #[cfg(not(feature = "rayon"))]
    let chunks = items.chunks_mut(size);
    chunks
        .zip(states)
        .enumerate()
        .for_each(|(index, (chunk, state))| work(index * size, chunk, state));
}
