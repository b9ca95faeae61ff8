//! Labels, to and from their stored form.

use std::collections::BTreeMap;
use std::slice::Iter;

use super::v1;
use crate::error::check_count;
use crate::limits::MAX_STORED_NESTING;
use crate::{Error, Label, Result, Value};

type Entry = (String, v1::Value);

fn check_depth(depth: usize) -> Result<()> {
    check_count("nesting of a label's properties", depth, MAX_STORED_NESTING)
}

pub fn store(label: &Label) -> Result<v1::Label> {
    let mut properties = Vec::new();
    for (name, value) in &label.properties {
        flatten(name, value, 0, &mut properties)?;
    }
    Ok(v1::Label { name: label.name.clone(), class: label.class.clone(), properties })
}

fn flatten(name: &str, value: &Value, depth: usize, entries: &mut Vec<Entry>) -> Result<()> {
    check_depth(depth)?;
    let stored = match value {
        Value::Bool(value) => v1::Value::Bool(*value),
        Value::Int(value) => v1::Value::Int(*value),
        Value::Float(value) => v1::Value::Float(value.to_bits()),
        Value::Text(text) => v1::Value::Text(text.clone()),
        Value::Map(members) => v1::Value::Map(members.len() as u64),
        Value::List(members) => v1::Value::List(members.len() as u64),
    };
    entries.push((name.to_owned(), stored));
    let mut nested = |name: &str, member: &Value| flatten(name, member, depth + 1, entries);
    match value {
        Value::Map(members) => members.iter().try_for_each(|(name, member)| nested(name, member)),
        Value::List(members) => members.iter().try_for_each(|member| nested("", member)),
        _ => Ok(()),
    }
}

pub fn load(stored: &v1::Label) -> Result<Label> {
    let (mut entries, mut properties) = (stored.properties.iter(), BTreeMap::new());
    while entries.len() > 0 {
        properties.extend([next_property(&mut entries, 0)?]);
    }
    Ok(Label { name: stored.name.clone(), class: stored.class.clone(), properties })
}

fn next_property(entries: &mut Iter<Entry>, depth: usize) -> Result<(String, Value)> {
    check_depth(depth)?;
    let (name, stored) = entries.next().ok_or(Error::Invalid("a label lacks some properties"))?;
    let mut member = |_| next_property(entries, depth + 1);
    let value = match *stored {
        v1::Value::Bool(value) => Value::Bool(value),
        v1::Value::Int(value) => Value::Int(value),
        v1::Value::Float(bits) => Value::Float(f64::from_bits(bits)),
        v1::Value::Text(ref text) => Value::Text(text.clone()),
        v1::Value::Map(count) => Value::Map((0..count).map(member).collect::<Result<_>>()?),
        v1::Value::List(count) => {
            Value::List((0..count).map(|index| Ok(member(index)?.1)).collect::<Result<_>>()?)
        }
    };
    Ok((name.clone(), value))
}
