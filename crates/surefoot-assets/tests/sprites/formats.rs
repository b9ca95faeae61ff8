//! PNG, BMP and GIF.

use std::time::Duration;

use gif::DisposalMethod::{Background, Keep, Previous};
use png::ColorType::*;
use surefoot::Colours;

use crate::write::{self, packed, patch, png_of};
use crate::{load, shown, shown_frames};

const ART: &str = "#..#.#.## .##...#.#";

#[test]
fn every_kind_of_png_gives_the_same_mask() {
    let each = |set: &[u8], clear: &[u8]| -> Vec<u8> {
        write::indices(ART)
            .iter()
            .flat_map(|i| if *i == 1 { set } else { clear })
            .copied()
            .collect()
    };
    let size = write::size(ART);
    let mut files = vec![
        write::png(ART),
        png_of(size, Rgba, 16, &each(&[9, 9, 9, 9, 9, 9, 128, 0], &[127; 8]), None),
        png_of(size, GrayscaleAlpha, 8, &each(&[9, 128], &[9, 127]), None),
        png_of(size, Rgb, 8, &each(&[1, 2, 4], &[1, 2, 3]), Some(&[0, 1, 0, 2, 0, 3])),
        png_of(size, Grayscale, 16, &each(&[7, 1], &[7, 0]), Some(&[7, 0])),
    ];
    for bits in [1, 2, 4, 8] {
        let data = packed(ART, bits.into()).concat();
        files.push(png_of(size, Indexed, bits, &data, Some(&[0])));
        files.push(png_of(size, Grayscale, bits, &data, Some(&[0, 0])));
    }
    for (number, file) in files.into_iter().enumerate() {
        assert_eq!(shown(&load(file).unwrap().mask()), ART, "file {number}");
    }
}

#[test]
fn palette_entries_of_one_colour_keep_their_own_indices_in_every_format() {
    let art = "#kk .#r";
    let run_lengths = [1, 0, 1, 1, 1, 3, 0, 0, 1, 1, 2, 2, 0, 1];
    let files = [
        png_of((3, 2), Indexed, 4, &packed(art, 4).concat(), None),
        write::indexed_bmp(art, 4),
        write::indexed_bmp(art, 8),
        write::bmp((3, 2), 8, 1, &run_lengths),
        write::gif((3, 2), &[patch(art, 0, Keep)]),
    ];
    for file in files {
        let sprite = load(file).unwrap();
        assert_eq!(shown(&sprite.image().mask_of(Colours::index(2)).unwrap()), ".## ...");
        assert_eq!(sprite.image().pixels().colour([2, 1]), Some([255, 0, 0, 255]));
    }
}

#[test]
fn asking_for_an_index_of_a_full_colour_picture_is_an_error() {
    let error = load(write::png(ART)).unwrap().image().mask_of(Colours::index(0)).unwrap_err();
    assert!(error.to_string().contains("not indexed"), "{error}");
}

#[test]
fn a_bmp_is_opaque_and_takes_a_colour_key_whichever_way_its_rows_run() {
    let (key, blue) = ([255, 0, 255, 0], [255, 0, 0, 0]);
    for bits in [24, 32] {
        for (height, rows) in [(2, [key, blue]), (-2, [blue, key])] {
            let sprite = load(write::bmp((1, height), bits, 0, rows.as_flattened())).unwrap();
            assert_eq!(shown(&sprite.mask()), "# #");
            let keyed = sprite.image().mask_of(Colours::all_but([255, 0, 255])).unwrap();
            assert_eq!(shown(&keyed), "# .");
        }
    }
}

#[test]
fn gif_frames_show_what_earlier_ones_left() {
    let patches = [
        patch("#", 0, Keep),
        patch("#", 1, Previous),
        patch("#", 2, Background),
        patch(".##", 2, Keep),
    ];
    let sprite = load(write::gif((4, 1), &patches)).unwrap();
    assert_eq!(shown_frames(&sprite), ["#...", "##..", "#.#.", "#..#"]);
    assert_eq!(sprite.frames()[3].duration, Duration::from_millis(50));
}

#[test]
fn a_gif_frame_with_its_own_palette_leaves_earlier_colours_alone() {
    let second = gif::Frame { palette: Some(vec![9; 12]), ..patch("r", 1, Keep) };
    let sprite = load(write::gif((2, 1), &[patch("r", 0, Keep), second])).unwrap();
    let colours: Vec<_> = sprite.frames()[1].image.colours().collect();
    assert_eq!(colours, [[255, 0, 0, 255], [9, 9, 9, 255]]);
}

#[test]
fn bytes_after_the_end_of_a_file_change_nothing() {
    for file in crate::bad_input::samples() {
        let padded = [&file[..], b"\r\n\0\0\x1a"].concat();
        assert_eq!(load(padded).unwrap().frames(), load(file).unwrap().frames());
    }
}
