//! Describes entities, and the properties that they, levels and tiles have.

use std::collections::BTreeMap;

use glam::{DAffine2, DVec2};
use serde_json::Value as Json;
use surefoot::{Label, Value};

use super::model::{Entity, EntityDef, Field};
use crate::level2::budget::{MapBudget, in_range};
use crate::level2::keys::id_of;
use crate::level2::{Figure, Form, Object, Outline};
use crate::limits::MAX_TILE_DATA_BYTES;
use crate::{Error, Result};

pub fn object(entity: &Entity, base: Option<&EntityDef>, budget: &mut MapBudget) -> Result<Object> {
    // Old files leave the size, the pivot and the tags to the definition.
    let blank = EntityDef::default();
    let base = base.unwrap_or(&blank);
    let size = DVec2::new(entity.width.unwrap_or(base.width), entity.height.unwrap_or(base.height));
    let pivot = DVec2::from(entity.pivot.unwrap_or([base.pivot_x, base.pivot_y]));
    let tags = entity.tags.as_ref().unwrap_or(&base.tags);

    let outline = match base.render_mode.as_deref() {
        Some("Ellipse") => Outline::Ellipse(in_range("size", size)?),
        _ => Outline::Rectangle(in_range("size", size)?),
    };
    let corner = in_range("position", DVec2::from(entity.px) - pivot * size)?;
    let figure = Figure { outline, transform: DAffine2::from_translation(corner) };
    let label = Label {
        name: entity.identifier.clone(),
        class: entity.identifier.clone(),
        properties: properties(entity.iid.as_deref(), tags, &entity.field_instances),
    };
    budget.spend_figure(&figure)?;
    budget.spend_label(&label)?;
    let id = match &entity.iid {
        Some(iid) => id_of(iid),
        None => id_of(&format!("{} {corner}", entity.identifier)),
    };
    Ok(Object { id, label, form: Form::Shape(figure) })
}

/// Each tag is a property that is true. A field with no value is left out.
pub fn properties(iid: Option<&str>, tags: &[String], fields: &[Field]) -> BTreeMap<String, Value> {
    let iid = iid.map(|iid| ("iid".into(), Value::Text(iid.into())));
    let tags = tags.iter().map(|tag| (tag.clone(), Value::Bool(true)));
    let fields = fields.iter().filter_map(|field| {
        let is_float = matches!(field.kind.as_str(), "Float" | "Array<Float>");
        Some((field.identifier.clone(), value(&field.value, is_float)?))
    });
    iid.into_iter().chain(tags).chain(fields).collect()
}

/// A tile's custom data is any text. If that is a JSON object, its members are properties too.
pub fn custom_data(text: String) -> Result<BTreeMap<String, Value>> {
    if text.len() > MAX_TILE_DATA_BYTES {
        return Err(Error::too_large(MAX_TILE_DATA_BYTES, "bytes of custom data on one tile"));
    }
    let mut properties = match serde_json::from_str(&text).ok().and_then(|j| value(&j, false)) {
        Some(Value::Map(members)) => members,
        _ => BTreeMap::new(),
    };
    properties.entry("data".into()).or_insert(Value::Text(text));
    Ok(properties)
}

fn value(json: &Json, is_float: bool) -> Option<Value> {
    Some(match json {
        Json::Null => return None,
        Json::Bool(on) => Value::Bool(*on),
        Json::String(text) => Value::Text(text.clone()),
        Json::Number(number) => match number.as_f64()? {
            number if is_float || number as i64 as f64 != number => Value::Float(number),
            whole => Value::Int(whole as i64),
        },
        Json::Array(items) => {
            // An empty item keeps its place.
            let item = |item| value(item, is_float).unwrap_or(Value::Text(String::new()));
            Value::List(items.iter().map(item).collect())
        }
        Json::Object(members) => {
            let member = |(name, json): (&String, _)| Some((name.clone(), value(json, false)?));
            Value::Map(members.iter().filter_map(member).collect())
        }
    })
}
