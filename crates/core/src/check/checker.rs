//! The grader's settings, and the way from a text to its report.

use std::io::Read;

use super::attempts::Attempts;
use super::read_as::AttemptSummary;
use super::report::Report;
use super::rubric::Rubric;
use super::{answer, log};
use crate::error::{Advice, Error, ErrorKind, Result, Spelling};
use crate::notation::PuzzleOptions;
use crate::puzzle::{MAX_DISKS, Puzzle};
use crate::read::{self, Form, Lines, ReadOptions, Reader, Template};
use crate::work::Control;

/// Replays move lists against a puzzle. It finds out for itself which form a list has, also
/// inside a longer reply, and reads any length in bounded memory.
///
/// ```
/// use hanoi_core::{Checker, Control, PuzzleOptions, Verdict};
/// let reply = "Sure!\n1. Move disk 1 from peg 1 to peg 2\n2. A to C\n3. move disc1 from rod B to rod C.";
/// let report = Checker::new(PuzzleOptions::new().disks(2).peg_names("1".parse()?)).check(reply.as_bytes(), &Control::new())?;
/// assert_eq!((report.verdict(), report.optimal()), (Verdict::Solved, Some(true)));
/// # Ok::<(), hanoi_core::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Checker {
    pub(crate) options: PuzzleOptions,
    pub(super) reading: ReadOptions,
    keeps_going: bool,
    /// A reward needs no first mistake and no diagnosis.
    is_for_reward: bool,
    requires_tags: bool,
    /// Whether the answer's row says so.
    pub(crate) ran_out_of_tokens: bool,
    moves_to_keep: usize,
    pub(crate) spelling: Spelling,
}

impl Checker {
    /// Grades against a [`Puzzle`], or against options that state one. A game log states its own.
    pub fn new(puzzle: impl Into<PuzzleOptions>) -> Self {
        Self {
            options: puzzle.into(),
            reading: ReadOptions::default(),
            keeps_going: false,
            is_for_reward: false,
            requires_tags: true,
            ran_out_of_tokens: false,
            moves_to_keep: 0,
            spelling: Advice::as_method,
        }
    }

    /// Whether any line that is not a move makes the list unreadable.
    pub fn strict(self, is_strict: bool) -> Self {
        Self { reading: ReadOptions { is_strict, ..self.reading }, ..self }
    }

    /// Lets only this form be the answer. Prose is still allowed.
    pub fn read_as(self, form: Form) -> Self {
        Self { reading: ReadOptions { form: Some(form), ..self.reading }, ..self }
    }

    /// States the shape of a move's line, which is otherwise inferred.
    pub fn template(self, template: Template) -> Self {
        Self { reading: ReadOptions { template: Some(template), ..self.reading }, ..self }
    }

    /// Whether the report lists every attempt, also those in a model's thinking.
    pub fn attempts(self, lists_attempts: bool) -> Self {
        Self { reading: ReadOptions { lists_attempts, ..self.reading }, ..self }
    }

    /// Whether to leave illegal moves unplayed and carry on.
    pub fn keep_going(self, keeps_going: bool) -> Self {
        Self { keeps_going, ..self }
    }

    /// Keeps up to this many of the moves played, in [`Report::played`]. By default none.
    pub fn keep_moves(self, most: usize) -> Self {
        Self { moves_to_keep: most, ..self }
    }

    /// How reports name the options that they advise. By default, as this crate's methods.
    #[doc(hidden)]
    pub fn spelling(self, spelling: Spelling) -> Self {
        Self { spelling, ..self }
    }

    /// Grades the text, in UTF-8 or UTF-16. A bad list is a verdict, not an error.
    ///
    /// Each search for a distance keeps to the budget of `control`: by default 100 million
    /// positions on four to eight pegs, and 1 million on others.
    ///
    /// # Errors
    ///
    /// If the puzzle is not valid, a read fails, the input is not text, a chat has no reply, or the
    /// work is cancelled.
    pub fn check(&self, input: impl Read, control: &Control) -> Result<Report> {
        self.check_decoded(&mut read::decoded(input), control)
    }

    /// The same for a string. A program that calls only this one is smaller, having no decoder.
    pub fn check_text(&self, text: &str, control: &Control) -> Result<Report> {
        self.check_decoded(&mut text.trim_start_matches('\u{feff}').as_bytes(), control)
    }

    /// Whether the [reward](Self::reward) of prose is 0 unless its answer is in an `<answer>` element, as
    /// it is by default. Otherwise a reply that was cut off while thinking is paid for its draft.
    pub fn require_tags(self, requires_tags: bool) -> Self {
        Self { requires_tags, ..self }
    }

