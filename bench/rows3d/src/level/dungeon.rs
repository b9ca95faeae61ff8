//! A sealed dungeon: a grid of rooms at different heights, with pillars and crates, joined by
//! corridors of stairs or ramps.

use std::collections::HashMap;
use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles, ivec2, vec2, vec3};
use harness::Random;

use super::Triangles;

/// From the middle of one room to the next.
const PITCH: f32 = 20.0;
const ROOM_HEIGHT: f32 = 5.0;
const DOOR_HEIGHT: f32 = 3.0;
const DOOR_HALF_WIDTH: f32 = 1.5;
const RISER: f32 = 0.25;
const TREAD: f32 = 0.375;
/// Flat surfaces are cut into cells no longer than this.
const CELL: f32 = 2.0;
const PILLAR_SIDES: i32 = 16;
/// Too thin for a body to be placed inside.
const PILLAR_RADIUS: f32 = 0.375;

struct Room {
    /// The middle of the floor.
    centre: Vec3,
    half_size: Vec2,
}

impl Room {
    /// From the middle to the wall in a direction along x or z.
    fn reach(&self, direction: Vec3) -> f32 {
        self.half_size.dot(direction.xz().abs())
    }
}

pub fn generate(across: i32, along: i32) -> Triangles {
    let random = &mut Random::new(7);
    let size = ivec2(across, along);
    let cells: Vec<_> =
        (0..across * along).map(|index| ivec2(index % across, index / across)).collect();
    let rooms: Vec<_> = cells
        .iter()
        .map(|&cell| {
            let middle = (cell - size / 2).as_vec2() * PITCH;
            Room {
                centre: vec3(middle.x, random.int(0..9) as f32 * RISER, middle.y),
                half_size: ivec2(random.int(4..8), random.int(4..8)).as_vec2(),
            }
        })
        .collect();
    let room_at = |cell: IVec2| {
        (cell.cmpge(IVec2::ZERO) & cell.cmplt(size))
            .all()
            .then(|| &rooms[(cell.y * across + cell.x) as usize])
    };

    let mut builder = Builder::default();
    for (&cell, room) in cells.iter().zip(&rooms) {
        builder.room(room, random);
        for step in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
            let (outward, neighbour) =
                (vec3(step.x as f32, 0.0, step.y as f32), room_at(cell + step));
            builder.wall(room, outward, neighbour.is_some());
            if let Some(neighbour) = neighbour.filter(|_| step.element_sum() > 0) {
                builder.corridor(room, neighbour, outward, random.chance(0.6));
            }
        }
    }
    builder.mesh
}

#[derive(Default)]
struct Builder {
    mesh: Triangles,
    welded: HashMap<[u32; 3], u32>,
}

impl Builder {
    fn room(&mut self, room: &Room, random: &mut Random) {
        let (x, z) = (Vec3::X * room.half_size.x, Vec3::Z * room.half_size.y);
        let corner = room.centre - x - z;
        self.panel(corner, 2.0 * x, 2.0 * z, Vec3::Y);
        self.panel(corner + Vec3::Y * ROOM_HEIGHT, 2.0 * x, 2.0 * z, Vec3::NEG_Y);
        for offset in [x + z, x - z, z - x, -x - z] {
            let foot = room.centre + offset / 2.0;
            self.block(foot, vec3(1.25, RISER, 1.25));
            self.pillar(foot);
        }
        let aside = random.vec2(-0.5..0.5);
        self.block(room.centre + vec3(aside.x, 0.0, aside.y), Vec3::ONE);
    }

    fn wall(&mut self, room: &Room, outward: Vec3, has_door: bool) {
        let sideways = outward.cross(Vec3::Y);
        let (middle, half_width) =
            (room.centre + outward * room.reach(outward), room.reach(sideways));
        let mut section = |from: f32, to: f32, bottom: f32| {
            let corner = middle + sideways * from + Vec3::Y * bottom;
            self.panel(corner, sideways * (to - from), Vec3::Y * (ROOM_HEIGHT - bottom), -outward);
        };
        if has_door {
            section(-half_width, -DOOR_HALF_WIDTH, 0.0);
            section(-DOOR_HALF_WIDTH, DOOR_HALF_WIDTH, DOOR_HEIGHT);
            section(DOOR_HALF_WIDTH, half_width, 0.0);
        } else {
            section(-half_width, half_width, 0.0);
        }
    }

