//! DirectX .x, as text or binary, each plain or compressed.
//!
//! The two encodings give the same [`Token`]s, from which `objects` reads frames and meshes, and
//! `frames` then follows the references between them.

mod binary;
mod frames;
mod mszip;
mod objects;
mod text;

use super::builder::SceneBuilder;
use super::cursor::Cursor;
use super::space::Space;
use crate::{Error, Result};
use binary::BinaryTokens;
use text::TextTokens;

/// `xof `, then four bytes each for the version, the encoding and the size of a float.
const HEADER_BYTES: usize = 16;

/// Commas and semicolons are left out, since exporters disagree on where they go and counts make
/// them needless. So are GUIDs.
#[derive(Clone, Copy)]
enum Token<'a> {
    Open,
    Close,
    /// A name or, in a text file, a number not yet parsed.
    Word(&'a [u8]),
    Quoted(&'a [u8]),
    Number(f64),
    End,
}

trait Tokens<'a> {
    fn next(&mut self) -> Result<Token<'a>>;

    /// Adds the position of the latest token to an error.
    fn blame(&self, error: Error) -> Error;
}

pub(super) fn read(bytes: &[u8], builder: &mut SceneBuilder) -> Result<Space> {
    let mut body = Cursor::new(bytes);
    let file = match body.array::<HEADER_BYTES>() {
        Ok([b'x', b'o', b'f', b' ', _, _, _, _, rest @ ..]) if !rest.starts_with(b"txt") => {
            let (encoding, float_size) = rest.split_at(4);

            match encoding {
                b"bin " => objects::read(BinaryTokens::new(body, float_size)?, builder),
                b"bzip" => {
                    let unpacked = mszip::unpack(body)?;
                    let tokens = BinaryTokens::new(Cursor::new(&unpacked), float_size)?;
                    objects::read(tokens, builder).map_err(|error| error.at("once unpacked"))
                }
                b"tzip" => objects::read(TextTokens::new(&mszip::unpack(body)?), builder),
                _ => Err(Error::invalid("the header names no known encoding")),
            }
        }
        _ => match super::text(bytes).as_bytes().split_at_checked(HEADER_BYTES) {
            Some((header, body)) if header.starts_with(b"xof ") => {
                objects::read(TextTokens::new(body), builder)
            }
            _ => Err(Error::invalid("it does not start with the header of a .x file")),
        },
    }?;
    frames::place(&file, builder)?;
    Ok(Space::Y_UP_LEFT_HANDED)
}
