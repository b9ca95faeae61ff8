//! Snapshots, and batches that give the same bits as single calls.

mod batches;
mod game;
mod snapshots;
