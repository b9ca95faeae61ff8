//! Many values at once: any buffer or iterable on the way in, and NumPy's arrays on the way out.

mod given;
mod made;

pub use given::{Ids, Integers, Table, Triangles, Vectors, check_length, integers_in};
pub use made::{array, flags, integers, reals, vectors};
