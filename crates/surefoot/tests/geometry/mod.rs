//! Shapes, queries and pairs, compared with a brute-force `f64` reference.
//!
//! Each dimension has a folder with its own reference. `blobs`, `forms` and `support` serve both.

mod blobs;
mod dim2;
mod dim3;
mod forms;
mod scaling;
pub mod support;
