//! The hierarchy of a .3ds file, posed by the first key of each track.

use std::collections::BTreeMap;

use glam::{DAffine3, DQuat, DVec3};

use super::chunk::{self, string, vector};
use crate::formats3d::cursor::Cursor;
use crate::formats3d::quoted;
use crate::limits::MAX_NODES;
use crate::{Error, Result};

const AMBIENT_NODE: u16 = 0xB001;
const OBJECT_NODE: u16 = 0xB002;
const CAMERA_TARGET_NODE: u16 = 0xB004;
const LIGHT_TARGET_NODE: u16 = 0xB006;
/// The last kind. Any kind can be a parent.
const SPOTLIGHT_NODE: u16 = 0xB007;
const NODE_HEADER: u16 = 0xB010;
const INSTANCE_NAME: u16 = 0xB011;
const PIVOT: u16 = 0xB013;
const POSITION_KEYS: u16 = 0xB020;
const ROTATION_KEYS: u16 = 0xB021;
const SCALE_KEYS: u16 = 0xB022;
const NODE_ID: u16 = 0xB030;

const NO_PARENT: u16 = 0xFFFF;
/// The object named by a node that has no mesh.
const DUMMY: &[u8] = b"$$$DUMMY";

/// One node of the keyframer.
pub(super) struct Track<'a> {
    /// The name of an object in the editor section.
    pub object: &'a [u8],
    /// The name of a dummy, or of a further copy of the object.
    pub instance: &'a [u8],
    pub shows_mesh: bool,
    /// The point of the mesh that lies at the node. It does not move the node's children.
    pub pivot: DVec3,
    id: usize,
    parent: u16,
    position: DVec3,
    rotation: DQuat,
    scale: DVec3,
}

impl Track<'_> {
    /// A copy is called `object.instance`, as in 3D Studio.
    pub fn node_name(&self) -> String {
        let name = match (self.object, self.instance) {
            (name, []) | (DUMMY, name) => name.to_vec(),
            (object, instance) => [object, instance].join(&b'.'),
        };
        String::from_utf8_lossy(&name).into_owned()
    }

    pub fn transform(&self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }
}

pub(super) fn read<'a>(mut keyframer: Cursor<'a>, tracks: &mut Vec<Track<'a>>) -> Result<()> {
    while let Some((kind, body)) = chunk::next(&mut keyframer)? {
        if (AMBIENT_NODE..=SPOTLIGHT_NODE).contains(&kind) {
            if tracks.len() == MAX_NODES {
                return Err(body.blame(Error::too_large(MAX_NODES, "nodes")));
            }
            tracks.push(track(kind, body, tracks.len())?);
        }
    }
    Ok(())
}

/// Older files give no ids, and count nodes in their `order`.
fn track(kind: u16, mut node: Cursor<'_>, order: usize) -> Result<Track<'_>> {
    let mut track = Track {
        object: &[],
        // A target has the name of its camera or light, and must not be taken for it.
        instance: if matches!(kind, CAMERA_TARGET_NODE | LIGHT_TARGET_NODE) {
            b"Target"
        } else {
            &[]
        },
        shows_mesh: kind == OBJECT_NODE,
        pivot: DVec3::ZERO,
        id: order,
        parent: NO_PARENT,
        position: DVec3::ZERO,
        rotation: DQuat::IDENTITY,
        scale: DVec3::ONE,
    };
    while let Some((id, mut body)) = chunk::next(&mut node)? {
        let body = &mut body;
        match id {
            NODE_ID => track.id = body.u16()?.into(),
            NODE_HEADER => {
                track.object = string(body)?;
                let _flags = (body.u16()?, body.u16()?);
                track.parent = body.u16()?;
            }
            INSTANCE_NAME => track.instance = string(body)?,
            PIVOT => track.pivot = vector(body)?,
            POSITION_KEYS if seek_first_key(body)? => track.position = vector(body)?,
            ROTATION_KEYS if seek_first_key(body)? => track.rotation = rotation(body)?,
            SCALE_KEYS if seek_first_key(body)? => track.scale = vector(body)?,
            _ => {}
        }
    }
    Ok(track)
}

/// Advances to the value of the first key, and says whether there is one.
fn seek_first_key(keys: &mut Cursor) -> Result<bool> {
    let (_flags, _unused, count) = (keys.u16()?, keys.bytes(8)?, keys.u32()?);
    if count > 0 {
        // One bit for each spline setting that is present: tension, continuity, bias and two eases.
        let (_frame, settings) = (keys.u32()?, keys.u16()?);
        keys.bytes(4 * (settings & 0b11111).count_ones() as usize)?;
    }
    Ok(count > 0)
}

/// An angle, clockwise, and an axis.
fn rotation(key: &mut Cursor) -> Result<DQuat> {
    let (angle, axis) = (key.f32()?, vector(key)?);
    if axis == DVec3::ZERO {
        return Ok(DQuat::IDENTITY);
    }
    let (sin, cos) = libm::sincos(-angle / 2.0);
    Ok(DQuat::from_vec4((axis / axis.length() * sin).extend(cos)))
}

/// The index of each track's parent.
pub(super) fn parents(tracks: &[Track]) -> Result<Vec<Option<usize>>> {
    let ids = tracks.iter().enumerate().map(|(index, track)| (track.id, index));
    let index_by_id: BTreeMap<usize, usize> = ids.rev().collect();
    let parent = |track: &Track| match index_by_id.get(&track.parent.into()) {
        _ if track.parent == NO_PARENT => Ok(None),
        Some(&index) => Ok(Some(index)),
        None => {
            let cause = format!("its parent, node {}, is not in the file", track.parent);
            Err(Error::invalid(cause).at(format_args!("node {}", quoted(&track.node_name()))))
        }
    };
    tracks.iter().map(parent).collect()
}
