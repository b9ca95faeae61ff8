//! The meshes of a .3ds file.

use glam::{DAffine3, DVec3};

use super::chunk::{self, string, vector};
use crate::formats3d::builder::SceneBuilder;
use crate::formats3d::cursor::Cursor;
use crate::formats3d::vertices::Vertices;
use crate::formats3d::{out_of_range, quoted};
use crate::limits::MAX_NODES;
use crate::{Error, Result};

const NAMED_OBJECT: u16 = 0x4000;
const TRIANGLE_MESH: u16 = 0x4100;
const POINTS: u16 = 0x4110;
const FACES: u16 = 0x4120;
const MATERIAL_GROUP: u16 = 0x4130;
const MESH_MATRIX: u16 = 0x4160;

pub(super) struct Object<'a> {
    pub name: &'a [u8],
    /// An index into the scene's meshes. Its vertices are as stored, in world space.
    pub mesh: usize,
    matrix: DAffine3,
}

impl Object<'_> {
    /// From the stored vertices to the space that the keyframer places.
    pub fn to_local(&self) -> DAffine3 {
        let determinant = self.matrix.matrix3.determinant();
        if determinant == 0.0 {
            // Some exporters leave the matrix blank.
            DAffine3::IDENTITY
        } else if determinant < 0.0 {
            // The keyframer's own matrix leaves out the mirror, which is across the local x axis.
            DAffine3::from_scale(DVec3::new(-1.0, 1.0, 1.0)) * self.matrix.inverse()
        } else {
            self.matrix.inverse()
        }
    }
}

/// Adds the section's meshes to `builder` and to `objects`. Lights and cameras are skipped.
pub(super) fn read<'a>(
    mut editor: Cursor<'a>,
    builder: &mut SceneBuilder,
    objects: &mut Vec<Object<'a>>,
) -> Result<()> {
    while let Some((id, mut body)) = chunk::next(&mut editor)? {
        if id == NAMED_OBJECT {
            let name = string(&mut body)?;
            objects.extend(object(name, body, builder).map_err(|error| {
                let name = String::from_utf8_lossy(name);
                error.at(format_args!("object {}", quoted(&name)))
            })?);
        }
        if objects.len() > MAX_NODES {
            return Err(Error::too_large(MAX_NODES, "nodes"));
        }
    }
    Ok(())
}

fn object<'a>(
    name: &'a [u8],
    mut body: Cursor,
    builder: &mut SceneBuilder,
) -> Result<Option<Object<'a>>> {
    let mut triangle_mesh = None;
    while let Some((id, body)) = chunk::next(&mut body)? {
        if id == TRIANGLE_MESH {
            triangle_mesh = Some(body);
        }
    }
    let Some(mut triangle_mesh) = triangle_mesh else {
        return Ok(None);
    };

    let (mut vertices, mut faces, mut matrix) = (Vertices::default(), None, DAffine3::IDENTITY);
    while let Some((id, mut body)) = chunk::next(&mut triangle_mesh)? {
        match id {
            POINTS => {
                let points = (0..body.u16()?).map(|_| vector(&mut body));
                vertices = Vertices::collect(points.collect::<Result<Vec<_>>>()?)?;
            }
            FACES => faces = Some(body),
            MESH_MATRIX => {
                let mut column = || vector(&mut body);
                matrix = DAffine3::from_cols(column()?, column()?, column()?, column()?);
            }
            _ => {}
        }
    }
    let mesh = builder.add_mesh(&String::from_utf8_lossy(name));
    if let Some(faces) = faces {
        add_faces(faces, mesh, &mut vertices, builder)?;
    }
    Ok(Some(Object { name, mesh, matrix }))
}

fn add_faces(
    mut body: Cursor,
    mesh: usize,
    vertices: &mut Vertices,
    builder: &mut SceneBuilder,
) -> Result<()> {
    // Three corners and a word of flags each. Their materials follow them.
    let count = usize::from(body.u16()?);
    let mut faces = body.section(count * 8)?;
    let mut materials = vec![None; count];
    while let Some((id, mut group)) = chunk::next(&mut body)? {
        if id == MATERIAL_GROUP {
            let material = builder.material(&String::from_utf8_lossy(string(&mut group)?))?;
            for _ in 0..group.u16()? {
                let face = group.u16()?;
                let slot = materials.get_mut(usize::from(face));
                *slot.ok_or_else(|| group.blame(out_of_range("face", face, count)))? = material;
            }
        }
    }
    for material in materials {
        let mut face = faces.section(8)?;
        let corners = [face.u16()?, face.u16()?, face.u16()?].map(u32::from);
        let added = builder.add_face(mesh, vertices, &corners, material);
        added.map_err(|error| face.blame(error))?;
    }
    Ok(())
}
