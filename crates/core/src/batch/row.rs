//! One row of a batch: a JSON object with an answer and its puzzle.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::check::Checker;
use crate::error::wording::{excerpt, quoted};
use crate::error::{Error, Result};
use crate::notation::PuzzleOptions;
use crate::notation::game_log::SIGNATURE;
use crate::notation::json::string_bytes;
use crate::notation::stop_reason::{may_say_cut_off, says_cut_off};

/// An answer and its puzzle, as a row of a [`Batch`](crate::Batch) states them.
#[derive(Debug, Default)]
pub struct Row<'a> {
    /// In order, and as they were written.
    members: Vec<(String, &'a RawValue)>,
    answer: Option<&'a [u8]>,
    pub(super) error: Option<Error>,
}

/// The members that mean nothing to the grader, which its result repeats.
pub(super) struct Extra<'a>(&'a Row<'a>);

pub(super) const KNOWN_KEYS: [&str; 12] = [
    "id",
    "answer",
    "disks",
    "pegs",
    "rules",
    "start",
    "from",
    "goal",
    "to",
    "peg_names",
    "disks_from",
    "next_moves",
];

/// A known key is known in any case, with any spaces around it, and with a space or a dash for `_`.
pub(super) fn known_key(name: &str) -> Option<&'static str> {
    let name = name.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\u{200b}".contains(c));
    let plain = |c: char| if c.is_whitespace() || c == '-' { '_' } else { c.to_ascii_lowercase() };
    KNOWN_KEYS.into_iter().find(|key| name.chars().map(plain).eq(key.chars()))
}

impl<'a> Row<'a> {
    /// Reads a JSON object. A broken one is graded as `invalid`, and keeps the members before the
    /// break, so that its result has its id.
    pub fn parse(json: &'a [u8]) -> Self {
        let (mut row, mut parser) = (Self::default(), serde_json::Deserializer::from_slice(json));
        row.error = parser.deserialize_map(&mut row).and_then(|()| parser.end()).err().map(|error| {
            if let Err(error) = super::as_utf8(json) {
                return error;
            }
            let cause = error.to_string();
            Error::invalid(format!(
                "a row has to be one JSON object, on one line or in an array, or stand in a table with a column \"answer\": {} at column {}",
                excerpt(cause.split(" at line ").next().unwrap_or_default(), 80),
                error.column()
            ))
        });
        row
    }

    /// Takes the place of the row's own answer, which saves writing a long one as JSON.
    #[must_use]
    pub fn with_answer(self, answer: Option<&'a [u8]>) -> Self {
        Self { answer, ..self }
    }

    /// How a key is spelled, if it is one of a row's own; and whether it may tell of a cut-off.
    #[doc(hidden)]
    pub fn classify_key(name: &str) -> (Option<&'static str>, bool) {
        (known_key(name), may_say_cut_off(name))
    }

    /// The checker for this row, whose options are its defaults.
    pub(super) fn checker(&self, defaults: &Checker) -> Result<Checker> {
        let mut checker = defaults.with_options(self.options(&defaults.options)?);
        checker.ran_out_of_tokens = self.is_cut_off();
        Ok(checker)
    }

    fn is_cut_off(&self) -> bool {
        self.members.iter().any(|(key, value)| says_cut_off(key, value.get()))
    }

    pub(super) fn failed(error: Error) -> Self {
        Self { error: Some(error), ..Self::default() }
    }

