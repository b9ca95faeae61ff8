//! The choice of SIMD instruction set. Every kernel gives the same bits at every level.

use fearless_simd::Level;

/// Boxes, or triangles, tested at once. Fixed, so that no result's order depends on the machine.
pub(crate) const LANES: usize = 8;

pub(crate) const CACHE_LINE: usize = 64;

#[inline(always)]
pub(crate) fn level() -> Level {
    #[cfg(feature = "simd-levels")]
    if let Some(level) = FORCED.get() {
        return level;
    }
    Level::new()
}

/// Asks for memory that will soon be read. On a million boxes or triangles this hides most of the wait.
#[inline(always)]
#[cfg_attr(target_arch = "x86_64", expect(unsafe_code))]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch reads nothing, so any address will do.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn set_bits(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Calls `visit` with the index of each item that passes `test`. It tests 64 at a time without
/// branching, so a test that is seldom true costs few mispredictions.
#[inline(always)]
pub(crate) fn for_each_passing<T>(
    items: &[T],
    test: impl Fn(&T) -> bool,
    mut visit: impl FnMut(usize),
) {
    for (word, items) in items.chunks(64).enumerate() {
        let mut passed = [0u8; 64];
        for (passed, item) in passed.iter_mut().zip(items) {
            *passed = u8::from(test(item));
        }
        // The product gathers the low bit of each of eight bytes into the top byte.
        let mut bits = 0;
        for (index, &bytes) in passed.as_chunks::<8>().0.iter().enumerate() {
            bits |= (u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56)
                << (8 * index);
        }
        for bit in set_bits(bits) {
            visit(word * 64 + bit);
        }
    }
}

#[cfg(feature = "simd-levels")]
thread_local! {
    static FORCED: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

/// Runs `test` on this thread once for each SIMD level that the machine has, giving it the name.
#[cfg(feature = "simd-levels")]
pub fn at_every_simd_level(mut test: impl FnMut(&str)) {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let vector_levels = [
        ("SSE2", best.as_sse2().map(Level::Sse2)),
        ("SSE4.2", best.as_sse4_2().map(Level::Sse4_2)),
        ("AVX2", best.as_avx2().map(Level::Avx2)),
        ("AVX-512", best.as_avx512().map(Level::Avx512)),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let vector_levels = [("native", Some(best))];
    for (name, level) in [("scalar", Some(Level::fallback()))].into_iter().chain(vector_levels) {
        if level.is_some() {
            FORCED.set(level);
            test(name);
        }
    }
    FORCED.set(None);
}
