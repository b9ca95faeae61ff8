//! Picking out tiles, objects and nodes by what is written on them.

use std::fmt::{self, Display};
use std::str::FromStr;

use surefoot::{Label, Value};
use wildmatch::WildMatch;

use crate::Error;

/// Properties that say whether something is solid, and nothing else.
pub(crate) const SOLID_SWITCHES: [&str; 2] = ["collides", "solid"];

/// Picks out tiles, objects, nodes or triangles. Text matches in any letter case.
///
/// It parses from, and prints as, `layer:NAME`, `name:NAME`, `class:CLASS`, `property:NAME`,
/// `property:NAME=VALUE`, `tile:NUMBER`, `value:NAME` or `material:NAME`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Selector {
    /// Everything in the layer or group with this name, or in the layer with this `group/layer` path.
    Layer(String),
    /// Objects with this name, or nodes with it and all below them. `*` stands for any text, and
    /// `?` for any one character.
    Name(String),
    /// Tiles, objects and whole layers of this class.
    Class(String),
    /// Tiles, objects, nodes and whole layers whose property has this value. With no value given,
    /// any but false and 0 will do.
    Property(String, Option<String>),
    /// Tiles with this [`tag`](crate::level2::TileKind::tag).
    Tile(u32),
    /// LDtk IntGrid cells whose value has this number or name, or is in the group with this name; and
    /// LDtk tiles with this enum tag.
    Value(String),
    /// Triangles whose material has this name, which may hold `*` and `?`.
    Material(String),
}

impl Selector {
    pub(crate) fn picks_marking(&self, label: &Label) -> bool {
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
            Some(("material", name)) => Some(Self::Material(name.into())),
            Some(("value", name)) => Some(Self::Value(name.into())),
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
                 property:NAME, property:NAME=VALUE, tile:NUMBER, value:NAME or material:NAME"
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
            Self::Value(name) => write!(f, "value:{name}"),
            Self::Material(name) => write!(f, "material:{name}"),
        }
    }
}

/// Whether two names match, in any letter case and with stray spaces round them.
pub(crate) fn same(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|text| text.trim().chars().flat_map(char::to_lowercase));
    a.eq(b)
}

/// Like [`same`], but `pattern` may hold `*` and `?`.
pub(crate) fn fits(pattern: &str, name: &str) -> bool {
    WildMatch::new_case_insensitive(pattern.trim()).matches(name.trim())
}

pub(crate) fn property<'a>(label: &'a Label, name: &str) -> Option<&'a Value> {
    let mut properties = label.properties.iter();
    Some(properties.find(|(key, _)| same(key, name))?.1)
}

pub(crate) fn is_on(label: &Label, name: &str) -> bool {
    property(label, name).and_then(truth) == Some(true)
}

/// Old files have only text properties, and people type 1 for true.
pub(crate) fn truth(value: &Value) -> Option<bool> {
    let spells_any = |words: [&str; 3]| words.iter().any(|word| spells(value, word));
    if spells_any(["true", "yes", "1"]) {
        return Some(true);
    }
    spells_any(["false", "no", "0"]).then_some(false)
}

/// Whether `text` is a way to write `value`.
pub(crate) fn spells(value: &Value, text: &str) -> bool {
    match value {
        Value::Bool(value) => same(text, if *value { "true" } else { "false" }),
        Value::Int(value) => text.parse() == Ok(*value),
        Value::Float(value) => text.parse() == Ok(*value),
        Value::Text(value) => same(value, text),
        _ => false,
    }
}
