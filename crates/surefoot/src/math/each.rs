//! Mapping over two or three values in hot code, where `array::map` is often left as a call.

pub(crate) trait Each<T, const N: usize> {
    fn each<U>(self, map: impl FnMut(T) -> U) -> [U; N];
}

impl<T> Each<T, 2> for [T; 2] {
    #[inline(always)]
    fn each<U>(self, mut map: impl FnMut(T) -> U) -> [U; 2] {
        let [a, b] = self;
        [map(a), map(b)]
    }
}

impl<T> Each<T, 3> for [T; 3] {
    #[inline(always)]
    fn each<U>(self, mut map: impl FnMut(T) -> U) -> [U; 3] {
        let [a, b, c] = self;
        [map(a), map(b), map(c)]
    }
}
