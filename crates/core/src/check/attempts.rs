//! The lists that are not the answer. They may be reported, and never change the verdict.

use std::cell::RefCell;

use super::grading::{Graded, Grading};
use super::read_as::AttemptSummary;
use super::report::Report;
use super::rubric::Rubric;
use super::signs::Signs;
use super::verdict::Verdict;
use crate::error::Result;
use crate::read::{Entries, Lines, MoveList, Player, Spot};

/// How many of the last other lists are kept, to see whether one would solve the puzzle.
const MOST_RIVALS: usize = 4;

/// Grades the game log that the next line begins, if it begins one.
pub(super) type GradeLog<'a> = dyn Fn(&mut Lines) -> Option<Result<Report>> + 'a;

pub(super) struct Attempts<'a> {
    rubric: &'a Rubric,
    grade_log: &'a GradeLog<'a>,
    rivals: RefCell<Vec<MoveList<Grading<'a>>>>,
    /// Only where they are asked for.
    summaries: Option<RefCell<Vec<AttemptSummary>>>,
    count: RefCell<u64>,
}

impl<'a> Player for Attempts<'a> {
    type Replay = Grading<'a>;
    type Notes = Signs;
    type OwnFormat = Result<Report>;

    fn read_own_format(&self, lines: &mut Lines) -> Option<Result<Report>> {
        (self.grade_log)(lines)
    }

    fn note(signs: &mut Signs, prose: Spot) {
        signs.notice(prose);
    }

    fn play(&self, replay: &mut Option<Grading<'a>>, entries: &Entries) {
        replay.get_or_insert_with(|| Grading::new(self.rubric, entries)).take(entries);
    }

    fn pass_over(&self, mut list: MoveList<Grading<'a>>, is_in_thinking: bool) {
        if !list.is_attempt() {
            return;
        }
        if let Some(summaries) = &self.summaries {
            let graded = self.grade(&mut list);
            summaries.borrow_mut().push(AttemptSummary::of(&list, &graded, is_in_thinking));
        }
        if !is_in_thinking {
            *self.count.borrow_mut() += 1;
            let mut rivals = self.rivals.borrow_mut();
            rivals.insert(0, list);
            rivals.truncate(MOST_RIVALS);
        }
    }

    fn take_all_as_thinking(&self) {
        self.rivals.take();
        self.count.take();
        if let Some(summaries) = &self.summaries {
            // From the back, and only as far as needed, so that many such marks cost no more.
            let mut summaries = summaries.borrow_mut();
            let unmarked = summaries.iter_mut().rev().take_while(|summary| !summary.in_thinking);
            unmarked.for_each(|summary| summary.in_thinking = true);
        }
    }
}

impl<'a> Attempts<'a> {
    pub(super) fn new(rubric: &'a Rubric, grade_log: &'a GradeLog, lists_all: bool) -> Self {
        let summaries = lists_all.then(RefCell::default);
        Self { rubric, grade_log, rivals: RefCell::default(), summaries, count: RefCell::default() }
    }

    pub(super) fn grade(&self, list: &mut MoveList<Grading<'a>>) -> Graded<'a> {
        list.replay(self).clone().finish()
    }

    pub(super) fn count(&self) -> u64 {
        *self.count.borrow()
    }

    /// The lines of another list that solves the puzzle.
    pub(super) fn solving_lines(&self) -> Option<(u64, u64)> {
        let mut graded = self.rivals.take().into_iter().map(|mut list| self.grade(&mut list));
        graded.find(|graded| graded.verdict() == Verdict::Solved)?.read_as.span()
    }

    /// All attempts in the order of the text, if they are asked for.
    pub(super) fn summaries(self, answer: Option<AttemptSummary>) -> Option<Vec<AttemptSummary>> {
        let mut all = self.summaries?.into_inner();
        all.extend(answer.map(|answer| AttemptSummary { is_answer: true, ..answer }));
        all.sort_by_key(|summary| summary.offset);
        Some(all)
    }
}

impl AttemptSummary {
    /// A game log is one attempt.
    pub(super) fn of_log(report: &Report) -> Self {
        let Report { verdict, moves, legal_moves, .. } = *report;
        let lines = report.read_as.span().unwrap_or((1, 1));
        Self { lines, offset: 0, in_thinking: false, is_answer: true, verdict, moves, legal_moves }
    }

    pub(super) fn of<R>(list: &MoveList<R>, graded: &Graded, in_thinking: bool) -> Self {
        Self {
            lines: graded.read_as.span().unwrap_or((list.first.line, list.first.line)),
            offset: list.first.offset,
            in_thinking,
            is_answer: false,
            verdict: graded.verdict(),
            moves: graded.moves,
            legal_moves: graded.replay.played,
        }
    }
}
