//! One direction of a bad connection.

use fastrand::Rng;

/// Seconds. With the gaps between reports, the worst of these comes to nearly a whole second.
const MAX_JITTER: f64 = 0.06;
const MAX_STALL: f64 = 0.6;
const MAX_BLACKOUT: f64 = 0.4;
const LOSS: f32 = 0.05;
const MAX_LOST_IN_A_ROW: u32 = 2;

pub struct Link<T> {
    random: Rng,
    pub latency: f64,
    /// A reliable link sends again what is lost, and keeps the order.
    is_reliable: bool,
    /// The present or next outage, and whether it loses messages or only holds them up.
    outage: std::ops::Range<f64>,
    is_blackout: bool,
    lost_in_a_row: u32,
    /// In order of arrival.
    in_flight: Vec<(f64, T)>,
}

impl<T> Link<T> {
    pub fn new(mut random: Rng, is_reliable: bool) -> Self {
        let (latency, outage) = (0.02 + 0.13 * random.f64(), 0.0..0.0);
        let in_flight = Vec::new();
        Self {
            random,
            latency,
            is_reliable,
            outage,
            is_blackout: false,
            lost_in_a_row: 0,
            in_flight,
        }
    }

    pub fn send(&mut self, message: T, now: f64) {
        if now >= self.outage.end {
            self.is_blackout = self.random.bool() && !self.is_reliable;
            let longest = if self.is_blackout { MAX_BLACKOUT } else { MAX_STALL };
            let start = now + 0.7 + 3.0 * self.random.f64();
            self.outage = start..start + longest * self.random.f64();
        }
        let is_out = self.outage.contains(&now);
        let is_unlucky = self.random.f32() < LOSS && self.lost_in_a_row < MAX_LOST_IN_A_ROW;
        if (is_out && self.is_blackout) || (is_unlucky && !self.is_reliable) {
            self.lost_in_a_row += 1;
            return;
        }
        self.lost_in_a_row = 0;
        let sent = if is_out { self.outage.end } else { now };
        let mut arrival = sent + self.latency;
        // What a stall held up comes all at once.
        if !is_out {
            arrival += MAX_JITTER * self.random.f64();
        }
        if self.is_reliable {
            arrival = self.in_flight.last().map_or(arrival, |last| last.0.max(arrival));
        }
        let place = self.in_flight.partition_point(|other| other.0 <= arrival);
        self.in_flight.insert(place, (arrival, message));
    }

    pub fn receive(&mut self, now: f64) -> Option<T> {
        (self.in_flight.first()?.0 <= now).then(|| self.in_flight.remove(0).1)
    }
}
