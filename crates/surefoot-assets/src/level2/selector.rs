//! Picking out tiles and objects by what is written on them.

use std::fmt::{self, Display};
use std::str::FromStr;

use surefoot::{Label, Value};

use super::Layer;
use super::rules::Item;
use crate::Error;

/// Picks out tiles and objects. Text matches in any letter case.
///
/// It parses from, and prints as, `layer:NAME`, `name:NAME`, `class:CLASS`, `property:NAME`,
/// `property:NAME=VALUE` or `tile:NUMBER`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Selector {
    /// Everything in the layer or group with this name, or in the layer with this `group/layer` path.
    Layer(String),
    /// Objects with this name.
    Name(String),
    /// Tiles, objects and whole layers of this class.
    Class(String),
    /// Tiles, objects and whole layers whose property has this value. With no value given, any but
    /// false and 0 will do.
    Property(String, Option<String>),
    /// Tiles with this [`tag`](super::TileKind::tag).
    Tile(u32),
}

impl Selector {
    pub(super) fn picks_layer(&self, layer: &Layer) -> bool {
        match self {
            Self::Layer(name) => {
                same(name, &layer.path()) || layer.labels().any(|label| same(name, &label.name))
            }
            _ => layer.labels().any(|label| self.picks_marking(label)),
        }
    }

    pub(super) fn picks_item(&self, item: Item<'_>) -> bool {
        match self {
            Self::Name(name) => same(name, &item.label.name),
            Self::Tile(tag) => item.tile.is_some_and(|tile| tile.tag == *tag),
            _ => self.picks_marking(item.label),
        }
    }

    fn picks_marking(&self, label: &Label) -> bool {
        match self {
            Self::Class(class) => same(class, &label.class),
            Self::Property(name, wanted) => {
                property(label, name).is_some_and(|value| match wanted {
                    Some(wanted) => spells(value, wanted),
                    None => truth(value) != Some(false),
                })
            }
            _ => false,
        }
    }
}

impl FromStr for Selector {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parsed = match text.split_once(':') {
            Some((_, "")) => None,
            Some(("layer", name)) => Some(Self::Layer(name.into())),
            Some(("name", name)) => Some(Self::Name(name.into())),
            Some(("class", class)) => Some(Self::Class(class.into())),
            Some(("property", rest)) => Some(match rest.split_once('=') {
                Some((name, value)) => Self::Property(name.into(), Some(value.into())),
                None => Self::Property(rest.into(), None),
            }),
            Some(("tile", number)) => number.parse().ok().map(Self::Tile),
            _ => None,
        };
        parsed.ok_or_else(|| {
            Error::invalid(format!(
                "\"{text}\" selects nothing; write layer:NAME, name:NAME, class:CLASS, \
                 property:NAME, property:NAME=VALUE or tile:NUMBER"
            ))
        })
    }
}

impl Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Layer(name) => write!(f, "layer:{name}"),
            Self::Name(name) => write!(f, "name:{name}"),
            Self::Class(class) => write!(f, "class:{class}"),
            Self::Property(name, None) => write!(f, "property:{name}"),
            Self::Property(name, Some(value)) => write!(f, "property:{name}={value}"),
            Self::Tile(tag) => write!(f, "tile:{tag}"),
        }
    }
}

/// Whether two names match, in any letter case and with stray spaces round them.
pub(super) fn same(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|text| text.trim().chars().flat_map(char::to_lowercase));
    a.eq(b)
}

pub(super) fn property<'a>(label: &'a Label, name: &str) -> Option<&'a Value> {
    let mut properties = label.properties.iter();
    Some(properties.find(|(key, _)| same(key, name))?.1)
}

/// Old files have only text properties, and people type 1 for true.
pub(super) fn truth(value: &Value) -> Option<bool> {
    let spells_any = |words: [&str; 3]| words.iter().any(|word| spells(value, word));
    if spells_any(["true", "yes", "1"]) {
        return Some(true);
    }
    spells_any(["false", "no", "0"]).then_some(false)
}

/// Whether `text` is a way to write `value`.
pub(super) fn spells(value: &Value, text: &str) -> bool {
    match value {
        Value::Bool(value) => same(text, if *value { "true" } else { "false" }),
        Value::Int(value) => text.parse() == Ok(*value),
        Value::Float(value) => text.parse() == Ok(*value),
        Value::Text(value) => same(value, text),
        _ => false,
    }
}
