//! Where the set pixels lie on the whole: their centre, their direction and their surface.

use glam::{DVec2, I64Vec2, IVec2, Vec2, ivec2};

use super::{Area, Mask};
use crate::Result;
use crate::error::check_count;
use crate::limits::MAX_PIXEL_RADIUS;
use crate::math::Direction;

/// # Measures
impl Mask {
    /// The mean of the set pixels' centres. The centre of pixel (0, 0) is at (0.5, 0.5).
    pub fn centroid(&self) -> Option<Vec2> {
        let sum: I64Vec2 = self.pixels().map(|pixel| pixel.as_i64vec2()).sum();
        (!self.is_empty()).then(|| (sum.as_dvec2() / f64::from(self.count()) + 0.5).as_vec2())
    }

    /// The direction in which the set pixels are longest, in radians from +x towards +y, and from
    /// -π/2 to π/2. Zero if there is none.
    pub fn angle(&self) -> f32 {
        let mut sums = [0i64; 6];
        for pixel in self.pixels() {
            let I64Vec2 { x, y } = pixel.as_i64vec2();
            for (sum, term) in sums.iter_mut().zip([1, x, y, x * x, y * y, x * y]) {
                *sum += term;
            }
        }
        let [count, x, y, xx, yy, xy] = sums.map(i128::from);
        let (slant, stretch) = (2 * (count * xy - x * y), count * (xx - yy) - (x * x - y * y));
        (libm::atan2(slant as f64, stretch as f64) / 2.0) as f32
    }

    /// The unit normal of the surface at a pixel, smoothed over those within `radius` of it: for
    /// bouncing off pixel terrain. `None` where they favour no side.
    pub fn normal_at(&self, pixel: impl Into<IVec2>, radius: u32) -> Result<Option<Vec2>> {
        check_count("radius", radius as usize, MAX_PIXEL_RADIUS as usize)?;
        let (pixel, radius) = (Area::nearby(pixel.into()), radius as i32);
        let outward: IVec2 = (-radius..=radius)
            .flat_map(|y| (-radius..=radius).map(move |x| ivec2(x, y)))
            .filter(|&step| step.length_squared() <= radius * radius && !self.get(pixel + step))
            .sum();
        Ok(DVec2::from(outward).unit().map(|normal| normal.as_vec2()))
    }
}
