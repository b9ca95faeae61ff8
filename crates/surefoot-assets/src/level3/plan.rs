//! Decides what each mesh and physics shape becomes, before any geometry is built.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};
use std::rc::Rc;

use super::conventions::{Form, Marking, is_called, markings};
use super::keys::Keys;
use super::{Level3, Model};
use crate::scene::{Instance, Node, Scene, Shape};
use crate::selector::fits;
use crate::{Role, Rules, Selector};

/// What becomes one collider, unless it is ignored.
pub(super) struct Piece<'a> {
    /// An index into the scene's nodes.
    pub node: usize,
    pub geometry: Geometry<'a>,
    pub decision: Decision<'a>,
    pub key: u64,
}

pub(super) enum Geometry<'a> {
    Mesh(&'a Instance, Form, Selection),
    /// Physics shapes, each in the space of its own node, and what a shape of triangles stands for.
    Shapes(Vec<(&'a Node, Shape)>, Form),
}

/// The materials whose triangles count, in order, or `None` for the whole mesh.
pub(super) type Selection = Option<Rc<[Option<u32>]>>;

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

    fn usual(role: Role, marking: &'static str) -> Self {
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
    /// The pieces of each file.
    pub(super) fn plan(&self) -> Vec<(&Model, Vec<Piece<'_>>)> {
        let mut keys = Keys::new(self.number);
        let mut plan = Vec::new();
        for model in self.models() {
            keys.start_file(&model.scene);
            plan.push((model, pieces(&model.scene, &self.rules, &mut keys)));
        }
        if let [(_, drawn), _] = &mut plan[..] {
            for piece in drawn.iter_mut().filter(|p| p.decision.role.blocks()) {
                piece.decision = Decision::usual(Role::Ignored, "solids come from the second file");
            }
        }
        plan
    }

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

fn pieces<'a>(scene: &'a Scene, rules: &'a Rules, keys: &mut Keys) -> Vec<Piece<'a>> {
    let judge = Judge::new(scene, rules);
    let mut triggers = triggers(scene);
    let mut pieces = Vec::new();
    for (index, node) in scene.nodes.iter().enumerate() {
        let marking = judge.markings[index];
        let mut add = |geometry, decision| {
            pieces.push(Piece { node: index, geometry, decision, key: keys.next(index) });
        };
        let of_shape = |role, reason| {
            let usual = marking.filter(|marking| marking.role != Role::Solid);
            let usual = usual.map_or(Decision::usual(role, reason), Decision::from);
            let usual = Some(usual).filter(|_| rules.usual_markings);
            judge.decide(judge.node_rule(index, usual), usual)
        };
        if let Some(shape) = node.physics.collider {
            let decision = of_shape(Role::Solid, "OMI physics collider");
            let form = Form::Triangles.for_role(decision.role);
            add(Geometry::Shapes(vec![(node, shape)], form), decision);
        }
        if let Some(shapes) = triggers.remove(&index) {
            let decision = of_shape(Role::Zone, "OMI physics trigger");
            add(Geometry::Shapes(shapes, Form::Hulls), decision);
        }
        for copies in node.instances.chunk_by(|a, b| a.mesh == b.mesh) {
            for (decision, selection) in judge.split(index, copies[0].mesh) {
                let form = marking.map_or(Form::Triangles, |marking| marking.form);
                let form = form.for_role(decision.role);
                for instance in copies {
                    add(Geometry::Mesh(instance, form, selection.clone()), decision);
                }
            }
        }
    }
    if judge.chooses_no_solids() {
        for piece in &mut pieces {
            if let Reason::Unmarked = piece.decision.reason {
                piece.decision = if scene.nodes[piece.node].visible {
                    Decision::usual(Role::Solid, "visible, and nothing is marked solid")
                } else {
                    Decision::usual(Role::Ignored, "hidden")
                };
            }
        }
    }
    pieces
}

/// The shapes of each trigger, by the node that owns them.
fn triggers(scene: &Scene) -> BTreeMap<usize, Vec<(&Node, Shape)>> {
    let mut owners = BTreeMap::new();
    let nodes = scene.nodes.iter().enumerate();
    let all = nodes.filter_map(|(index, node)| Some((index, node, node.physics.trigger.as_ref()?)));
    for (index, _, trigger) in all.clone() {
        owners.extend(trigger.parts.iter().map(|&part| (part, index)));
    }
    let mut triggers = BTreeMap::<_, Vec<_>>::new();
    for (index, node, trigger) in all {
        if let Some(shape) = trigger.shape {
            let owner = *owners.get(&index).unwrap_or(&index);
            triggers.entry(owner).or_default().push((node, shape));
        }
    }
    triggers
}

impl From<Marking> for Decision<'_> {
    fn from(marking: Marking) -> Self {
        Self::usual(marking.role, marking.reason)
    }
}

/// Weighs a user's rules against the usual markings. A rule is known by its place in the list, so
/// the greater of two is the later.
struct Judge<'a> {
    scene: &'a Scene,
    rules: &'a Rules,
    markings: Vec<Option<Marking>>,
    /// For each node, the nearest node on or above it that a rule picks, and that rule.
    node_rules: Vec<Option<(&'a Node, usize)>>,
    material_rules: Vec<Option<usize>>,
    /// For each mesh, its distinct materials. Empty unless a rule picks a material.
    mesh_materials: Vec<BTreeSet<Option<u32>>>,
}

impl<'a> Judge<'a> {
    fn new(scene: &'a Scene, rules: &'a Rules) -> Self {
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
    fn chooses_no_solids(&self) -> bool {
        let is_marked = |(node, marking): (&Node, &Option<Marking>)| match marking {
            Some(marking) => marking.role == Role::Solid && !node.is_empty(),
            None => node.physics.collider.is_some(),
        };
        self.rules.usual_markings
            && !self.rules.overrides.iter().any(|rule| rule.0 == Role::Solid)
            && !self.scene.nodes.iter().zip(&self.markings).any(is_marked)
    }

    /// A group that is ruled solid keeps its triggers, and what is marked to be left out.
    fn node_rule(&self, node: usize, usual: Option<Decision<'_>>) -> Option<usize> {
        let (picked, rule) = self.node_rules[node]?;
        let gives_way = self.rules.overrides[rule].0 == Role::Solid
            && !std::ptr::eq(picked, &self.scene.nodes[node])
            && usual.is_some_and(|usual| usual.role != Role::Solid);
        (!gives_way).then_some(rule)
    }

    fn decide(&self, rule: Option<usize>, usual: Option<Decision<'a>>) -> Decision<'a> {
        let Some((role, selector)) = rule.map(|rule| &self.rules.overrides[rule]) else {
            return usual.unwrap_or(Decision::UNMARKED);
        };
        let (role, reason) = (*role, Reason::Rule(selector));
        Decision { role, reason }
    }

    /// What becomes of a node's mesh: one decision, or several where rules divide it by material.
    fn split(&self, node: usize, mesh: usize) -> Vec<(Decision<'a>, Selection)> {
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
