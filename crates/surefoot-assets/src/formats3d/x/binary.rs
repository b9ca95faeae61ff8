//! Tokens of a binary .x file.

use super::{Token, Tokens};
use crate::formats3d::cursor::Cursor;
use crate::{Error, Result};

/// Not in the specification, but it pads files and widens the token that ends a string.
const PADDING: u16 = 0;
const NAME: u16 = 1;
const STRING: u16 = 2;
const INTEGER: u16 = 3;
const GUID: u16 = 5;
const INTEGER_LIST: u16 = 6;
const FLOAT_LIST: u16 = 7;
const OPEN_BRACE: u16 = 10;
const CLOSE_BRACE: u16 = 11;
const FIRST_PUNCTUATION: u16 = 12;
const LAST_PUNCTUATION: u16 = 20;
const TEMPLATE: u16 = 31;
const FIRST_TYPE_KEYWORD: u16 = 40;
const LAST_TYPE_KEYWORD: u16 = 52;

#[derive(Clone, Copy)]
enum Element {
    Integer,
    Float,
    Double,
}

pub(super) struct BinaryTokens<'a> {
    data: Cursor<'a>,
    /// What the header says that floats are.
    float: Element,
    /// The rest of the current list, which is handed out one number at a time.
    list: Cursor<'a>,
    element: Element,
}

impl<'a> BinaryTokens<'a> {
    pub fn new(data: Cursor<'a>, float_size: &[u8]) -> Result<Self> {
        let float = match float_size {
            b"0032" => Element::Float,
            b"0064" => Element::Double,
            _ => {
                return Err(Error::invalid("the header's float size is neither 32 nor 64"));
            }
        };
        Ok(Self { data, float, list: Cursor::new(&[]), element: float })
    }

    /// A count, then that many elements of `size` bytes.
    fn counted(&mut self, size: usize) -> Result<Cursor<'a>> {
        let count = self.data.u32()? as usize;
        self.data.section(count.saturating_mul(size))
    }

    fn start_list(&mut self, element: Element) -> Result<()> {
        self.element = element;
        self.list = self.counted(match element {
            Element::Integer | Element::Float => 4,
            Element::Double => 8,
        })?;
        Ok(())
    }
}

impl<'a> Tokens<'a> for BinaryTokens<'a> {
    #[inline]
    fn next(&mut self) -> Result<Token<'a>> {
        while self.list.is_empty() {
            if self.data.is_empty() {
                return Ok(Token::End);
            }
            match self.data.u16()? {
                NAME => return Ok(Token::Word(self.counted(1)?.rest())),
                STRING => return Ok(Token::Quoted(self.counted(1)?.rest())),
                INTEGER => return Ok(Token::Number(self.data.u32()?.into())),
                OPEN_BRACE => return Ok(Token::Open),
                CLOSE_BRACE => return Ok(Token::Close),
                TEMPLATE => return Ok(Token::Word(b"template")),
                INTEGER_LIST => self.start_list(Element::Integer)?,
                FLOAT_LIST => self.start_list(self.float)?,
                GUID => _ = self.data.bytes(16)?,
                PADDING
                | FIRST_PUNCTUATION..=LAST_PUNCTUATION
                | FIRST_TYPE_KEYWORD..=LAST_TYPE_KEYWORD => {}
                other => {
                    return Err(self.blame(Error::invalid(format!("{other} is not a token"))));
                }
            }
        }
        Ok(Token::Number(match self.element {
            Element::Integer => self.list.u32()?.into(),
            Element::Float => self.list.f32()?,
            Element::Double => f64::from_le_bytes(self.list.array()?),
        }))
    }

    fn blame(&self, error: Error) -> Error {
        let cursor = if self.list.is_empty() { self.data } else { self.list };
        cursor.blame(error)
    }
}
