//! The slide solver: sweep, stop short of what is struck, and go on with what the surfaces allow.
//!
//! The body's true shape is swept, so only what it would really hit can block it. The skin is not
//! part of the shape: it is how far short of a strike the body stops.

use super::moved::{Ground, Moved, Outcome, Workspace};
use super::obstacle::recycle;
use super::planes::{Plane, Surface};
use super::stance::{Stance, ground_probe_length, stop_short};
use super::surroundings::{Blow, Surroundings};
use super::{Errand, Mover, Response, Steering, skin_for};

use crate::geometry::{Convex, Slack};
use crate::math::{Bounds, Direction, Pose, Vector, larger, smaller};
use crate::shape::Form;
use crate::tolerance::GROUND_REACH;
use crate::world::{Details, Storage, Waypoint};
use crate::{Error, Hit, Result, Space};

/// Sweeps in one move. A body that uses them all stops where it is, which is always free.
const MAX_SWEEPS: usize = 32;

const NO_BODY: Error = Error::Invalid(
    "a body that slides must be one convex shape with some thickness, or a mask with a pixel set",
);

/// The shape that is swept for a collider, at the origin, and its bounds there.
#[inline(always)]
pub(super) fn body_of<V: Space>(
    details: &Details<V>,
) -> Result<(Convex<'_, V>, Bounds<V::Precise>)> {
    let pose = Pose::new(V::ZERO, details.rotation);
    match &details.shape.0 {
        Form::Primitive(primitive) if primitive.has_thickness() => {
            let body = primitive.place(&pose);
            Ok((body, body.bounds()))
        }
        _ => details.shape.bitmap().and_then(|bitmap| bitmap.as_body(&pose)).ok_or(NO_BODY),
    }
}

/// One move in progress.
pub(super) struct Slide<'w, V: Space> {
    pub scene: Surroundings<'w, V>,
    pub position: V::Precise,
    /// How much of the move is done.
    pub fraction: f64,
    /// How much will be done at the end of this slide.
    pub last_fraction: f64,
    pub skin: f64,
    pub step: f64,
    pub snap: f64,
    /// How much further the body may be shifted past corners.
    pub corner: f64,
    pub max_slope_degrees: f32,
    /// How level the ground is that the move started on, if it struck that.
    pub first_rise: Option<f64>,
    /// Set while trying out a step: nothing is recorded, and no further step is tried.
    pub is_trial: bool,
    /// Set while the move is made in short paces.
    pub is_pacing: bool,
    pub moved: &'w mut Moved<V>,
    pub path: &'w mut Vec<Waypoint<V>>,
    pub hits: Option<&'w mut Vec<Hit<V>>>,
}

impl<'w, V: Space> Slide<'w, V> {
    /// Works out a move, leaving its path in the workspace.
    #[inline(never)]
    pub fn run(
        storage: &Storage<V>,
        errand: Errand<V>,
        steering: Steering<V>,
        workspace: &mut Workspace<V>,
        hits: Option<&mut Vec<Hit<V>>>,
        moved: &mut Moved<V>,
    ) -> Result<()> {
        let Errand { slot, start, wish } = errand;
        Self::begin(
            storage,
            errand,
            steering,
            workspace,
            hits,
            moved,
            #[inline(always)]
            |slide| {
                let mut sub_pixel = None;
                if steering.mover.whole_pixels {
                    sub_pixel = Some(slide.go_by_pixels(wish, storage.sub_pixel(slot).widen()));
                } else {
                    let wish = slide.slowed_by_slope(wish);
                    slide.go(wish, wish);
                }
                if slide.scene.may_pass_through() {
                    slide.report_passed();
                }
                slide.round_position(start);
                slide.moved.remainder = sub_pixel.unwrap_or(slide.moved.remainder);
            },
        )
    }

    /// What the body in `slot` stands on, as its own move would say.
    pub fn ground_under(
        storage: &Storage<V>,
        slot: usize,
        mover: &Mover<V>,
        workspace: &mut Workspace<V>,
    ) -> Option<Ground<V>> {
        let errand = Errand { slot, start: storage.exact_position(slot), wish: V::Precise::ZERO };
        let moved = &mut Moved::starting(V::UP.widen());
        Self::begin(storage, errand, mover.into(), workspace, None, moved, |slide| {
            let footing = if mover.whole_pixels {
                slide.footing_in_pixels()
            } else {
                slide.footing_at_rest()
            };
            slide.moved.ground = footing.map(|footing| footing.ground);
        })
        .ok()?;
        moved.ground
    }

