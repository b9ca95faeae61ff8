//! Corner correction: slipping past a corner that a jump or a dash only clips.

use super::slide::Slide;
use crate::Space;
use crate::math::{Direction, Vector};

/// The cosine above which a body has come alongside a corner, and is not merely off a slope.
const ALONGSIDE: f64 = 0.9;

impl<V: Space> Slide<'_, V> {
    /// Shifts the body by the least that lets it go on past what it struck. Says whether it did.
    #[inline(never)]
    pub(super) fn slip_past_corner(&mut self, normal: V::Precise, wish: V::Precise) -> bool {
        // A round body's normal on a corner is slanted, so it says little of the way past.
        let (radius, level) = (self.scene.body.radius, wish.across(self.up()));
        let mainly = if level.norm() > (wish - level).norm() { level } else { wish - level };
        let forward = mainly.unit().filter(|_| radius > 0.0).unwrap_or(-normal);
        let ahead = forward * (radius + 2.0 * (self.skin + self.scene.slack.touch));
        let mut least: Option<V::Precise> = None;
        for (axis, sign) in (0..V::AXES).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            let across = V::Precise::along(axis, sign).across(forward);
            let Some(aside) = across.unit().filter(|_| across.norm() > 0.5) else { continue };
            if wish.dot(aside).abs() <= wish.dot(forward)
                && let Some(shift) = self.way_past(aside, ahead)
                && least.is_none_or(|least| shift.norm() < least.norm())
            {
                least = Some(shift);
            }
        }
        let Some(shift) = least else { return false };
        self.corner -= shift.norm();
        self.position += shift;
        self.mark();
        true
    }

    /// Goes out to one side, on by `ahead`, and back in as far as the corner.
    fn way_past(&mut self, aside: V::Precise, ahead: V::Precise) -> Option<V::Precise> {
        let mut out = aside * self.corner;
        if let Some(blow) = self.scene.sweep(self.position, out) {
            out = out * self.stop_short(&blow, out).0;
        }
        if self.scene.sweep(self.position + out, ahead).is_some() {
            return None;
        }
        let blow = self.scene.sweep(self.position + out + ahead, -out)?;
        let shift = out * (1.0 - self.stop_short(&blow, -out).0);
        (blow.strike.normal.dot(aside) > ALONGSIDE && shift.norm() > 0.0).then_some(shift)
    }
}
