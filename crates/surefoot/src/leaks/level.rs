//! A level as one body finds it.

use arrayvec::ArrayVec;

use crate::geometry::{Convex, Core, Hull};
use crate::index::{Limit, Motion, Probe};
use crate::math::{Bounds, Pose, Vector, smaller};
use crate::shape::{Form, Grain, Posed, Subject};
use crate::world::Member;
use crate::{ColliderId, Error, Filter, Hit, Result, Role, Space, World};

/// A cell that more pieces than this come near is divided without a look at them.
const MAX_PIECES: usize = 24;

pub struct Level<'w, V: Space> {
    pub world: &'w World<V>,
    pub own: Member,
    /// The body, with its position at the origin.
    pub body: Convex<'w, V>,
    subject: Subject<'w, V>,
    /// The body's least width.
    pub width: f64,
    pub start: V::Precise,
    /// The positions at which the body is not wholly outside the bounds of the scenery.
    pub inside: Bounds<V::Precise>,
}

/// The pieces near a cell.
pub struct Near<'w, V: Space> {
    pub solids: ArrayVec<Convex<'w, V>, MAX_PIECES>,
    pub has_one_ways: bool,
    /// Whether there were too many to list.
    pub is_crowded: bool,
}

fn least_width<V: Space>(body: &Convex<V>) -> f64 {
    match &body.core {
        Core::Segment(..) => 2.0 * body.radius,
        Core::Turned(half, _) => 2.0 * f64::from(half.min_element()),
        Core::Hull(hull, pose) => hull.planes().fold(f64::INFINITY, |least, (normal, _)| {
            let normal = pose.rotation.apply(normal);
            smaller(least, body.extent(normal) + body.extent(-normal))
        }),
        _ => body.bounds().size().min_element(),
    }
}

fn meeting<V: Space>(
    world: &World<V>,
    own: Member,
    role: Role,
) -> impl Iterator<Item = (ColliderId, Bounds<V::Precise>)> {
    let entries = world.storage.group(role).boxes.entries().iter();
    let met = entries.filter(move |entry| entry.owner.id != own.id && entry.owner.meets(&own));
    met.map(|entry| (entry.owner.id, entry.bounds.widen()))
}

impl<'w, V: Space> Level<'w, V> {
    pub fn new(world: &'w World<V>, id: ColliderId) -> Result<Self> {
        let (storage, slot) = (&world.storage, world.storage.slot(id)?);
        let (own, details) = (*storage.member(slot), storage.details(slot));
        let pose = Pose::new(V::ZERO, details.rotation);
        let body = match &details.shape.0 {
            Form::Primitive(primitive) => {
                Some(primitive.place(&pose)).filter(|it| least_width(it) > 0.0)
            }
            _ => None,
        };
        let body =
            body.ok_or(Error::Invalid("leaks are found for one convex shape with some thickness"))?;

        let solids =
            Bounds::enclosing(meeting(world, own, Role::Scenery).map(|(_, bounds)| bounds));
        if solids == Bounds::empty() {
            return Err(Error::Invalid(
                "nothing blocks the body: add scenery on a layer that it meets",
            ));
        }
        let level = Self {
            world,
            own,
            body,
            subject: Subject::new(Posed { shape: &details.shape, pose }),
            width: least_width(&body),
            start: storage.exact_position(slot),
            inside: Bounds {
                min: solids.min - body.bounds().max,
                max: solids.max - body.bounds().min,
            },
        };
        if !level.is_free(level.start, level.start) {
            return Err(Error::Invalid(
                "the body starts inside a solid: put it in the open, where a player would be",
            ));
        }
        Ok(level)
    }

    /// The bounds of the body at its start and at these positions.
    pub fn covered(&self, positions: impl Iterator<Item = V::Precise>) -> Bounds<V> {
        let (all, own) = (Bounds::around(positions.chain([self.start])), self.body.bounds());
        Bounds::nearest(&Bounds { min: all.min + own.min, max: all.max + own.max })
    }

