//! glTF 2, as JSON or in its binary container.
//!
//! No extension is refused by name, even a required one, since most concern only how things look.
//! One that stores geometry in an unknown way leaves an accessor with no data, and that is the error.

mod accessor;
mod buffers;
mod container;
mod draco;
mod json;
mod meshes;
mod meshopt;
mod physics;
mod pose;

use std::path::Path;

use glam::{DAffine3, DMat4, DQuat, DVec3, DVec4};
use serde_json::Value as Json;
use surefoot::Value;

use super::builder::SceneBuilder;
use super::hierarchy::parents_first;
use super::out_of_range;
use super::space::Space;
use crate::budget::Budget;
use crate::limits::MAX_INSTANCES;
use crate::scene::{Node, Properties};
use crate::{Error, Files, Result};
use buffers::Buffers;
use json::{Document, Index};
use meshes::Meshes;

pub(super) fn read(
    bytes: &[u8],
    files: &dyn Files,
    path: &Path,
    scene: Option<usize>,
    builder: &mut SceneBuilder,
) -> Result<Space> {
    let (document, embedded) = container::open(bytes)?;
    let parents = parents(&document)?;
    let order = nodes_in_scene(&document, &parents, scene)?;
    let mut scene_indices = vec![None; parents.len()];
    for (scene_index, &index) in order.iter().enumerate() {
        scene_indices[index] = Some(scene_index);
    }

    let buffers = Buffers::new(&document, embedded, files, path);
    let mut reader = Reader {
        document: &document,
        meshes: Meshes::new(&document, buffers, builder)?,
        builder,
        scene_indices,
        in_trigger_body: vec![false; parents.len()],
    };
    let at_node = |index: usize| move |error: Error| error.at(format_args!("node {index}"));
    for &index in &order {
        reader.add_node(index, parents[index]).map_err(at_node(index))?;
    }
    // Only now, since a mesh's joints may come after it.
    for (node, &index) in order.iter().enumerate() {
        reader.add_mesh(&document.nodes[index], node).map_err(at_node(index))?;
    }
    Ok(Space::Y_UP)
}

/// An item of one of the document's lists.
fn item<'a, T>(list: &'a [T], thing: &str, Index(index): Index) -> Result<&'a T> {
    list.get(index).ok_or_else(|| out_of_range(thing, index, list.len()))
}

fn parents(document: &Document) -> Result<Vec<Option<usize>>> {
    let mut parents = vec![None; document.nodes.len()];
    for (index, node) in document.nodes.iter().enumerate() {
        for &child in &node.children {
            let at_node = |error: Error| error.at(format_args!("node {index}"));
            if let Some(other) = item(&parents, "child node", child).map_err(at_node)? {
                let cause = format!(
                    "node {} is already a child of node {other}, and the nodes must form a tree",
                    child.0
                );
                return Err(at_node(Error::invalid(cause)));
            }
            parents[child.0] = Some(index);
        }
    }
    Ok(parents)
}

/// The nodes of the chosen scene, parents first. A file with no scenes gives all its nodes.
fn nodes_in_scene(
    document: &Document,
    parents: &[Option<usize>],
    chosen: Option<usize>,
) -> Result<Vec<usize>> {
    let mut order = parents_first(parents)?;
    if document.scenes.is_empty() && chosen.is_none() {
        return Ok(order);
    }
    let scene = chosen.map(Index).or(document.scene).unwrap_or_default();
    let mut included = vec![false; parents.len()];
    for &root in &item(&document.scenes, "scene", scene)?.nodes {
        item(parents, "node", root).map_err(|e| e.at(format_args!("scene {}", scene.0)))?;
        included[root.0] = true;
    }
    order.retain(|&node| {
        included[node] |= parents[node].is_some_and(|parent| included[parent]);
        included[node]
    });
    Ok(order)
}

struct Reader<'a> {
    document: &'a Document,
    meshes: Meshes<'a>,
    builder: &'a mut SceneBuilder,
    /// Where each of the document's nodes is in the scene.
    scene_indices: Vec<Option<usize>>,
    /// For each of the document's nodes, whether the nearest body on or above it is a trigger.
    in_trigger_body: Vec<bool>,
}