    /// A number from 0 to 1 for a reply. Illegal moves are never passed over here, and the answer is the
    /// one that [`check`](Self::check) grades: a reply cannot offer two lists and be given the better.
    ///
    /// | Reply | Reward |
    /// |---|---|
    /// | A solution | 0.5 + 0.5 × fewest moves ÷ its moves: exactly 1 if it is optimal |
    /// | A failure | 0.4 × the share of the distance that its last legal position has covered |
    /// | Unreadable, such as `to B or C` | 0 |
    /// | Prose with no `<answer>` element | 0, but see [`require_tags`](Self::require_tags) |
    ///
    /// ```
    /// # use hanoi_core::*;
    /// let checker = Checker::new(&Puzzle::classic(1)?);
    /// let reward = |reply: &str| checker.reward(reply.as_bytes(), &Control::new());
    /// assert_eq!([reward("A->C")?, reward("A->B, B->C")?, reward("No idea")?], [1.0, 0.75, 0.0]);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Limit`](ErrorKind::Limit) if a distance that it needs is beyond the budget of `control`, or
    /// the reply is too long to open.
    /// Also if the puzzle is not valid, or the work is cancelled.
    pub fn reward(&self, reply: &[u8], control: &Control) -> Result<f64> {
        let checker = Self { keeps_going: false, is_for_reward: true, ..self.clone() };
        match checker.check(reply, control) {
            Ok(report) if self.requires_tags && report.read_as.is_loose_in_prose => Ok(0.0),
            Ok(report) if report.game.is_none() => report.reward(),
            Err(error) if error.kind() != ErrorKind::Invalid => Err(error),
            // A model may write a game log, or half a chat. Only a bad puzzle is the caller's fault.
            _ => self.options.candidates().map(|_| 0.0),
        }
    }

    /// The text whose lines a report counts: the model's reply, where `text` is a chat or an API's
    /// response, and otherwise `text` itself.
    #[doc(hidden)]
    pub fn visible_text(&self, text: &str) -> Result<String> {
        let mut input = text.trim_start_matches('\u{feff}').as_bytes();
        let (mut lines, puzzles) = self.open(&mut input);
        lines.ahead(text.len() + 1)?;
        self.grade(&mut lines, puzzles, &Control::new().budget(1))?;
        Ok(read::lossy(&lines.held()).into())
    }

    /// Refuses JSON that is no chat, no response, no answer and no list. As a model's text it would
    /// earn 0, but as a caller's object it is a mistake.
    #[doc(hidden)]
    pub fn require_known_json(json: &[u8]) -> Result<()> {
        read::require_known_json(json)
    }

    pub(crate) fn with_options(&self, options: PuzzleOptions) -> Self {
        Self { options, ..self.clone() }
    }

    fn check_decoded(&self, input: &mut dyn Read, control: &Control) -> Result<Report> {
        let (mut lines, puzzles) = self.open(input);
        self.grade(&mut lines, puzzles, control)
    }

    /// Where the options state no puzzle, a game log may state one of any size.
    fn open<'a>(&self, input: &'a mut dyn Read) -> (Lines<'a>, Result<Vec<Puzzle>>) {
        let puzzles = self.options.candidates();
        let disks = puzzles.as_ref().map_or(MAX_DISKS, |puzzles| puzzles[0].disks());
        (read::lines_of(input, disks, &self.reading), puzzles)
    }

    fn grade(
        &self,
        lines: &mut Lines,
        puzzles: Result<Vec<Puzzle>>,
        control: &Control,
    ) -> Result<Report> {
        let ReadOptions { form, lists_attempts, .. } = self.reading;
        if self.reading.template.is_some() && form.is_some_and(|form| form != Form::Template) {
            return Err(Error::invalid("a template is of no use where only another form is read"));
        }
        let grade_log = |lines: &mut Lines| {
            (form.is_none_or(|form| form == Form::Log) && log::begins_here(lines)).then(|| {
                let report = log::grade(lines, &self.options, |it| self.rubric(it, control))?;
                let attempts = lists_attempts.then(|| vec![AttemptSummary::of_log(&report)]);
                Ok(Report { attempts, ..report })
            })
        };
        let rubric = match puzzles {
            Ok(puzzles) => self.rubric(puzzles, control)?,
            Err(error) => {
                return log::pass_notes(lines).and_then(|()| grade_log(lines).ok_or(error)?);
            }
        };
        let (vocabulary, others) =
            (rubric.vocabulary(), Attempts::new(&rubric, &grade_log, lists_attempts));
        let (mut found, log) =
            Reader::new(lines, &vocabulary, &self.reading, &others).read(control)?;
        found.ran_out_of_tokens |= self.ran_out_of_tokens;
        log.unwrap_or_else(|| {
            let (graded, attempts) = answer::grade(found, others, &rubric, &self.reading);
            Ok(Report { attempts, ..Report::new(graded, None)? })
        })
    }

    fn rubric(&self, puzzles: Vec<Puzzle>, control: &Control) -> Result<Rubric> {
        let Self { keeps_going, is_for_reward, moves_to_keep, spelling, .. } = *self;
        Ok(Rubric {
            keeps_going,
            finds_mistake: !is_for_reward,
            infers_template: self.reading.template.is_none(),
            moves_to_keep,
            spelling,
            ..Rubric::new(puzzles, &self.options, control)?
        })
    }
}