    fn corridor(&mut self, from: &Room, to: &Room, forward: Vec3, has_stairs: bool) {
        let width = forward.cross(Vec3::Y) * 2.0 * DOOR_HALF_WIDTH;
        let start = from.centre + forward * from.reach(forward) - width / 2.0;
        let run = to.centre - forward * to.reach(forward) - width / 2.0 - start;
        let (level_run, rise) = (run.with_y(0.0), run.y);

        self.panel(start + Vec3::Y * DOOR_HEIGHT, run, width, Vec3::NEG_Y);
        let (foot, height) =
            (start + Vec3::Y * rise.min(0.0), Vec3::Y * (DOOR_HEIGHT + rise.abs()));
        self.panel(foot, level_run, height, width);
        self.panel(foot + width, level_run, height, -width);
        if !has_stairs {
            return self.panel(start, run, width, Vec3::Y);
        }
        let (steps, riser) = (rise.abs() / RISER, Vec3::Y * RISER.copysign(rise));
        let landing = (level_run - forward * TREAD * steps) / 2.0;
        self.panel(start, landing, width, Vec3::Y);
        let mut edge = start + landing;
        for _ in 0..steps as i32 {
            self.panel(edge, riser, width, forward * -rise);
            self.panel(edge + riser, forward * TREAD, width, Vec3::Y);
            edge += riser + forward * TREAD;
        }
        self.panel(edge, landing, width, Vec3::Y);
    }

    /// A box without a bottom.
    fn block(&mut self, foot: Vec3, size: Vec3) {
        let [x, y, z] = Vec3::AXES.map(|axis| axis * size);
        let corner = foot - (x + z) / 2.0;
        self.panel(corner + y, x, z, y);
        for (along, across) in [(x, z), (z, x)] {
            self.panel(corner, along, y, -across);
            self.panel(corner + across, along, y, across);
        }
    }

    fn pillar(&mut self, foot: Vec3) {
        let rim = |side: i32| {
            let angle = (side % PILLAR_SIDES) as f32 * TAU / PILLAR_SIDES as f32;
            let offset = vec2(libm::cosf(angle), libm::sinf(angle)) * PILLAR_RADIUS;
            foot + vec3(offset.x, 0.0, offset.y)
        };
        let up = Vec3::Y * ROOM_HEIGHT;
        for side in 0..PILLAR_SIDES {
            let (a, b) = (rim(side), rim(side + 1));
            self.quad([a, b, b + up, a + up], a - foot);
        }
    }

    /// A parallelogram cut into cells, with its front towards `facing`.
    fn panel(&mut self, corner: Vec3, u: Vec3, v: Vec3, facing: Vec3) {
        let [columns, rows] = [u, v].map(|side| (side.length() / CELL).ceil() as i32);
        let point = |column: i32, row: i32| {
            corner + u * column as f32 / columns as f32 + v * row as f32 / rows as f32
        };
        for row in 0..rows {
            for column in 0..columns {
                let cell =
                    [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(i, j)| point(column + i, row + j));
                self.quad(cell, facing);
            }
        }
    }

    fn quad(&mut self, mut corners: [Vec3; 4], facing: Vec3) {
        if (corners[1] - corners[0]).cross(corners[2] - corners[0]).dot(facing) < 0.0 {
            corners.reverse();
        }
        let [a, b, c, d] = corners.map(|corner| self.vertex(corner));
        self.mesh.indices.extend([[a, b, c], [a, c, d]]);
    }

    fn vertex(&mut self, position: Vec3) -> u32 {
        let vertices = &mut self.mesh.vertices;
        *self.welded.entry(position.to_array().map(f32::to_bits)).or_insert_with(|| {
            vertices.push(position);
            vertices.len() as u32 - 1
        })
    }
}
