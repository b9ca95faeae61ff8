//! Sends walkers over a 2D level and counts their faults. The library's tests share this module.

pub mod drawing;
mod generated;
pub mod geometry;
pub mod platforms;
mod strides;
mod view;
mod walker;

use std::fmt::Display;

use surefoot::glam::DVec2;
use surefoot::{ColliderId, Vec2, World2, vec2};

use crate::run::{LIFE, Legs, Soak, Tally};
use drawing::Drawing;
use generated::{between, pick};
use geometry::{Extent, Region};
use platforms::{Engine, Platform};
use strides::Stride;
use view::View;
use walker::Walker;

pub struct Course {
    world: World2,
    drawing: Drawing,
    /// That of a walker.
    height: f32,
    /// What moves the solids.
    pub engine: Engine,
}

/// A walker in the world, and the moving solids that were put round it.
struct Outing {
    number: u64,
    walker: Walker,
    body: ColliderId,
    platforms: Vec<Platform>,
    /// What it stood on after its last move, if nothing has moved it since.
    ground: Option<ColliderId>,
    /// A walker that leaves this has left the level.
    bounds: Extent,
}

impl Course {
    pub fn new(world: World2, drawing: Drawing, height: f32) -> Self {
        Self { world, drawing, height, engine: platforms::drive }
    }

    /// All that is near `extent`, but for one platform.
    fn view(&self, outing: &Outing, extent: Extent, without: Option<ColliderId>) -> View {
        let Walker { body, mover, .. } = outing.walker;
        let extent = extent
            .padded(body.half_size().max_element() * 1.5 + 4.0 * f64::from(mover.whole_pixels));
        let others = outing.platforms.iter().filter(|platform| Some(platform.id) != without);
        let moving = others.flat_map(Platform::pieces).filter(|it| it.extent().meets(&extent));
        let regions = (self.drawing.near(extent).map(|piece| Region::new(piece, body)))
            .chain(moving.map(|piece| Region::new(&piece, body)));
        let largest = outing.bounds.min.abs().max(outing.bounds.max.abs()).max_element() as f32;
        let slack = 4.0 * f64::from(largest.next_up() - largest);
        View { regions: regions.collect(), body, mover, slack }
    }

    /// Puts the walker in a free place near some piece, and half the time puts platforms round it.
    fn spawn(&mut self, outing: &mut Outing) -> Option<()> {
        let (height, half) = (self.height, outing.walker.body.half_size().as_vec2());
        let random = &mut outing.walker.random;
        let piece =
            self.drawing.pieces[random.u32(..self.drawing.pieces.len() as u32) as usize].extent();
        let near = vec2(between(random, -2.0, 2.0), between(random, -3.0, 1.0)) * height;
        let at = piece.min.lerp(piece.max, random.f64()).as_vec2() + near;
        let at = if outing.walker.mover.whole_pixels { (at - half).round() + half } else { at };
        for index in 0..pick(random, [0, 0, 0, 1, 2, 3]) {
            let aside = if index == 0 { 0.5 } else { 4.0 };
            let offset = vec2(between(random, -aside, aside), between(random, 2.0 - aside, 2.0));
            let centre = (at + offset * height).round();
            outing.platforms.push(Platform::new(random, height, &mut self.world, centre));
        }
        let exact = at.as_dvec2();
        let view = self.view(outing, Extent::of([exact]), None);
        if self.drawing.is_in_hollow(exact)
            || view.solids().any(|it| it.gap(exact).width < view.slack)
        {
            self.remove_platforms(outing);
            return None;
        }
        self.world.teleport(outing.body, at).ok()
    }

    fn remove_platforms(&mut self, outing: &mut Outing) {
        outing.platforms.drain(..).for_each(|platform| self.world.remove(platform.id).unwrap());
    }

