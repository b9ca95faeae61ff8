//! What is drawn over a level of either dimension: names, a body, its path, and its leaks.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use surefoot::{Bounds, Collider, Drawing, Filter, Hits, Ink, Nearest, Role, Shape, Vec2, World};

use super::canvas::Canvas;
use crate::dimension::Dimension;
use crate::flags::MoverFlags;
use crate::moves::Moves;
use crate::output::{self, counted};
use crate::stage::{Hero, HeroFlags, Stage, name_of};
use crate::start::ensure_inside;

/// The cosine above which a hit is more of the same contact, and is not drawn again.
const SAME_SURFACE: f32 = 0.9;

#[derive(clap::Args)]
#[command(next_help_heading = "Paths and leaks")]
pub struct FindingFlags {
    /// Draw the path of these moves, as `trace` replays them; - is standard input
    #[arg(long, value_name = "FILE")]
    moves: Option<PathBuf>,
    /// Mark each opening by which the body can get out, and the way to it
    #[arg(long)]
    leaks: bool,
    #[command(flatten)]
    hero: HeroFlags,
    #[command(flatten)]
    pub mover: MoverFlags,
}

#[derive(Default)]
pub struct Findings<V: Dimension> {
    routes: Drawing<V>,
    marks: Drawing<V>,
    /// The most important first, since names that would overlap are left out.
    places: Vec<Place<V>>,
    pub notes: Vec<String>,
}

impl FindingFlags {
    pub fn are_wanted(&self) -> bool {
        self.moves.is_some() || self.leaks || self.hero.is_given()
    }
}

impl<V: Dimension> Findings<V> {
    /// It adds a body to the stage, so draw the level first.
    pub fn new(flags: &FindingFlags, stage: &mut Stage<V>, mark_size: f32) -> Result<Self> {
        let mut findings = Self::default();
        findings.marks.set_mark_size(mark_size)?;
        if flags.are_wanted() {
            let hero = flags.hero.place(stage, !flags.mover.top_down && !stage.seems_top_down)?;
            let body = hero.body.words().unwrap_or_default().join(" ");
            findings.notes.push(format!("{body} --at {}", output::place(hero.start)));
            stage.world.draw_collider(hero.id, &mut findings.marks)?;
            if flags.leaks {
                findings.find_leaks(stage, &hero)?;
            }
            if let Some(moves) = &flags.moves {
                findings.follow(moves, &flags.mover, stage, &hero)?;
            }
        }
        Ok(findings)
    }

    fn find_leaks(&mut self, stage: &Stage<V>, hero: &Hero<V>) -> Result<()> {
        ensure_inside(&stage.world, hero.id, false)?;
        let (leaks, start) =
            (stage.world.find_leaks(hero.id, |_| {})?.leaks, stage.world.position(hero.id)?);
        for (leak, number) in leaks.iter().zip(1..) {
            let mut at = start;
            let corners = leak.moves.iter().map(|&step| {
                at += step;
                at
            });
            self.routes.path([start].into_iter().chain(corners), Ink::Leak)?;
            self.places.push(Place::pinned(leak.position, Ink::Leak, &format!("leak {number}")));
        }
        self.notes.push(counted(leaks.len(), "leak"));
        Ok(())
    }

    fn follow(
        &mut self,
        file: &Path,
        flags: &MoverFlags,
        stage: &mut Stage<V>,
        hero: &Hero<V>,
    ) -> Result<()> {
        let (mover, world) = (flags.mover::<V>()?, &mut stage.world);
        let (mut moves, mut hits, mut touched) = (Moves::open(file)?, Hits::new(), Vec::new());
        let mut path = vec![world.position(hero.id)?];
        while let Some(numbers) = moves.next(&mut std::io::sink())? {
            let step = numbers.vector::<V>().with_context(|| moves.place())?;
            let from = world.position(hero.id)?;
            let moved = world
                .move_with_hits(hero.id, step, &mover, &mut hits)
                .with_context(|| moves.place())?;
            // A long move turns at its first hit.
            let turn = moved.first_hit.map(|hit| from + step * hit.fraction);
            path.extend(turn.into_iter().chain([moved.position]));
            let is_old = |normal: V| touched.iter().any(|&old: &V| old.dot(normal) > SAME_SURFACE);
            self.marks.contacts(hits.iter().filter(|hit| !is_old(hit.normal)));
            touched =
                hits.iter().map(|hit| hit.normal).chain(moved.ground.map(|it| it.normal)).collect();
            world.drain_events().for_each(drop);
        }
        self.routes.path(path, Ink::Path)?;
        world.draw_collider(hero.id, &mut self.marks)?;
        self.notes.push(format!("ends at {}", output::place(world.feet(hero.id)?)));
        Ok(())
    }

    /// Adds the markers and the zones that are in a region.
    pub fn name_places(&mut self, stage: &Stage<V>, region: Bounds<V>) -> Result<()> {
        let is_shown = |at: V| region.touches(&Bounds { min: at, max: at });
        let points = stage.markers.iter().filter(|it| it.size == V::ZERO && is_shown(it.feet));
        let mut points: Vec<_> = points.collect();
        points.sort_by_key(|marker| !marker.is_a_start);
        self.places.extend(points.iter().map(|it| Place::pinned(it.feet, Ink::Marker, &it.name)));
        let world = &stage.world;
        for id in world.ids().filter(|&id| world.role(id) == Ok(Role::Zone)) {
            // A zone of tiles may have none at the top of its bounds.
            let bounds = world.bounds(id)?;
            let top = Shape::point().at(bounds.centre() + V::UP * (bounds.size()[1] / 2.0));
            // Alone, since a search of the level would visit every zone that overlaps it.
            let mut alone = World::new();
            let shape = world.shape(id)?.clone().at(world.position(id)?);
            alone.insert(Collider::from(shape.rotated(world.rotation(id)?)))?;
            let nearest = alone.nearest(&top, bounds.size().max_element(), Filter::ALL)?;
            if let Some(Nearest { point, .. }) = nearest.filter(|it| is_shown(it.point)) {
                let name = world.label(id).map_or("", name_of);
                self.places.push(Place { has_pin: false, ..Place::pinned(point, Ink::Zone, name) });
            }
        }
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas, project: impl Fn(V) -> Vec2, has_labels: bool) {
        canvas.draw(&self.routes, &project, 2.0);
        canvas.draw(&self.marks, &project, 1.6);
        for place in self.places.iter().rev().filter(|place| place.has_pin) {
            canvas.pin(project(place.at), place.ink);
        }
        for place in self.places.iter().filter(|place| has_labels || place.ink == Ink::Leak) {
            canvas.label(&place.name, project(place.at), place.ink);
        }
    }
}

struct Place<V> {
    at: V,
    ink: Ink,
    name: String,
    has_pin: bool,
}

impl<V> Place<V> {
    fn pinned(at: V, ink: Ink, name: &str) -> Self {
        Self { at, ink, name: name.into(), has_pin: true }
    }
}
