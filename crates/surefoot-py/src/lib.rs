//! `surefoot._native`: the compiled half of the Python package. It holds no geometry.
//!
//! The other half is in `python/surefoot`, with the stubs that must follow any change here.

#![cfg(feature = "python")]

mod args;
mod arrays;
mod assets;
mod attached;
mod backdrop;
mod callback;
mod cells;
mod colours;
mod dimension;
mod drawing;
mod errors;
mod filter;
mod groups;
mod images;
mod keywords;
mod labels;
mod mask;
mod mesh;
mod moved;
mod mover;
mod probes;
mod records;
mod rect;
mod referee;
mod rotation;
mod shapes;
mod stored;
mod tiles;
mod watchers;
mod words;
mod world;

/// The compiled half of surefoot. Import its names from `surefoot`.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        assets::{Level, Sprite, Stream, StreamSnapshot, load_2d, load_3d, load_sprite},
        cells::CellGrid,
        colours::_check_colours,
        drawing::Drawing,
        groups::Matcher,
        mask::{Component, Mask},
        mesh::Mesh,
        moved::Moved,
        mover::Mover,
        probes::{Probes, sense_ground},
        rect::Rect,
        referee::{Pace, Player, Referee},
        rotation::Rotation,
        shapes::{Shape, Shape2, Shape3},
        tiles::TileLayer,
        watchers::{CellTracker, Interest, ZoneMargin},
        world::{Snapshot, World, World2, World3},
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
