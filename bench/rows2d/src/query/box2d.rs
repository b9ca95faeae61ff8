//! Box2D on the `query2/` rows.

use std::ffi::c_void;

use anyhow::Result;
use boxdd_sys::ffi::*;
use glam::{Vec2, vec2};

use super::scene::{Obstacle, Outline, Queries, RayHit};

pub struct Box2d {
    world: b2WorldId,
    filter: b2QueryFilter,
}

fn to_b2(vector: Vec2) -> b2Vec2 {
    b2Vec2 { x: vector.x, y: vector.y }
}

/// A new world numbers its shapes from one, in order of creation.
fn index_of(shape: b2ShapeId) -> u32 {
    shape.index1 as u32 - 1
}

fn add(world: b2WorldId, obstacle: &Obstacle) {
    let (s, c) = libm::sincosf(obstacle.angle);
    // SAFETY: the world is alive, and Box2D copies what the pointers lead to.
    unsafe {
        let body = b2BodyDef {
            position: to_b2(obstacle.centre),
            rotation: b2Rot { c, s },
            ..b2DefaultBodyDef()
        };
        let body = b2CreateBody(world, &body);
        let shape = b2DefaultShapeDef();
        match obstacle.outline {
            Outline::Rect(size) => {
                b2CreatePolygonShape(body, &shape, &b2MakeBox(size.x / 2.0, size.y / 2.0))
            }
            Outline::Circle { radius } => {
                b2CreateCircleShape(body, &shape, &b2Circle { center: to_b2(Vec2::ZERO), radius })
            }
            Outline::Capsule { radius, height } => {
                let end = vec2(0.0, height / 2.0 - radius);
                b2CreateCapsuleShape(
                    body,
                    &shape,
                    &b2Capsule { center1: to_b2(-end), center2: to_b2(end), radius },
                )
            }
            Outline::Polygon(ref corners) => {
                let corners: Vec<_> = corners.iter().copied().map(to_b2).collect();
                let hull = b2ComputeHull(corners.as_ptr(), corners.len() as i32);
                b2CreatePolygonShape(body, &shape, &b2MakePolygon(&hull, 0.0))
            }
        };
    }
}

impl Queries for Box2d {
    fn new(obstacles: &[Obstacle]) -> Result<Self> {
        // SAFETY: the definition is Box2D's own default.
        let (world, filter) =
            unsafe { (b2CreateWorld(&b2DefaultWorldDef()), b2DefaultQueryFilter()) };
        for obstacle in obstacles {
            add(world, obstacle);
        }
        // SAFETY: the world is alive.
        unsafe { b2World_RebuildStaticTree(world) };
        Ok(Self { world, filter })
    }

    fn cast_ray(&self, origin: Vec2, displacement: Vec2) -> Result<Option<RayHit>> {
        // SAFETY: the world is alive.
        let hit = unsafe {
            b2World_CastRayClosest(self.world, to_b2(origin), to_b2(displacement), self.filter)
        };
        Ok(hit.hit.then(|| RayHit { obstacle: index_of(hit.shapeId), fraction: hit.fraction }))
    }

    fn overlapping(&mut self, centre: Vec2, size: Vec2, mut found: impl FnMut(u32)) -> Result<()> {
        let (report, context) = callback(&mut found);
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
            .map(|corner| to_b2(Vec2::from(corner) * size));
        // SAFETY: the world is alive, and `found` outlives the call.
        unsafe {
            let proxy = b2MakeProxy(corners.as_ptr(), 4, 0.0);
            b2World_OverlapShape(self.world, to_b2(centre), &proxy, self.filter, report, context);
        }
        Ok(())
    }
}

fn callback<F: FnMut(u32)>(found: &mut F) -> (b2OverlapResultFcn, *mut c_void) {
    unsafe extern "C" fn report<F: FnMut(u32)>(shape: b2ShapeId, found: *mut c_void) -> bool {
        // SAFETY: Box2D passes back the pointer that was made beside this function's.
        unsafe { (*found.cast::<F>())(index_of(shape)) };
        true
    }
    (Some(report::<F>), std::ptr::from_mut(found).cast())
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: nothing else holds this world's id.
        unsafe { b2DestroyWorld(self.world) };
    }
}
