//! Readers of 3D files, one module a format. Each fills a [`SceneBuilder`] in the file's own axes
//! and units; checks, limits, triangulation and conversion are shared.

// Each shared function serves only some of the formats.
#![cfg_attr(
    not(all(feature = "3ds", feature = "gltf", feature = "obj", feature = "x")),
    allow(unused)
)]

mod builder;
mod cursor;
mod hierarchy;
mod polygon;
mod space;
mod vertices;

#[cfg(feature = "fbx")]
mod fbx;
#[cfg(feature = "gltf")]
mod gltf;
#[cfg(feature = "3ds")]
mod max3ds;
#[cfg(feature = "obj")]
mod obj;
#[cfg(feature = "x")]
mod x;

use std::borrow::Cow;
use std::path::Path;

use crate::scene::Scene;
use crate::{Disk, Error, Files, Result, files};
use builder::SceneBuilder;
use space::Space;

/// A kind of 3D file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Autodesk `.fbx`.
    Fbx,
    /// glTF 2: `.gltf` or `.glb`.
    Gltf,
    /// 3D Studio `.3ds`.
    Max3ds,
    /// Wavefront `.obj`.
    Obj,
    /// DirectX `.x`.
    X,
}

impl Format {
    /// The format that a path's extension names, in any letter case.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        let extension = path.as_ref().extension()?.to_ascii_lowercase();
        match extension.to_str()? {
            "fbx" => Some(Self::Fbx),
            "gltf" | "glb" => Some(Self::Gltf),
            "3ds" => Some(Self::Max3ds),
            "obj" => Some(Self::Obj),
            "x" => Some(Self::X),
            _ => None,
        }
    }

    /// The cargo feature that reads this format.
    fn feature(self) -> &'static str {
        match self {
            Self::Fbx => "fbx",
            Self::Gltf => "gltf",
            Self::Max3ds => "3ds",
            Self::Obj => "obj",
            Self::X => "x",
        }
    }
}

/// How to read a 3D file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// Multiplies every length: 0.0254 turns inches into metres. From 1e-9 to 1e9; 1 by default.
    pub scale: f64,
    /// Leaves axes and winding as the file has them, instead of right-handed with y up.
    pub keep_axes: bool,
    /// Which of a glTF file's scenes to read, counted from 0, instead of its default one.
    pub gltf_scene: Option<usize>,
}

impl Default for Options {
    fn default() -> Self {
        Self { scale: 1.0, keep_axes: false, gltf_scene: None }
    }
}

impl Scene {
    /// Reads a 3D file from disk with the default [`Options`]. Its extension gives the [`Format`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_from(&Disk, path, &Options::default())
    }

    /// Reads a 3D file, and any buffers that it refers to, from `files`.
    ///
    /// ```
    /// # #[cfg(feature = "obj")] {
    /// use surefoot_assets::Memory;
    /// use surefoot_assets::scene::{Options, Scene};
    ///
    /// let floor = "o Floor\nv 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nf 1 2 3 4\n";
    /// let files = Memory::new().with("floor.obj", floor);
    /// let options = Options { scale: 3.0, ..Options::default() };
    /// let scene = Scene::load_from(&files, "floor.obj", &options)?;
    /// assert_eq!(scene.nodes[0].name, "Floor");
    /// assert_eq!(scene.summary().area, 9.0);
    /// # }
    /// # Ok::<(), surefoot_assets::Error>(())
    /// ```
    pub fn load_from(files: &dyn Files, path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        let path = path.as_ref();
        read(files, path, options).map_err(|error| error.in_file(path))
    }
}

fn read(files: &dyn Files, path: &Path, options: &Options) -> Result<Scene> {
    let format = Format::of(path).ok_or_else(|| {
        Error::unsupported("a 3D file's name ends in .gltf, .glb, .obj, .x, .3ds or .fbx")
    })?;
    let bytes = files::read(files, path)?;
    if bytes.is_empty() {
        return Err(Error::invalid("the file is empty"));
    }
    let mut builder = SceneBuilder::default();
    let space: Result<Space> = match format {
        #[cfg(feature = "fbx")]
        Format::Fbx => fbx::read(&bytes, &mut builder),
        #[cfg(feature = "gltf")]
        Format::Gltf => gltf::read(&bytes, files, path, options.gltf_scene, &mut builder),
        #[cfg(feature = "3ds")]
        Format::Max3ds => max3ds::read(&bytes, &mut builder),
        #[cfg(feature = "obj")]
        Format::Obj => obj::read(&bytes, &mut builder),
        #[cfg(feature = "x")]
        Format::X => x::read(&bytes, &mut builder),
        #[allow(unreachable_patterns)]
        _ => Err(Error::unsupported(format_args!(
            "reading it needs the cargo feature `{}` of surefoot-assets",
            format.feature()
        ))),
    };
    space?.convert(builder.finish(), options)
}

/// Text as UTF-8, or as its byte order mark says.
fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The start of a piece of the file, in quotes, for a message.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 60;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("\"{}...\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// The error for an `index` into a list of `count` `things`.
fn out_of_range(thing: &str, index: impl std::fmt::Display, count: usize) -> Error {
    Error::invalid(format_args!("{thing} {index} is out of range: there are {count}"))
}
