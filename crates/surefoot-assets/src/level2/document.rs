//! The text of a map's file. People give these any extension, so content tells XML from JSON.

use std::path::Path;

use serde::{Deserialize, Deserializer};

use crate::limits::MAX_MAP_ELEMENTS;
use crate::{Error, Files, Result, files};

pub struct Document {
    pub text: String,
    pub is_xml: bool,
}

impl Document {
    /// `what` is the kind of file that is wanted, such as "a Tiled tileset".
    pub fn read(files: &dyn Files, path: &Path, what: &str) -> Result<Self> {
        let bytes = files::read(files, path)?;
        let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
        let elements = |opening| text.bytes().filter(|byte| *byte == opening).count();
        let refusal = match text.trim_start().bytes().next() {
            None => Error::invalid("the file is empty"),
            Some(b'<' | b'{') if damaged => {
                Error::invalid("the text is not UTF-8; save the file again as UTF-8")
            }
            Some(opening @ (b'<' | b'{')) if elements(opening) > MAX_MAP_ELEMENTS => {
                Error::too_large(MAX_MAP_ELEMENTS, "elements in one file")
            }
            Some(opening @ (b'<' | b'{')) => {
                return Ok(Self { text: text.into_owned(), is_xml: opening == b'<' });
            }
            Some(_) => Error::invalid(format!("not {what}: it is neither XML nor a JSON object")),
        };
        Err(refusal.in_file(path))
    }

    pub fn json<'a, T: Deserialize<'a>>(&'a self, what: &str) -> Result<T> {
        let refusal = |cause| Error::invalid(format!("not a valid {what}: {cause}"));
        serde_json::from_str(&self.text).map_err(refusal)
    }
}

/// Scripts that rewrite a map in a language with one number type write 1 as `1.0`.
pub fn whole<'de, D: Deserializer<'de>, T: TryFrom<i64>>(json: D) -> Result<T, D::Error> {
    to_whole(f64::deserialize(json)?)
}

pub fn maybe_whole<'de, D: Deserializer<'de>>(json: D) -> Result<Option<u32>, D::Error> {
    Option::deserialize(json)?.map(to_whole).transpose()
}

pub fn to_whole<T: TryFrom<i64>, E: serde::de::Error>(number: f64) -> Result<T, E> {
    let whole = number as i64;
    let fitting = T::try_from(whole).ok().filter(|_| whole as f64 == number);
    fitting.ok_or_else(|| E::custom(format!("{number:?} is not a whole number in range")))
}