impl Reader<'_> {
    fn add_node(&mut self, index: usize, parent: Option<usize>) -> Result<()> {
        let source = &self.document.nodes[index];
        let physics = self.physics(index, parent)?;
        let parent = parent.and_then(|parent| self.scene_indices[parent]);
        let visibility = source.extensions.visibility.as_ref();
        let hidden = visibility.is_some_and(|extension| extension.visible == Some(false));
        self.builder.add_node(Node {
            name: source.name.clone().unwrap_or_default(),
            parent,
            transform: local_transform(source),
            instances: Vec::new(),
            visible: !hidden && parent.is_none_or(|parent| self.builder.node(parent).visible),
            properties: properties(&source.extras),
            physics,
        })?;
        Ok(())
    }

    /// `node` is where `source` is in the scene.
    fn add_mesh(&mut self, source: &json::Node, node: usize) -> Result<()> {
        let Some(mesh) = source.mesh else {
            return Ok(());
        };
        let mesh = self.meshes.get(mesh, source.weights.as_deref(), self.builder)?;
        let skin = source.skin.map_or(Ok(None), |skin| self.skin_transform(skin))?;
        let frame = skin.unwrap_or(self.builder.node(node).transform);
        let offsets = match &source.extensions.instancing {
            Some(instancing) => self.copies(&instancing.attributes)?,
            None => vec![DAffine3::IDENTITY],
        };
        offsets.into_iter().try_for_each(|offset| self.builder.place_at(node, mesh, frame * offset))
    }

    /// The offset of each copy that `EXT_mesh_gpu_instancing` asks for.
    fn copies(&mut self, attributes: &json::InstanceAttributes) -> Result<Vec<DAffine3>> {
        let buffers = &mut self.meshes.buffers;
        let budget = || Budget::new(MAX_INSTANCES, "mesh instances");
        let mut vectors = |index: Option<Index>| {
            index
                .map(|index| accessor::read(buffers, index, &mut budget(), DVec3::from))
                .transpose()
        };
        let (translations, scales) = (vectors(attributes.translation)?, vectors(attributes.scale)?);
        let rotations = attributes.rotation;
        let rotations =
            rotations.map(|index| accessor::read(buffers, index, &mut budget(), rotation));
        let rotations = rotations.transpose()?;

        let counts = [
            translations.as_ref().map(Vec::len),
            rotations.as_ref().map(Vec::len),
            scales.as_ref().map(Vec::len),
        ];
        let count = counts.into_iter().flatten().next().unwrap_or(1);
        if counts.into_iter().flatten().any(|other| other != count) {
            return Err(Error::invalid("its instance attributes differ in length"));
        }
        let copy = |i: usize| {
            DAffine3::from_scale_rotation_translation(
                scales.as_ref().map_or(DVec3::ONE, |scales| scales[i]),
                rotations.as_ref().map_or(DQuat::IDENTITY, |rotations| rotations[i]),
                translations.as_ref().map_or(DVec3::ZERO, |translations| translations[i]),
            )
        };
        Ok((0..count).map(copy).collect())
    }
}

fn properties(json: &Json) -> Properties {
    let members = json.as_object().into_iter().flatten();
    let property = |(name, json): (&String, _)| Some((name.clone(), value(json)?));
    members.filter_map(property).collect()
}

fn value(json: &Json) -> Option<Value> {
    Some(match json {
        Json::Null => return None,
        Json::Bool(on) => Value::Bool(*on),
        Json::Number(number) => match number.as_i64() {
            Some(whole) => Value::Int(whole),
            None => Value::Float(number.as_f64()?),
        },
        Json::String(text) => Value::Text(text.clone()),
        Json::Array(items) => Value::List(items.iter().filter_map(value).collect()),
        Json::Object(_) => Value::Map(properties(json)),
    })
}

fn local_transform(node: &json::Node) -> DAffine3 {
    match &node.matrix {
        Some(matrix) => DAffine3::from_mat4(DMat4::from_cols_array(matrix)),
        None => DAffine3::from_scale_rotation_translation(
            node.scale.map_or(DVec3::ONE, DVec3::from),
            node.rotation.map_or(DQuat::IDENTITY, rotation),
            node.translation.map_or(DVec3::ZERO, DVec3::from),
        ),
    }
}

/// Rounded and quantized quaternions are not quite of unit length, and would scale the node.
fn rotation(xyzw: [f64; 4]) -> DQuat {
    match DVec4::from(xyzw) {
        DVec4::ZERO => DQuat::IDENTITY,
        xyzw => DQuat::from_vec4(xyzw / xyzw.length()),
    }
}
