//! Moving bodies through worlds, grouped by situation.

mod broken;
mod dim2;
mod dim3;
