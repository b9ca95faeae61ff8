//! Whether a player can have got to where a report says, and at what cost.
//!
//! Travel is paid for in seconds. Each report adds the least time that it can have taken to the
//! player's debt, and the server's clock pays that off. So a burst of late reports costs no more
//! than the stall before it earned, and a change of speed limit needs no conversion.

use super::route::Errand;
use super::scene::{Figure, Scene};
use super::{Foul, Pace, Player, Referee};
use crate::math::{Direction, Vector, larger};
use crate::tolerance::{CREEP, DRIFT};
use crate::{Bounds, Space, Travel, World};

/// How far a body may be pushed to get it out of a solid, in its own sizes.
const DIGGING_OUT: f64 = 2.0;

/// A debt below this share of the most is not worth looking for excuses for.
const SMALL_DEBT: f64 = 0.125;

impl<V: Space> Referee<V> {
    /// The player's debts after going to `end`, and how zones are to see that.
    #[inline(always)]
    pub(super) fn weigh(
        &mut self,
        world: &World<V>,
        (player, figure): (&Player<V>, &Figure<V>),
        end: V,
        now: f64,
    ) -> Result<([f64; 2], Travel), Foul> {
        let (slot, start) = (player.body.slot as usize, player.last_good);
        let scene = Scene {
            storage: &world.storage,
            unsettled: &self.unsettled,
            now,
            up: self.up,
            own: *world.storage.member(slot),
            figure,
            start,
            walls: self.rules.walls,
            forbidden: player.forbidden,
        };
        let extent = world.storage.spot(slot).own_bounds.widen();
        let size = extent.size().max_element();
        let pace = self.pace_between(player, extent, end, now);
        let least = size * if self.up == V::Precise::ZERO { CREEP } else { DRIFT };
        let top_speed = |speed: f32| {
            larger(f64::from(speed) * (1.0 + f64::from(self.rules.leeway)), larger(least, 1e-30))
        };

        let goal = end.widen() - start.widen();
        let (level, climb) = (goal.across(self.up).norm(), goal.dot(self.up));
        let speeds = [pace.speed, if climb > 0.0 { pace.rise } else { pace.fall }].map(top_speed);
        let owed = player.debts.map(|debt| larger(debt - (now - player.time), 0.0));
        let debt = |which: usize, length: f64| owed[which] + larger(length, 0.0) / speeds[which];
        let most = f64::from(self.rules.max_lag);

        // What the body covered without any effort of its own.
        let mut excused = [0.0; 2];
        if larger(debt(0, level), debt(1, climb.abs())) > most * SMALL_DEBT {
            let is_deflected = |at: V| scene.is_deflected(at, goal, self.least_ground_rise);
            if climb != 0.0 && (is_deflected(start) || is_deflected(end)) {
                excused[0] = climb.abs() * self.slide_run;
            }
            if scene.is_buried(start) && !scene.is_buried(end) {
                excused = excused.map(|length| length + size * DIGGING_OUT);
            }
        }
        let debts = |level: f64| [debt(0, level - excused[0]), debt(1, climb.abs() - excused[1])];
        if debts(level).iter().any(|&debt| debt > most) {
            return Err(Foul::TooFast);
        }
        scene.trespass(end).map_or(Ok(()), Err)?;
        let Some((_, foul)) = scene.obstacle(V::Precise::ZERO, goal) else {
            return Ok((debts(level), Travel::Swept));
        };
        let errand = Errand {
            goal,
            length: (most - owed[0]) * speeds[0] + excused[0],
            jump_height: f64::from(pace.jump_height),
            max_sweeps: self.rules.max_sweeps,
        };
        let detour = self.router.find(&scene, &errand).ok_or(foul)?;
        // The way is only a guess, so it raises no events.
        Ok((debts(larger(level, detour)), Travel::Teleport))
    }

    /// The highest limits that the client may be using, plus what platforms near either end add.
    #[inline(always)]
    fn pace_between(
        &self,
        player: &Player<V>,
        extent: Bounds<V::Precise>,
        end: V,
        now: f64,
    ) -> Pace {
        let size = extent.size().max_element();
        let own = player.former_pace.at(now).map_or(player.pace, |former| former.max(player.pace));
        let carry = |at: V| self.unsettled.carry(extent.padded(size).shifted(at.widen()), now);
        let carry = carry(player.last_good).max(carry(end));
        // A platform that crushes a body squeezes it out faster than either of them moves.
        let may_squeeze = self.rules.survives_crushing && carry != Pace::default();
        let squeeze =
            if may_squeeze { (size * DIGGING_OUT) as f32 / self.rules.max_lag } else { 0.0 };
        let carry = carry.max(Pace { jump_height: 0.0, ..Pace::floating(squeeze) });
        own.combine(carry, |own, carried| own + carried)
    }
}
