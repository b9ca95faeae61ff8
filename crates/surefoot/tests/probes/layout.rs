//! Probes derived from a sprite.

use surefoot::{Mask, ProbeCounts, Probes, Side};

fn on(side: Side, probes: &Probes) -> Vec<[i32; 2]> {
    probes.offsets().filter(|(other, _)| *other == side).map(|(_, at)| at.into()).collect()
}

#[test]
fn by_default_there_are_ten_above_ten_below_and_five_each_side_from_corner_to_corner() {
    let probes = Probes::from_mask(&Mask::filled(37, 21).unwrap());
    assert_eq!(on(Side::Top, &probes), (0..10).map(|n| [4 * n, -1]).collect::<Vec<_>>());
    assert_eq!(on(Side::Bottom, &probes), (0..10).map(|n| [4 * n, 21]).collect::<Vec<_>>());
    assert_eq!(on(Side::Left, &probes), (0..5).map(|n| [-1, 5 * n]).collect::<Vec<_>>());
    assert_eq!(on(Side::Right, &probes), (0..5).map(|n| [37, 5 * n]).collect::<Vec<_>>());
}

#[test]
fn a_spike_gets_a_probe_wherever_it_is() {
    for column in 0..50 {
        let sprite = Mask::from_fn(50, 9, |x, y| y >= 5 || x == column).unwrap();
        assert!(on(Side::Top, &Probes::from_mask(&sprite)).contains(&[column, -1]));
    }
}

#[test]
fn transparent_padding_gets_no_probes() {
    let sprite = Mask::from_fn(32, 32, |x, y| (9..12).contains(&x) && y == 20).unwrap();
    let counts = ProbeCounts { top: 1, bottom: 9, left: 0, right: 2 };
    let probes = Probes::from_mask_with(&sprite, counts);
    assert_eq!(on(Side::Top, &probes), [[10, 19]]);
    assert_eq!(on(Side::Bottom, &probes), [[9, 21], [10, 21], [11, 21]]);
    assert_eq!(on(Side::Left, &probes).len(), 0);
    assert_eq!(on(Side::Right, &probes), [[12, 20]]);
}

#[test]
fn an_empty_sprite_has_no_probes() {
    for side in [0, 8] {
        assert_eq!(Probes::from_mask(&Mask::new(side, side).unwrap()), Probes::new());
    }
}
