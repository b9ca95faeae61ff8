//! Loads levels into surefoot worlds.
