//! Tile layers, against a list of their cells.

use surefoot::glam::ivec2;
use surefoot::limits::MAX_CELL;
use surefoot::{Collider2, Filter, IVec2, Part, Role, Shape2, Tile, TileLayer, Vec2, World2, vec2};

use super::figures::{Dice, FAR, Figure, Grid, Kind, Numbers};
use super::model::{Entry, Model};
use super::query_checks::{Wanted, check_cast, check_nearest, check_overlaps};
use crate::geometry::support::Faults;

/// Fills `count` cells from `cell`, then changes cells and asks about the places near others.
fn check_layers(layers: u64, count: usize, cell: impl Fn(&mut Dice) -> IVec2) {
    let mut faults = Faults::default();
    for seed in 0..layers {
        let mut dice = Dice::new(seed, [Numbers::Whole, Numbers::Float][seed as usize % 2]);
        let size = dice.size(8.0) * dice.pick(&[1.0, 1.0, 0.125, 16.0]);
        let overhanging = |dice: &mut Dice| {
            let kind = dice.pick(&Kind::ALL[..12]);
            dice.figure(kind).at(dice.vector(6.0))
        };
        let mut grid = Grid::new(size, (0..seed % 3).map(|_| overhanging(&mut dice)).collect());
        for _ in 0..count {
            let kind = dice.tile_kind(&grid);
            grid.set(cell(&mut dice), Some(kind));
        }
        let origin = dice.pick(&[Vec2::ZERO, FAR]) + dice.vector(20.0);
        let figure = grid.figure().at(origin).turned(dice.degrees());
        let rotation = figure.placed().rotation;
        let mut model = Model::default();
        let cells: Vec<_> = grid.cells.keys().map(|&cell| IVec2::from(cell)).collect();
        model.insert(Entry { grid: Some(grid), ..Entry::new(figure, Role::Scenery, None) });

        for round in 0..40 {
            if round % 10 == 9 {
                model.set_tile(0, dice.pick(&cells), None);
                model.set_tile(0, cell(&mut dice), Some(0));
            }
            let [start, goal] = [(); 2].map(|()| {
                origin + rotation.rotate((dice.pick(&cells) + dice.cell(1)).as_vec2() * size)
            });
            let figure = if dice.rng.bool() { Figure::point() } else { dice.any_figure() };
            let figure = figure.at(start + dice.displacement(6.0));
            let deltas =
                [(goal - start) * 1.5, dice.displacement(4.0) * size, dice.displacement(900.0)];
            let (delta, reach) = (dice.pick(&deltas), dice.pick(&[2.0, f32::INFINITY]));
            let wanted = Wanted { tags: dice.pick(&[|_| true, |tag| tag != 0]), ..Wanted::ALL };
            let scene = (seed, &figure, delta);
            faults.note(check_overlaps(&model, &figure, wanted), scene);
            faults.note(check_cast(&model, &figure, delta, wanted), scene);
            faults.note(check_nearest(&model, &figure, reach, wanted), scene);
        }
    }
    faults.assert_none();
}

#[test]
fn a_dense_layer_matches_its_list_of_cells() {
    check_layers(36, 120, |dice| dice.cell(7));
}

#[test]
fn a_layer_of_negative_cells_over_several_chunks_matches_its_list_of_cells() {
    check_layers(36, 150, |dice| dice.cell(2) * 32 - 100 + dice.cell(5));
}

#[test]
fn a_very_sparse_layer_matches_its_list_of_cells() {
    check_layers(24, 20, |dice| dice.cell(MAX_CELL) / dice.pick(&[1, 100, 10_000]));
}

#[test]
fn a_ray_from_afar_finds_the_one_tile_in_its_way() {
    let mut layer = TileLayer::new([16.0, 16.0]).unwrap();
    let tile = layer.add_tile(Tile::full()).ok();
    for cell in [IVec2::splat(-MAX_CELL), IVec2::splat(MAX_CELL), ivec2(3, -2)] {
        layer.set(cell, tile).unwrap();
    }
    let mut world = World2::new();
    world.insert(Collider2::tiles(layer)).unwrap();
    for way in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y, vec2(1.0, -0.5)] {
        let hit = world.cast_ray(vec2(56.0, -24.0) - way * 1e7, way * 1e9, Filter::ALL);
        let hit = hit.unwrap().expect("the tile is in the way");
        assert_eq!(hit.target.part, Part::Cell(ivec2(3, -2)));
        assert_eq!(hit.point, vec2(56.0, -24.0) - way * 8.0);
    }
}

#[test]
fn a_layer_with_no_tiles_is_nowhere() {
    let mut world = World2::new();
    let id = world.insert(Collider2::tiles(TileLayer::new([8.0, 8.0]).unwrap())).unwrap();
    let tile = world.add_tile(id, Tile::full()).ok();
    let ball = Shape2::circle(20.0).at(Vec2::ZERO);
    for (tile, is_there) in [(None, false), (tile, true), (None, false)] {
        world.set_tile(id, [0, 0], tile).unwrap();
        assert_eq!(world.any_overlapping(&ball, Filter::ALL), Ok(is_there));
        assert_eq!(world.cast_ray_any([4.0, -9.0], [0.0, 99.0], Filter::ALL), Ok(is_there));
        let nearest = world.nearest(&ball, f32::INFINITY, Filter::ALL).unwrap();
        assert_eq!(nearest.is_some(), is_there);
        let layer = world.shape(id).unwrap().clone().at(Vec2::ZERO);
        let expected = if is_there { 0.0 } else { f32::INFINITY };
        assert_eq!((ball.distance(&layer), layer.distance(&ball)), (Ok(expected), Ok(expected)));
    }
}
