//! Totals that are held to the crate's limits.

use crate::limits::{MAX_TRIANGLES, MAX_UNPACKED_BYTES, MAX_VERTICES};
use crate::{Error, Result};

/// A running total with a limit. Readers spend from it before they allocate.
pub(crate) struct Budget {
    left: usize,
    limit: usize,
    things: &'static str,
}

impl Budget {
    pub fn new(limit: usize, things: &'static str) -> Self {
        let left = limit;
        Self { left, limit, things }
    }

    pub fn left(&self) -> usize {
        self.left
    }

    pub fn spend(&mut self, amount: usize) -> Result<()> {
        self.left = self.left.checked_sub(amount).ok_or_else(|| self.exceeded())?;
        Ok(())
    }

    #[cold]
    fn exceeded(&self) -> Error {
        Error::too_large(self.limit, self.things)
    }

    pub fn vertices() -> Self {
        Self::new(MAX_VERTICES, "vertices")
    }

    pub fn triangles() -> Self {
        Self::new(MAX_TRIANGLES, "triangles")
    }

    pub fn unpacked_bytes() -> Self {
        Self::new(MAX_UNPACKED_BYTES, "bytes once unpacked")
    }
}
