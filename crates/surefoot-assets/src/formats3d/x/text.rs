//! Tokens of a text .x file.

use super::{Token, Tokens};
use crate::{Error, Result};

pub(super) struct TextTokens<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> TextTokens<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0 }
    }

    /// Advances to the first byte that `ends`, or to the end of the text.
    fn until(&mut self, ends: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = &self.text[self.at..];
        let length = rest.iter().position(|&byte| ends(byte)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    /// What lies between the opening byte at hand and `close`.
    fn enclosed(&mut self, close: u8) -> Result<&'a [u8]> {
        let start = self.at;
        self.at += 1;
        let inside = self.until(|byte| byte == close);
        if self.at == self.text.len() {
            self.at = start;
            let cause = format!("the closing {} is missing", char::from(close));
            return Err(self.blame(Error::invalid(cause)));
        }
        self.at += 1;
        Ok(inside)
    }
}

fn is_separator(byte: u8) -> bool {
    matches!(byte, 0..=b' ' | b',' | b';')
}

impl<'a> Tokens<'a> for TextTokens<'a> {
    fn next(&mut self) -> Result<Token<'a>> {
        loop {
            self.until(|byte| !is_separator(byte));
            match self.text[self.at..] {
                [] => return Ok(Token::End),
                [b'#', ..] | [b'/', b'/', ..] => _ = self.until(|b| matches!(b, b'\n' | b'\r')),
                [b'<', ..] => _ = self.enclosed(b'>')?,
                [b'"', ..] => return self.enclosed(b'"').map(Token::Quoted),
                [brace @ (b'{' | b'}'), ..] => {
                    self.at += 1;
                    return Ok(if brace == b'{' { Token::Open } else { Token::Close });
                }
                _ => {
                    let ends = |byte| is_separator(byte) || matches!(byte, b'{' | b'}');
                    return Ok(Token::Word(self.until(ends)));
                }
            }
        }
    }

    fn blame(&self, error: Error) -> Error {
        let breaks = self.text[..self.at].iter().filter(|&&byte| byte == b'\n');
        error.at(format_args!("line {}", breaks.count() + 1))
    }
}
