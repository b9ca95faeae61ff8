//! Movers on pixel terrain, and masks as the bodies that move.

mod bodies;
mod feelers;
mod one_way;
mod stage;
mod terrain;
