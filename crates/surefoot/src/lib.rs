//! Collision detection for games.
