//! Damaged files, and files that would unpack to too much.

use gif::DisposalMethod::{Keep, Previous};
use png::ColorType;
use surefoot_assets::ErrorKind;

use crate::write::{self, ase, packed, patch};
use crate::{aseprite, load};

pub fn samples() -> Vec<Vec<u8>> {
    let art = "#..r .##k";
    vec![
        write::png(art),
        write::png_of((4, 2), ColorType::Indexed, 2, &packed(art, 2).concat(), Some(&[0])),
        write::indexed_bmp(art, 4),
        write::bmp((2, 1), 8, 1, &[2, 1, 0, 1]),
        write::bmp((1, 1), 32, 0, &[1, 2, 3, 4]),
        write::gif((4, 2), &[patch(art, 0, Keep), patch("#", 1, Previous)]),
        aseprite::knight(),
        aseprite::tiles(),
        aseprite::indexed(ase::SHOWN),
    ]
}

/// Makes a PNG's checksums fit its chunks, so that damage gets past them.
fn with_checksums(mut file: Vec<u8>) -> Vec<u8> {
    let mut at = if file.starts_with(b"\x89PNG") { 8 } else { file.len() };
    while let Some(length) = file[at..].first_chunk().map(|l| u32::from_be_bytes(*l) as usize)
        && at + length + 12 <= file.len()
    {
        let mut sum = flate2::Crc::new();
        sum.update(&file[at + 4..][..length + 4]);
        at += length + 12;
        file[at - 4..at].copy_from_slice(&sum.sum().to_be_bytes());
    }
    file
}

#[test]
fn a_file_cut_short_is_an_error_that_names_it_unless_no_pixel_is_lost() {
    for file in samples() {
        let whole = load(file.clone()).unwrap();
        for length in 0..file.len() {
            match load(&file[..length]) {
                Ok(sprite) => assert_eq!(sprite.frames(), whole.frames(), "{length} of {file:?}"),
                Err(error) => assert!(error.to_string().starts_with("art.png: "), "{error}"),
            }
        }
    }
}

#[test]
fn any_byte_changed_gives_an_error_or_a_sprite_that_can_be_used() {
    for file in samples() {
        for at in 0..file.len() {
            for byte in [0, 1, 3, 8, 16, 0x80, 0xFF, file[at].wrapping_add(1)] {
                let mut changed = file.clone();
                changed[at] = byte;
                let Ok(sprite) = load(with_checksums(changed)) else { continue };
                for frame in sprite.frames() {
                    assert_eq!(frame.image.mask().width(), sprite.size().x);
                }
                assert!(sprite.tags().iter().all(|tag| sprite.tag(&tag.name).is_ok()));
            }
        }
    }
}

#[test]
fn a_small_file_that_claims_a_huge_picture_is_refused() {
    let png = |width: u32, height: u32| {
        let mut file = write::png("#");
        file.splice(16..24, [width, height].into_iter().flat_map(u32::to_be_bytes));
        with_checksums(file)
    };
    let layer = ase::layer("A", ase::SHOWN, ase::IMAGE, 0, 255);
    let cel = |side| ase::cel_of(0, 0, 255, 0, 2, &ase::picture((side, side), &[0]));
    let mut linked = vec![vec![ase::link(0, 0)]; 100];
    linked[0] = vec![layer.clone(), cel(4000)];
    let files = [
        png(60_000, 60_000),
        png(70_000, 1),
        write::bmp((20_000, 20_000), 8, 1, &[0, 1]),
        write::gif((65_535, 65_535), &[patch("#", 0, Keep)]),
        write::gif((2000, 2000), &vec![patch("#", 0, Keep); 100]),
        ase::file((2000, 2000), 32, &vec![vec![]; 100]),
        ase::file((1, 1), 32, &[vec![layer, cel(65_535)]]),
        ase::file((1, 1), 32, &linked),
    ];
    for file in files {
        let error = load(file).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge, "{error}");
    }
}

#[test]
fn a_cel_that_unpacks_to_more_than_its_size_is_refused() {
    let cel = ase::cel_of(0, 0, 255, 0, 2, &ase::picture((1, 1), &vec![0; 1 << 20]));
    let file = ase::file((1, 1), 32, &[vec![ase::layer("A", ase::SHOWN, ase::IMAGE, 0, 255), cel]]);
    let error = load(file).unwrap_err().to_string();
    assert!(error.starts_with("art.png: frame 1, layer \"A\": "), "{error}");
}

#[test]
fn a_file_of_another_kind_is_told_apart_from_a_damaged_one() {
    let cause = |bytes: &[u8]| load(bytes).unwrap_err().to_string();
    assert_eq!(cause(b""), "art.png: the file is empty");
    assert_eq!(cause(b"<html>"), "art.png: not a PNG, BMP, GIF or Aseprite file");
    assert!(cause(b"\xFF\xD8\xFF\xE0").contains("JPEG"));
}
