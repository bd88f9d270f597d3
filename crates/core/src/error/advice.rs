//! What would get past an error, kept as data so that each front end can name its own options.

use std::fmt;

use crate::error::choices::named_choices;

/// A change to one option that would get past an [`Error`](crate::Error) or a
/// [`Fault`](crate::Fault).
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Advice {
    change: Change,
    option: OptionName,
    value: Option<String>,
    /// Words that follow the option, such as "for their total".
    purpose: &'static str,
}

/// What [`Advice`] would do to its option.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Change {
    /// Give it, with the advice's value if there is one.
    Use,
    /// Make it larger.
    Raise,
    /// Make it smaller.
    Lower,
    /// Do without it.
    LeaveOut,
}

/// An option that [`Advice`] can be about. It displays in snake case, as in `peg_names`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the setting of the same name")]
pub enum OptionName {
    Algorithm,
    Branch,
    Budget,
    /// Counting by length, as opposed to in total.
    ByLength,
    Disks,
    DisksFrom,
    Distance,
    Format,
    Goal,
    Limit,
    /// The budget of a count that walks.
    MaxStates,
    MaxSteps,
    Memory,
    PegNames,
    Pegs,
    ReadAs,
    Sample,
    Seed,
    Skip,
    Start,
    /// A picture with no moves.
    Still,
    Template,
    Trace,
    Walk,
}

named_choices!(
    OptionName,
    "option",
    Algorithm = "algorithm",
    Branch = "branch",
    Budget = "budget",
    ByLength = "by_length",
    Disks = "disks",
    DisksFrom = "disks_from",
    Distance = "distance",
    Format = "format",
    Goal = "goal",
    Limit = "limit",
    MaxStates = "max_states",
    MaxSteps = "max_steps",
    Memory = "memory",
    PegNames = "peg_names",
    Pegs = "pegs",
    ReadAs = "read_as",
    Sample = "sample",
    Seed = "seed",
    Skip = "skip",
    Start = "start",
    Still = "still",
    Template = "template",
    Trace = "trace",
    Walk = "walk"
);

/// How a front end writes the option of some advice, with its value: `--pegs 4`, or `pegs=4`.
/// `None` says that it has no such option, and the advice is then left out.
pub type Spelling = fn(&Advice) -> Option<String>;

impl Advice {
    /// Which option.
    pub fn option(&self) -> OptionName {
        self.option
    }

    /// The value to give it, or an example of one.
    pub fn value(&self) -> Option<&str> {
        self.value.as_deref()
    }

    pub(crate) fn new(change: Change, option: OptionName) -> Self {
        Self { change, option, value: None, purpose: "" }
    }

    pub(crate) fn set(option: OptionName, value: impl ToString) -> Self {
        Self { value: Some(value.to_string()), ..Self::new(Change::Use, option) }
    }

    pub(crate) fn purpose(self, purpose: &'static str) -> Self {
        Self { purpose, ..self }
    }

    /// The crate's own [`Spelling`]: the builder method, as in `pegs(4)`.
    pub(crate) fn as_method(&self) -> Option<String> {
        let option =
            if self.option == OptionName::MaxStates { OptionName::Budget } else { self.option };
        Some(match self.value() {
            Some(value) => format!("`{option}({value})`"),
            None => format!("`{option}`"),
        })
    }
}

impl Change {
    fn verb(self) -> &'static str {
        match self {
            Self::Use => "use",
            Self::Raise => "raise",
            Self::Lower => "lower",
            Self::LeaveOut => "leave out",
        }
    }
}

/// A cause, and the ways past it. Any one of them will do.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Message {
    pub cause: String,
    pub advice: Vec<Advice>,
}

impl Message {
    pub(crate) fn advising(
        cause: impl Into<String>,
        advice: impl IntoIterator<Item = Advice>,
    ) -> Self {
        Self { cause: cause.into(), advice: advice.into_iter().collect() }
    }

    /// As in "cause; use this or that, or raise the other".
    pub(crate) fn worded(&self, spelling: Spelling) -> String {
        let mut ways: Vec<(&Advice, String)> =
            self.advice.iter().filter_map(|advice| Some((advice, spelling(advice)?))).collect();
        // A front end may have one control for several values.
        ways.dedup_by(|(_, one), (_, other)| one == other);
        let mut text = self.cause.clone();
        let mut previous = None;
        for (Advice { change, purpose, .. }, option) in ways {
            let verb = change.verb();
            text += &match previous.replace(change) {
                None => format!("; {verb} {option}"),
                Some(same) if same == change => format!(" or {option}"),
                Some(_) => format!(", or {verb} {option}"),
            };
            if !purpose.is_empty() {
                text += &format!(" {purpose}");
            }
        }
        text
    }
}

impl<Cause: Into<String>> From<Cause> for Message {
    fn from(cause: Cause) -> Self {
        Self::advising(cause, [])
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Advice::as_method))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use OptionName::*;

    #[test]
    fn each_front_end_words_the_advice_that_it_has_options_for() {
        let raise = Advice::new(Change::Raise, Memory).purpose("to go on");
        let message = Message::advising("no", [Advice::set(Pegs, 4), Advice::set(Pegs, 5), raise]);
        assert_eq!(
            message.to_string(),
            "no; use `pegs(4)` or `pegs(5)`, or raise `memory` to go on"
        );
        let only_pegs: Spelling = |advice| (advice.option() == Pegs).then(|| "the dial".into());
        assert_eq!(message.worded(only_pegs), "no; use the dial");
        assert_eq!(message.worded(|_| None), "no");
    }
}
