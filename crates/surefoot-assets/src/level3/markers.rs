//! Places that a level names, such as where the player starts.

use std::collections::BTreeSet;

use glam::{DVec3, Vec3};
use surefoot::Rotation3;

use super::conventions::is_called;
use super::shapes::Pose;
use super::{Level3, Model};
use crate::error::list;
use crate::scene::{Format, Node};
use crate::{Error, ErrorKind, Result};

/// A named node with no geometry on it or below it.
#[derive(Clone, Copy, Debug)]
pub struct Marker<'a> {
    /// The node, with its name and properties.
    pub node: &'a Node,
    /// Where it is.
    pub position: Vec3,
    /// How it is turned. A sheared node counts as not turned.
    pub rotation: Rotation3,
}

impl Level3 {
    /// Every marker, in the file's order. Cameras, lights and bones are among them.
    pub fn markers(&self) -> Vec<Marker<'_>> {
        let mut markers = Vec::new();
        for Model { scene, .. } in self.models() {
            let mut is_bare: Vec<_> = scene.nodes.iter().map(Node::is_empty).collect();
            for (index, node) in scene.nodes.iter().enumerate().rev() {
                if let Some(parent) = node.parent {
                    is_bare[parent] &= is_bare[index];
                }
            }
            let nodes = scene.nodes.iter().zip(is_bare);
            let named = nodes.filter(|(node, is_bare)| *is_bare && !node.name.is_empty());
            markers.extend(named.map(|(node, _)| Marker {
                node,
                position: node.transform.translation.as_vec3(),
                rotation: Pose::new(&node.transform).rotation,
            }));
        }
        markers
    }

    /// The position of the first empty node with this name or, failing that, the middle of the
    /// underside of a mesh with it, since OBJ has no empty nodes. Letter case and markings matter
    /// only to break a tie.
    pub fn marker(&self, name: &str) -> Result<Vec3> {
        let nodes = self.models().flat_map(|it| it.scene.nodes.iter().map(move |node| (it, node)));
        let found = (nodes.filter(|(_, node)| is_called(node, name)))
            .min_by_key(|(_, node)| (node.name != name, !node.is_empty()));
        found.map(|(model, node)| feet(model, node)).ok_or_else(|| {
            let known: BTreeSet<_> = self.markers().iter().map(|m| &m.node.name).collect();
            let known = list(known.into_iter().cloned());
            let cause = format!("no marker is called \"{name}\" (markers: {known})");
            Error::new(ErrorKind::NotInLevel, cause).in_file(&self.model.file)
        })
    }
}

fn feet(Model { file, scene }: &Model, node: &Node) -> Vec3 {
    let mut nodes = vec![node];
    if Format::of(file) == Some(Format::Obj) {
        // Its objects and groups have no position but that of the faces in them.
        let inside = scene.inherited(|other| std::ptr::eq(other, node).then_some(()));
        nodes = scene.nodes.iter().zip(inside).filter_map(|(it, at)| at.map(|()| it)).collect();
    }
    let corners = nodes.iter().flat_map(|it| &it.instances).flat_map(|it| scene.triangles(it));
    let boxes = corners.flatten().map(|corner| (corner, corner));
    let feet = match boxes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) {
        Some((min, max)) => DVec3::midpoint(min, max).with_y(min.y),
        None => node.transform.translation,
    };
    feet.as_vec3()
}
