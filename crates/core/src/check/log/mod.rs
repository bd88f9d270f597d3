//! Grading a game log: the moves that stand after its undos and restarts.

mod rows;

use std::collections::VecDeque;

use rows::Row;
pub(crate) use rows::{Rows, begins_here, pass_notes};

use super::fault::{Fault, Reason};
use super::grading::Graded;
use super::naming::Naming;
use super::read_as::{Numbering, ReadAs};
use super::replay::Replay;
use super::report::Report;
use super::rubric::Rubric;
use crate::error::wording::excerpt;
use crate::error::{Error, Result};
use crate::notation::Statistics;
use crate::notation::game_log::Event;
use crate::notation::{PegNames, PuzzleOptions, TriedMove};
use crate::puzzle::Puzzle;
use crate::read::{Form, Lines, Spot};

/// Older moves are replayed and forgotten, which bounds the memory.
const MOST_UNDOS_IN_A_ROW: usize = 1_000_000;

struct Turn {
    tried: TriedMove,
    is_auto: bool,
    line: u64,
}

struct Log<'a> {
    /// Of the moves that can no longer be undone.
    replay: Replay<'a>,
    /// The moves that stand, and after them those that were undone.
    turns: VecDeque<Turn>,
    standing: usize,
    /// The game at the last restart, until another move is made.
    restarted: Option<Box<Self>>,
    statistics: Statistics,
}

/// `rubric_for` makes the rubric, once the log has stated its puzzle.
pub(super) fn grade(
    lines: &mut Lines,
    options: &PuzzleOptions,
    rubric_for: impl FnOnce(Vec<Puzzle>) -> Result<Rubric>,
) -> Result<Report> {
    let (mut rows, own_puzzle) = Rows::open(lines)?;
    let rubric = rubric_for(puzzles(own_puzzle, options)?)?;
    let mut log = Log::new(&rubric, Statistics::default());
    let mut read_as = ReadAs {
        form: Some(Form::Log),
        kept_moves: rubric.moves_to_keep,
        numbering: Some((PegNames::Letters, Numbering::List)),
        ..ReadAs::default()
    };
    let mut unreadable = None;
    while let Some(Row { event, tried, line, text, is_unterminated }) = rows.next()? {
        if event == Some(Event::Undo) && log.standing == 0 && log.statistics.moves > 0 {
            return Err(Error::limit(format!(
                "line {line}: a game log can take back at most 1,000,000 moves in a row"
            )));
        }
        match event.and_then(|event| log.obey(event, tried, line)) {
            Some(()) => read_as.cover(Form::Log, line..=line),
            // A crash may leave half a row.
            None if is_unterminated => read_as.truncated = true,
            None => {
                let message =
                    "this row of the game log is damaged, or does not follow from those before it";
                let number = log.statistics.moves + log.standing as u64 + 1;
                unreadable = Some(Fault::at(
                    Reason::UnreadableMove,
                    message.into(),
                    number,
                    Spot { line, text },
                ));
                break;
            }
        }
    }
    while log.standing > 0 {
        log.settle_oldest();
    }
    let graded = Graded::new(log.replay, log.statistics.moves, unreadable, read_as);
    Report::new(graded, Some(log.statistics))
}

/// The log's own puzzle only if the options state nothing. Otherwise theirs, which it has to be.
fn puzzles(own: Option<Puzzle>, options: &PuzzleOptions) -> Result<Vec<Puzzle>> {
    let Some(own) = own else { return options.candidates() };
    if !options.states_anything() {
        return Ok(vec![own]);
    }
    let stated = options.clone().default_disks(own.disks()).candidates()?;
    if stated.contains(&own) {
        return Ok(stated);
    }
    Err(Error::invalid(format!(
        "this game log is of another puzzle than the one asked for: it has {}; state no puzzle to \
         grade it against its own",
        excerpt(&own.to_string(), 120)
    )))
}

impl<'a> Log<'a> {
    fn new(rubric: &'a Rubric, statistics: Statistics) -> Self {
        let replay = Replay::new(rubric, Naming::STANDARD);
        Self { replay, turns: VecDeque::new(), standing: 0, restarted: None, statistics }
    }

    /// `None` if the event cannot have happened.
    fn obey(&mut self, event: Event, tried: Option<TriedMove>, line: u64) -> Option<()> {
        let is_named = |turn: &&Turn| tried.is_none_or(|tried| tried == turn.tried);
        match event {
            Event::Move | Event::Auto => {
                self.restarted = None;
                self.turns.truncate(self.standing);
                if self.standing == MOST_UNDOS_IN_A_ROW {
                    self.settle_oldest();
                }
                self.turns.push_back(Turn { tried: tried?, is_auto: event == Event::Auto, line });
                self.standing += 1;
            }
            Event::Undo if self.restarted.is_some() => {
                let before = self.restarted.take().filter(|_| tried.is_none())?;
                let Statistics { moves, auto_moves, .. } = before.statistics;
                let undos = self.statistics.undos + 1;
                *self = Self {
                    statistics: Statistics { moves, auto_moves, undos, ..self.statistics },
                    ..*before
                };
            }
            Event::Undo => {
                let turn = self.turns.get(self.standing.checked_sub(1)?).filter(is_named)?;
                let next = self.turns.get(self.standing);
                self.statistics.count_undo(turn.is_auto, next.map(|next| next.is_auto));
                self.standing -= 1;
            }
            Event::Redo => {
                self.turns.get(self.standing).filter(is_named)?;
                self.standing += 1;
            }
            Event::Restart => {
                self.turns.truncate(self.standing);
                self.statistics.restarts += 1;
                if self.standing > 0 || self.statistics.moves > 0 {
                    let statistics = Statistics { moves: 0, auto_moves: 0, ..self.statistics };
                    let before = std::mem::replace(self, Self::new(self.replay.rubric, statistics));
                    self.restarted = Some(before.into());
                }
            }
            Event::Hint => self.statistics.hints += 1,
            Event::Illegal => self.statistics.illegal += 1,
        }
        Some(())
    }

    fn settle_oldest(&mut self) {
        let Some(Turn { tried, is_auto, line }) = self.turns.pop_front() else { return };
        self.standing -= 1;
        self.statistics.moves += 1;
        self.statistics.auto_moves += u64::from(is_auto);
        if !self.replay.has_stopped() {
            let text = [tried.from.letter(), b' ', b't', b'o', b' ', tried.to.letter()];
            self.replay.try_move(tried, Spot { line, text: &text });
        }
    }
}
