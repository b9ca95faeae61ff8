//! Reading 3D files into scenes.

mod corpus;
#[cfg(feature = "fbx")]
mod fbx;
mod gltf;
mod loading;
mod max3ds;
mod obj;
mod support;
mod x;
