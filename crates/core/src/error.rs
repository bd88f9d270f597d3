//! The one error type, and how users' text is quoted in it.

use std::io;

/// Why something could not be done. The message names the cause and, where there is one, the fix.
///
/// ```
/// let error = "13-x-x".parse::<hanoi_core::Position>().unwrap_err();
/// assert!(error.to_string().contains("disk 2 is missing"));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The broad cause of an [`Error`].
///
/// ```
/// use hanoi_core::{ErrorKind, Puzzle};
/// assert_eq!(Puzzle::classic(2_000_000).unwrap_err().kind(), ErrorKind::Limit);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is wrong.
    Invalid,
    /// The input is sound, but beyond a stated limit.
    Limit,
    /// The caller's cancel flag was raised.
    Cancelled,
    /// The caller's reader or writer failed.
    Io(io::ErrorKind),
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// The broad cause.
    ///
    /// ```
    /// use hanoi_core::{ErrorKind, Rules};
    /// assert_eq!("chess".parse::<Rules>().unwrap_err().kind(), ErrorKind::Invalid);
    /// ```
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Invalid, message: message.into() }
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Limit, message: message.into() }
    }

    pub(crate) fn cancelled() -> Self {
        Self { kind: ErrorKind::Cancelled, message: "interrupted".into() }
    }

    /// Says which input the error is about.
    pub(crate) fn about(self, subject: &str) -> Self {
        Self { message: format!("{subject}: {}", self.message), ..self }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self { kind: ErrorKind::Io(error.kind()), message: error.to_string() }
    }
}

/// The start of a user's text, with anything that could steer a terminal spelled out.
pub(crate) fn excerpt(text: &str, most: usize) -> String {
    let mut characters = text.trim().chars();
    let mut shown = String::new();
    for character in characters.by_ref().take(most) {
        let reorders_text = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        match character {
            '\t' => shown.push(' '),
            _ if character.is_control() || reorders_text => {
                shown.extend(character.escape_default())
            }
            _ => shown.push(character),
        }
    }
    if characters.next().is_some() {
        shown.push('…');
    }
    shown
}

/// A user's text as it appears inside a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("'{}'", excerpt(text, 40))
}

/// A number with its noun: "1 disk", "2 disks".
pub(crate) fn counted(number: impl ToString, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// Looks a name up among `choices`, or lists them in the error.
pub(crate) fn choose<T: Copy + ToString>(what: &str, text: &str, choices: &[T]) -> Result<T> {
    let named = |choice: &T| choice.to_string().eq_ignore_ascii_case(text.trim());
    choices.iter().copied().find(named).ok_or_else(|| {
        let names: Vec<String> = choices.iter().map(T::to_string).collect();
        Error::invalid(format!("unknown {what} {}; use one of {}", quoted(text), names.join(", ")))
    })
}

/// Gives an enum of options its names, for `Display` and `FromStr`.
macro_rules! named_choices {
    ($type:ident, $what:literal, $($variant:ident = $name:literal),+) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { $(Self::$variant => $name),+ })
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::error::choose($what, text, &[$(Self::$variant),+])
            }
        }
    };
}
pub(crate) use named_choices;
