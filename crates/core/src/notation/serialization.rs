//! The model's types in serde, in the shapes that the command's JSON has. Whatever is read is
//! checked, so a [`Position`] or a [`Puzzle`] is legal however it was made.

use std::borrow::Borrow;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::PegNames;
use super::read_position::from_stacks;
use crate::error::choices::serde_as_text;
use crate::puzzle::{Disk, Move, Peg, Position, Puzzle, Rules};

serde_as_text!(Peg);
serde_as_text!(PegNames);

impl Serialize for Disk {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.0)
    }
}

impl<'de> Deserialize<'de> for Disk {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = u32::deserialize(deserializer)?;
        Disk::new(number as usize)
            .ok_or_else(|| D::Error::custom(format!("there is no disk {number}")))
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.stacks().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stacks = Vec::<Vec<u32>>::deserialize(deserializer)?;
        let widened = |stack: Vec<u32>| stack.into_iter().map(u64::from).collect();
        from_stacks(&stacks.into_iter().map(widened).collect::<Vec<_>>(), 1)
            .map_err(D::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "Puzzle")]
        struct Unchecked {
            rules: Rules,
            start: Position,
            goal: Position,
        }
        let Unchecked { rules, start, goal } = Unchecked::deserialize(deserializer)?;
        Puzzle::new(rules, start, goal).map_err(D::Error::custom)
    }
}

/// A peg in JSON: a number if pegs go by number, and else a string.
#[derive(Serialize)]
#[serde(untagged)]
enum PegName {
    Number(u64),
    Text(String),
}

/// A move with the pegs as a list names them.
#[derive(Serialize)]
pub(crate) struct NamedMove {
    disk: Disk,
    from: PegName,
    to: PegName,
}

impl NamedMove {
    pub(crate) fn new(step: Move, names: &PegNames) -> Self {
        let name = |peg| {
            names
                .number(peg)
                .map_or_else(|| PegName::Text(names.label(peg).into()), PegName::Number)
        };
        Self { disk: step.disk, from: name(step.from), to: name(step.to) }
    }
}

impl std::fmt::Display for NamedMove {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [from, to] = [&self.from, &self.to].map(|name| match name {
            PegName::Number(number) => number.to_string(),
            PegName::Text(text) => text.clone(),
        });
        write!(f, "Move disk {} from {from} to {to}", self.disk)
    }
}

impl Move {
    /// The move for serde, with these names for its pegs. [`to_json`](Self::to_json) shows it.
    pub fn named(self, names: impl Borrow<PegNames>) -> impl Serialize {
        let names = names.borrow();
        NamedMove::new(self, names)
    }
}