    /// Sets a move up, and lets `act` make it.
    #[inline(always)]
    fn begin(
        storage: &Storage<V>,
        Errand { slot, start, wish }: Errand<V>,
        steering: Steering<V>,
        workspace: &mut Workspace<V>,
        hits: Option<&mut Vec<Hit<V>>>,
        moved: &mut Moved<V>,
        act: impl FnOnce(&mut Slide<V>),
    ) -> Result<()> {
        let (mover, details) = (steering.mover, storage.details(slot));

        let (body, extent) = body_of(details)?;
        let up = mover.unit_up();

        let height = if up == V::UP.widen() || up == V::Precise::ZERO {
            extent.size()[1]
        } else if details.shape.bitmap().is_some() {
            extent.size().dot(up.abs())
        } else {
            body.extent(up) + body.extent(-up)
        };
        let (step, snap) = (mover.step.resolve(height), mover.snap.resolve(height));

        let bounds = extent.shifted(start);
        let slack = Slack { up_axis: up.abs().max_axis(), ..Slack::around(&bounds) };
        let skin = skin_for(height, &bounds);
        let margin = ground_probe_length(body.radius, skin) + skin * GROUND_REACH;
        let mut margin = Bounds::point(V::Precise::ZERO).padded(margin);
        let mut later_margin = margin;
        if V::AXES > 2 && snap > 0.0 {
            // Room to follow slopes, and later to step and to look far down for the ground.
            let climb = smaller(wish.abs().max_element(), height) / 2.0;
            let depth = larger(snap, extent.size().min_element() / 2.0);
            margin = margin.swept(up * climb).swept(up * -(climb + smaller(depth, climb)));
            later_margin = margin.swept(up * step).swept(up * -depth);
        }
        let buffers = (
            recycle(std::mem::take(&mut workspace.obstacles)),
            &mut workspace.blows,
            &mut workspace.sheaves,
        );
        workspace.path.clear();
        moved.planes.up = up;

        let mut slide = Slide {
            scene: Surroundings::new(
                (storage, slot),
                steering,
                (body, extent),
                (slack, [margin, later_margin]),
                buffers,
            ),
            position: start,
            fraction: 0.0,
            last_fraction: 1.0,
            skin,
            step,
            snap,
            corner: mover.corner.resolve(height),
            max_slope_degrees: mover.max_slope_degrees,
            first_rise: None,
            is_trial: false,
            is_pacing: false,
            moved,
            path: &mut workspace.path,
            hits,
        };
        slide.mark();
        act(&mut slide);
        workspace.seen = workspace.seen.union(&slide.scene.seen.get());
        workspace.obstacles = recycle(std::mem::take(&mut slide.scene.obstacles));
        Ok(())
    }

    #[inline(always)]
    pub fn up(&self) -> V::Precise {
        self.moved.planes.up
    }

    #[inline(always)]
    pub fn stance(&self) -> Stance<V> {
        let Self { skin, step, max_slope_degrees, .. } = *self;
        Stance { up: self.up(), radius: self.scene.body.radius, skin, step, max_slope_degrees }
    }

    /// Adds the present position to the path.
    #[inline(always)]
    pub fn mark(&mut self) {
        if !self.is_trial && self.path.last().is_none_or(|last| last.position != self.position) {
            self.path.push(Waypoint { position: self.position, fraction: self.fraction });
        }
    }

    pub fn slide(&mut self, mut wish: V::Precise) {
        let (mut motion, start) = (wish, self.position);
        for sweeps in 0..MAX_SWEEPS {
            let Some(blow) = self.scene.sweep(self.position, motion) else {
                self.position += motion;
                self.fraction = self.last_fraction;
                return self.mark();
            };
            if blow.strike.depth > 0.0 {
                if self.is_trial || sweeps > MAX_SWEEPS / 2 || !self.recover(motion) {
                    return;
                }
                continue;
            }

            let blow = self.past_lip(blow, motion);
            let (from, normal) = (self.position, blow.strike.normal);
            let response = self.strongest_response();
            let is_ledge = response == Response::Slide && self.is_ledge(&blow, from, motion);
            let (mut free, lacking) = self.stop_short(&blow, motion);
            if is_ledge {
                free = self.stop_short_of_edge(&blow, motion);
            }
            let lacking = self.truly_lacking(&blow, lacking);
            let (earlier, left) = (self.fraction, self.last_fraction - self.fraction);
            self.position += motion * free;
            self.fraction += left * free;
            self.mark();
            wish = wish * (1.0 - free);

            let surface = self.surface(normal);
            if sweeps == 0 && (surface == Surface::Ground || is_ledge) {
                self.note_first_ground(&blow, motion, is_ledge);
            }
            let is_barred = response == Response::Slide && surface != Surface::Ground;
            if is_barred && self.may_have_flown(start, wish, normal) {
                if self.come_down(start) {
                    self.moved.planes.clear();
                    motion = wish;
                    continue;
                }
                // Looking for the ground has replaced the blows.
                self.scene.sweep(from, motion);
            }
            if is_barred && self.may_step(&blow, wish) {
                if let Some(left) = self.step_up(normal, wish, is_ledge) {
                    wish = left;
                    motion = wish;
                    continue;
                }
                // The trial has replaced the blows that are about to be reported.
                self.scene.sweep(from, motion);
            }
            if is_barred && self.corner > 0.0 && !self.is_trial {
                if self.slip_past_corner(normal, wish) {
                    motion = self.moved.planes.clip(wish);
                    continue;
                }
                self.scene.sweep(from, motion);
            }
            self.report(from, motion, earlier + left * blow.strike.fraction);
            self.touch(normal, if is_ledge { Surface::Ground } else { surface });

            match response {
                Response::Slide => {
                    self.moved.planes.add(Plane { normal, surface });
                    if is_ledge {
                        self.moved
                            .planes
                            .add(Plane { normal: self.up(), surface: Surface::Ground });
                    } else if V::AXES > 2 && surface != Surface::Ground {
                        self.stand_in_crease();
                    }
                    motion = self.moved.planes.clip(wish);
                    if lacking > 0.0 {
                        self.restore_skin(Plane { normal, surface }, lacking);
                    }
                }
                Response::Bounce => {
                    wish = motion * (1.0 - free);
                    wish -= normal * (2.0 * wish.dot(normal));
                    motion = wish;
                    self.moved.planes.clear();
                    self.moved.outcome = Outcome::Bounced(V::narrow(wish.unit().unwrap_or(normal)));
                }
                _ => return self.stop(response),
            }
            if motion == V::Precise::ZERO {
                return;
            }
        }
    }

