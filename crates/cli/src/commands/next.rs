//! `hanoi next`

use anyhow::{Result, bail};
use hanoi_core::{Count, Hint, Peg, Puzzle};
use serde::Serialize;

use crate::args::{Board, Goal, Resources, Start};
use crate::output::{GOOD, STRONG, counted, json_line, paint};
use crate::sizes::Disks;
use crate::{Outcome, progress};

/// Show the best next move from any position, and why
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  hanoi next 14-x-23
  hanoi next 14 \"\" 23
  hanoi next ACCA --goal B --json")]
pub struct Next {
    /// The position, in any notation or as one argument per peg
    #[arg(value_name = "POS", required_unless_present = "start", conflicts_with = "start")]
    position: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    disks: Disks,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    goal: Goal,
    #[command(flatten)]
    board: Board,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Serialize)]
struct NextJson<'a, NamedMove> {
    r#move: Option<NamedMove>,
    remaining: &'a Count,
    proven: bool,
    on_path_at: Option<&'a Count>,
    because: Option<String>,
}

impl Next {
    pub fn run(self) -> Result<Outcome> {
        if self.position.len() == 2 {
            bail!(
                "give the position as one argument, or as one for each peg; write an empty peg as x or \"\""
            );
        }
        let is_board = self.position.iter().all(|text| text.starts_with('['));
        let is_stack =
            |text: &&String| text.chars().all(|c| c.is_ascii_digit() || "xX, ".contains(c));
        if let Some(odd) = self
            .position
            .iter()
            .find(|text| self.position.len() > 1 && !is_board && !is_stack(text))
        {
            bail!(
                "with one argument per peg, each lists that peg's disks, such as 14 or x; {odd:.40?} does not"
            );
        }
        let start = self
            .start
            .start
            .clone()
            .unwrap_or_else(|| self.position.join(if is_board { " " } else { "-" }));
        let options =
            self.board.options(self.disks.one()?, Some(&start), self.goal.goal.as_deref())?;
        let puzzle = self.resources.build(&options)?;
        let hint = progress::watch(self.resources.control(), |control| puzzle.next_move(control))?;
        super::show(if self.json { self.as_json(&hint) } else { self.as_text(&puzzle, &hint) })
    }

    fn as_json(&self, hint: &Hint) -> String {
        json_line(&NextJson {
            r#move: hint.best().map(|best| best.named(self.board.names())),
            remaining: hint.remaining(),
            proven: hint.is_proven(),
            on_path_at: hint.on_path_at(),
            because: hint.because(self.board.names()),
        })
    }

    fn as_text(&self, puzzle: &Puzzle, hint: &Hint) -> String {
        let names = self.board.names();
        let picture = puzzle.start().picture(names);
        let Some(best) = hint.best() else {
            return format!(
                "{}\n\n{picture}",
                paint(GOOD, "Solved: this is the goal, and 0 moves remain.")
            );
        };
        let presumed = if hint.is_proven() { "" } else { " (presumed optimal)" };
        let remaining = counted(hint.remaining().brief(), "move");
        let path = format!("the optimal path from a tower on {}", names.label(Peg::A));
        let whereabouts = match &hint.on_path_at() {
            Some(step) => {
                format!("This position is on {path}, after {}.\n", counted(step.brief(), "move"))
            }
            None if hint.is_off_path() => {
                format!("This position is off {path}.\n")
            }
            None => String::new(),
        };
        let because =
            hint.because(names).map(|text| textwrap::fill(&text, 80) + "\n").unwrap_or_default();
        format!(
            "{}\n{because}\n{picture}\n{remaining} to go, this one included{presumed}.\n{whereabouts}",
            paint(STRONG, best.to_text(names))
        )
    }
}
