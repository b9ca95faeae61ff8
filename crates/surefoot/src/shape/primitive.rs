//! The shapes that are one convex piece.

use std::sync::Arc;

use super::{Part, Piece};
use crate::Space;
use crate::geometry::{Convex, Core};
use crate::math::{Bounds, Pose};

#[derive(Clone, Debug)]
pub(crate) enum Primitive<V: Space> {
    Box {
        half: V,
    },
    /// A point, a ball, a segment or a capsule.
    Round {
        start: V,
        end: V,
        radius: f32,
    },
    Hull(Arc<<V as Space>::Hull>),
}

impl<V: Space> Primitive<V> {
    #[inline(always)]
    pub fn place(&self, pose: &Pose<V>) -> Convex<'_, V> {
        match self {
            Self::Box { half } if pose.rotation.is_identity() => {
                Convex::aligned(Bounds::centred(pose.position, half.widen()))
            }
            Self::Box { half } if pose.rotation.is_quarter_turns() => {
                Convex::aligned(Bounds::centred(pose.position, pose.rotation.reach(half.widen())))
            }
            Self::Box { half } => Convex { core: Core::Turned(*half, *pose), radius: 0.0 },
            Self::Round { start, end, radius } if pose.rotation.is_identity() => Convex {
                core: Core::Segment(pose.position + start.widen(), pose.position + end.widen()),
                radius: f64::from(*radius),
            },
            Self::Round { start, end, radius } => Convex {
                core: Core::Segment(pose.apply(start.widen()), pose.apply(end.widen())),
                radius: f64::from(*radius),
            },
            Self::Hull(hull) => Convex { core: Core::Hull(&**hull, *pose), radius: 0.0 },
        }
    }

    #[inline(always)]
    pub fn piece(&self, pose: &Pose<V>, part: Part) -> Piece<'_, V> {
        Piece { convex: self.place(pose).with_rounded_edges(), part, tag: None }
    }

    /// False for a point or a segment.
    #[inline(always)]
    pub fn has_thickness(&self) -> bool {
        !matches!(self, Self::Round { radius: 0.0, .. })
    }
}
