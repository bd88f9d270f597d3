//! A game in progress, with no user interface: the terminal and the web page both sit on this.

mod controller;
mod guide;
mod leaps;
mod log;
mod lookahead;
#[cfg(feature = "grade")]
mod resume;
mod summary;

pub use controller::{Action, Controller, Reaction};

use crate::error::{Error, Result};
use crate::notation::game_log::Event;
use crate::notation::{PegNames, Statistics, TriedMove};
use crate::puzzle::{Count, IllegalMove, Move, Peg, Position, Puzzle};
use guide::{Bookmark, Guide};

/// A game with history, hints and statistics. No method takes long: where the way to the goal
/// needs a real search, the game poses a [`question`](Self::question) for its caller to solve in
/// the background.
///
/// ```
/// use hanoi_core::{Game, Peg, Puzzle};
/// let mut game = Game::new(&Puzzle::classic(2)?);
/// game.play(Peg::A, Peg::B)?;
/// while game.play_best().is_some() {}
/// assert!(game.is_solved());
/// # Ok::<(), hanoi_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Game {
    puzzle: Puzzle,
    position: Position,
    names: PegNames,
    history: Vec<Turn>,
    undone: Vec<Turn>,
    /// The moves that stood at the last restart, until another move is made.
    restarted: Vec<Turn>,
    guide: Option<Guide>,
    opening: Option<Guide>,
    statistics: Statistics,
    looks_ahead: bool,
    /// What has happened since the log was last taken, if there is a log.
    unlogged: Option<Vec<(Event, Option<TriedMove>)>>,
}

#[derive(Debug, Clone)]
struct Turn {
    step: Move,
    is_auto: bool,
    /// Whether it is undone and redone together with the move before it.
    joins: bool,
    before: Option<Bookmark>,
}

