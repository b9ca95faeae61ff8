//! 3D Studio .3ds.
//!
//! The file's editor section stores each mesh in world space, with the matrix that took it there.
//! Its keyframer section, if any, undoes that matrix and places the mesh anew, any number of times.

mod chunk;
mod editor;
mod keyframer;

use std::collections::{BTreeMap, BTreeSet};

use glam::DAffine3;

use super::builder::SceneBuilder;
use super::cursor::Cursor;
use super::hierarchy::parents_first;
use super::space::Space;
use crate::scene::Node;
use crate::{Error, Result};
use editor::Object;
use keyframer::Track;

const MAIN: u16 = 0x4D4D;
const PROJECT: u16 = 0xC23D;
const EDITOR: u16 = 0x3D3D;
const KEYFRAMER: u16 = 0xB000;

pub(super) fn read(bytes: &[u8], builder: &mut SceneBuilder) -> Result<Space> {
    let mut file = Cursor::new(bytes);
    let mut main = match Cursor::new(bytes).u16() {
        Ok(MAIN | PROJECT) => chunk::split(&mut file)?.1,
        // The editor section may stand alone.
        Ok(EDITOR) if bytes.len() >= chunk::HEADER_BYTES => file,
        _ => return Err(Error::invalid("it does not start as a .3ds file does")),
    };
    let (mut objects, mut tracks) = (Vec::new(), Vec::new());
    while let Some((id, body)) = chunk::next(&mut main)? {
        match id {
            EDITOR => editor::read(body, builder, &mut objects)?,
            KEYFRAMER => keyframer::read(body, &mut tracks)?,
            _ => {}
        }
    }
    place(&objects, &tracks, builder)?;
    Ok(Space::Z_UP)
}

fn place(objects: &[Object], tracks: &[Track], builder: &mut SceneBuilder) -> Result<()> {
    let shown = shown_objects(objects, tracks);
    let parents = keyframer::parents(tracks)?;
    let mut nodes = vec![0; tracks.len()];
    for index in parents_first(&parents)? {
        let (track, object) = (&tracks[index], shown[index].map(|i| &objects[i]));
        nodes[index] = builder.add_node(Node {
            name: track.node_name(),
            parent: parents[index].map(|parent| nodes[parent]),
            transform: track.transform(),
            ..Node::default()
        })?;
        if let Some(object) = object {
            let offset = DAffine3::from_translation(-track.pivot) * object.to_local();
            builder.place(nodes[index], object.mesh, offset)?;
        }
    }

    // A mesh that the keyframer does not mention stays where it is stored.
    let shown: BTreeSet<usize> = shown.into_iter().flatten().collect();
    for (index, object) in objects.iter().enumerate() {
        if !shown.contains(&index) {
            let node = builder.add_node(Node {
                name: String::from_utf8_lossy(object.name).into_owned(),
                ..Node::default()
            })?;
            builder.place(node, object.mesh, DAffine3::IDENTITY)?;
        }
    }
    Ok(())
}

/// The object that each track shows. Exporters cut names to ten letters, so several objects may
/// share one: tracks then take them in turn, and a further copy repeats the latest.
fn shown_objects(objects: &[Object], tracks: &[Track]) -> Vec<Option<usize>> {
    let mut waiting: BTreeMap<&[u8], Vec<usize>> = BTreeMap::new();
    for (index, object) in objects.iter().enumerate().rev() {
        waiting.entry(object.name).or_default().push(index);
    }
    let mut latest = BTreeMap::new();
    let shown = tracks.iter().map(|track| {
        let name = track.shows_mesh.then_some(track.object)?;
        if (track.instance.is_empty() || !latest.contains_key(name))
            && let Some(object) = waiting.get_mut(name)?.pop()
        {
            latest.insert(name, object);
        }
        latest.get(name).copied()
    });
    shown.collect()
}
