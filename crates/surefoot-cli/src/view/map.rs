//! A 2D level, over its own art.

use anyhow::{Result, ensure};
use surefoot::glam::{DAffine2, DVec2};
use surefoot::{Bounds, Drawing2, Role, Vec2};

use super::canvas::{Canvas, MARK_SIZE};
use super::findings::Findings;
use super::page::Page;
use super::{Args, art};
use crate::output::counted;
use crate::stage::{Stage, stamp_bounds};
use crate::theme;

/// More would take over a gigabyte to draw.
const MAX_DRAWN_CELLS: f32 = 4e6;
/// Pixels round the level, in which its outermost lines and names show.
const BORDER: f32 = 18.0;

pub fn page(args: &Args, mut stage: Stage<Vec2>) -> Result<Page> {
    let whole = extent(&stage);
    let shown = args.region()?.unwrap_or(whole);
    let share = (shown.size() / whole.size()).min(Vec2::ONE).element_product();
    ensure!(
        stage.cells as f32 * share <= MAX_DRAWN_CELLS,
        "{}: it has {} cells, and about {MAX_DRAWN_CELLS} can be drawn; choose a part with --region",
        args.file.display(),
        stage.cells
    );
    let scale = match (args.size as f32 - 2.0 * BORDER) / shown.size().max_element().max(1e-3) {
        // Pixel art is sharp only at a whole scale.
        scale if scale >= 2.0 => scale.floor(),
        scale if (1.0..1.3).contains(&scale) => 1.0,
        scale => scale,
    };
    let project = |point: Vec2| (point - shown.min) * scale + BORDER;
    let mut canvas = Canvas::new(project(shown.max) + BORDER, theme::PANEL)?;
    let border = BORDER / scale;
    let region = Bounds { min: shown.min - border, max: shown.max + border };

    if let Some(art) = stage.art.as_deref().filter(|_| !args.no_art) {
        let view = DAffine2::from_scale(DVec2::splat(scale.into()))
            * DAffine2::from_translation(
                DVec2::splat(f64::from(BORDER) / f64::from(scale)) - shown.min.as_dvec2(),
            );
        art::paint(&mut canvas.pixmap, art, view, theme::ART_BRIGHTNESS);
    }
    let mut drawing = Drawing2::new();
    drawing.set_faces(true);
    drawing.set_region(Some(region))?;
    drawing.set_mark_size(MARK_SIZE / scale)?;
    stage.world.draw(&mut drawing);
    canvas.draw(&drawing, project, if stage.body_size.x * scale < 10.0 { 1.2 } else { 2.0 });

    let zones = stage.world.ids().filter(|&id| stage.world.role(id) == Ok(Role::Zone)).count();
    let size = whole.size().round();
    let mut notes = vec![format!("{} x {} units", size.x, size.y), counted(zones, "zone")];
    let mut findings = Findings::new(&args.findings, &mut stage, MARK_SIZE / scale)?;
    findings.name_places(&stage, region)?;
    findings.draw(&mut canvas, project, !args.no_labels);
    notes.extend(findings.notes);
    Ok(Page { title: stage.name, notes, canvas, names: &[] })
}

/// All that collides, and the art that is near it. Backdrops can be far larger than a level.
fn extent(stage: &Stage<Vec2>) -> Bounds<Vec2> {
    let boxes = stage.world.ids().filter_map(|id| stage.world.bounds(id).ok());
    let colliders = boxes.fold(stage.bounds, |all, each| all.union(&each));
    let reach = colliders.size().max_element() / 4.0;
    let near = Bounds { min: colliders.min - reach, max: colliders.max + reach };
    let stamps = stage.art.iter().flat_map(|art| &art.stamps).map(stamp_bounds);
    stamps.filter(|stamp| near.contains(stamp)).fold(colliders, |all, each| all.union(&each))
}
