//! Sheets cut by a grid.

use surefoot_assets::ErrorKind;
use surefoot_assets::sprite::Sheet;

use crate::{load, shown_frames, write};

#[test]
fn cells_come_row_by_row_with_empty_ones_kept_and_partial_ones_left_out() {
    let sheet = load(write::png("#...# .#### ##..#")).unwrap();
    let frames = shown_frames(&sheet.cut(Sheet::new(2, 1)).unwrap());
    assert_eq!(frames, ["#.", "..", ".#", "##", "##", ".."]);
}

#[test]
fn margin_and_spacing_are_skipped_with_or_without_a_margin_at_the_far_edges() {
    for art in ["rrrrrrr r#.r.#r rrrrrrr r..r##r rrrrrrr", "rrrrrr r#.r.# rrrrrr r..r##"] {
        let cut = load(write::png(art)).unwrap().cut(Sheet::new(2, 1).margin(1).spacing(1));
        assert_eq!(shown_frames(&cut.unwrap()), ["#.", ".#", "..", "##"]);
    }
}

#[test]
fn a_grid_with_no_cell_in_the_picture_is_an_error() {
    let sheet = load(write::png("## ##")).unwrap();
    for grid in [Sheet::new(0, 1), Sheet::new(3, 1), Sheet::new(1, 1).margin(u32::MAX)] {
        let error = sheet.cut(grid).unwrap_err().to_string();
        assert!(error.starts_with("art.png: no cell") && error.ends_with("2 x 2"), "{error}");
    }
    assert_eq!(sheet.cut(Sheet::new(1, 1).spacing(u32::MAX)).unwrap().frames().len(), 1);
}

#[test]
fn a_grid_with_too_many_cells_is_refused() {
    let art = vec!["#".repeat(300); 300].join(" ");
    let error = load(write::png(&art)).unwrap().cut(Sheet::new(1, 1)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
}
