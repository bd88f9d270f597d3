//! The one error type.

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
        // A reader of our own may have wrapped one of our errors.
        error.downcast().unwrap_or_else(|error| Self {
            kind: ErrorKind::Io(error.kind()),
            message: error.to_string(),
        })
    }
}
