//! One scene built in many ways. Tests speak in metres, in the scene's own axes.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use surefoot::{
    Collider3, ColliderId, Filter, Hits3, Mesh, Moved3, Mover3, Reach, Rotation3, Shape3, Vec3,
    World3, vec3,
};

/// Every body is 0.6 wide, and all but the sphere are 1.8 tall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Capsule,
    Sphere,
    Box,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Build {
    /// Separate boxes, and hulls for what is not a box.
    Boxes,
    Hulls,
    Mesh,
    /// A mesh with mixed winding, T-junctions, slivers, repeats and triangles of no area.
    Ragged,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Origin,
    Turned,
    Centimetres,
    Far,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setting {
    pub form: Form,
    pub build: Build,
    pub place: Place,
}

/// Runs a test in every setting, and lists those in which it fails.
pub fn everywhere(test: impl Fn(Setting)) {
    let mut failed = Vec::new();
    for form in [Form::Capsule, Form::Sphere, Form::Box] {
        for build in [Build::Boxes, Build::Hulls, Build::Mesh, Build::Ragged] {
            for place in [Place::Origin, Place::Turned, Place::Centimetres, Place::Far] {
                if catch_unwind(AssertUnwindSafe(|| test(Setting { form, build, place }))).is_err()
                {
                    failed.push(format!("{form:?}/{build:?}/{place:?}"));
                }
            }
        }
    }
    assert!(failed.is_empty(), "fails in {}", failed.join(" "));
}

pub fn tan(degrees: f32) -> f32 {
    libm::tanf(degrees.to_radians())
}

/// A convex solid with eight corners. The bits of an index choose its side in x, y and z.
#[derive(Clone, Copy)]
pub struct Solid {
    corners: [Vec3; 8],
    is_box: bool,
}

/// A solid whose underside is level, and whose top has this height at each x and z.
pub fn slab(x: Range<f32>, bottom: f32, z: Range<f32>, top: impl Fn(f32, f32) -> f32) -> Solid {
    let corners = std::array::from_fn(|index| {
        let x = if index & 1 == 0 { x.start } else { x.end };
        let z = if index & 4 == 0 { z.start } else { z.end };
        vec3(x, if index & 2 == 0 { bottom } else { top(x, z) }, z)
    });
    Solid { corners, is_box: false }
}

pub fn block(x: Range<f32>, y: Range<f32>, z: Range<f32>) -> Solid {
    Solid { is_box: true, ..slab(x, y.start, z, |_, _| y.end) }
}

/// A block that is long in z.
pub fn bar(x: Range<f32>, y: Range<f32>) -> Solid {
    block(x, y, -20.0..20.0)
}

pub fn floor() -> Solid {
    bar(-20.0..20.0, -1.0..0.0)
}

/// A slope that is long in z, and at height zero where x is `foot`.
pub fn ramp(x: Range<f32>, foot: f32, degrees: f32) -> Solid {
    let height = |x: f32, _| (x - foot) * tan(degrees);
    let bottom = height(x.start, 0.0).min(height(x.end, 0.0)) - 1.0;
    slab(x, bottom, -20.0..20.0, height)
}

impl Solid {
    pub fn map(self, change: impl Fn(Vec3) -> Vec3) -> Self {
        Self { corners: self.corners.map(change), is_box: false }
    }

    pub fn triangles(&self, is_ragged: bool) -> Vec<[Vec3; 3]> {
        let faces =
            [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]];
        let split = |face: [usize; 4]| {
            let [a, b, c, d] = face.map(|index| self.corners[index]);
            if !is_ragged {
                return vec![[a, b, c], [a, c, d]];
            }
            let (m, n) = (a.lerp(c, 0.47), a.lerp(c, 0.470_02));
            let pieces = [[a, m, b], [m, b, n], [n, c, b], [a, c, d], [d, c, a], [a, a, b]];
            pieces.to_vec()
        };
        faces.into_iter().flat_map(split).collect()
    }
}

pub struct Stage {
    pub world: World3,
    pub body: ColliderId,
    pub mover: Mover3,
    pub hits: Hits3,
    pub setting: Setting,
}

impl Setting {
    pub fn scale(self) -> f32 {
        if self.place == Place::Centimetres { 100.0 } else { 1.0 }
    }

    pub fn height(self) -> f32 {
        if self.form == Form::Sphere { 0.6 } else { 1.8 }
    }

    /// The most that a body may be from what it rests on: 0.1% of its height, or 4 ulps.
    pub fn gap(self) -> f32 {
        if self.place == Place::Far { 0.002 } else { self.height() * 0.001 }
    }

    fn origin(self) -> Vec3 {
        if self.place == Place::Far { vec3(5000.0, 5000.0, -5000.0) } else { Vec3::ZERO }
    }

    fn turn(self, sign: f32) -> Rotation3 {
        let angle = if self.place == Place::Turned { 0.6 } else { 0.0 };
        Rotation3::from_axis_angle(Vec3::Y, sign * angle)
    }

    pub fn vector(self, vector: impl Into<Vec3>) -> Vec3 {
        self.turn(1.0).rotate(vector.into() * self.scale())
    }

    pub fn point(self, point: impl Into<Vec3>) -> Vec3 {
        self.origin() + self.vector(point)
    }

    /// A direction of the world's, in the scene's axes.
    pub fn own_direction(self, direction: Vec3) -> Vec3 {
        self.turn(-1.0).rotate(direction)
    }

