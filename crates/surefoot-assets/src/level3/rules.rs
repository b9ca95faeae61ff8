//! How a user's rules combine with the usual markings of a 3D level.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};

use super::conventions::{Marking, is_called, markings};
use super::plan::Selection;
use super::{Level3, Model};
use crate::scene::{Node, Scene};
use crate::selector::fits;
use crate::{Role, Rules, Selector};

#[derive(Clone, Copy)]
pub(super) struct Decision<'a> {
    pub role: Role,
    pub reason: Reason<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Reason<'a> {
    Rule(&'a Selector),
    Usual(&'static str),
    Unmarked,
}

impl Decision<'_> {
    const UNMARKED: Self = Self { role: Role::Ignored, reason: Reason::Unmarked };

    pub fn usual(role: Role, marking: &'static str) -> Self {
        let reason = Reason::Usual(marking);
        Self { role, reason }
    }
}

impl Display for Reason<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rule(selector) => write!(f, "the rule {selector}"),
            Self::Usual(marking) => f.write_str(marking),
            Self::Unmarked => f.write_str("no marking"),
        }
    }
}

impl Level3 {
    /// The selectors in [`rules`](Self::rules) that pick nothing here, which often means a typo.
    pub fn unused_selectors(&self) -> impl Iterator<Item = &Selector> {
        let selectors = self.rules.overrides.iter().map(|(_, selector)| selector);
        selectors.filter(|selector| {
            !self.models().any(|Model { scene, .. }| {
                scene.nodes.iter().any(|node| selector.picks_node(node))
                    || scene.materials.iter().any(|m| selector.picks_material(m))
            })
        })
    }
}

impl Selector {
    fn picks_node(&self, node: &Node) -> bool {
        match self {
            Self::Name(pattern) => is_called(node, pattern),
            _ => self.picks_marking(&node.label()),
        }
    }

    fn picks_material(&self, name: &str) -> bool {
        matches!(self, Self::Material(pattern) if fits(pattern, name))
    }
}

impl From<Marking> for Decision<'_> {
    fn from(marking: Marking) -> Self {
        Self::usual(marking.role, marking.reason)
    }
}

/// Weighs a user's rules against the usual markings. A rule is known by its place in the list, so
/// the greater of two is the later.
pub(super) struct Judge<'a> {
    scene: &'a Scene,
    rules: &'a Rules,
    pub markings: Vec<Option<Marking>>,
    /// For each node, the nearest node on or above it that a rule picks, and that rule.
    node_rules: Vec<Option<(&'a Node, usize)>>,
    material_rules: Vec<Option<usize>>,
    /// For each mesh, its distinct materials. Empty unless a rule picks a material.
    mesh_materials: Vec<BTreeSet<Option<u32>>>,
}

impl<'a> Judge<'a> {
    pub fn new(scene: &'a Scene, rules: &'a Rules) -> Self {
        let last = |picks: &dyn Fn(&Selector) -> bool| {
            (rules.overrides.iter()).rposition(|(_, selector)| picks(selector))
        };
        let material_rules: Vec<_> = (scene.materials.iter())
            .map(|name| last(&|selector| selector.picks_material(name)))
            .collect();
        let mut mesh_materials = Vec::new();
        if material_rules.iter().any(Option::is_some) {
            let meshes = scene.meshes.iter();
            mesh_materials.extend(meshes.map(|mesh| mesh.materials.iter().copied().collect()));
        }
        Self {
            scene,
            rules,
            markings: if rules.usual_markings {
                markings(scene)
            } else {
                vec![None; scene.nodes.len()]
            },
            node_rules: scene.inherited(|node| Some((node, last(&|s| s.picks_node(node))?))),
            material_rules,
            mesh_materials,
        }
    }

    /// Whether neither the file nor the user says what is solid, so that all geometry is. A rule
    /// counts even if it picks nothing: a typo must not make everything solid.
    pub fn chooses_no_solids(&self) -> bool {
        let is_marked = |(node, marking): (&Node, &Option<Marking>)| match marking {
            Some(marking) => marking.role == Role::Solid && !node.is_empty(),
            None => node.physics.collider.is_some(),
        };
        self.rules.usual_markings
            && !self.rules.overrides.iter().any(|rule| rule.0 == Role::Solid)
            && !self.scene.nodes.iter().zip(&self.markings).any(is_marked)
    }

    /// A group that is ruled solid keeps its triggers, and what is marked to be left out.
    pub fn node_rule(&self, node: usize, usual: Option<Decision<'_>>) -> Option<usize> {
        let (picked, rule) = self.node_rules[node]?;
        let gives_way = self.rules.overrides[rule].0 == Role::Solid
            && !std::ptr::eq(picked, &self.scene.nodes[node])
            && usual.is_some_and(|usual| usual.role != Role::Solid);
        (!gives_way).then_some(rule)
    }

    pub fn decide(&self, rule: Option<usize>, usual: Option<Decision<'a>>) -> Decision<'a> {
        let Some((role, selector)) = rule.map(|rule| &self.rules.overrides[rule]) else {
            return usual.unwrap_or(Decision::UNMARKED);
        };
        let (role, reason) = (*role, Reason::Rule(selector));
        Decision { role, reason }
    }

    /// What becomes of a node's mesh: one decision, or several where rules divide it by material.
    pub fn split(&self, node: usize, mesh: usize) -> Vec<(Decision<'a>, Selection)> {
        let usual = self.markings[node].map(Decision::from);
        let node_rule = self.node_rule(node, usual);
        let mut by_rule = BTreeMap::<_, Vec<_>>::new();
        for &material in self.mesh_materials.get(mesh).into_iter().flatten() {
            let rule = material.and_then(|material| self.material_rules[material as usize]);
            by_rule.entry(rule.max(node_rule)).or_default().push(material);
        }
        if by_rule.len() < 2 {
            let rule = by_rule.into_keys().next().unwrap_or(node_rule);
            return vec![(self.decide(rule, usual), None)];
        }
        let part =
            |(rule, materials): (_, Vec<_>)| (self.decide(rule, usual), Some(materials.into()));
        by_rule.into_iter().map(part).collect()
    }
}
