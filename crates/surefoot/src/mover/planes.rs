//! The surfaces that a body has met in one move, and the motion that they leave it.

use crate::math::{Direction, Vector, larger, smaller};
use crate::tolerance::{SAME_NORMAL, SLOPE_SLACK, SQUARE};

/// Three planes make a corner; one more is kept for corners that are not square.
const MAX_PLANES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// Level enough to stand on.
    Ground,
    /// Faces up, but is too steep to stand on.
    Steep,
    Wall,
    Ceiling,
}

/// The cosine of the slope limit.
#[inline]
pub fn least_ground_rise(max_slope_degrees: f32) -> f64 {
    // The default, which is worth not working out for every surface.
    if max_slope_degrees == 45.0 {
        return f64::from(std::f32::consts::FRAC_1_SQRT_2);
    }
    f64::from(libm::cosf(max_slope_degrees.to_radians()))
}

impl Surface {
    #[inline(always)]
    pub fn of<P: Vector<Scalar = f64>>(normal: P, up: P, max_slope_degrees: f32) -> Self {
        match normal.dot(up) {
            rise if rise > SAME_NORMAL => Self::Ground,
            rise if rise < -0.5 => Self::Ceiling,
            rise if rise <= SQUARE => Self::Wall,
            rise if rise >= least_ground_rise(max_slope_degrees) - SLOPE_SLACK => Self::Ground,
            _ => Self::Steep,
        }
    }

    #[inline(always)]
    pub fn bit(self) -> u8 {
        1 << self as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane<P> {
    pub normal: P,
    pub surface: Surface,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Planes<P> {
    /// A unit vector, or zero.
    pub up: P,
    /// Newest last.
    list: [Plane<P>; MAX_PLANES],
    len: usize,
}

impl<P: Vector<Scalar = f64>> Planes<P> {
    #[inline(always)]
    pub fn new(up: P) -> Self {
        Self {
            up,
            list: const { [Plane { normal: P::ZERO, surface: Surface::Wall }; MAX_PLANES] },
            len: 0,
        }
    }

    #[inline(always)]
    fn all(&self) -> &[Plane<P>] {
        &self.list[..self.len.min(MAX_PLANES)]
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub fn add(&mut self, plane: Plane<P>) {
        let same = self.all().iter().position(|old| old.normal.dot(plane.normal) > SAME_NORMAL);
        if let Some(dropped) = same.or((self.len == MAX_PLANES).then_some(0)) {
            self.list[dropped..].rotate_left(1);
            self.len -= 1;
        }
        (self.list[self.len].normal, self.list[self.len].surface) = (plane.normal, plane.surface);
        self.len += 1;
    }

    #[inline(always)]
    pub fn without(&self, surface: Surface) -> Self {
        let mut rest = Self::new(self.up);
        self.all()
            .iter()
            .filter(|plane| plane.surface != surface)
            .for_each(|plane| rest.add(*plane));
        rest
    }

    #[inline(always)]
    pub fn has(&self, surface: Surface) -> bool {
        self.all().iter().any(|plane| plane.surface == surface)
    }

    #[inline(always)]
    pub fn are_several(&self) -> bool {
        self.len > 1
    }

    /// Whether `motion` goes into none of the planes.
    #[inline(always)]
    pub fn allow(&self, motion: P) -> bool {
        let rounding = motion.abs().max_element() * -1e-12;
        self.all().iter().all(|plane| motion.dot(plane.normal) >= rounding)
    }

    /// Whether the planes hold a body up together, as the sides of a V do.
    pub fn support(&self) -> bool {
        self.are_several() && self.clip(-self.up).norm() < SQUARE
    }

    /// The motion nearest to `wish` that the planes allow.
    #[inline(always)]
    pub fn clip(&self, wish: P) -> P {
        match self.all() {
            [] => wish,
            [only] => self.along(wish, only),
            _ => self.clip_by_several(wish),
        }
    }

    fn clip_by_several(&self, wish: P) -> P {
        let planes = self.all();
        for plane in planes.iter().rev() {
            let motion = self.along(wish, plane);
            if self.allow(motion) {
                return motion;
            }
        }
        // The ground takes all of a fall, so no crease may turn that into a slide.
        let fall = if self.has(Surface::Ground) { smaller(wish.dot(self.up), 0.0) } else { 0.0 };
        let aim = wish - self.up * fall;
        let mut best: Option<P> = None;
        for (index, a) in planes.iter().enumerate().rev().filter(|_| P::AXES > 2) {
            for b in planes[..index].iter().rev() {
                if let Some(motion) = self.along_crease(aim, a, b)
                    && self.allow(motion)
                    && best.is_none_or(|best| motion.dot(aim) > best.dot(aim))
                {
                    best = Some(motion);
                }
            }
        }
        best.unwrap_or(P::ZERO)
    }

    #[inline(always)]
    fn along(&self, wish: P, plane: &Plane<P>) -> P {
        let (up, normal) = (self.up, plane.normal);
        let out_of = |motion: P, normal: P| {
            if motion.dot(normal) < 0.0 { motion.across(normal) } else { motion }
        };
        match plane.surface {
            // Only the height gives way, so gravity makes no creep and a slope costs no speed.
            Surface::Ground => {
                let level = wish.across(up);
                level + up * larger(wish.dot(up), -level.dot(normal) / up.dot(normal))
            }
            // First as a wall, so that pushing gains no height.
            Surface::Steep if wish.dot(normal) < 0.0 => {
                out_of(normal.across(up).unit().map_or(wish, |wall| out_of(wish, wall)), normal)
            }
            _ => out_of(wish, normal),
        }
    }

    #[inline(always)]
    fn along_crease(&self, wish: P, a: &Plane<P>, b: &Plane<P>) -> Option<P> {
        let second = b.normal.across(a.normal);
        let squared = Some(second.dot(second)).filter(|&squared| squared > SQUARE * SQUARE)?;
        let along = |motion: P| {
            let motion = motion.across(a.normal);
            motion - second * (motion.dot(second) / squared)
        };
        let has = |surface: Surface| a.surface == surface || b.surface == surface;
        let rise = wish.dot(self.up);
        if has(Surface::Ground) {
            // As on open ground, the slope costs no speed.
            let motion = along(wish.across(self.up));
            let level = motion.across(self.up);
            let (run, length) = (level.dot(level), motion.dot(motion));
            return Some(if run > 1e-4 * length { motion * (length / run) } else { motion });
        }
        let motion = along(wish);
        let climbs =
            has(Surface::Steep) && motion.dot(self.up) > larger(rise, 0.0) + wish.norm() * SQUARE;
        Some(if climbs { along(self.up * rise) } else { motion })
    }
}
