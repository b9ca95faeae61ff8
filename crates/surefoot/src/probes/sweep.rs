//! Probes on the move.

use glam::{DVec2, IVec2, Vec2};

use super::{Backdrop, ProbeHit, Probes, SIDES, check_within, floor, pixel_at};
use crate::Result;
use crate::limits::MAX_PROBE_REACH;

/// Where a [sweep](Probes::sweep) stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ProbeStop<T> {
    /// The sprite's top-left corner. It is a whole number on the axis of the side that hit, and
    /// keeps its fraction on the other.
    pub position: Vec2,
    /// The first hit there.
    pub hit: ProbeHit<T>,
}

impl Probes {
    /// Moves the sprite a pixel at a time, and stops where a probe first hits, the start and the end
    /// included. Only the sides that face the way it is going are read, so a sprite on a floor can
    /// be swept along it or away from it.
    ///
    /// No step is diagonal, so no probe crosses a line, however thin or slanted.
    pub fn sweep<B: Backdrop>(
        &self,
        backdrop: &B,
        top_left: impl Into<Vec2>,
        displacement: impl Into<Vec2>,
    ) -> Result<Option<ProbeStop<B::Found>>> {
        let start = top_left.into();
        let displacement =
            check_within("probes' displacement", displacement.into(), MAX_PROBE_REACH)?;
        let mut path = Path::new(start, displacement)?;
        let leads = |side: &usize| SIDES[*side].1.as_vec2().dot(displacement) > 0.0;
        let leading = [(0..2).find(leads), (2..4).find(leads)];
        loop {
            for side in leading.into_iter().flatten() {
                if let Some(hit) = self.read_side(side, backdrop, path.pixel) {
                    let on_axis = SIDES[side].1.cmpne(IVec2::ZERO);
                    let position = Vec2::select(on_axis, path.pixel.as_vec2(), path.position());
                    return Ok(Some(ProbeStop { position, hit }));
                }
            }
            if !path.advance() {
                return Ok(None);
            }
        }
    }
}

/// The pixels that a moving point passes through.
struct Path {
    start: DVec2,
    displacement: DVec2,
    pixel: IVec2,
    last: IVec2,
    /// The axis of the step into `pixel`, and how far along that axis the point had gone by then.
    entry: Option<(usize, f64)>,
}

impl Path {
    #[inline]
    fn new(start: Vec2, displacement: Vec2) -> Result<Self> {
        Ok(Self {
            pixel: pixel_at(start)?,
            last: floor(start + displacement),
            start: start.as_dvec2(),
            displacement: displacement.as_dvec2(),
            entry: None,
        })
    }

    /// Steps over the border that comes first; at a corner, along y. False at the end.
    #[inline(always)]
    fn advance(&mut self) -> bool {
        let step = (self.last - self.pixel).signum();
        let gone = ((self.pixel + step.max(IVec2::ZERO)).as_dvec2() - self.start).abs();
        let speed = self.displacement.abs();
        let along_y = step.x == 0 || (step.y != 0 && gone.y * speed.x <= gone.x * speed.y);
        if step == IVec2::ZERO {
            return false;
        }
        self.pixel += if along_y { step.with_x(0) } else { step.with_y(0) };
        self.entry = Some(if along_y { (1, gone.y) } else { (0, gone.x) });
        true
    }

    /// Where the point came into its pixel.
    fn position(&self) -> Vec2 {
        let fraction = self.entry.map_or(0.0, |(axis, gone)| gone / self.displacement[axis].abs());
        let corner = self.pixel.as_vec2();
        let position = (self.start + self.displacement * fraction).as_vec2();
        position.clamp(corner, (corner + 1.0).map(f32::next_down))
    }
}