    pub(super) fn id(&self) -> Option<&'a RawValue> {
        self.members.iter().find(|(key, _)| key == "id").map(|&(_, value)| value)
    }

    /// A member as text, with its name in any case. Null counts as absent.
    pub(super) fn cell(&self, name: &str) -> Option<String> {
        let exact = self.members.iter().find(|(key, _)| key == name);
        let (_, value) =
            exact.or(self.members.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)))?;
        serde_json::from_str(value.get()).unwrap_or_else(|_| Some(value.get().into()))
    }

    pub(super) fn extra(&self) -> Extra<'_> {
        Extra(self)
    }

    /// Text, or a JSON list of moves as it stands.
    pub(super) fn answer(&self) -> Result<Cow<'a, [u8]>> {
        if let Some(answer) = self.answer {
            return Ok(answer.into());
        }
        let Some(answer) = self.member(&["answer"])? else {
            // An API gives null where the thinking has used up the tokens.
            let empty = self.is_cut_off().then(Cow::default);
            return empty.ok_or_else(|| Error::invalid("the row has no \"answer\""));
        };
        match answer.get().as_bytes() {
            [b'{', b'"', b'0'..=b'9', ..] => Err(Error::invalid(
                "\"answer\" has to be text or a list of moves; from pandas, write orient=\"records\"",
            )),
            json @ [b'[' | b'{', ..] => Ok(json.into()),
            _ => string_bytes(answer)
                .map(Cow::Owned)
                .ok_or_else(|| Error::invalid("\"answer\" has to be text or a list of moves")),
        }
    }

    /// What the row says, over what `defaults` say.
    pub(super) fn options(&self, defaults: &PuzzleOptions) -> Result<PuzzleOptions> {
        self.error.clone().map_or(Ok(()), Err)?;
        let text = |keys: &[&str]| -> Result<Option<String>> {
            Ok(self.member(keys)?.map(RawValue::get).map(|json| {
                serde_json::from_str(json).unwrap_or_else(|_| json.trim_end_matches(".0").into())
            }))
        };
        let number = |key: &str| -> Result<Option<usize>> {
            let parse = |text: String| {
                text.trim().parse().map_err(|_| {
                    Error::invalid(format!(
                        "\"{key}\" has to be a whole number, not {}",
                        quoted(&text)
                    ))
                })
            };
            text(&[key])?.map(parse).transpose()
        };
        let (disks, start) = (number("disks")?, text(&["start", "from"])?);
        let goal = text(&["goal", "to"])?;
        let ends = [&start, &goal, &defaults.start, &defaults.goal];
        let is_log = || self.answer().is_ok_and(|text| text.starts_with(SIGNATURE.as_bytes()));
        if disks.or(defaults.disks).is_none() && ends.iter().all(|end| end.is_none()) && !is_log() {
            return Err(Error::invalid("the row states no puzzle: give \"disks\" or \"start\""));
        }
        let stated = PuzzleOptions {
            disks,
            start,
            pegs: number("pegs")?,
            goal,
            rules: text(&["rules"])?.map(|name| name.parse()).transpose()?,
            peg_names: text(&["peg_names"])?.map(|names| with_commas(names).parse()).transpose()?,
            disks_from: number("disks_from")?,
            next_moves: number("next_moves")?.map(|moves| moves as u64),
            ..PuzzleOptions::new()
        };
        Ok(stated.over(defaults))
    }

    /// The JSON of the member that has one of these names. Null counts as absent.
    fn member(&self, names: &[&str]) -> Result<Option<&'a RawValue>> {
        let mut found = self
            .members
            .iter()
            .filter(|(key, value)| names.contains(&key.as_str()) && value.get() != "null");
        match (found.next(), found.next()) {
            (Some((first, _)), Some((second, _))) if first == second => {
                Err(Error::invalid(format!("the row has the key \"{first}\" twice")))
            }
            (Some((first, _)), Some((second, _))) => {
                Err(Error::invalid(format!("the row has both \"{first}\" and \"{second}\"")))
            }
            (first, _) => Ok(first.map(|&(_, value)| value)),
        }
    }
}

/// Names may come as a JSON list.
fn with_commas(names: String) -> String {
    serde_json::from_str::<Vec<String>>(&names).map_or(names, |names| names.join(","))
}

impl Serialize for Extra<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let members = self.0.members.iter().map(|(key, value)| (key.as_str(), value));
        serializer.collect_map(members.filter(|(key, _)| !KNOWN_KEYS.contains(key)))
    }
}

impl<'a> Visitor<'a> for &mut Row<'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some((key, value)) = map.next_entry::<String, _>()? {
            self.members.push((known_key(&key).map_or(key, String::from), value));
        }
        Ok(())
    }
}