    pub fn filter(&self) -> Filter<'static> {
        Filter::SCENERY.layers(self.own.mask).except(self.own.id)
    }

    /// The colliders with this role that the body meets, and their bounds.
    pub fn meeting(&self, role: Role) -> impl Iterator<Item = (ColliderId, Bounds<V::Precise>)> {
        meeting(self.world, self.own, role)
    }

    /// In order of key.
    pub fn in_order(&self, ids: impl Iterator<Item = ColliderId>) -> Vec<ColliderId> {
        let mut ids: Vec<_> = ids.collect();
        ids.sort_unstable_by(|&a, &b| self.world.storage.order(a, b));
        ids
    }

    fn first_hit(&self, subject: &Subject<V>, delta: V::Precise) -> Result<Option<Hit<V>>> {
        self.world.first_blocking(&self.own, subject, V::narrow(delta), self.filter())
    }

    /// How much of `delta` the body can go.
    pub fn free_fraction(&self, from: V::Precise, delta: V::Precise) -> f64 {
        let hit = self.first_hit(&self.subject.shifted(from), delta);
        hit.map_or(0.0, |hit| hit.map_or(1.0, |hit| hit.fraction.into()))
    }

    /// Whether a ray gets from one point to another. It is far quicker than the body, and is
    /// blocked nearly as often.
    pub fn is_in_sight(&self, from: V::Precise, to: V::Precise) -> bool {
        self.first_hit(&Subject::point(V::narrow(from)), to - from) == Ok(None)
    }

    /// Whether the body can go straight from one position to another.
    pub fn is_free(&self, from: V::Precise, to: V::Precise) -> bool {
        self.first_hit(&self.subject.shifted(from), to - from) == Ok(None)
    }

    pub fn is_outside(&self, position: V::Precise) -> bool {
        !self.inside.padded(self.width / 16.0).contains_point(position)
    }

    /// The ends of the ways out that run straight along an axis, until it is plain that there are
    /// fewer than `wanted`.
    pub fn ways_out(&self, from: V::Precise, wanted: usize) -> impl Iterator<Item = V::Precise> {
        let beyond = self.inside.padded(self.width / 4.0);
        let mut open = ArrayVec::<V::Precise, 6>::new();
        for way in 0..2 * V::AXES {
            if open.len() + 2 * V::AXES - way < wanted {
                open.clear();
                break;
            }
            let (axis, mut end) = (way / 2, from);
            end[axis] = [beyond.min, beyond.max][way % 2][axis];
            if self.is_in_sight(from, end) {
                open.push(end);
            }
        }
        open.into_iter().filter(move |&end| self.is_free(from, end))
    }

    /// The pieces that the body may touch from within `reach` of `centre` on each axis.
    pub fn near(&self, centre: V::Precise, reach: f64) -> Near<'w, V> {
        let (storage, limit) = (&self.world.storage, Limit::whole());
        let region = self.body.bounds().shifted(centre).padded(reach);
        let probe = Probe::new(region, Motion::Still, &limit).shaped_like(&self.body);
        let mut near = Near { solids: ArrayVec::new(), has_one_ways: false, is_crowded: false };
        storage.search(Role::Scenery, &probe, self.own.mask, |member| {
            if member.id == self.own.id || !member.meets(&self.own) {
                return;
            }
            let (posed, facing) =
                (storage.posed(member.slot()), storage.details(member.slot()).facing());
            posed.search(&probe, None, Grain::Patches, &mut |piece| {
                if facing.is_some() {
                    near.has_one_ways = true;
                } else if near.solids.try_push(piece.convex).is_err() {
                    near.is_crowded = true;
                    limit.stop();
                }
            });
        });
        near
    }

    /// Makes one move that hits nothing, just as a mover would, and gives where it ends.
    pub fn replay(&self, from: V::Precise, delta: V) -> Option<V::Precise> {
        let is_free = self.is_free(from, from + delta.widen());
        is_free.then(|| self.world.free_move(self.own.slot(), from, delta))?
    }
}
