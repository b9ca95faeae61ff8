//! What colours mean.

use std::fmt::{self, Display};

use crate::level2::art;
use crate::{Error, Result};

pub(super) type Rgb = [u8; 3];

pub(super) const BLACK: Rgb = [0, 0, 0];
pub(super) const MAGENTA: Rgb = [255, 0, 255];
const GREEN: Rgb = [0, 255, 0];
const ZONES: [(&str, Rgb); 4] = [
    ("red", [255, 0, 0]),
    ("blue", [0, 0, 255]),
    ("yellow", [255, 255, 0]),
    ("cyan", [0, 255, 255]),
];
const OTHER_NAMES: [(&str, Rgb); 4] =
    [("black", BLACK), ("white", [255; 3]), ("green", GREEN), ("magenta", MAGENTA)];

/// What pixels of one colour become.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    /// Blocks from every side.
    Solid,
    /// Blocks only what comes down on it.
    OneWay,
    /// Zones with this name.
    Zone(String),
    /// Nothing.
    Empty,
}

impl Meaning {
    /// Zones with this name.
    pub fn zone(name: impl Into<String>) -> Self {
        Self::Zone(name.into())
    }
}

impl Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solid => f.write_str("solid"),
            Self::OneWay => f.write_str("one-way"),
            Self::Zone(name) => write!(f, "zone \"{name}\""),
            Self::Empty => f.write_str("empty"),
        }
    }
}

/// What the colours of a picture mean. Transparent pixels are always empty.
///
/// By default, pure green is one-way; pure red, blue, yellow and cyan are zones with those names; and
/// any other colour is solid. If that leaves nothing solid, those five are solid too.
///
/// A picture with no transparency has a background, which is empty: magenta if there is any, or else
/// the lighter of its two commonest colours, leaving out those five and your own. It is never black.
/// None is looked for once you make a colour empty.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Legend {
    pub(super) colours: Vec<(Rgb, Meaning)>,
    pub(super) others: Option<Meaning>,
    pub(super) tolerance: u8,
}

impl Default for Legend {
    fn default() -> Self {
        Self { colours: Vec::new(), others: None, tolerance: 16 }
    }
}

impl Legend {
    /// Gives a colour a meaning, in place of any that it had.
    pub fn colour(mut self, colour: [u8; 3], meaning: Meaning) -> Self {
        self.colours.retain(|(other, _)| *other != colour);
        self.colours.push((colour, meaning));
        self
    }

    /// Gives a meaning to every colour that you do not name, which turns the defaults off.
    pub fn others(self, meaning: Meaning) -> Self {
        Self { others: Some(meaning), ..self }
    }

    /// How far red, green and blue may each be from a colour and still count as it. The default is 16.
    pub fn tolerance(self, tolerance: u8) -> Self {
        Self { tolerance, ..self }
    }

    /// Adds an entry written as `COLOUR=MEANING`.
    ///
    /// The colour is `RRGGBB` or `#RRGGBB`, one of `black`, `white`, `red`, `green`, `blue`, `yellow`,
    /// `cyan` and `magenta`, or `others`. The meaning is `solid`, `one-way`, `empty` or a zone's name.
    pub fn entry(self, text: &str) -> Result<Self> {
        let wrong = || {
            Error::invalid(format!(
                "\"{text}\" is not COLOUR=MEANING, as in 000000=solid, green=one-way, ff8000=lava \
                 or others=empty"
            ))
        };
        let (colour, name) = text.split_once('=').ok_or_else(wrong)?;
        let meaning = match name.trim().to_lowercase().as_str() {
            "" => return Err(wrong()),
            "solid" => Meaning::Solid,
            "one-way" | "oneway" | "one_way" => Meaning::OneWay,
            "empty" => Meaning::Empty,
            _ => Meaning::zone(name.trim()),
        };
        Ok(match colour.trim().to_lowercase().as_str() {
            "others" => self.others(meaning),
            colour => self.colour(parse_colour(colour).ok_or_else(wrong)?, meaning),
        })
    }
}

fn parse_colour(text: &str) -> Option<Rgb> {
    if let Some((_, colour)) = ZONES.iter().chain(&OTHER_NAMES).find(|(name, _)| *name == text) {
        return Some(*colour);
    }
    let digits = text.strip_prefix('#').unwrap_or(text);
    art::colour(digits).filter(|_| digits.len() == 6 && !digits.starts_with(['+', '#']))
}

/// The colours that have a meaning by default.
pub(super) fn usual_colours() -> impl Iterator<Item = (Rgb, Meaning)> {
    let zones = ZONES.map(|(name, colour)| (colour, Meaning::zone(name)));
    [(GREEN, Meaning::OneWay)].into_iter().chain(zones)
}