impl Game {
    /// A game at the puzzle's start.
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut game = Self { looks_ahead: true, ..Self::without_lookahead(puzzle) };
        game.look_ahead();
        game
    }

    /// A game that solves nothing by itself, and so takes moves faster. It knows the way only as
    /// far as it [learns](Self::learn) it.
    pub fn without_lookahead(puzzle: &Puzzle) -> Self {
        let (names, history, undone, restarted, statistics) = Default::default();
        Self {
            puzzle: puzzle.clone(),
            position: puzzle.start().clone(),
            names,
            history,
            undone,
            restarted,
            guide: None,
            opening: None,
            statistics,
            looks_ahead: false,
            unlogged: None,
        }
    }

    /// How pegs are named when a move is refused.
    #[must_use]
    pub fn peg_names(self, names: PegNames) -> Self {
        Self { names, ..self }
    }

    /// The puzzle that is being played.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Where the disks are now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves that stand, which lead from the start to there.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.history.iter().map(|turn| turn.step)
    }

    /// Whether the disks are at the goal.
    pub fn is_solved(&self) -> bool {
        self.position == *self.puzzle.goal()
    }

    /// The counters.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    /// The distance from the start to the goal, once it is known.
    pub fn minimum(&self) -> Option<Count> {
        self.opening.as_ref()?.remaining()
    }

    /// Whether that distance is only presumed to be the least.
    pub fn is_minimum_presumed(&self) -> bool {
        self.opening.as_ref().is_some_and(Guide::is_presumed)
    }

    /// The distance from here to the goal, once it is known.
    pub fn remaining(&self) -> Option<Count> {
        self.guide.as_ref()?.remaining()
    }

    /// Moves the top disk of `from`. Putting it back is no move.
    ///
    /// # Errors
    ///
    /// If the move is illegal. The message explains why.
    pub fn play(&mut self, from: Peg, to: Peg) -> Result<Option<Move>> {
        let (rules, attempt) =
            (self.puzzle.rules(), TriedMove { disk: self.position.top(from), from, to });
        match rules.check(&self.position, None, from, to) {
            Ok(step) => Ok(Some(self.make(step, Event::Move))),
            Err(IllegalMove::SamePeg) => Ok(None),
            Err(why) => {
                self.refuse(Some(attempt));
                Err(Error::invalid(attempt.explain(why, rules, &self.position, &self.names)))
            }
        }
    }

    /// Counts an attempt that names no move at all as an illegal one.
    #[doc(hidden)]
    pub fn refuse_nonsense(&mut self) {
        self.refuse(None);
    }

    fn refuse(&mut self, attempt: Option<TriedMove>) {
        self.statistics.illegal += 1;
        self.record(Event::Illegal, attempt);
    }

    /// The best move, if the way is known and the goal is not reached.
    pub fn hint(&mut self) -> Option<Move> {
        let best = self.guide.as_ref()?.next?;
        self.statistics.hints += 1;
        self.record(Event::Hint, Some(best.into()));
        Some(best)
    }

    /// Makes that move for the player.
    pub fn play_best(&mut self) -> Option<Move> {
        let best = self.guide.as_ref()?.next?;
        Some(self.make(best, Event::Auto))
    }

    /// Makes any legal move for the player, such as one on the way to a position they chose.
    pub fn assist(&mut self, from: Peg, to: Peg) -> Result<Move, IllegalMove> {
        let step = self.puzzle.rules().check(&self.position, None, from, to)?;
        Ok(self.make(step, Event::Auto))
    }

    /// Takes the last move back, and returns the way that its disk goes now.
    pub fn undo(&mut self) -> Option<Move> {
        let turn = self.history.pop()?;
        self.position.apply(turn.step.reversed());
        self.statistics.moves -= 1;
        self.statistics.auto_moves -= u64::from(turn.is_auto);
        self.statistics.count_undo(turn.is_auto, self.undone.last().map(|next| next.is_auto));
        self.guide = turn.before.clone().and_then(Guide::resume);
        self.look_ahead();
        self.record(Event::Undo, Some(turn.step.into()));
        self.undone.push(turn);
        self.undone.last().map(|turn| turn.step.reversed())
    }

    /// Makes the last undone move again.
    pub fn redo(&mut self) -> Option<Move> {
        let Turn { step, is_auto, joins, .. } = self.undone.pop()?;
        self.advance(step, is_auto, joins);
        self.record(Event::Redo, Some(step.into()));
        Some(step)
    }

    /// Whether there is a move or a restart to take back.
    pub fn can_undo(&self) -> bool {
        !self.history.is_empty() || !self.restarted.is_empty()
    }

    /// Whether a move has been undone that could be made again.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Goes back to the start, with no move to undo or redo. See [`undo_restart`](Self::undo_restart).
    pub fn restart(&mut self) {
        (self.position, self.guide) = (self.puzzle.start().clone(), self.opening.clone());
        self.undone.clear();
        if !self.history.is_empty() {
            self.restarted = std::mem::take(&mut self.history);
        }
        self.statistics = Statistics {
            moves: 0,
            auto_moves: 0,
            restarts: self.statistics.restarts + 1,
            ..self.statistics
        };
        self.record(Event::Restart, None);
    }

    /// Whether it was restarted, and has had no move since.
    pub fn is_restarted(&self) -> bool {
        self.statistics.restarts > 0 && self.history.is_empty() && self.undone.is_empty()
    }

    /// Brings back the moves that stood at the last restart. False if a move has been made since.
    pub fn undo_restart(&mut self) -> bool {
        if self.restarted.is_empty() {
            return false;
        }
        std::mem::take(&mut self.restarted)
            .iter()
            .for_each(|turn| self.advance(turn.step, turn.is_auto, turn.joins));
        self.statistics.undos += 1;
        self.record(Event::Undo, None);
        true
    }

    fn make(&mut self, step: Move, event: Event) -> Move {
        self.restarted.clear();
        self.undone.clear();
        let is_auto = event == Event::Auto;
        self.advance(step, is_auto, is_auto && self.history.last().is_some_and(|it| it.is_auto));
        self.record(event, Some(step.into()));
        step
    }

    fn advance(&mut self, step: Move, is_auto: bool, joins: bool) {
        let before = self.guide.as_ref().map(|guide| guide.bookmark.clone());
        self.history.push(Turn { step, is_auto, joins, before });
        self.position.apply(step);
        self.statistics.moves += 1;
        self.statistics.auto_moves += u64::from(is_auto);
        self.guide = self.guide.take().and_then(|guide| guide.follow(step));
        self.look_ahead();
    }
}
