//! Autodesk FBX, through ufbx.

use glam::{DAffine3, DMat3, DVec3};
use surefoot::Value;
use ufbx::{CoordinateAxis, ErrorType, PropFlags, PropType};

use super::builder::SceneBuilder;
use super::quoted;
use super::space::Space;
use super::vertices::Vertices;
use crate::limits::MAX_UNPACKED_BYTES;
use crate::scene::{Node, Properties};
use crate::{Error, Result};

pub(super) fn read(bytes: &[u8], builder: &mut SceneBuilder) -> Result<Space> {
    let file = parse(bytes)?;
    if file.nodes.iter().all(|node| node.is_root) {
        // What ufbx makes of a text file that ends in its header, or is all one comment.
        return Err(Error::invalid("not a usable FBX file: it holds no objects"));
    }
    let mut meshes = vec![None; file.meshes.len()];
    let mut nodes = vec![None; file.nodes.len()];
    // ufbx lists parents first. Its root is not one of the file's nodes.
    for source in file.nodes.iter().filter(|node| !node.is_root) {
        let at_node = |e: Error| e.at(format_args!("node {}", quoted(&source.element.name)));
        let parent = source.parent.as_ref();
        let node = builder.add_world_node(Node {
            name: source.element.name.to_string(),
            parent: parent.and_then(|parent| nodes[parent.element.typed_id as usize]),
            transform: affine(&source.node_to_world),
            visible: source.visible,
            properties: user_properties(&source.element.props),
            ..Node::default()
        });
        let node = node.map_err(at_node)?;
        nodes[source.element.typed_id as usize] = Some(node);

        if let Some(geometry) = &source.mesh {
            let known = &mut meshes[geometry.element.typed_id as usize];
            let mesh = match *known {
                Some(mesh) => mesh,
                None => *known.insert(add_mesh(geometry, builder).map_err(at_node)?),
            };
            let offset = affine(&source.geometry_to_node);
            builder.place(node, mesh, offset).map_err(at_node)?;
        }
    }
    Ok(space(&file.settings))
}

fn parse(bytes: &[u8]) -> Result<ufbx::SceneRoot> {
    let allocator =
        || ufbx::AllocatorOpts { memory_limit: MAX_UNPACKED_BYTES, ..Default::default() };
    let options = ufbx::LoadOpts {
        file_format: ufbx::FileFormat::Fbx,
        // A bad index of a normal or a colour does not matter. ufbx always refuses a position's.
        index_error_handling: ufbx::IndexErrorHandling::NoIndex,
        ignore_animation: true,
        ignore_embedded: true,
        skip_skin_vertices: true,
        skip_mesh_parts: true,
        temp_allocator: allocator(),
        result_allocator: allocator(),
        ..Default::default()
    };
    ufbx::load_memory(bytes, options).map_err(|error| match error.type_ {
        ErrorType::MemoryLimit => Error::too_large(MAX_UNPACKED_BYTES, "bytes once unpacked"),
        _ => {
            let cause = format!("not a usable FBX file: {} {}", error.description, error.info());
            Error::invalid(cause.trim_end())
        }
    })
}

fn add_mesh(source: &ufbx::Mesh, builder: &mut SceneBuilder) -> Result<usize> {
    let mut vertices =
        Vertices::collect(source.vertices.iter().map(|v| DVec3::new(v.x, v.y, v.z)))?;
    let names = source.materials.iter().map(|material| &material.element.name);
    let materials = names.map(|name| builder.material(name)).collect::<Result<Vec<_>>>()?;
    let mesh = builder.add_mesh(&source.element.name);
    let all_corners: &[u32] = &source.vertex_indices;
    for (index, face) in source.faces.iter().enumerate() {
        let corners = &all_corners[face.index_begin as usize..][..face.num_indices as usize];
        let slot = source.face_material.get(index).map_or(0, |&slot| slot as usize);
        let material = materials.get(slot).copied().flatten();
        let added = builder.add_face(mesh, &mut vertices, corners, material);
        added.map_err(|error| error.at(format_args!("face {index}")))?;
    }
    Ok(mesh)
}

fn affine(m: &ufbx::Matrix) -> DAffine3 {
    DAffine3::from_cols_array_2d(&[
        [m.m00, m.m10, m.m20],
        [m.m01, m.m11, m.m21],
        [m.m02, m.m12, m.m22],
        [m.m03, m.m13, m.m23],
    ])
}

fn user_properties(props: &ufbx::Props) -> Properties {
    let props = props.props.iter();
    let own = props.filter(|prop| prop.flags.has_any(PropFlags::USER_DEFINED));
    own.map(|prop| {
        let ufbx::Vec4 { x, y, z, .. } = prop.value_vec4;
        let value = match prop.type_ {
            PropType::Boolean => Value::Bool(prop.value_int != 0),
            PropType::Integer => Value::Int(prop.value_int),
            PropType::Number | PropType::Distance => Value::Float(x),
            PropType::Vector | PropType::Color => Value::List([x, y, z].map(Value::Float).into()),
            _ => Value::Text(prop.value_str.to_string()),
        };
        (prop.name.to_string(), value)
    })
    .collect()
}

/// A file that states no sensible axes is taken to have FBX's usual ones.
fn space(settings: &ufbx::SceneSettings) -> Space {
    let direction = |axis| match axis {
        CoordinateAxis::PositiveX => DVec3::X,
        CoordinateAxis::NegativeX => DVec3::NEG_X,
        CoordinateAxis::PositiveY => DVec3::Y,
        CoordinateAxis::NegativeY => DVec3::NEG_Y,
        CoordinateAxis::PositiveZ => DVec3::Z,
        CoordinateAxis::NegativeZ => DVec3::NEG_Z,
        CoordinateAxis::Unknown => DVec3::ZERO,
    };
    let ufbx::CoordinateAxes { right, up, front } = settings.axes;
    let axes = DMat3::from_cols(direction(right), direction(up), direction(front)).transpose();
    Space {
        axes: if axes.determinant() == 0.0 { DMat3::IDENTITY } else { axes },
        unit: settings.unit_meters,
    }
}
