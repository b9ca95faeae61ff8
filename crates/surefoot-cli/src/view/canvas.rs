//! Pixels, and the ways to put lines, areas and words on them.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use surefoot::{Drawing, Ink, Rect, Space, Vec2, vec2};
use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Mask, Paint, Path, PathBuilder, Pixmap, Stroke, Transform,
};

use super::text;
use crate::theme::{self, Colour, faded};

const LABEL_SIZE: f32 = 13.0;
const MAX_LABEL_LETTERS: usize = 22;
/// A name that is on more things than this tells little, and hides much.
const MAX_REPEATS: usize = 4;
/// With less room than this for each, names would hide the level.
const PIXELS_A_LABEL: f32 = 50_000.0;
/// The most lines or triangles in one path. Filling takes time for each pair of its edges that cross.
const BATCH: usize = 128;
/// The length of arrows, in pixels.
pub const MARK_SIZE: f32 = 7.0;

pub struct Canvas {
    pub pixmap: Pixmap,
    /// Those that have been drawn with, for the legend.
    pub inks: BTreeSet<Ink>,
    labels: Vec<(Rect, String)>,
}

impl Canvas {
    pub fn new(size: Vec2, [red, green, blue, alpha]: Colour) -> Result<Self> {
        let size = size.ceil().as_uvec2();
        let mut pixmap = Pixmap::new(size.x, size.y).context("there is nothing to draw")?;
        pixmap.fill(Color::from_rgba8(red, green, blue, alpha));
        Ok(Self { pixmap, inks: BTreeSet::new(), labels: Vec::new() })
    }

    pub fn size(&self) -> Vec2 {
        vec2(self.pixmap.width() as f32, self.pixmap.height() as f32)
    }

    /// The areas of a drawing, and then its lines. `project` gives pixels.
    pub fn draw<V: Space>(
        &mut self,
        drawing: &Drawing<V>,
        project: impl Fn(V) -> Vec2,
        width: f32,
    ) {
        let of_faces = drawing.faces().iter().map(|face| face.ink);
        let inks: BTreeSet<_> =
            drawing.lines().iter().map(|line| line.ink).chain(of_faces).collect();
        // Zones lie behind what blocks.
        let mut inks: Vec<_> = inks.into_iter().collect();
        inks.sort_by_key(|ink| *ink != Ink::Zone);
        for &ink in &inks {
            let faces = drawing.faces().iter().filter(|face| face.ink == ink);
            let triangles: Vec<_> = faces.map(|face| face.corners.map(&project)).collect();
            self.tint(&triangles, theme::fill(ink));
        }
        for &ink in &inks {
            let lines = drawing.lines().iter().filter(|line| line.ink == ink);
            let lines: Vec<_> = lines.map(|line| [line.start, line.end].map(&project)).collect();
            let width = if ink == Ink::Zone { width * 0.7 } else { width };
            for (colour, width) in [(faded(theme::PAGE, 0.45), width + 1.6), (ink.colour(), width)]
            {
                for batch in lines.chunks(BATCH) {
                    let mut path = PathBuilder::new();
                    for [start, end] in batch {
                        path.move_to(start.x, start.y);
                        path.line_to(end.x, end.y);
                    }
                    self.stroke(path.finish().as_ref(), colour, width);
                }
            }
        }
        self.inks.extend(inks);
    }

    /// Through one mask, so that neither joints nor overlaps show.
    fn tint(&mut self, triangles: &[[Vec2; 3]], colour: Colour) {
        if triangles.is_empty() {
            return;
        }
        let (width, height) = (self.pixmap.width(), self.pixmap.height());
        let mut mask = Mask::new(width, height).expect("a pixmap is never empty");
        for batch in triangles.chunks(BATCH) {
            let mut area = PathBuilder::new();
            for &[a, b, c] in batch {
                // Wound one way, so that overlaps do not cancel.
                let (b, c) = if (b - a).perp_dot(c - a) < 0.0 { (c, b) } else { (b, c) };
                area.move_to(a.x, a.y);
                area.line_to(b.x, b.y);
                area.line_to(c.x, c.y);
                area.close();
            }
            if let Some(area) = area.finish() {
                mask.fill_path(&area, FillRule::Winding, false, Transform::identity());
            }
        }
        let whole = tiny_skia::IntSize::from_wh(width, height).expect("a pixmap is never empty");
        let whole = whole.to_int_rect(0, 0).to_rect();
        self.pixmap.fill_rect(whole, &paint(colour), Transform::identity(), Some(&mask));
    }

