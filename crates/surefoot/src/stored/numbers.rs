//! Vectors and rotations, to and from their stored form.

use super::{require, v1};
use crate::error::check_vector;
use crate::math::Vector;
use crate::tolerance::STORED_UNIT;
use crate::{Result, Rotation, Space};

const WRONG_LENGTH: &str = "a vector has the wrong number of dimensions";

pub fn store_vector<V: Space>(vector: V) -> v1::Vector {
    (0..V::AXES).map(|axis| vector[axis].to_bits()).collect()
}

pub fn load_vector<V: Space>(what: &'static str, stored: &[v1::Float]) -> Result<V> {
    check_vector(what, unchecked(stored)?)
}

/// For what the library works out from coordinates, and so may be some way past their limit.
pub fn load_sum<V: Space>(what: &'static str, stored: &[v1::Float]) -> Result<V> {
    let sum: V = unchecked(stored)?;
    check_sum(what, sum).map(|()| sum)
}

pub fn load_precise<V: Space>(what: &'static str, stored: &[v1::Double]) -> Result<V::Precise> {
    require(stored.len() == V::AXES, WRONG_LENGTH)?;
    let sum = V::Precise::from_fn(|axis| f64::from_bits(stored[axis]));
    check_sum(what, V::narrow(sum)).map(|()| sum)
}

fn check_sum<V: Space>(what: &'static str, sum: V) -> Result<()> {
    const MOST_TERMS: f32 = 1024.0;
    check_vector(what, sum / MOST_TERMS).map(drop).or_else(|_| check_vector(what, sum).map(drop))
}

fn unchecked<V: Space>(stored: &[v1::Float]) -> Result<V> {
    require(stored.len() == V::AXES, WRONG_LENGTH)?;
    Ok(V::from_fn(|axis| f32::from_bits(stored[axis])))
}

pub fn load_direction<V: Space>(what: &'static str, stored: &[v1::Float]) -> Result<V> {
    let direction: V = load_vector(what, stored)?;
    let is_unit = (direction.dot(direction) - 1.0).abs() <= STORED_UNIT;
    require(is_unit, "a direction or a rotation's axis is not of length one").map(|()| direction)
}

pub fn store_rotation<V: Space>(rotation: &Rotation<V>) -> v1::Rotation {
    (0..V::AXES).map(|axis| store_vector(rotation.axes[axis])).collect()
}

pub fn load_rotation<V: Space>(stored: &v1::Rotation) -> Result<Rotation<V>> {
    require(stored.len() == V::AXES, "a rotation has the wrong number of axes")?;
    let mut axes = V::UNIT_AXES;
    for axis in 0..V::AXES {
        axes[axis] = load_direction("rotation", &stored[axis])?;
        let is_square = (0..axis).all(|other| axes[axis].dot(axes[other]).abs() <= STORED_UNIT);
        require(is_square, "a rotation's axes are not at right angles")?;
    }
    // The last axis follows from the others. In 2D, a third one stands out of the plane.
    let in_3d = |axis: usize| match axis < V::AXES {
        true => glam::Vec3::from_fn(|each| if each < V::AXES { axes[axis][each] } else { 0.0 }),
        false => glam::Vec3::Z,
    };
    require(in_3d(0).cross(in_3d(1)).dot(in_3d(2)) > 0.0, "a rotation is a mirror image")?;
    Ok(Rotation { axes })
}
