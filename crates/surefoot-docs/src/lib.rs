//! Runs the Rust samples in `README.md` and `docs/*.md` as doctests. A code block that names no
//! language counts as Rust.
//!
//! It is a crate of its own because a published crate cannot include files from outside its folder.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
