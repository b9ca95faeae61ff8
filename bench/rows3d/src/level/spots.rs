//! Places in a level where a game would have a body, or ask about one.

use anyhow::{Result, ensure};
use glam::{Vec3, vec3};
use harness::Random;

use super::{Capsule, Triangles};
use crate::referee::Referee;

const POOL: usize = 20_000;
/// A level on which fewer than one try in this many finds a spot is refused.
const TRIES_A_SPOT: usize = 20;
/// The gap under a standing body. No free spot is closer to anything than half of this.
const CLEARANCE: f32 = 0.02;
/// The least upward part of a floor's normal: a slope of 45 degrees.
const FLOOR_NORMAL: f32 = std::f32::consts::FRAC_1_SQRT_2;

/// Centres for [`Capsule::BODY`].
pub struct Spots {
    /// Just above the floor, evenly by its area.
    pub standing: Vec<Vec3>,
    /// Near a standing spot, and clear of the level.
    pub free: Vec<Vec3>,
    /// Near a standing spot, and overlapping the level.
    pub embedded: Vec<Vec3>,
}

impl Spots {
    pub fn new(mesh: &Triangles, referee: &Referee) -> Result<Self> {
        let random = &mut Random::new(8);
        let floors = Floors::new(mesh)?;
        let is_free = |centre| referee.gap(Capsule::BODY, centre) > CLEARANCE / 2.0;
        let standing = pool(|| floors.stand(random), is_free)?;
        let mut nearby = || {
            let offset =
                vec3(random.float(-0.5..0.5), random.float(-0.5..0.75), random.float(-0.5..0.5));
            standing[random.index(POOL)] + offset
        };
        let free = pool(&mut nearby, is_free)?;
        let embedded = pool(&mut nearby, |centre| referee.gap(Capsule::BODY, centre) < 0.0)?;
        Ok(Self { standing, free, embedded })
    }
}

fn pool(candidate: impl FnMut() -> Vec3, suits: impl Fn(Vec3) -> bool) -> Result<Vec<Vec3>> {
    let candidates = std::iter::repeat_with(candidate).take(POOL * TRIES_A_SPOT);
    let spots: Vec<_> = candidates.filter(|&centre| suits(centre)).take(POOL).collect();
    ensure!(spots.len() == POOL, "it has too little room for a body 1.8 tall");
    Ok(spots)
}

struct Floors {
    triangles: Vec<[Vec3; 3]>,
    /// The running total of their areas.
    areas: Vec<f64>,
}

fn area_normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a)
}

impl Floors {
    fn new(mesh: &Triangles) -> Result<Self> {
        let triangles: Vec<_> = mesh
            .corners()
            .filter(|&corners| area_normal(corners).normalize_or_zero().y > FLOOR_NORMAL)
            .collect();
        ensure!(!triangles.is_empty(), "it has no floor that faces up along y");
        let areas = triangles.iter().scan(0.0, |total, &corners| {
            *total += f64::from(area_normal(corners).length());
            Some(*total)
        });
        Ok(Self { areas: areas.collect(), triangles })
    }

    fn stand(&self, random: &mut Random) -> Vec3 {
        let area = self.areas[self.areas.len() - 1] * f64::from(random.float(0.0..1.0));
        let corners @ [a, b, c] = self.triangles[self.areas.partition_point(|&total| total < area)];
        let point = a.lerp(b.lerp(c, random.float(0.0..1.0)), random.float(0.0..1.0).sqrt());
        let body = Capsule::BODY;
        point
            + area_normal(corners).normalize() * (body.radius + CLEARANCE)
            + Vec3::Y * body.half_axis()
    }
}
