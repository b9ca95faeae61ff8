//! Labels and their properties, to and from Python's own values.

use std::collections::BTreeMap;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use surefoot::limits::MAX_STORED_NESTING;
use surefoot::{Label, Value};

use crate::args::{Any, Object, Read, dict, read};
use crate::errors::{Result, invalid, wrong_type};
use crate::records::{record, record_class};

type Properties = BTreeMap<String, Value>;

/// The most values in one label. Lists that share members can stand for far more than they hold.
const MAX_VALUES: usize = 1 << 20;

pub fn show(py: Python, label: &Label) -> Result<Object> {
    record!(py, Label(&label.name, &label.class, show_properties(py, &label.properties)?))
}

pub fn show_properties(py: Python, properties: &Properties) -> PyResult<Object> {
    let dict = PyDict::new(py);
    for (name, value) in properties {
        dict.set_item(name, show_value(py, value)?)?;
    }
    dict.into_py_any(py)
}

fn show_value(py: Python, value: &Value) -> PyResult<Object> {
    match value {
        Value::Bool(value) => value.into_py_any(py),
        Value::Int(value) => value.into_py_any(py),
        Value::Float(value) => value.into_py_any(py),
        Value::Text(value) => value.into_py_any(py),
        Value::Map(members) => show_properties(py, members),
        Value::List(values) => {
            let values = values.iter().map(|value| show_value(py, value));
            values.collect::<PyResult<Vec<_>>>()?.into_py_any(py)
        }
    }
}

impl Read for Label {
    fn read(value: &Any) -> Result<Self> {
        if value.is_instance_of::<PyString>() {
            return read::<String>(value).map(Self::named);
        }
        if !value.is_instance(record_class!(value.py(), Label))? {
            return Err(wrong_type("a name or a Label", value));
        }
        Ok(Self {
            name: read(&value.getattr("name")?)?,
            class: read(&value.getattr("class_")?)?,
            properties: Reader::default().properties(&value.getattr("properties")?, 1)?,
        })
    }
}

#[derive(Default)]
struct Reader {
    values: usize,
}

impl Reader {
    fn properties(&mut self, properties: &Any, depth: usize) -> Result<Properties> {
        let members = dict(properties)?.copy()?.into_iter();
        members.map(|(name, value)| Ok((read(&name)?, self.value(&value, depth)?))).collect()
    }

    fn value(&mut self, value: &Any, depth: usize) -> Result<Value> {
        self.values += 1;
        if depth >= MAX_STORED_NESTING || self.values > MAX_VALUES {
            return Err(invalid("the properties are too many, too deep, or hold themselves"));
        }
        Ok(if value.is_instance_of::<PyBool>() {
            Value::Bool(read(value)?)
        } else if value.is_instance_of::<PyInt>() {
            Value::Int(read(value)?)
        } else if value.is_instance_of::<PyFloat>() {
            Value::Float(value.extract()?)
        } else if value.is_instance_of::<PyString>() {
            Value::Text(read(value)?)
        } else if value.is_instance_of::<PyDict>() {
            Value::Map(self.properties(value, depth + 1)?)
        } else if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
            let members = value.try_iter()?.map(|member| self.value(&member?, depth + 1));
            Value::List(members.collect::<Result<_>>()?)
        } else {
            return Err(wrong_type("a bool, number, str, list or dict as a property", value));
        })
    }
}
