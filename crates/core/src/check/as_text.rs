//! A report for people.

use std::fmt;

use super::diagnosis::Diagnosis;
use super::fault::Fault;
use super::read_as::{AttemptSummary, Numbering};
use super::report::Report;
use super::verdict::Verdict;
use crate::error::wording::counted;
use crate::notation::PegNames;
use crate::read::Form;

impl Report {
    /// The verdict in a sentence.
    pub fn headline(&self) -> String {
        let played = counted(self.legal_moves, "move");
        let name = |peg| self.names.label(peg);
        match (self.verdict, &self.error) {
            (Verdict::Illegal, Some(fault)) => {
                format!("Illegal{}: {}.", at_move(fault), fault.message)
            }
            (_, Some(fault)) => format!("Unreadable{}: {}.", at_move(fault), fault.message),
            (_, None) if self.next_moves.is_some() => self.headline_on_next_moves(),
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
                    (self.position.tower_peg().map_or("?", name), self.puzzle.goal());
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

    fn headline_on_next_moves(&self) -> String {
        let (played, wanted) = (counted(self.legal_moves, "move"), self.next_moves.unwrap_or(0));
        match (self.verdict, self.waste) {
            (Verdict::Solved, _) => format!("Solved: {played} along a shortest way."),
            (_, Some(waste)) => {
                format!("Unfinished: move {} does not bring the goal closer.", waste.number)
            }
            _ => format!("Unfinished: the list has {played}, and the task asks for {wanted}."),
        }
    }

    /// What else there is to say, a sentence each: mistakes, the distance left, and what was read.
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
        // Where the bug is known, this would only be its symptom.
        let is_explained = self.diagnosis().is_some_and(|bug| bug != Diagnosis::WrongTotal);
        let waste = self.waste.filter(|_| !is_explained).map(|waste| {
            let better = waste.better.map_or("The puzzle was solved before it".into(), |better| {
                format!("Better: {}", better.to_text(&self.names))
            });
            format!(
                "Move {} was the first to waste time: {}. {better}.",
                waste.number,
                waste.made.to_text(&self.names)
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
        let truncated = self
            .read_as
            .form
            .filter(|_| self.read_as.truncated)
            .map(|_| "The list breaks off, at an ellipsis or because it was cut short.".into());
        let game = self.game.map(|game| {
            let [hints, undos, restarts] = [(game.hints, "hint"), (game.undos, "undo"), (game.restarts, "restart")].map(|(count, noun)| counted(count, noun));
            let own = counted(game.moves - game.auto_moves, "move");
            format!("The player made {own} and had {} made for them, with {hints}, {undos} and {restarts}.", game.auto_moves)
        });
        let repeated_step = self.read_as.repeated_step.map(|(step, line)| {
            format!("Step {step} is numbered twice, again on line {line}; both moves were read.")
        });
        let slip = self.read_as.may_be_slip.then(|| {
            "The answer begins where a disk is taken from another peg than the moves above left \
             it on. If they are meant as one list, that move is a slip."
                .into()
        });
        let other_list = self.read_as.solving_lines.map(|lines| {
            format!("The list on {} would solve it, but is not the answer.", lines_in_words(lines))
        });
        let disks = (self.has_disks_from_zero && self.optimal != Some(true))
            .then(|| "This report numbers the disks from 1.".into());
        [
            game,
            violations,
            waste,
            self.false_position.as_ref().map(Fault::for_author),
            distance,
            self.budget_remark.clone(),
            truncated,
            repeated_step,
            self.what_was_read(),
            slip,
            other_list,
            self.what_was_skipped(),
            disks,
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    /// A sentence for each attempt, if [`Checker::attempts`](super::Checker::attempts) asked for them.
    pub fn attempts(&self) -> Vec<String> {
        let attempts = (1..).zip(self.attempts.iter().flatten());
        attempts.map(|(number, attempt)| attempt.to_text(number)).collect()
    }

    /// A list that solves the puzzle needs no excuse for what stands around it.
    fn what_was_skipped(&self) -> Option<String> {
        let skipped = &self.read_as.skipped;
        let first = skipped.first.first().filter(|_| self.verdict != Verdict::Solved)?;
        let more = match skipped.count - 1 {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        Some(format!("Skipped a move on line {}{more}: {}.", first.line, first.why.cause()))
    }

    fn what_was_read(&self) -> Option<String> {
        let read_as = &self.read_as;
        let form = match read_as.form? {
            Form::Sentences => "sentences".into(),
            Form::Short => "short forms".into(),
            Form::List if read_as.lists_found > 1 => {
                format!("one of {} bracketed lists", read_as.lists_found)
            }
            Form::List => "a bracketed list".into(),
            Form::Table => "a table".into(),
            Form::Log => "a game log".into(),
            Form::Positions => "a list of positions".into(),
            Form::Template => "lines of one template".into(),
            Form::Boards => "a list of boards".into(),
            Form::Pddl => "a PDDL plan".into(),
        };
        let lines = lines_in_words(read_as.span()?);
        let element = if read_as.in_answer_element { ", in the last <answer>" } else { "" };
        let pegs = match &read_as.numbering {
            None | Some((PegNames::Letters, _)) => String::new(),
            Some((_, Numbering::NoDifference)) => {
                ", with the same result for pegs counted from 0 or from 1".into()
            }
            Some((PegNames::Own(names), _)) => format!(", with the pegs {}", names.in_words()),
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

impl AttemptSummary {
    fn to_text(&self, number: u64) -> String {
        let part = if self.is_answer {
            ", the answer"
        } else if self.in_thinking {
            ", in the thinking"
        } else {
            ""
        };
        let (lines, moves) = (lines_in_words(self.lines), counted(self.moves, "move"));
        format!(
            "Attempt {number} on {lines}{part}: {}, {moves}, {} legal.",
            self.verdict, self.legal_moves
        )
    }
}

fn lines_in_words((first, last): (u64, u64)) -> String {
    if first == last { format!("line {first}") } else { format!("lines {first} to {last}") }
}

fn at_move(fault: &Fault) -> String {
    fault.number.map_or(String::new(), |number| format!(" at move {number}"))
}

/// The headline, the offending line, the pegs at that moment, the remarks and the feedback.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.headline())?;
        if let Some(Fault { line: Some(line), text: Some(text), .. }) = &self.error {
            writeln!(f, "  line {line}: {text}")?;
        }
        if self.verdict != Verdict::Solved {
            writeln!(f, "\n{}", self.position.picture(&self.names))?;
        }
        self.remarks()
            .iter()
            .chain(&self.attempts())
            .try_for_each(|remark| writeln!(f, "{remark}"))?;
        let diagnosis = self.diagnosis().map(|it| format!(" ({it})")).unwrap_or_default();
        self.advice()
            .iter()
            .try_for_each(|advice| writeln!(f, "\nFeedback{diagnosis}: {advice}"))?;
        self.like().iter().try_for_each(|like| writeln!(f, "\n{like}"))
    }
}