    pub fn fill(&mut self, path: Option<Path>, colour: Colour, is_smooth: bool) {
        if let Some(path) = path {
            let paint = Paint { anti_alias: is_smooth, ..paint(colour) };
            self.pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
        }
    }

    pub fn stroke(&mut self, path: Option<&Path>, colour: Colour, width: f32) {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Square,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        if let Some(path) = path {
            self.pixmap.stroke_path(path, &paint(colour), &stroke, Transform::identity(), None);
        }
    }

    pub fn rect(&mut self, Rect { x, y, w, h }: Rect, colour: Colour) {
        self.fill(
            tiny_skia::Rect::from_xywh(x, y, w, h).map(PathBuilder::from_rect),
            colour,
            false,
        );
    }

    /// `start` is the left end of the baseline.
    pub fn text(&mut self, words: &str, start: Vec2, size: f32, colour: Colour) {
        self.fill(text::path(words, start, size), colour, true);
    }

    /// A dot, or for a leak a ring.
    pub fn pin(&mut self, at: Vec2, ink: Ink) {
        if !Rect::new(0.0, 0.0, self.size().x, self.size().y).contains_point(at) {
            return;
        }
        let circle = |radius| PathBuilder::from_circle(at.x, at.y, radius);
        if ink == Ink::Leak {
            self.fill(circle(14.0), faded(ink.colour(), 0.3), true);
            self.stroke(circle(14.0).as_ref(), ink.colour(), 2.5);
        }
        self.fill(circle(5.5), theme::PAGE, true);
        self.fill(circle(4.0), ink.colour(), true);
        self.inks.insert(ink);
    }

    /// Puts a name above or below a point, unless there is no room.
    pub fn label(&mut self, name: &str, at: Vec2, ink: Ink) {
        let mut words: String = name.chars().take(MAX_LABEL_LETTERS).collect();
        words.extend((words.len() < name.len()).then_some('…'));
        let (size, whole) =
            (vec2(text::width(&words, LABEL_SIZE) + 10.0, LABEL_SIZE + 6.0), self.size());
        let repeats = self.labels.iter().filter(|(_, other)| *other == words).count();
        if words.is_empty()
            || repeats >= MAX_REPEATS
            || self.labels.len() as f32 > whole.element_product() / PIXELS_A_LABEL
            || at.clamp(Vec2::ZERO, whole) != at
        {
            return;
        }
        let gap = if ink == Ink::Leak { 19.0 } else { 7.0 };
        // A body stands above a marker.
        let sides = if ink == Ink::Marker { [gap, -gap - size.y] } else { [-gap - size.y, gap] };
        let places = sides.map(|down| {
            let corner = (at + vec2(-size.x / 2.0, down)).min(whole - size).max(Vec2::ZERO).round();
            Rect::new(corner.x, corner.y, size.x, size.y)
        });
        let is_free = |place: &Rect| self.labels.iter().all(|(other, _)| !other.touches(*place));
        if let Some(place) = places.into_iter().find(is_free) {
            self.rect(place, faded(theme::PAGE, 0.82));
            self.text(
                &words,
                vec2(place.x + 5.0, place.y + LABEL_SIZE + 1.0),
                LABEL_SIZE,
                ink.colour(),
            );
            self.labels.push((place, words));
        }
    }
}

fn paint([red, green, blue, alpha]: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}
