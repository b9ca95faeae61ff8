//! Real images, against the values that other readers gave.

use std::path::PathBuf;

use surefoot::Colours;
use surefoot_assets::load_sprite;

fn corpus() -> PathBuf {
    std::env::var_os("SUREFOOT_CORPUS").expect("SUREFOOT_CORPUS names the corpus").into()
}

#[test]
#[ignore = "reads the corpus"]
fn every_image_has_the_expected_size_frames_and_masks() {
    let table = std::fs::read_to_string(corpus().join("sprites/expected.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let sprite = load_sprite(corpus().join(row[0])).unwrap();
        let (size, mask) = (sprite.size(), sprite.mask());
        let bounds = mask.bounds().unwrap();
        let counts = sprite.frames().iter().map(|frame| frame.image.mask().count().to_string());
        let [r, g, b, alpha] = sprite.image().pixels().colour([0, 0]).unwrap();
        let keyed = sprite.image().mask_of(Colours::all_but([r, g, b])).unwrap();
        // Readers differ on the colour of a pixel that cannot be seen.
        let is_unseen = alpha == 0 && row[0].ends_with(".aseprite");
        let found = [
            size.x.to_string(),
            size.y.to_string(),
            mask.count().to_string(),
            format!("{},{},{},{}", bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y),
            sprite.frames().len().to_string(),
            counts.collect::<Vec<_>>().join(","),
            if is_unseen { "000000".into() } else { format!("{r:02x}{g:02x}{b:02x}") },
            if row[8] == "-" { "-".into() } else { keyed.count().to_string() },
        ];
        assert_eq!(found, row[1..9], "{}", row[0]);
    }
}

#[test]
#[ignore = "reads the corpus"]
fn aseprite_files_have_the_colours_that_the_editor_exported() {
    let visible = |name: &str| -> Vec<_> {
        let sprite = load_sprite(corpus().join("sprites/asefile").join(name)).unwrap();
        sprite.image().colours().map(|colour| (colour[3] > 0).then_some(colour)).collect()
    };
    for export in ["grayscale", "indexed_01", "layers_and_tags_01", "tilemap", "transparency_01"] {
        let source = format!("{}.aseprite", export.trim_end_matches("_01"));
        assert!(visible(&source) == visible(&format!("{export}.png")), "{source}");
    }
}
