//! The rules that a user gives, for levels of either dimension.

use std::fmt::{self, Display};

use crate::Selector;

/// What a tile, an object or a mesh becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Blocks from every side.
    Solid,
    /// Blocks only what arrives from the side that it faces, which is usually above.
    OneWay,
    /// Blocks nothing, and raises enter and exit events.
    Zone,
    /// No collider. It may still be a marker.
    Ignored,
}

impl Role {
    pub(crate) fn blocks(self) -> bool {
        matches!(self, Self::Solid | Self::OneWay)
    }
}

impl Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Solid => "solid",
            Self::OneWay => "one-way",
            Self::Zone => "zone",
            Self::Ignored => "ignored",
        })
    }
}

/// Chooses what is solid, one-way or a zone. The default follows the markings that levels usually have.
///
/// A rule of yours beats the usual markings, a rule that picks a tile or object beats one that picks
/// its whole layer, and between equals the later one wins. In 3D, a rule for a node beats one for a
/// node above it.
///
/// ```
/// use surefoot_assets::{Role, Rules, Selector};
///
/// let rules = Rules::default()
///     .with(Role::Solid, Selector::Layer("Ground".into()))
///     .with(Role::Zone, "property:isLethal".parse()?);
/// # Ok::<(), surefoot_assets::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    pub(crate) overrides: Vec<(Role, Selector)>,
    pub(crate) usual_markings: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { usual_markings: true, ..Self::none() }
    }
}

impl Rules {
    /// Rules that ignore the usual markings, so that only what you add counts.
    pub fn none() -> Self {
        Self { overrides: Vec::new(), usual_markings: false }
    }

    /// Gives `role` to whatever `selector` picks.
    #[must_use]
    pub fn with(mut self, role: Role, selector: Selector) -> Self {
        self.overrides.push((role, selector));
        self
    }
}
