//! `KHR_draco_mesh_compression`.

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};
use glam::DVec3;

use super::accessor::Component;
use super::buffers::Buffers;
use super::json::{Accessor, Draco};
use crate::budget::Budget;
use crate::formats3d::vertices::Vertices;
use crate::{Error, ErrorKind, Result};

/// A primitive's vertices, unless they were left uncompressed, and three indices for each of its triangles.
pub(super) fn unpack(
    buffers: &mut Buffers,
    packing: &Draco,
    accessor: &Accessor,
    index_budget: &mut Budget,
) -> Result<(Option<Vertices>, Vec<u32>)> {
    let limits = DecodeLimits::default()
        .with_max_faces(index_budget.left() as u64 / 3)
        .with_max_decoded_bytes(buffers.budget.left() as u64);
    let mut packed = DecoderBuffer::new(buffers.view(packing.buffer_view)?).with_limits(limits);
    let mut mesh = Mesh::new();
    MeshDecoder::new().decode(&mut packed, &mut mesh).map_err(|cause| {
        let kind = match cause.kind() {
            draco_core::ErrorKind::LimitExceeded => ErrorKind::TooLarge,
            _ => ErrorKind::Invalid,
        };
        Error::new(kind, format_args!("its Draco data cannot be unpacked: {cause}"))
    })?;

    // The input counts too, as any number of primitives may share it.
    let (read, points) = (packed.position(), mesh.num_points());
    let attributes = (0..mesh.num_attributes()).map(|id| mesh.attribute(id));
    let written: usize = attributes.map(|attribute| attribute.buffer().data().len()).sum();
    buffers.budget.spend(read + written.max(points.saturating_mul(size_of::<[f32; 3]>())))?;
    index_budget.spend(3 * mesh.num_faces())?;

    let indices = mesh.faces().iter().flatten().map(|point| point.0).collect();
    let Some(id) = packing.attributes.position else {
        return Ok((None, indices));
    };
    let positions = (u32::try_from(id.0).ok())
        .and_then(|id| mesh.attribute_by_unique_id(id))
        .filter(|attribute| attribute.num_components() == 3)
        .ok_or_else(|| Error::invalid("its Draco data holds no positions"))?
        .read_f32s(points, 3);
    let component = Component::new(accessor.component_type)?;
    let coordinate = |number: f32| match accessor.normalized {
        true => component.normalize(number.into()),
        false => number.into(),
    };
    let (positions, _) = positions.as_chunks::<3>();
    let vertices = Vertices::collect(positions.iter().map(|p| DVec3::from(p.map(coordinate))))?;
    Ok((Some(vertices), indices))
}
