//! The referee's settings.

/// How lenient a [`Referee`](crate::Referee) is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RefereeRules {
    /// The longest stall or run of lost reports that is forgiven, in seconds. It is also the most
    /// travel that a player can save up. The default is 1.
    pub max_lag: f32,
    /// The fraction by which a client's clock may run fast. The default is 0.02.
    pub leeway: f32,
    /// The most sweeps to spend on one report, looking for a way round an obstacle. The default is 4,096.
    pub max_sweeps: usize,
    /// The layers of the scenery that players cannot pass. The default is all of them.
    pub walls: u32,
    /// Whether players live on when a solid crushes them, which squeezes them out at some speed.
    /// If so, anyone in a platform's path can go that fast. The default is true.
    pub survives_crushing: bool,
}

impl Default for RefereeRules {
    fn default() -> Self {
        Self {
            max_lag: 1.0,
            leeway: 0.02,
            max_sweeps: 4096,
            walls: u32::MAX,
            survives_crushing: true,
        }
    }
}
