//! The one error type, its advice, and the wording of messages.

mod advice;
pub(crate) mod choices;
pub(crate) mod wording;

use std::io;

pub(crate) use advice::Change;
pub(crate) use advice::Message;
pub use advice::{Advice, OptionName, Spelling};

/// Why something could not be done. The message names the cause and, where there is one, the fix.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: Message,
}

/// The broad cause of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is wrong.
    Invalid,
    /// The input is sound, but beyond a stated limit.
    Limit,
    /// The input is sound, but the solution that it asks for does not exist.
    NotFound,
    /// The caller's cancel flag was raised.
    Cancelled,
    /// The caller's reader or writer failed.
    Io(io::ErrorKind),
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The changes that would each get past the error.
    pub fn advice(&self) -> &[Advice] {
        &self.message.advice
    }

    /// The message, with the options in its advice as a front end spells them.
    pub fn worded(&self, spelling: Spelling) -> String {
        self.message.worded(spelling)
    }

    pub(crate) fn invalid(cause: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Invalid, message: cause.into().into() }
    }

    pub(crate) fn limit(cause: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Limit, message: cause.into().into() }
    }

    pub(crate) fn not_found(cause: impl Into<String>) -> Self {
        Self { kind: ErrorKind::NotFound, message: cause.into().into() }
    }

    pub(crate) fn cancelled() -> Self {
        Self { kind: ErrorKind::Cancelled, message: "interrupted".into() }
    }

    /// Adds a way past the error.
    pub(crate) fn advising(mut self, advice: Advice) -> Self {
        self.message.advice.push(advice);
        self
    }

    /// Says which input the error is about.
    pub(crate) fn about(mut self, subject: &str) -> Self {
        self.message.cause.insert_str(0, &format!("{subject}: "));
        self
    }

    pub(crate) fn into_message(self) -> Message {
        self.message
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        // A reader of our own may have wrapped one of our errors.
        error.downcast().unwrap_or_else(|error| Self {
            kind: ErrorKind::Io(error.kind()),
            message: error.to_string().into(),
        })
    }
}