    /// Where several things are struck at once, the one that hinders the body most decides.
    #[inline(always)]
    pub fn strongest_response(&self) -> Response {
        let strength = |response: &Response| match response {
            Response::Revert => 3,
            Response::Stop => 2,
            Response::Slide => 1,
            _ => 0,
        };
        let responses =
            self.scene.blows.iter().map(|blow| self.scene.obstacles[blow.index].response);
        responses.max_by_key(strength).unwrap_or_default()
    }

    /// The gap to keep from a surface: none between a box and a face along an axis.
    #[inline(always)]
    pub fn gap_for(&self, blow: &Blow<V>) -> f64 {
        let is_exact = self.scene.body.is_aligned()
            && blow.strike.normal.abs().max_element() == 1.0
            && (V::AXES == 2 || self.scene.obstacles[blow.index].piece.convex.is_aligned());
        if is_exact { 0.0 } else { self.skin }
    }

    #[inline(always)]
    pub fn stop_short(&self, blow: &Blow<V>, motion: V::Precise) -> (f64, f64) {
        match self.gap_for(blow) {
            0.0 => (blow.strike.fraction, 0.0),
            gap => stop_short(&blow.strike, motion, gap),
        }
    }

    /// A strike that ties with an earlier one only seems to lack its gap, so this measures it.
    #[inline(always)]
    fn truly_lacking(&self, blow: &Blow<V>, seeming: f64) -> f64 {
        if seeming == 0.0 {
            return 0.0;
        }
        let piece = &self.scene.obstacles[blow.index].piece.convex;
        let gap = self.scene.body.shifted(self.position).separation(piece);
        if gap.distance < self.skin / 2.0 { seeming } else { 0.0 }
    }

    /// Opens the gap to a plane again, if there is room.
    fn restore_skin(&mut self, plane: Plane<V::Precise>, lacking: f64) {
        let direction = match plane.surface {
            Surface::Ground => self.up(),
            Surface::Steep => plane.normal.across(self.up()),
            _ => plane.normal,
        };
        let push = direction * (lacking / direction.dot(plane.normal));
        if self.moved.planes.allow(push) && self.scene.sweep(self.position, push).is_none() {
            self.position += push;
            self.mark();
        }
    }

    #[cold]
    fn stop(&mut self, response: Response) {
        if self.is_trial {
            return;
        }
        self.moved.outcome = Outcome::Stopped;
        if response == Response::Revert {
            let kept = if self.moved.recovery == V::ZERO { 1 } else { 2 };
            self.path.truncate(kept);
            self.position = self.path[self.path.len() - 1].position;
        }
    }

    /// Takes the body out of what it is inside. Says whether there was a way.
    #[cold]
    fn recover(&mut self, motion: V::Precise) -> bool {
        self.report(self.position, motion, self.fraction);
        let Some(way_out) = self.scene.escape(self.position) else {
            return false;
        };
        self.position += way_out;
        self.moved.recovery += V::narrow(way_out);
        self.mark();
        true
    }

    #[inline(always)]
    pub fn touch(&mut self, normal: V::Precise, surface: Surface) {
        if !self.is_trial {
            self.moved.touch(normal, surface);
        }
    }
}
