//! Decides what each mesh and physics shape becomes, before any geometry is built.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::conventions::Form;
use super::keys::Keys;
use super::rules::{Decision, Judge, Reason};
use super::{Level3, Model};
use crate::scene::{Instance, Node, Scene, Shape};
use crate::{Role, Rules};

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
            let usual = rules.usual_markings.then_some(usual);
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
