//! The keywords by which a query chooses what it can find.

use pyo3::prelude::*;
use surefoot::{ColliderId, Filter, Target};

use crate::args::{Any, read};
use crate::callback::Callback;
use crate::errors::Result;
use crate::keywords::{Keywords, for_each_keyword, unknown_keyword};
use crate::records::Records;
use crate::words::words;

#[derive(Clone, Copy, Default)]
enum Among {
    #[default]
    Solids,
    Bodies,
    Scenery,
    Zones,
    All,
}

words!(Among {
    Solids = "solids",
    Bodies = "bodies",
    Scenery = "scenery",
    Zones = "zones",
    All = "all",
});

/// All of a filter that needs no Python, and so can be used with the GIL released.
#[derive(Clone, Copy, Default)]
pub struct Sieve {
    among: Among,
    layers: Option<u32>,
    exclude: Option<ColliderId>,
    ignores_back_faces: bool,
}

impl Sieve {
    pub const KEYWORDS: &[&str] = &["among", "layers", "exclude", "back_faces"];

    /// Says whether the keyword was one of its own.
    pub fn take(&mut self, keyword: &str, value: &Any) -> Result<bool> {
        match keyword {
            "among" => self.among = read(value)?,
            "layers" => self.layers = read(value)?,
            "exclude" => self.exclude = read(value)?,
            "back_faces" => self.ignores_back_faces = !read::<bool>(value)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub fn filter<'a>(self) -> Filter<'a> {
        let filter = match self.among {
            Among::Solids => Filter::SOLIDS,
            Among::Bodies => Filter::BODIES,
            Among::Scenery => Filter::SCENERY,
            Among::Zones => Filter::ZONES,
            Among::All => Filter::ALL,
        };
        let filter = self.layers.map_or(filter, |layers| filter.layers(layers));
        let filter = self.exclude.map_or(filter, |id| filter.except(id));
        if self.ignores_back_faces { filter.ignoring_back_faces() } else { filter }
    }
}

/// Runs a query with the filter that the keywords describe.
pub fn filtered<T>(
    records: Records,
    keywords: Option<&Keywords>,
    query: impl FnOnce(Filter) -> surefoot::Result<T>,
) -> Result<T> {
    let (mut sieve, mut predicate) = (Sieve::default(), None);
    for_each_keyword(keywords, |keyword, value| match keyword {
        "where" if value.is_none() => Ok(()),
        "where" => Callback::new(value).map(|callback| predicate = Some(callback)),
        _ if sieve.take(keyword, value)? => Ok(()),
        _ => unknown_keyword(&[Sieve::KEYWORDS, &["where"]]),
    })?;
    let Some(predicate) = predicate else { return Ok(query(sieve.filter())?) };
    let accepts = |target: &Target| {
        let ask = |function: &Any| Ok(function.call1((records.target(target)?,))?.is_truthy()?);
        predicate.ask(ask).unwrap_or(false)
    };
    let answer = query(sieve.filter().matching(&accepts));
    predicate.finish()?;
    Ok(answer?)
}