    pub fn body(self, feet: impl Into<Vec3>) -> Collider3 {
        let (radius, height) = (0.3 * self.scale(), self.height() * self.scale());
        let collider = match self.form {
            Form::Capsule => Collider3::capsule(radius, height),
            Form::Sphere => Collider3::sphere(radius),
            Form::Box => Collider3::cuboid(2.0 * radius, height, 2.0 * radius),
        };
        let centre = feet.into() + Vec3::Y * self.height() / 2.0;
        collider.rotated(self.turn(1.0)).at(self.point(centre))
    }

    fn placed(self, shape: Shape3, at: Vec3) -> Collider3 {
        Collider3::new(shape).scenery().rotated(self.turn(1.0)).at(self.point(at))
    }

    fn collider(self, solid: &Solid) -> Collider3 {
        let [low, .., high] = solid.corners;
        if self.build == Build::Boxes && solid.is_box {
            let size = (high - low) * self.scale();
            return self.placed(Shape3::cuboid(size.x, size.y, size.z), low.midpoint(high));
        }
        if matches!(self.build, Build::Boxes | Build::Hulls) {
            let corners = solid.corners.map(|corner| corner * self.scale());
            return self.placed(Shape3::convex_hull(corners).unwrap(), Vec3::ZERO);
        }
        let triangles = solid.triangles(self.build == Build::Ragged);
        let corners = triangles.as_flattened().iter();
        let vertices: Vec<_> = corners.map(|&corner| self.point(corner)).collect();
        let indices: Vec<_> = (0..triangles.len() as u32)
            .map(|index| [0, 1, 2].map(|corner| 3 * index + corner))
            .collect();
        Collider3::mesh(Mesh::new(&vertices, &indices).unwrap())
    }

    /// A body among solids, with a step of 0.35 and a snap of 0.3.
    pub fn stage(self, solids: &[Solid], feet: impl Into<Vec3>) -> Stage {
        let mut world = World3::new();
        for solid in solids {
            world.insert(self.collider(solid)).unwrap();
        }
        Stage {
            body: world.insert(self.body(feet)).unwrap(),
            world,
            mover: Mover3 {
                step: Reach::Distance(0.35 * self.scale()),
                snap: Reach::Distance(0.3 * self.scale()),
                ..Mover3::walker()
            },
            hits: Hits3::new(),
            setting: self,
        }
    }

    /// A body on a height field that covers -10 to 10, in cells of a half.
    pub fn field(self, height: impl Fn(f32, f32) -> f32, feet: impl Into<Vec3>) -> Stage {
        let along = |index: usize| index as f32 / 2.0 - 10.0;
        let heights: Vec<_> = (0..41 * 41)
            .map(|index| height(along(index % 41), along(index / 41)) * self.scale())
            .collect();
        let field = Mesh::height_field(&heights, 41, [self.scale() / 2.0; 2]).unwrap();
        let mut stage = self.stage(&[], feet);
        let ground = self.placed(field.into(), vec3(-10.0, 0.0, -10.0));
        stage.world.insert(ground).unwrap();
        stage
    }
}

impl Stage {
    pub fn feet(&self) -> Vec3 {
        let setting = self.setting;
        let centre = self.world.position(self.body).unwrap() - setting.origin();
        setting.own_direction(centre) / setting.scale() - Vec3::Y * setting.height() / 2.0
    }

    /// Makes a move, which must end free.
    #[track_caller]
    pub fn go(&mut self, wish: impl Into<Vec3>) -> Moved3 {
        let (world, body, wish) = (&mut self.world, self.body, self.setting.vector(wish));
        let moved = world.move_with_hits(body, wish, &self.mover, &mut self.hits).unwrap();
        let placed = world.shape(body).unwrap().clone().at(moved.position);
        let placed = placed.rotated(world.rotation(body).unwrap());
        let overlaps = world.any_overlapping(&placed, Filter::SOLIDS.except(body));
        assert!(!overlaps.unwrap(), "inside at {}", self.feet());
        moved
    }

    #[track_caller]
    pub fn repeat(&mut self, wish: [f32; 3], ticks: usize) -> Moved3 {
        for _ in 1..ticks {
            self.go(wish);
        }
        self.go(wish)
    }

    /// Makes moves that must each end on the ground.
    #[track_caller]
    pub fn walk(&mut self, wish: [f32; 3], ticks: usize) {
        for tick in 0..ticks {
            let moved = self.go(wish);
            assert!(moved.grounded(), "in the air on tick {tick} at {}", self.feet());
        }
    }

    /// Drops the body to the ground.
    #[track_caller]
    pub fn landed(mut self) -> Self {
        self.walk([0.0, -3.0, 0.0], 1);
        self
    }

    /// Checks the feet, to within a gap and the rounding of the scene.
    #[track_caller]
    pub fn expect(&self, feet: impl Into<Vec3>) {
        self.expect_within(1.5 * self.setting.gap(), feet);
    }

    #[track_caller]
    pub fn expect_within(&self, error: f32, feet: impl Into<Vec3>) {
        let (found, wanted) = (self.feet(), feet.into());
        assert!(found.abs_diff_eq(wanted, error), "at {found}, not {wanted}");
    }

    /// Checks that a repeated move brings the body to rest, and says how the last one ended.
    #[track_caller]
    pub fn settle(&mut self, wish: [f32; 3], ticks: usize) -> Moved3 {
        let rest = self.repeat(wish, ticks);
        let feet = self.feet();
        for _ in 0..30 {
            let moved = self.go(wish);
            assert_eq!(moved.grounded(), rest.grounded(), "the flag flickers at {feet}");
            self.expect_within(self.setting.gap() / 4.0 + 1e-5, feet);
        }
        rest
    }
}