    /// Moves each platform. `None` if that is the end of the walker.
    fn move_platforms(
        &mut self,
        tick: u32,
        outing: &mut Outing,
        tally: &mut Tally,
        watch: &mut impl FnMut(&dyn Display),
    ) -> Option<()> {
        for index in 0..outing.platforms.len() {
            let (world, mover) = ((&mut self.world, outing.body), &outing.walker.mover);
            let shove = outing.platforms[index].go(tick, world, mover, self.engine);
            let platform = &outing.platforms[index];
            let (extent, body) = (shove.extent(platform), outing.walker.body);
            let reach = extent.padded(2.0 * body.half_size().max_element());
            if shove.push.is_none() && !platform.pieces().any(|it| it.extent().meets(&reach)) {
                continue;
            }
            watch(&shove);
            tally.pushes += u64::from(shove.push.is_some());
            tally.crushes += u64::from(shove.is_crush());
            let view = self.view(outing, extent, Some(platform.id));
            if let Some(fault) = shove.judge(&view, platform, outing.ground == Some(platform.id)) {
                watch(&view);
                let scene = format_args!("{body:?}, {mover:?}, {platform:?}, {shove}");
                tally.blame(outing.number, fault, scene);
                return None;
            }
            if shove.is_crush() {
                return None;
            }
            let is_ground = outing.ground == Some(platform.id);
            outing.ground = outing.ground.filter(|_| shove.push.is_none() && !is_ground);
        }
        Some(())
    }

    /// Makes the walker's own move. `None` if that is the end of it.
    fn move_walker(
        &mut self,
        tick: u32,
        outing: &mut Outing,
        (legs, tally): (&mut dyn Legs<Vec2>, &mut Tally),
        watch: &mut impl FnMut(&dyn Display),
    ) -> Option<()> {
        let (body, wish) = (outing.body, outing.walker.wish(tick));
        let from = self.world.position(body).unwrap().as_dvec2();
        let plan = legs.plan(&self.world, body, wish, &outing.walker.mover);
        legs.make(&mut self.world, body, wish, &outing.walker.mover, &plan);
        outing.walker.feel(&plan.moved);
        outing.ground = plan.moved.ground.map(|ground| ground.target.id);
        let (wish, to) = (wish.as_dvec2(), self.world.position(body).unwrap().as_dvec2());
        let stride = Stride { tick, from, wish, to, plan };
        watch(&stride);

        let level = if outing.walker.mover.up == Vec2::ZERO { wish } else { wish.with_y(0.0) };
        tally.moves += 1;
        tally.grounded += u64::from(outing.ground.is_some());
        tally.blocked += u64::from((to - from).dot(level) < level.length_squared() / 2.0);
        let slope = DVec2::Y * wish.x;
        let ends = [from, to, from + wish, from + level + slope, from + level - slope];
        let view =
            self.view(outing, Extent::of(stride.plan.path.iter().copied().chain(ends)), None);
        if let Some(fault) = stride.judge(&view) {
            watch(&view);
            let scene = format_args!("{:?}, {:?}, {stride}", view.body, view.mover);
            tally.blame(outing.number, fault, scene);
            return None;
        }
        outing.bounds.meets(&Extent::of([to])).then_some(())
    }
}

impl Soak<Vec2> for Course {
    fn walk(
        &mut self,
        number: u64,
        legs: &mut dyn Legs<Vec2>,
        tally: &mut Tally,
        mut watch: impl FnMut(&dyn Display),
    ) {
        let walker = Walker::new(number, self.height);
        let body = self.world.insert(walker.collider()).unwrap();
        let bounds = self.drawing.extent().padded(4.0 * f64::from(self.height));
        let mut outing =
            Outing { number, walker, body, platforms: Vec::new(), ground: None, bounds };
        if (0..100).any(|_| self.spawn(&mut outing).is_some()) {
            (0..LIFE).try_for_each(|tick| {
                self.move_platforms(tick, &mut outing, tally, &mut watch)?;
                self.move_walker(tick, &mut outing, (legs, tally), &mut watch)
            });
        }
        self.remove_platforms(&mut outing);
        self.world.remove(body).unwrap();
    }
}
