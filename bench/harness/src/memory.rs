//! An allocator that counts on request, so that timed runs do not pay for the counting.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use anyhow::Result;

thread_local! {
    static HELD: Cell<Option<isize>> = const { Cell::new(None) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn count(change: isize) {
    if let Some(held) = HELD.get() {
        HELD.set(Some(held + change));
    }
}

// SAFETY: every call goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// The heap bytes, spare capacity included, that the result of `build` holds.
/// `build` must free nothing that was allocated before it.
pub fn bytes_held<T>(build: impl FnOnce() -> Result<T>) -> Result<usize> {
    HELD.set(Some(0));
    let built = std::hint::black_box(build());
    let held = HELD.take().unwrap_or_default();
    built?;
    Ok(held.try_into()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spare_capacity_counts_and_freed_memory_does_not() {
        let held = bytes_held(|| {
            drop(vec![0u8; 5000]);
            let mut kept = vec![1u8; 10];
            kept.reserve_exact(990);
            Ok(kept)
        });
        assert_eq!(held.unwrap(), 1000);
    }
}
