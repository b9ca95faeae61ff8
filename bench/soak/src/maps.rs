//! Draws a map for the checker, from the file's own cells and figures.

use anyhow::{Result, bail};
use surefoot::glam::{DAffine2, DVec2};
use surefoot_assets::level2::{Content, Figure, Form, Outline, TileKind, Verdict};
use surefoot_assets::{Level2, Role};

use crate::dim2::drawing::Drawing;
use crate::dim2::geometry::Piece;

pub fn draw(level: &Level2) -> Result<Drawing> {
    let mut drawing = Drawing::default();
    for survey in level.survey() {
        let mut add = |figures: Vec<&Figure>, corner: DVec2, verdict: &Verdict| {
            let shift = DAffine2::from_translation(survey.layer.offset.as_dvec2() + corner);
            let facing = match verdict.role {
                Role::Solid => None,
                Role::OneWay => Some(verdict.facing.as_dvec2()),
                Role::Zone | Role::Ignored => return Ok(()),
            };
            let mut placed = figures.into_iter().map(|figure| figure.clone().transformed(shift));
            placed.try_for_each(|figure| add_figure(&mut drawing, &figure, facing))
        };
        match &survey.layer.content {
            Content::Tiles(grid) => {
                for (cell, kind) in grid.cells() {
                    let (tile, verdict) = (&grid.kinds[kind], &survey.verdicts[kind]);
                    let plain =
                        if verdict.by_layer { &grid.lattice.outline } else { &tile.picture };
                    add(shapes_or(tile, plain), grid.lattice.corner(cell), verdict)?;
                }
            }
            Content::Objects(objects) => {
                for (object, verdict) in objects.iter().zip(&survey.verdicts) {
                    let figures = match &object.form {
                        Form::Tile(tile) => shapes_or(tile, &tile.picture),
                        form => vec![form.figure()],
                    };
                    add(figures, DVec2::ZERO, verdict)?;
                }
            }
        }
    }
    Ok(drawing)
}

fn shapes_or<'a>(tile: &'a TileKind, plain: &'a Figure) -> Vec<&'a Figure> {
    if tile.shapes.is_empty() { vec![plain] } else { tile.shapes.iter().map(|it| &it.0).collect() }
}

fn add_figure(drawing: &mut Drawing, figure: &Figure, facing: Option<DVec2>) -> Result<()> {
    let (points, axes) = (figure.points(), figure.transform.matrix2);
    let is_circle = |size: DVec2| {
        let (across, down) = (axes.x_axis * size.x, axes.y_axis * size.y);
        across.perp().abs_diff_eq(down, 1e-9) || across.perp().abs_diff_eq(-down, 1e-9)
    };
    match figure.outline {
        _ if points.len() < 2 => {}
        Outline::Pixels(_) | Outline::Capsule(_) => bail!("the checker has no pixels or capsules"),
        Outline::Polyline(_) => drawing.add_line(&points, facing),
        Outline::Ellipse(size) if is_circle(size) => drawing.add(Piece {
            points: vec![figure.transform.transform_point2(size / 2.0)],
            radius: (axes.x_axis * size.x).length() / 2.0,
            facing,
        }),
        _ => drawing.add_polygon(points, facing),
    }
    Ok(())
}
