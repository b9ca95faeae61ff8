//! What happens when surefoot and a peer answer a query differently.
//!
//! A query that grazes something has more than one right answer, and the peers have rare faults of
//! their own. So a referee looks at both answers.

use anyhow::{Result, ensure};

/// The share of a run's queries that a peer may get wrong. More means it is set up wrongly.
const PEER_FAULTS: f64 = 0.01;

/// The disputes of one run.
pub struct Disputes {
    peer_faults_left: usize,
}

impl Disputes {
    /// For a run of so many queries.
    pub fn new(queries: usize) -> Self {
        Self { peer_faults_left: (queries as f64 * PEER_FAULTS) as usize }
    }

    /// Fails if surefoot is wrong, or if the peer has been wrong too often.
    pub fn settle(
        &mut self,
        ours_is_right: bool,
        peer_is_right: bool,
        describe: impl Fn() -> String,
    ) -> Result<()> {
        ensure!(ours_is_right, "surefoot is wrong: {}", describe());
        if !peer_is_right {
            ensure!(
                self.peer_faults_left > 0,
                "the peer is wrong too often, as here: {}",
                describe()
            );
            self.peer_faults_left -= 1;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn surefoot_may_never_be_wrong_and_a_peer_only_rarely() {
        let mut disputes = Disputes::new(100);
        assert!(disputes.settle(true, true, String::new).is_ok());
        assert!(disputes.settle(false, true, String::new).is_err());
        assert!(disputes.settle(true, false, String::new).is_ok());
        assert!(disputes.settle(true, false, String::new).is_err());
    }
}
