//! The rules that a user gives, and how they combine with the usual markings.

use std::fmt::{self, Display};

use surefoot::Label;

use super::conventions::{self, LayerUse};
use super::{Content, Form, Layer, Level2, Selector, TileKind};

/// What a tile or an object becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Blocks from every side.
    Solid,
    /// Blocks only what comes down on it.
    OneWay,
    /// Blocks nothing, and raises enter and exit events.
    Zone,
    /// No collider. It may still be a marker.
    Ignored,
}

impl Role {
    pub(super) fn blocks(self) -> bool {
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

/// Chooses what is solid, one-way or a zone. The default follows the markings that maps usually have.
///
/// A rule of yours beats the usual markings, a rule that picks a tile or object beats one that picks
/// its whole layer, and between equals the later one wins.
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
    overrides: Vec<(Role, Selector)>,
    usual_markings: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            usual_markings: true,
            ..Self::none()
        }
    }
}

impl Rules {
    /// Rules that ignore the usual markings, so that only what you add counts.
    pub fn none() -> Self {
        Self {
            overrides: Vec::new(),
            usual_markings: false,
        }
    }

    /// Gives `role` to whatever `selector` picks.
    #[must_use]
    pub fn with(mut self, role: Role, selector: Selector) -> Self {
        self.overrides.push((role, selector));
        self
    }

    fn last(&self, picks: impl Fn(&Selector) -> bool) -> Option<Decision<'_>> {
        let (role, selector) = self.overrides.iter().rfind(|(_, s)| picks(s))?;
        Some(Decision::new(*role, Reason::Rule(selector)))
    }

    fn decide_layer(&self, layer: &Layer, skip_scenery: bool) -> Vec<Decision<'_>> {
        let layer_rule = self.last(|selector| selector.picks_layer(layer));
        let layer_use = match layer_rule {
            Some(rule) if rule.role == Role::Solid => LayerUse::Collision(rule),
            _ => conventions::layer_use(layer, skip_scenery),
        };
        let decide = |item: Item<'_>| {
            let decision = match (self.last(|s| s.picks_item(item)), layer_rule) {
                (Some(rule), _) => rule,
                // A layer that is ruled solid keeps its one-way tiles.
                (None, Some(rule)) if rule.role != Role::Solid || !self.usual_markings => {
                    rule.for_whole_layer()
                }
                _ if self.usual_markings => conventions::decide(item, layer_use),
                _ => Decision::UNMARKED,
            };
            decision.if_it_fits(item)
        };
        layer.items().map(decide).collect()
    }
}

impl Level2 {
    /// For each layer, a decision for each of its tile kinds or objects.
    pub(super) fn decisions(&self) -> Vec<Vec<Decision<'_>>> {
        let decide = |skip_scenery| -> Vec<_> {
            let decide_layer = |layer| self.rules.decide_layer(layer, skip_scenery);
            self.layers.iter().map(decide_layer).collect()
        };
        let without_scenery = decide(true);
        if without_scenery.iter().flatten().any(|d| d.role.blocks()) {
            without_scenery
        } else {
            decide(false)
        }
    }

    /// The selectors in [`rules`](Self::rules) that pick nothing here, which often means a typo.
    pub fn unused_selectors(&self) -> impl Iterator<Item = &Selector> {
        let selectors = self.rules.overrides.iter().map(|(_, selector)| selector);
        selectors.filter(|selector| {
            !self.layers.iter().any(|layer| {
                selector.picks_layer(layer) || layer.items().any(|item| selector.picks_item(item))
            })
        })
    }
}

/// A tile kind or an object, as rules see it.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub label: &'a Label,
    pub tile: Option<&'a TileKind>,
    /// `None` for a tile on a grid.
    pub form: Option<&'a Form>,
}

impl Layer {
    fn items(&self) -> impl Iterator<Item = Item<'_>> {
        let (kinds, objects): (&[_], &[_]) = match &self.content {
            Content::Tiles(grid) => (&grid.kinds, &[]),
            Content::Objects(objects) => (&[], objects),
        };
        let kinds = kinds.iter().map(|kind| Item {
            label: &kind.label,
            tile: Some(kind),
            form: None,
        });
        kinds.chain(objects.iter().map(|object| Item {
            label: &object.label,
            tile: object.form.tile(),
            form: Some(&object.form),
        }))
    }
}

/// A role and why it was given.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Decision<'a> {
    pub role: Role,
    pub reason: Reason<'a>,
    /// The layer decided, and not the tile. Painting on such a layer marks cells, whatever the size
    /// of the picture that is painted.
    pub whole_layer: bool,
}

impl<'a> Decision<'a> {
    pub const UNMARKED: Self = Self::new(Role::Ignored, Reason::Usual("no marking"));

    pub const fn new(role: Role, reason: Reason<'a>) -> Self {
        Self {
            role,
            reason,
            whole_layer: false,
        }
    }

    pub fn for_whole_layer(self) -> Self {
        Self {
            whole_layer: true,
            ..self
        }
    }

    /// A point cannot block, and a line cannot be entered.
    fn if_it_fits(self, item: Item<'_>) -> Self {
        let lack = match item.form.map(Form::figure) {
            Some(figure) if !figure.has_extent() => "it is a point",
            Some(figure) if self.role == Role::Zone && !figure.has_area() => "it is a line",
            _ => return self,
        };
        Self::new(Role::Ignored, Reason::Usual(lack))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reason<'a> {
    Rule(&'a Selector),
    Usual(&'static str),
    /// A usual marking that is on the layer or one of its groups.
    OfLayer(&'static str),
}

impl Display for Reason<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rule(selector) => write!(f, "the rule {selector}"),
            Self::Usual(marking) => f.write_str(marking),
            Self::OfLayer(marking) => write!(f, "the layer's {marking}"),
        }
    }
}
