//! The bytes behind buffer views. A buffer is opened, and a view unpacked, only when first needed.

use std::borrow::Cow;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::percent_decode_str;

use super::json::{Document, Index, View};
use super::{item, meshopt};
use crate::budget::Budget;
use crate::limits::MAX_IMPLIED_ELEMENTS;
use crate::{Error, Files, Result, files};

pub(super) struct Buffers<'a> {
    pub document: &'a Document,
    /// Spent on all that is loaded or unpacked.
    pub budget: Budget,
    /// Spent on the zeros of sparse accessors, which take memory but no room in the file.
    pub implied: Budget,
    embedded: Option<&'a [u8]>,
    files: &'a dyn Files,
    path: &'a Path,
    loaded: Vec<Option<Cow<'a, [u8]>>>,
    unpacked_views: Vec<Option<Vec<u8>>>,
}

impl<'a> Buffers<'a> {
    pub fn new(
        document: &'a Document,
        embedded: Option<&'a [u8]>,
        files: &'a dyn Files,
        path: &'a Path,
    ) -> Self {
        Self {
            document,
            budget: Budget::unpacked_bytes(),
            implied: Budget::new(MAX_IMPLIED_ELEMENTS, "elements with no data"),
            embedded,
            files,
            path,
            loaded: vec![None; document.buffers.len()],
            unpacked_views: vec![None; document.buffer_views.len()],
        }
    }

    pub fn view(&mut self, index: Index) -> Result<&[u8]> {
        let view = item(&self.document.buffer_views, "buffer view", index)?;
        let bytes = self.view_bytes(view, index.0);
        bytes.map_err(|error| error.at(format_args!("buffer view {}", index.0)))
    }

    fn view_bytes(&mut self, view: &View, index: usize) -> Result<&[u8]> {
        let Some(packing) = &view.extensions.meshopt else {
            return self.range(view.buffer, view.byte_offset, view.byte_length);
        };
        if self.unpacked_views[index].is_none() {
            self.budget.spend(packing.count.0.saturating_mul(packing.byte_stride.0))?;
            let packed = self.range(packing.buffer, packing.byte_offset, packing.byte_length)?;
            self.unpacked_views[index] = Some(meshopt::unpack(packed, packing)?);
        }
        Ok(self.unpacked_views[index].as_deref().unwrap_or_default())
    }

    fn range(&mut self, buffer: Index, offset: Index, length: Index) -> Result<&[u8]> {
        let at_buffer = |error: Error| error.at(format_args!("buffer {}", buffer.0));
        if item(&self.loaded, "buffer", buffer)?.is_none() {
            let bytes = self.load(buffer.0).map_err(at_buffer)?;
            self.budget.spend(bytes.len())?;
            self.loaded[buffer.0] = Some(bytes);
        }
        let bytes = self.loaded[buffer.0].as_deref().unwrap_or_default();
        slice(bytes, offset.0, length.0).map_err(at_buffer)
    }

    fn load(&self, buffer: usize) -> Result<Cow<'a, [u8]>> {
        let Some(uri) = &self.document.buffers[buffer].uri else {
            let embedded = self.embedded.filter(|_| buffer == 0);
            return embedded.map(Cow::Borrowed).ok_or_else(no_data);
        };
        let bytes = match uri.strip_prefix("data:") {
            Some(data) => {
                let encoded = data.split_once(";base64,").map(|(_, encoded)| encoded);
                let encoded =
                    encoded.ok_or_else(|| Error::invalid("its data URI is not base64"))?;
                let decoded = STANDARD.decode(encoded);
                decoded.map_err(|cause| Error::invalid(format_args!("bad base64: {cause}")))?
            }
            None => {
                let name = percent_decode_str(uri).decode_utf8_lossy();
                let bytes = files::read(self.files, &files::resolve(self.path, &name));
                // As a cause, so that the message also names the file that wants the buffer.
                bytes.map_err(|cause| Error::new(cause.kind(), cause))?
            }
        };
        Ok(Cow::Owned(bytes))
    }
}

pub(super) fn no_data() -> Error {
    Error::unsupported("it has no data, unless in an extension that cannot be read")
}

pub(super) fn slice(bytes: &[u8], offset: usize, length: usize) -> Result<&[u8]> {
    bytes.get(offset..offset.saturating_add(length)).ok_or_else(|| {
        Error::invalid(format_args!(
            "the data is cut short or a count is wrong: {length} bytes are needed from byte \
             {offset}, and there are {} in all",
            bytes.len()
        ))
    })
}
