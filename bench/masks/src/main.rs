//! The benchmark's rows for pixel masks.

mod images;
mod overlaps;
mod pictures;
mod pygame;
mod terrain;

use std::process::ExitCode;

use harness::Row;
use overlaps::Question;

const ROWS: &[Row] = &[
    ("mask/overlap/64", |line| overlaps::blobs(line, 64, Question::Overlap)),
    ("mask/overlap/256", |line| overlaps::blobs(line, 256, Question::Overlap)),
    ("mask/overlap/1024", |line| overlaps::blobs(line, 1024, Question::Overlap)),
    ("mask/worst/256", |line| overlaps::noise(line, 256)),
    ("mask/area/64", |line| overlaps::blobs(line, 64, Question::Area)),
    ("mask/from-image/256", |line| images::race(line, 256)),
    ("mask/terrain/ray", terrain::rays),
    ("mask/terrain/sweep", terrain::sweeps),
    ("mask/terrain/carve", terrain::carving),
    ("mask/terrain/walk", terrain::walking),
];

fn main() -> ExitCode {
    harness::run_rows(ROWS)
}
