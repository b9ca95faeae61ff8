//! Shapes of several convex pieces: compounds, concave polygons and polylines.

use super::{Form, Part, Piece, Placed, Primitive};
use crate::digest::Memo;
use crate::error::check_count;
use crate::index::{BoxTree, Probe};
use crate::limits::MAX_COLLIDERS;
use crate::math::{Bounds, Pose, Rotation};
use crate::{Error, Result, Space};

#[derive(Debug)]
pub(crate) struct Compound<V: Space> {
    pub members: Vec<Member<V>>,
    bounds: Bounds<V::Precise>,
    tree: BoxTree<V>,
    pub(super) memo: Memo,
}

#[derive(Debug)]
pub(crate) struct Member<V: Space> {
    pub primitive: Primitive<V>,
    pub pose: Pose<V>,
    pub part: Part,
}

impl<V: Space> Compound<V> {
    /// From pieces that are already in the shape's own coordinates.
    pub fn of_pieces(pieces: impl Iterator<Item = (Primitive<V>, Part)>) -> Result<Self> {
        let pose = Pose::new(V::ZERO, Rotation::IDENTITY);
        Self::new(pieces.map(|(primitive, part)| Member { primitive, pose, part }).collect())
    }

    /// From boxes, each by its centre and half its size.
    pub fn of_boxes(boxes: impl Iterator<Item = (V::Precise, V)>) -> Result<Self> {
        let member = |(position, half)| Member {
            primitive: Primitive::Box { half },
            pose: Pose { position, rotation: Rotation::IDENTITY },
            part: Part::Whole,
        };
        Self::new(boxes.map(member).collect())
    }

    /// Nested compounds are flattened, so that no search recurses.
    pub fn of_children(children: impl IntoIterator<Item = Placed<V>>) -> Result<Self> {
        let mut children = children.into_iter().peekable();
        if children.peek().is_none() {
            return Err(Error::Invalid("a compound needs at least one child"));
        }
        let mut members = Vec::new();
        for (child, index) in children.zip(0..) {
            let (pose, part) = (child.posed()?.pose, Part::Child(index));
            if let Some(bitmap) = child.shape.bitmap() {
                members.extend(bitmap.boxes().iter().map(|patch| Member {
                    primitive: Primitive::Box { half: V::narrow(patch.size() * 0.5) },
                    pose: Pose { position: pose.apply(patch.centre()), ..pose },
                    part,
                }));
                check_count("number of pieces", members.len(), MAX_COLLIDERS)?;
                continue;
            }
            match child.shape.0 {
                Form::Primitive(primitive) => members.push(Member { primitive, pose, part }),
                Form::Compound(inner) => {
                    check_count(
                        "number of pieces",
                        members.len() + inner.members.len(),
                        MAX_COLLIDERS,
                    )?;
                    let nested = |inner: &Member<V>| Member {
                        primitive: inner.primitive.clone(),
                        pose: pose.nest(&inner.pose),
                        part,
                    };
                    members.extend(inner.members.iter().map(nested));
                }
                _ => {
                    return Err(Error::Invalid(
                        "a tile layer or a mesh cannot be part of another shape: make it a collider of its own",
                    ));
                }
            }
        }
        Self::new(members)
    }

    pub fn new(members: Vec<Member<V>>) -> Result<Self> {
        check_count("number of pieces", members.len(), MAX_COLLIDERS)?;
        let boxes = members.iter().map(|member| member.primitive.place(&member.pose).bounds());
        // A blank mask has no pieces.
        let bounds = boxes.clone().reduce(|all, each| all.union(&each)).unwrap_or_default();
        let tree = BoxTree::fixed(boxes.map(|bounds| Bounds::outside(&bounds)));
        Ok(Self { members, bounds, tree, memo: Memo::default() })
    }

    pub fn bounds(&self, pose: &Pose<V>) -> Bounds<V::Precise> {
        if pose.rotation.is_identity() || self.members.is_empty() {
            return self.bounds.shifted(pose.position);
        }
        Bounds::enclosing(
            self.members
                .iter()
                .map(|member| member.primitive.place(&pose.nest(&member.pose)).bounds()),
        )
    }

    #[inline]
    pub fn visit<'a>(
        &'a self,
        pose: &Pose<V>,
        probe: &Probe<V>,
        visit: &mut dyn FnMut(&Piece<'a, V>),
    ) {
        let mut visit_member = |index: usize| {
            let member = &self.members[index];
            visit(&member.primitive.piece(&pose.nest(&member.pose), member.part));
        };
        if self.members.len() == 1 {
            visit_member(0);
        } else {
            self.tree.search(&probe.allowing_rounding().within(pose), u32::MAX, &mut visit_member);
        }
    }
}
