//! The levels that every 3D row runs on. Units are metres, and y is up.

mod dungeon;
mod spots;

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result};
use glam::Vec3;
use harness::Line;
use surefoot_assets::scene::Scene;

use crate::libraries::MeshLibrary;
use crate::referee::Referee;
pub use spots::Spots;

/// From this many triangles on, a mesh is far larger than the processor's caches.
const HUGE: usize = 500_000;

/// An upright capsule, by its radius and total height.
#[derive(Clone, Copy)]
pub struct Capsule {
    pub radius: f32,
    pub height: f32,
}

impl Capsule {
    pub const BODY: Self = Self { radius: 0.4, height: 1.8 };
    pub const BALL: Self = Self { radius: 0.4, height: 0.8 };
    pub const POINT: Self = Self { radius: 0.0, height: 0.0 };

    pub fn half_axis(self) -> f32 {
        self.height / 2.0 - self.radius
    }
}

#[derive(Default)]
pub struct Triangles {
    pub vertices: Vec<Vec3>,
    pub indices: Vec<[u32; 3]>,
}

impl Triangles {
    /// Every mesh in the file, marked for collision or not.
    fn read(path: &Path) -> Result<Self> {
        let scene = Scene::load(path)?;
        let mut all = Self::default();
        for instance in scene.instances() {
            let (mesh, first) = (&scene.meshes[instance.mesh], all.vertices.len() as u32);
            let placed = |&position| instance.transform.transform_point3(position).as_vec3();
            all.vertices.extend(mesh.positions.iter().map(placed));
            let mirrored = instance.is_mirrored();
            let wound = |&[a, b, c]: &[u32; 3]| if mirrored { [a, c, b] } else { [a, b, c] };
            all.indices.extend(
                mesh.triangles
                    .iter()
                    .map(wound)
                    .map(|triangle| triangle.map(|index| first + index)),
            );
        }
        Ok(all)
    }

    pub fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.indices.iter().map(|triangle| triangle.map(|index| self.vertices[index as usize]))
    }
}

pub struct Level {
    pub mesh: Triangles,
    /// A generated level is sealed: nothing can leave it.
    pub generated: bool,
    pub referee: Referee,
    pub spots: Spots,
    built: RefCell<HashMap<TypeId, Rc<dyn Any>>>,
}

impl Level {
    fn new(mesh: Triangles, generated: bool) -> Result<Self> {
        let referee = Referee::new(&mesh);
        let spots = Spots::new(&mesh, &referee)?;
        Ok(Self { mesh, generated, referee, spots, built: RefCell::default() })
    }

    pub fn is_huge(&self) -> bool {
        self.mesh.indices.len() >= HUGE
    }

    /// The level in a library's own form, built once for all rows.
    pub fn built<L: MeshLibrary>(&self) -> Result<Rc<L>> {
        let mut built = self.built.borrow_mut();
        if let Some(library) =
            built.get(&TypeId::of::<L>()).and_then(|any| any.clone().downcast().ok())
        {
            return Ok(library);
        }
        let library = Rc::new(L::build(&self.mesh)?);
        built.insert(TypeId::of::<L>(), library.clone());
        Ok(library)
    }
}

enum Source<'a> {
    /// The number of rooms along each side.
    Dungeon(i32, i32),
    File(&'a Path),
}

impl Source<'_> {
    fn load(&self) -> Result<Level> {
        match *self {
            Self::Dungeon(across, along) => Level::new(dungeon::generate(across, along), true),
            Self::File(path) => Triangles::read(path)
                .and_then(|mesh| Level::new(mesh, false))
                .with_context(|| format!("cannot use the level {path:?}")),
        }
    }
}

thread_local! {
    /// By their place in the list of sources.
    static LOADED: RefCell<HashMap<usize, Rc<Level>>> = RefCell::default();
}

/// Measures a row on the generated levels, and on those named on the command line.
pub fn on_each_level(line: Line, measure: fn(Line, &Rc<Level>) -> Result<()>) -> Result<()> {
    let generated = [("10k".into(), Source::Dungeon(5, 4)), ("1m".into(), Source::Dungeon(44, 44))];
    let files =
        line.options.levels.iter().map(|path| {
            (path.file_name().unwrap_or_default().to_string_lossy(), Source::File(path))
        });
    let mut chosen = generated
        .into_iter()
        .chain(files)
        .enumerate()
        .filter(|(_, (name, _))| name.starts_with(&line.options.scene))
        .peekable();
    chosen
        .peek()
        .with_context(|| format!("no level's name starts with {:?}", line.options.scene))?;
    for (number, (name, source)) in chosen {
        let level = match LOADED.with_borrow(|loaded| loaded.get(&number).cloned()) {
            Some(level) => level,
            None => Rc::new(source.load()?),
        };
        LOADED.with_borrow_mut(|loaded| loaded.insert(number, level.clone()));
        let line = line.case(&name);
        measure(if level.is_huge() { line.memory_bound() } else { line }, &level)?;
    }
    Ok(())
}
