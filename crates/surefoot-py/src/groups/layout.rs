//! Reading a `pygame.Rect` in place. Asking Python for its numbers takes twenty times as long.

use pyo3::prelude::*;

use crate::args::{Any, Object};
use crate::errors::Result;

/// pygame's C interface puts a rectangle's four ints straight after the object's header.
pub struct Layout {
    class: Object,
    header: usize,
}

impl Layout {
    /// `None` unless the class proves to be laid out so.
    pub fn of(class: &Any) -> Result<Option<Self>> {
        const SAMPLE: [i32; 4] = [-11, 2_222, 333_333, 44];
        let size_of_instances = |class: &Any| class.getattr("__basicsize__")?.extract::<usize>();
        let header = size_of_instances(class.py().get_type::<PyAny>().as_any())?;
        if size_of_instances(class)? < header + size_of_val(&SAMPLE) {
            return Ok(None);
        }
        let layout = Self { class: class.clone().unbind(), header };
        Ok((layout.read(&class.call1((SAMPLE,))?) == Some(SAMPLE)).then_some(layout))
    }

    /// `None` for any other class. A subclass may give other numbers than it stores.
    #[inline(always)]
    #[expect(unsafe_code)]
    pub fn read(&self, rect: &Any) -> Option<[i32; 4]> {
        (rect.get_type_ptr().cast() == self.class.as_ptr()).then(|| {
            // SAFETY: `rect` keeps the object alive, `of` has seen that objects of its class are
            // long enough, and holding the GIL keeps writers out. Any bits are an `i32`.
            unsafe { rect.as_ptr().byte_add(self.header).cast::<[i32; 4]>().read_unaligned() }
        })
    }
}
