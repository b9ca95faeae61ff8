//! The crate's one error type.

use std::fmt::{self, Display, Write};
use std::path::{Path, PathBuf};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The broad reason for an [`Error`], for programs that react to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file is missing or cannot be read.
    Unreadable,
    /// A file is damaged, or holds a value that makes no sense.
    Invalid,
    /// A file is valid, but needs something that this build cannot do.
    Unsupported,
    /// A file goes past one of the [`limits`](crate::limits).
    TooLarge,
    /// The level lacks what was asked for, such as a marker or anything solid.
    NotInLevel,
}

/// Why a level could not be loaded. It prints as `file: place: cause`, on one line.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
pub struct Error {
    kind: ErrorKind,
    file: Option<PathBuf>,
    /// Outermost first.
    places: Vec<String>,
    cause: String,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, cause: impl Display) -> Self {
        Self { kind, file: None, places: Vec::new(), cause: cause.to_string() }
    }

    pub(crate) fn invalid(cause: impl Display) -> Self {
        Self::new(ErrorKind::Invalid, cause)
    }

    pub(crate) fn unsupported(cause: impl Display) -> Self {
        Self::new(ErrorKind::Unsupported, cause)
    }

    /// Reads "more than `limit` `things`".
    pub(crate) fn too_large(limit: impl Display, things: &str) -> Self {
        let cause = format!("more than {limit} {things}, which is the limit");
        Self::new(ErrorKind::TooLarge, cause)
    }

    /// Says where in the file the fault lies; callers further out add wider places. Once the file
    /// is named, further places belong to the file that referred to it, and are dropped.
    pub(crate) fn at(mut self, place: impl Display) -> Self {
        if self.file.is_none() {
            self.places.insert(0, place.to_string());
        }
        self
    }

    /// Names the file, unless one that it refers to was already blamed.
    pub(crate) fn in_file(mut self, file: &Path) -> Self {
        self.file.get_or_insert_with(|| file.to_owned());
        self
    }

    /// As [`Self::in_file`], and names `file` as well where one that it refers to was blamed.
    pub(crate) fn in_or_needed_by(mut self, file: &Path) -> Self {
        if self.file().is_some_and(|blamed| blamed != file) {
            self.cause += &format!(" (needed by {})", file.display());
        }
        self.in_file(file)
    }

    /// The broad reason.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The file at fault, which may be one that the level refers to.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", Printable(&file.to_string_lossy()))?;
        }
        for place in &self.places {
            write!(f, "{}: ", Printable(place))?;
        }
        Printable(&self.cause).fmt(f)
    }
}

// `unwrap` and a `main` that returns an error both show this form.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind)
    }
}

/// Shows text from a file with its control characters escaped, so that it cannot drive a terminal.
/// So are those that break a line or turn the rest of it round.
#[derive(Clone, Copy, Debug)]
pub struct Printable<'a>(pub &'a str);

impl Printable<'_> {
    /// Whether a character is one of those that are escaped.
    pub fn escapes(c: char) -> bool {
        c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    }
}

impl Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| {
            if Self::escapes(c) { write!(f, "{}", c.escape_default()) } else { f.write_char(c) }
        })
    }
}

/// The first few of `names`, quoted, for an error message.
pub(crate) fn list(names: impl Iterator<Item = String>) -> String {
    const SHOWN: usize = 20;
    let mut quoted: Vec<_> = names.take(SHOWN + 1).map(|n| format!("\"{n}\"")).collect();
    if let Some(extra) = quoted.get_mut(SHOWN) {
        *extra = "and more".into();
    }
    if quoted.is_empty() {
        return "none".into();
    }
    quoted.join(", ")
}
