//! How much a loader accepts. Input past a limit is refused with
//! [`ErrorKind::TooLarge`](crate::ErrorKind::TooLarge).

/// Bytes in one file.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// Levels of nesting in a file: groups within groups, nodes within nodes. Loaders recurse, so a
/// much larger value could overflow a small stack.
pub const MAX_NESTING: usize = 100;
