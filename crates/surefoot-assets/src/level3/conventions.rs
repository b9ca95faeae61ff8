//! The markings that 3D levels usually have, which apply when no rule says otherwise.

use crate::Role;
use crate::scene::{Node, Scene};
use crate::selector::{SOLID_SWITCHES, fits, is_on, property, truth};

/// What a mesh stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    Triangles,
    Hull,
    /// A hull round each connected piece.
    Hulls,
    Sphere,
    Capsule,
}

impl Form {
    /// Triangles are hollow: a body would leave a zone of them as soon as it was inside.
    pub fn for_role(self, role: Role) -> Self {
        match (self, role) {
            (Self::Triangles, Role::Zone) => Self::Hulls,
            _ => self,
        }
    }
}

/// What an engine that reads a marking shows of the mesh.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sight {
    Drawn,
    Undrawn,
    /// The node is not imported, nor any below it.
    Dropped,
}

#[derive(Clone, Copy)]
pub(super) struct Marking {
    pub role: Role,
    pub form: Form,
    pub sight: Sight,
    pub reason: &'static str,
}

/// The endings that Godot reads, and one for triggers.
const SUFFIXES: [(&str, Role, Form, Sight, &str); 8] = [
    ("col", Role::Solid, Form::Triangles, Sight::Drawn, "suffix -col"),
    ("colonly", Role::Solid, Form::Triangles, Sight::Undrawn, "suffix -colonly"),
    ("convcol", Role::Solid, Form::Hull, Sight::Drawn, "suffix -convcol"),
    ("convcolonly", Role::Solid, Form::Hull, Sight::Undrawn, "suffix -convcolonly"),
    ("trigger", Role::Zone, Form::Triangles, Sight::Undrawn, "suffix -trigger"),
    ("noimp", Role::Ignored, Form::Triangles, Sight::Dropped, "suffix -noimp"),
    ("navmesh", Role::Ignored, Form::Triangles, Sight::Undrawn, "suffix -navmesh"),
    ("occonly", Role::Ignored, Form::Triangles, Sight::Undrawn, "suffix -occonly"),
];

/// The beginnings that Unreal reads. The hull of a box is that box, however it was turned.
const PREFIXES: [(&str, Form, &str); 4] = [
    ("ucx", Form::Hull, "prefix UCX_"),
    ("ubx", Form::Hull, "prefix UBX_"),
    ("usp", Form::Sphere, "prefix USP_"),
    ("ucp", Form::Capsule, "prefix UCP_"),
];

/// The marking of each node. An empty node hands its marking down, because many exporters put the
/// name on a group and the mesh below it. Nothing below `-noimp` counts.
pub(super) fn markings(scene: &Scene) -> Vec<Option<Marking>> {
    let is_dropped = |marking: &Marking| marking.sight == Sight::Dropped;
    let mut markings: Vec<Option<Marking>> = Vec::with_capacity(scene.nodes.len());
    for node in &scene.nodes {
        let above = node.parent.and_then(|parent| markings[parent]);
        let is_in_group = node.parent.is_some_and(|at| scene.nodes[at].is_empty());
        let own = || by_property(node).or_else(|| Some(by_name(&node.name)?.0));
        let marking = above.filter(is_dropped).or_else(own);
        markings.push(marking.or(above.filter(|_| is_in_group)));
    }
    markings
}

fn by_property(node: &Node) -> Option<Marking> {
    let label = node.label();
    let switch = |name: &&str| truth(property(&label, name)?);
    let (role, reason) = match SOLID_SWITCHES.iter().find_map(switch) {
        _ if is_on(&label, "trigger") => (Role::Zone, "property trigger"),
        Some(true) => (Role::Solid, "property collides or solid"),
        Some(false) => (Role::Ignored, "property collides or solid is false"),
        None => return None,
    };
    let form = by_name(&node.name).map_or(Form::Triangles, |(marking, _)| marking.form);
    Some(Marking { role, form, sight: Sight::Drawn, reason })
}

/// The marking in a name, and the name without it.
fn by_name(name: &str) -> Option<(Marking, String)> {
    by_suffix(name).or_else(|| by_prefix(name))
}

fn by_suffix(name: &str) -> Option<(Marking, String)> {
    let (stem, ending) = name.rsplit_once('-')?;
    // Editors number copies after the marking, as in `Wall-col.001`.
    let end = ending.find(|c: char| !c.is_alphabetic());
    let (word, number) = ending.split_at(end.unwrap_or(ending.len()));
    let mut suffixes = SUFFIXES.into_iter();
    let (_, role, form, sight, reason) = suffixes.find(|row| word.eq_ignore_ascii_case(row.0))?;
    Some((Marking { role, form, sight, reason }, format!("{stem}{number}")))
}

fn by_prefix(name: &str) -> Option<(Marking, String)> {
    let (word, rest) = name.trim_start().split_once('_')?;
    let (_, form, reason) = PREFIXES.into_iter().find(|row| word.eq_ignore_ascii_case(row.0))?;
    Some((Marking { role: Role::Solid, form, sight: Sight::Undrawn, reason }, rest.to_owned()))
}

/// Whether `pattern` fits the node's name, with or without its marking. `UCX_Door_01` is one of the
/// hulls of `Door`, so it answers to that too.
pub(super) fn is_called(node: &Node, pattern: &str) -> bool {
    fits(pattern, &node.name)
        || by_name(&node.name).is_some_and(|(_, plain)| fits(pattern, &plain))
        || by_prefix(&node.name).is_some_and(|(_, plain)| {
            let numbered = plain.rsplit_once('_').filter(|(_, end)| end.parse::<u32>().is_ok());
            numbered.is_some_and(|(owner, _)| fits(pattern, owner))
        })
}
