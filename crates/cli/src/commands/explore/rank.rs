//! `hanoi explore --rank`

use std::path::Path;

use anyhow::Result;
use hanoi_core::{Count, ErrorKind, SolutionIndex, Walk};
use serde::Serialize;

use super::Explore;
use crate::output::{self, json_line};
use crate::{Outcome, flags, progress};

#[derive(Serialize)]
struct RankJson {
    /// Null for a list that is no solution of the walk.
    rank: Option<Count>,
    message: Option<String>,
    walk: Walk,
}

impl Explore {
    pub(super) fn rank(&self, list: &Path) -> Result<Outcome> {
        let most = SolutionIndex::MAX_MOVES_TO_RANK;
        let (puzzle, report) = crate::commands::shown::puzzle_with_moves(
            self.puzzle.options()?,
            Some(list),
            most,
            &self.resources,
        )?;
        let report = report.expect("there is a list");
        let ranked = progress::watch(self.control(), |control| {
            self.explorer(&puzzle)?.index(control)?.rank_report(&report)
        });
        let (rank, message) = match ranked {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                (None, Some(error.worded(flags::spell)))
            }
            ranked => (Some(ranked?), None),
        };
        message.iter().for_each(output::remark);
        let outcome = if rank.is_some() { Outcome::Done } else { Outcome::Negative };
        output::print(if self.json {
            json_line(&RankJson { rank, message, walk: self.walk.for_puzzle(&puzzle) })
        } else {
            rank.map_or(String::new(), |rank| format!("{rank}\n"))
        })?;
        Ok(outcome)
    }
}
