//! Names and properties that travel with a collider or a kind of tile.

use std::collections::BTreeMap;

/// What a level's author said about an object. It has no effect on collision.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    /// The object's name, or empty.
    pub name: String,
    /// Its class or type, or empty.
    pub class: String,
    /// Its custom properties.
    pub properties: BTreeMap<String, Value>,
}

impl Label {
    /// A label with only a name.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any other number.
    Float(f64),
    /// Text, which includes colours and file names.
    Text(String),
    /// Named members.
    Map(BTreeMap<String, Value>),
    /// Values in order.
    List(Vec<Value>),
}
