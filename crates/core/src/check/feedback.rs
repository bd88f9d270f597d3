//! A sentence or two for the author of a list, who has neither our options nor the rest of the report.

use super::diagnosis::{Bug, Diagnosis};
use super::fault::{Fault, Reason};
use super::report::Report;
use super::verdict::Verdict;
use crate::error::wording::counted;
use crate::puzzle::Move;

impl Report {
    /// What to tell the list's author, in one or two sentences. It is never empty.
    pub fn feedback(&self) -> String {
        let help = self.game.and_then(|game| game.help_in_words());
        let remark = help.map(|help| format!("With {help}.")).or(self.run_remark.clone());
        self.feedback_on_moves() + &remark.map_or(String::new(), |remark| format!(" {remark}"))
    }

    /// What the feedback adds to the [headline](Self::headline) and the [remarks](Self::remarks):
    /// the bug, or what to do next.
    pub fn advice(&self) -> Option<String> {
        let is_remarked = |advice: &String| self.waste.is_some() || self.remarks().contains(advice);
        match &self.bug {
            Some(bug) => Some(bug.explanation.clone()),
            None => self.way_forward().filter(|advice| !is_remarked(advice)),
        }
    }

    fn feedback_on_moves(&self) -> String {
        match &self.bug {
            // These bugs leave the moves themselves to be spoken of.
            Some(Bug { diagnosis, explanation, .. })
                if *diagnosis == Diagnosis::WrongTotal || self.verdict == Verdict::Solved =>
            {
                format!("{} {explanation}", self.outcome())
            }
            Some(bug) => bug.explanation.clone(),
            None => match self.way_forward() {
                Some(advice) => format!("{} {advice}", self.outcome()),
                None => self.outcome(),
            },
        }
    }

    fn outcome(&self) -> String {
        let played = counted(self.legal_moves, "move");
        match (self.verdict, &self.error) {
            (_, Some(fault)) => fault.for_author(),
            (Verdict::Unfinished, _) if self.next_moves.is_none() => match &self.remaining {
                Some(rest) => {
                    let rest = counted(rest.brief(), "move");
                    format!("Your list stops after {played}, {rest} short of the goal.")
                }
                None => format!("Your list stops after {played}, short of the goal."),
            },
            _ => self.headline(),
        }
    }

    fn way_forward(&self) -> Option<String> {
        let in_words = |step: Move| {
            let [from, to] = [step.from, step.to].map(|peg| self.names.label(peg));
            format!("disk {} from {from} to {to}", step.disk)
        };
        match (self.first_mistake, self.better_move, &self.error) {
            (_, _, Some(Fault { is_about_code: true, .. })) => {
                Some("Run it, and hand in what it prints.".into())
            }
            (_, _, Some(Fault { reason: Reason::NoMoves | Reason::UnreadableMove, .. })) => Some(
                "Write each move on a line of its own, as in 'Move disk 1 from A to C'.".into(),
            ),
            (_, _, Some(Fault { reason: Reason::AmbiguousPegs, .. })) => {
                Some("Call the pegs by letter, from A.".into())
            }
            (Some(number), Some(better), _) if self.waste.is_some() => Some(format!(
                "You first left the shortest way at move {number}, which should have been {}.",
                in_words(better)
            )),
            (Some(_), Some(better), _) => {
                Some(format!("The best move there is {}.", in_words(better)))
            }
            (Some(number), None, _) if self.waste.is_some() => {
                Some(format!("The puzzle was already solved after move {}.", number - 1))
            }
            _ if self.read_as.truncated && self.verdict == Verdict::Unfinished => {
                Some("It breaks off there, so write out every move.".into())
            }
            (None, _, None) if self.verdict == Verdict::Unfinished && self.analysis_complete => {
                Some("Every move so far is right.".into())
            }
            _ => self.false_position.as_ref().map(Fault::for_author),
        }
    }
}

impl Fault {
    pub(crate) fn is_empty_answer(&self) -> bool {
        self.reason == Reason::NoMoves && self.line.is_none()
    }

    pub(crate) fn for_author(&self) -> String {
        let (number, cause) = (self.number.unwrap_or(0), self.cause());
        let line = self.line.map(|line| format!(", on line {line},")).unwrap_or_default();
        match self.reason {
            Reason::CutOff => format!("Your answer is missing: {cause}."),
            Reason::NoMoves if self.is_about_code => "Your answer is source code.".into(),
            Reason::NoMoves if self.is_empty_answer() => "Your answer is empty.".into(),
            Reason::NoMoves => "No move was found in your answer.".into(),
            Reason::UnreadableMove => format!("Move {number}{line} cannot be read: {cause}."),
            Reason::AmbiguousPegs => format!("Your list cannot be read: {cause}."),
            Reason::FalsePosition => {
                format!("The position that is stated after move {number}{line} is false: {cause}.")
            }
            Reason::BadRow => format!("This could not be graded: {cause}."),
            Reason::Illegal(_) | Reason::NotOneMove => {
                format!("Move {number}{line} is illegal: {cause}.")
            }
        }
    }
}
