//! Totals that are held to the crate's limits.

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

    #[cfg(feature = "gltf")]
    pub fn left(&self) -> usize {
        self.left
    }

    pub fn spend(&mut self, amount: impl TryInto<usize>) -> Result<()> {
        let left = amount.try_into().ok().and_then(|amount| self.left.checked_sub(amount));
        self.left = left.ok_or_else(|| self.exceeded())?;
        Ok(())
    }

    #[cold]
    fn exceeded(&self) -> Error {
        Error::too_large(self.limit, self.things)
    }
}
