//! The rule for which pixels of an image count.

/// Which pixels of an image count. Colours are red, green, blue and then alpha, however the image
/// stores them.
///
/// ```
/// use surefoot::Colours;
///
/// let blackish = Colours::near([0, 0, 0], 8);
/// assert!(blackish.has_colour([4, 4, 8, 255]));
/// assert!(!blackish.has_colour([4, 4, 9, 255]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colours {
    pub(super) test: Test,
    /// Whether the pixels that count are those that fail the test.
    pub(super) is_inverted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Test {
    /// The lowest and the highest value of each channel.
    Between([u8; 4], [u8; 4]),
    Index(u8),
}

impl Colours {
    /// The pixels that are at least half opaque: alpha above 127.
    pub const OPAQUE: Self = Self::alpha_above(127);

    /// The pixels whose alpha is above `threshold`.
    pub const fn alpha_above(threshold: u8) -> Self {
        Self::between([0; 4], [255, 255, 255, threshold]).inverted()
    }

    /// All but a colour key. Alpha plays no part.
    pub const fn all_but([red, green, blue]: [u8; 3]) -> Self {
        Self::between([red, green, blue, 0], [red, green, blue, 255]).inverted()
    }

    /// The pixels whose red, green and blue each differ from `colour` by at most `tolerance`.
    /// A wholly transparent pixel has no colour, and does not count.
    pub const fn near([red, green, blue]: [u8; 3], tolerance: u8) -> Self {
        Self::within([red, green, blue, 128], [tolerance, tolerance, tolerance, 127])
    }

    /// As [`near`](Self::near), with alpha, and with a tolerance for each channel.
    pub const fn within(colour: [u8; 4], tolerance: [u8; 4]) -> Self {
        let (mut low, mut high, mut channel) = (colour, colour, 0);
        while channel < 4 {
            low[channel] = colour[channel].saturating_sub(tolerance[channel]);
            high[channel] = colour[channel].saturating_add(tolerance[channel]);
            channel += 1;
        }
        Self::between(low, high)
    }

    /// The pixels of an indexed image that have this index.
    pub const fn index(index: u8) -> Self {
        Self { test: Test::Index(index), is_inverted: false }
    }

    /// All the other pixels.
    #[must_use]
    pub const fn inverted(self) -> Self {
        Self { is_inverted: !self.is_inverted, ..self }
    }

    /// Whether a pixel of this colour counts. For a rule about indices, none does.
    #[inline]
    pub fn has_colour(self, colour: [u8; 4]) -> bool {
        let Test::Between(low, high) = self.test else { return false };
        (0..4).all(|each| (low[each]..=high[each]).contains(&colour[each])) != self.is_inverted
    }

    const fn between(low: [u8; 4], high: [u8; 4]) -> Self {
        Self { test: Test::Between(low, high), is_inverted: false }
    }
}

impl Default for Colours {
    fn default() -> Self {
        Self::OPAQUE
    }
}
