//! Hulls and meshes, to and from their stored form.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::hull::Polyhedron;
use super::mesh::{Leaves, Look, Tree};
use super::packet::Packet;
use super::{Mesh, Shape3};
use crate::digest::Memo;
use crate::error::check_count;
use crate::limits::{MAX_MATERIALS, MAX_POLYGON_POINTS};
use crate::stored::numbers::{load_vector, store_vector};
use crate::stored::{Reader, Storable, Writer, look_up, require, v1};
use crate::{Error, Result};

#[derive(Default)]
pub struct Shared {
    /// Unscaled, and with no materials.
    surfaces: Vec<Mesh>,
    materials: Vec<Materials>,
}

#[derive(Clone, Default)]
struct Materials {
    by_triangle: Arc<[u16]>,
    names: Arc<[String]>,
    memo: Arc<Memo>,
}

impl Storable for Vec3 {
    type Shared = Shared;

    fn store_hull(hull: &Polyhedron) -> v1::Hull {
        v1::Hull { points: hull.points.iter().copied().map(store_vector).collect(), seams: vec![] }
    }

    fn load_hull(stored: &v1::Hull) -> Result<Polyhedron> {
        check_count("number of points", stored.points.len(), MAX_POLYGON_POINTS)?;
        let points = stored.points.iter().map(|point| load_vector("point's coordinate", point));
        Polyhedron::around(&points.collect::<Result<Vec<_>>>()?)
    }

    fn store_terrain(Mesh { tree, look }: &Mesh, writer: &mut Writer) -> Result<v1::Shape> {
        let store = |_: &mut Writer| {
            Ok(v1::Materials { names: look.names.to_vec(), by_triangle: look.materials.to_vec() })
        };
        let materials = (!look.materials.is_empty())
            .then(|| writer.once(&look.materials_memo, |tables| &mut tables.materials, store));
        Ok(v1::Shape::Mesh {
            materials: materials.transpose()?,
            surface: writer.once(
                tree,
                |tables| &mut tables.surfaces,
                |_| Ok(store_surface(tree)),
            )?,
            scale: store_vector(look.scale),
            is_off: look.is_off.clone(),
        })
    }

    fn load_shared(tables: &v1::Tables, _: &Reader<Self>) -> Result<Shared> {
        Ok(Shared {
            surfaces: tables.surfaces.iter().map(load_surface).collect::<Result<_>>()?,
            materials: tables.materials.iter().map(load_materials).collect::<Result<_>>()?,
        })
    }

    fn load_terrain(stored: &v1::Shape, shared: &Shared) -> Result<Shape3> {
        let v1::Shape::Mesh { surface, scale, materials, is_off } = stored else {
            return Err(Error::Invalid("a 3D world has a 2D shape"));
        };
        let scale: Self = load_vector("scale", scale)?;
        let mut mesh = look_up(&shared.surfaces, *surface)?.scaled(scale)?;
        if let Some(index) = *materials {
            let Materials { by_triangle, names, memo } = look_up(&shared.materials, index)?;
            let fits = by_triangle.len() == mesh.triangle_count();
            require(fits, "there must be one material for each triangle")?;
            let fits = is_off.is_empty() || is_off.len() == names.len();
            require(fits, "there must be one switch for each material")?;
            mesh.look = Arc::new(Look {
                materials: by_triangle,
                names,
                materials_memo: memo,
                is_off: is_off.clone(),
                ..*mesh.look
            });
        }
        Ok(mesh.into())
    }
}

fn store_surface(tree: &Tree) -> v1::Surface {
    let packets = match &tree.leaves {
        Leaves::Stored(packets) => packets,
        Leaves::Grid(grid) => {
            return v1::Surface::HeightField {
                heights: grid.heights.iter().map(|height| height.to_bits()).collect(),
                columns: grid.cells[0] as u32 + 1,
                cell_size: store_vector(grid.cell_size),
            };
        }
    };
    // In the mesh's own order, so that the tree's layout does not show in what is stored.
    let mut kept: Vec<_> = packets.iter().flat_map(Packet::each).collect();
    kept.sort_unstable_by_key(|&(index, _)| index);
    let (mut vertices, mut triangles) = (Vec::new(), vec![[0; 3]; tree.triangle_count]);
    let mut known = FxHashMap::default();
    for (index, corners) in kept {
        triangles[index as usize] = corners.map(|corner| {
            *known.entry(corner.to_array().map(f32::to_bits)).or_insert_with_key(|&bits| {
                vertices.push(bits);
                vertices.len() as u32 - 1
            })
        });
    }
    v1::Surface::Triangles { vertices, triangles }
}

fn load_surface(stored: &v1::Surface) -> Result<Mesh> {
    match stored {
        v1::Surface::Triangles { vertices, triangles } => {
            let vertices = vertices.iter().map(|bits| Vec3::from(bits.map(f32::from_bits)));
            Mesh::new(&vertices.collect::<Vec<_>>(), triangles)
        }
        v1::Surface::HeightField { heights, columns, cell_size } => {
            let heights: Vec<_> = heights.iter().copied().map(f32::from_bits).collect();
            let cell_size: Vec2 = load_vector("cell size", cell_size)?;
            Mesh::height_field(&heights, *columns as usize, cell_size)
        }
    }
}

fn load_materials(v1::Materials { names, by_triangle }: &v1::Materials) -> Result<Materials> {
    check_count("number of materials", names.len(), MAX_MATERIALS)?;
    let are_named = by_triangle.iter().all(|&material| usize::from(material) < names.len());
    require(are_named, "a triangle's material is not among the names")?;
    Ok(Materials {
        by_triangle: by_triangle[..].into(),
        names: names[..].into(),
        ..Materials::default()
    })
}
