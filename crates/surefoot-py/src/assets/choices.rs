//! The keywords that say what to load, and what it becomes.

use pyo3::prelude::*;
use pyo3::types::PyString;
use surefoot_assets::picture::Legend;
use surefoot_assets::{Choice, Role, Rules, Selector};

use crate::args::{Any, Read, dict, read, text};
use crate::colours::Rgba;
use crate::errors::{Result, invalid};

/// One string, or several.
fn texts(value: &Any) -> Result<Vec<String>> {
    if value.is_instance_of::<PyString>() { read(value).map(|one| vec![one]) } else { read(value) }
}

#[derive(Default)]
pub struct RuleKeywords {
    selectors: Vec<(Role, Selector)>,
    ignores_markings: bool,
}

impl RuleKeywords {
    pub const KEYWORDS: &[&str] = &["solid", "one_way", "zone", "ignore", "markings"];

    /// Says whether the keyword was one of its own.
    pub fn take(&mut self, keyword: &str, value: &Any) -> Result<bool> {
        let role = match keyword {
            "solid" => Role::Solid,
            "one_way" => Role::OneWay,
            "zone" => Role::Zone,
            "ignore" => Role::Ignored,
            "markings" => {
                self.ignores_markings = !read::<bool>(value)?;
                return Ok(true);
            }
            _ => return Ok(false),
        };
        for text in texts(value)? {
            let selector = text.parse::<Selector>().map_err(|error| invalid(error.to_string()))?;
            self.selectors.push((role, selector));
        }
        Ok(true)
    }

    pub fn rules(mut self) -> Rules {
        // The order of keywords must not matter.
        self.selectors.sort_by_key(|&(role, _)| role);
        let usual = if self.ignores_markings { Rules::none() } else { Rules::default() };
        self.selectors.into_iter().fold(usual, |rules, (role, selector)| rules.with(role, selector))
    }
}

pub const CHOICE_KEYWORDS: &[&str] = &["world_name", "depth", "levels"];

/// Takes a keyword that chooses among a project's levels, and says whether it was one.
pub fn narrow(choice: &mut Choice, keyword: &str, value: &Any) -> Result<bool> {
    *choice = match keyword {
        "world_name" => choice.clone().world(text(value)?),
        "depth" => choice.clone().depth(read(value)?),
        "levels" => texts(value)?.into_iter().fold(choice.clone(), Choice::level),
        _ => return Ok(false),
    };
    Ok(true)
}

impl Read for Legend {
    fn read(value: &Any) -> Result<Self> {
        let entries = dict(value)?.copy()?;
        entries.iter().try_fold(Self::default(), |legend, (colour, meaning)| {
            let colour = match text(&colour) {
                Ok(name) => name.to_owned(),
                Err(_) => Rgba::read(&colour)?.rgb().map(|part| format!("{part:02x}")).concat(),
            };
            let entry = format!("{colour}={}", text(&meaning)?);
            legend.entry(&entry).map_err(|error| invalid(error.to_string()))
        })
    }
}
