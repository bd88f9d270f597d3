//! A report for people.

use std::fmt;

use super::fault::Fault;
use super::read_as::{Form, Numbering};
use super::report::{Report, Verdict};
use crate::notation::PegNames;
use crate::wording::counted;

impl Report {
    /// The verdict in a sentence.
    ///
    /// ```
    /// # use hanoi_core::*;
    /// let report = Checker::new(PuzzleOptions::new().disks(1)).check(&b"B->C"[..], &Control::new()).unwrap();
    /// assert_eq!(report.headline(), "Illegal at move 1: peg B is empty.");
    /// ```
    pub fn headline(&self) -> String {
        let played = counted(self.legal_moves, "move");
        let name = |peg| self.names.name(peg);
        match (self.verdict, &self.error) {
            (Verdict::Illegal, Some(fault)) => {
                format!("Illegal{}: {}.", at_move(fault), fault.message)
            }
            (_, Some(fault)) => format!("Unreadable{}: {}.", at_move(fault), fault.message),
            (Verdict::Solved, _) => match (&self.optimal_moves, self.optimal) {
                (_, Some(true)) if self.proven => format!("Solved in {played}, which is optimal."),
                (_, Some(true)) => format!("Solved in {played}, which is presumed optimal."),
                (Some(fewest), _) if *fewest < self.legal_moves.into() => {
                    format!("Solved in {played}, where {} would do.", fewest.brief())
                }
                (Some(_), _) => format!(
                    "Solved in {played}, the minimum, but not optimal: illegal moves were tried."
                ),
                (None, _) => format!("Solved in {played}."),
            },
            (Verdict::WrongPeg, _) => {
                let (tower, goal) =
                    (self.position.tower_peg().map_or('?', name), self.puzzle.goal());
                let goal = goal
                    .tower_peg()
                    .map_or_else(|| goal.to_string(), |peg| format!("peg {}", name(peg)));
                format!(
                    "Wrong peg: after {played} the tower stands on peg {tower}, but the goal is {goal}."
                )
            }
            _ => format!("Unfinished: the goal is not reached after {played}."),
        }
    }

    /// What else there is to say, a sentence each: mistakes, the distance left, and what was read.
    ///
    /// ```
    /// # use hanoi_core::*;
    /// let report = Checker::new(PuzzleOptions::new().disks(1)).check(&b"A->B"[..], &Control::new()).unwrap();
    /// assert!(report.remarks()[0].contains("Better: Move disk 1 from A to C"));
    /// ```
    pub fn remarks(&self) -> Vec<String> {
        let violations = self.violations.filter(|&count| count > 0).map(|count| {
            let first = self.first_violation.as_ref().map(|fault| {
                format!("; the first on line {}: {}", fault.line.unwrap_or(0), fault.message)
            });
            format!(
                "{} left unplayed{}.",
                counted(count, "illegal move"),
                first.unwrap_or_default()
            )
        });
        let waste = self.waste.map(|waste| {
            let better = waste.better.map_or("The puzzle was solved before it".into(), |better| {
                format!("Better: {}", better.to_text(self.names))
            });
            format!(
                "Move {} was the first to waste time: {}. {better}.",
                waste.number,
                waste.made.to_text(self.names)
            )
        });
        let distance =
            self.remaining.as_ref().filter(|_| self.position != *self.puzzle.goal()).map(
                |remaining| {
                    let whole = self
                        .optimal_moves
                        .as_ref()
                        .map(|whole| format!(", and {} from the start", whole.brief()));
                    format!(
                        "The goal is {} from here{}.",
                        counted(remaining.brief(), "move"),
                        whole.unwrap_or_default()
                    )
                },
            );
        let incomplete = (!self.analysis_complete).then(|| {
            "Some distances are unknown: they are beyond the search budget (see --budget).".into()
        });
        let truncated = self
            .read_as
            .truncated
            .then(|| "The list breaks off, at an ellipsis or because it was cut short.".into());
        let game = self.game.map(|game| {
            let [hints, undos, restarts] = [(game.hints, "hint"), (game.undos, "undo"), (game.restarts, "restart")].map(|(count, noun)| counted(count, noun));
            let own = counted(game.moves - game.auto_moves, "move");
            format!("The player made {own} and had {} made for them, with {hints}, {undos} and {restarts}.", game.auto_moves)
        });
        [game, violations, waste, distance, incomplete, truncated, self.what_was_read()]
            .into_iter()
            .flatten()
            .collect()
    }

    fn what_was_read(&self) -> Option<String> {
        let read_as = &self.read_as;
        let form = match read_as.form? {
            Form::Sentences => "sentences".into(),
            Form::Short => "short forms".into(),
            Form::List if read_as.lists_found > 1 => {
                format!("the last of {} bracketed lists", read_as.lists_found)
            }
            Form::List => "a bracketed list".into(),
            Form::Table => "a table".into(),
            Form::Log => "a game log".into(),
            Form::Positions => "a list of positions".into(),
        };
        let lines = read_as.lines.map(|(first, last)| {
            if first == last { format!("line {first}") } else { format!("lines {first} to {last}") }
        })?;
        let element = if read_as.in_answer_element { ", in the last <answer>" } else { "" };
        let pegs = match read_as.numbering {
            None | Some((PegNames::Letters, _)) => String::new(),
            Some((_, Numbering::NoDifference)) => {
                ", with the same result for pegs counted from 0 or from 1".into()
            }
            Some((names, _)) => format!(", with pegs counted from {names}"),
        };
        let steps =
            if read_as.leading_steps { ", taking the leading numbers as steps" } else { "" };
        Some(format!(
            "Read {} from {form} on {lines}{element}{pegs}{steps}.",
            counted(self.moves, "move")
        ))
    }
}

fn at_move(fault: &Fault) -> String {
    fault.number.map_or(String::new(), |number| format!(" at move {number}"))
}

/// The headline, the offending line, the pegs at that moment and the remarks.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.headline())?;
        if let Some(Fault { line: Some(line), text: Some(text), .. }) = &self.error {
            writeln!(f, "  line {line}: {text}")?;
        }
        if self.verdict != Verdict::Solved {
            writeln!(f, "\n{}", self.position.picture(self.names))?;
        }
        self.remarks().iter().try_for_each(|remark| writeln!(f, "{remark}"))
    }
}
