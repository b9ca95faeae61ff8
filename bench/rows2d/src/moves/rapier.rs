//! Rapier's character controller on the `move2/` rows.

use std::f32::consts::TAU;

use anyhow::Result;
use glam::Vec2;
use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::parry::partitioning::BvhWorkspace;
use rapier2d::prelude::*;

use super::TICK;
use super::crowd::{Crowd, Jostlers, WALLS, WIDTH, is_round};
use super::level::{Cell, Level, SLOPES};
use super::platformer::{BODY, MAX_SLOPE_DEGREES, Outcome, Platformer, Runners};
use crate::rapier_scene::{RapierScene, polygon};

fn cuboid(centre: Vec2, size: Vec2) -> ColliderBuilder {
    ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0).translation(centre)
}

pub fn level_scene(level: &Level) -> RapierScene {
    let tiles = level
        .merged_tiles()
        .into_iter()
        .map(|(corner, size)| cuboid(corner.as_vec2() + size.as_vec2() / 2.0, size.as_vec2()));
    let slopes = level.cells().filter_map(|(at, cell)| match cell {
        Cell::Slope(slope) => Some(polygon(SLOPES[slope]).translation(at.as_vec2())),
        Cell::Empty | Cell::Full => None,
    });
    let polygons = level.polygons.iter().map(|corners| polygon(corners));
    RapierScene::new(tiles.chain(slopes).chain(polygons))
}

/// The bodies do not block each other, so they need no colliders.
pub struct RapierRunners {
    scene: RapierScene,
    controller: KinematicCharacterController,
    least_floor_normal: f32,
}

impl Runners for RapierRunners {
    // It stalls on flat ground otherwise.
    const GRAVITY_WHILE_GROUNDED: bool = false;

    fn new(game: &Platformer) -> Result<Self> {
        let max_slope = MAX_SLOPE_DEGREES.to_radians();
        let controller = KinematicCharacterController {
            up: Vec2::NEG_Y,
            autostep: None,
            snap_to_ground: game.snap.map(CharacterLength::Absolute),
            max_slope_climb_angle: max_slope,
            min_slope_slide_angle: max_slope,
            ..Default::default()
        };
        Ok(Self {
            scene: level_scene(&game.level),
            controller,
            least_floor_normal: libm::cosf(max_slope),
        })
    }

    fn move_body(&mut self, _: usize, from: Vec2, displacement: Vec2) -> Result<Outcome> {
        let (mut hit_wall, mut hit_ceiling) = (false, false);
        let moved = self.controller.move_shape(
            TICK,
            &self.scene.queries(),
            &Cuboid::new(BODY / 2.0),
            &Pose::from_translation(from),
            displacement,
            |collision| {
                let normal = collision.hit.normal1;
                hit_wall |=
                    normal.y.abs() < self.least_floor_normal && normal.x * displacement.x < 0.0;
                hit_ceiling |= normal.y >= self.least_floor_normal;
            },
        );
        Ok(Outcome {
            position: from + moved.translation,
            grounded: moved.grounded,
            hit_wall,
            hit_ceiling,
        })
    }
}

/// The bodies in order, then the walls.
pub fn crowd_scene(positions: &[Vec2], width: f32) -> RapierScene {
    let bodies = positions.iter().enumerate().map(|(body, &position)| {
        if is_round(body) {
            ColliderBuilder::ball(width / 2.0).translation(position)
        } else {
            cuboid(position, Vec2::splat(width))
        }
    });
    RapierScene::new(bodies.chain(WALLS.map(|(centre, size)| cuboid(centre, size))))
}

pub struct RapierCrowd {
    scene: RapierScene,
    controller: KinematicCharacterController,
    workspace: BvhWorkspace,
}

impl Jostlers for RapierCrowd {
    fn new(crowd: &Crowd) -> Result<Self> {
        // Seen from above there are no slopes: slide along everything.
        let controller = KinematicCharacterController {
            autostep: None,
            snap_to_ground: None,
            max_slope_climb_angle: TAU,
            min_slope_slide_angle: -TAU,
            ..Default::default()
        };
        Ok(Self {
            scene: crowd_scene(&crowd.starts, WIDTH),
            controller,
            workspace: BvhWorkspace::default(),
        })
    }

    fn move_body(&mut self, body: usize, displacement: Vec2) -> Result<Vec2> {
        let handle = self.scene.handles[body];
        let collider = &self.scene.colliders[handle];
        let others =
            self.scene.queries().with_filter(QueryFilter::default().exclude_collider(handle));
        let moved = self.controller.move_shape(
            TICK,
            &others,
            collider.shape(),
            collider.position(),
            displacement,
            |_| {},
        );
        let position = collider.translation() + moved.translation;

        let collider = &mut self.scene.colliders[handle];
        collider.set_translation(position);
        self.scene.tree.insert(collider.compute_aabb(), body as u32);
        Ok(position)
    }

    fn end_frame(&mut self) {
        self.scene.tree.optimize_incremental(&mut self.workspace);
        self.scene.tree.refit(&mut self.workspace);
    }
}
