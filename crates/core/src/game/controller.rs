//! What a player's keys and clicks do to a game. A screen turns its input into an [`Action`], and
//! shows the [`Reaction`].

use super::Game;
use crate::error::{Error, Result};
use crate::notation::game_log::Event;
use crate::puzzle::{Disk, Move, Peg, Position, Puzzle};
use crate::solve::Solution;
use crate::work::Control;

const MOST_MOVES_TO_FINISH: u64 = 1_000_000;

/// What a player asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Picks up from the peg, or drops on it.
    Touch(Peg),
    /// Stops whatever is going on: a search, the finishing, or the holding of a disk.
    Cancel,
    /// Takes back a move, all that one request played for the player, or a restart.
    Undo,
    /// Makes it again.
    Redo,
    /// Goes back to the start.
    Restart,
    /// Asks for the best move.
    Hint,
    /// Has the rest played, or stops that.
    Finish,
}

/// What came of an [`Action`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reaction {
    /// Nothing to show.
    Ignored,
    /// The disk is in the hand.
    PickedUp(Disk),
    /// It is back on its peg.
    PutBack(Disk),
    /// It was dropped on another peg.
    Dropped(Move),
    /// Moves were undone or redone, and the last one's disk goes this way.
    Retraced(Move),
    /// The way to a position was played for the player, and ended with this move.
    Led(Move),
    /// A won game has no way to that position.
    AlreadyWon,
    /// The game is back at its start.
    Restarted,
    /// It is where it was before the restart.
    RestartUndone,
    /// The best move, which is not made.
    Hint(Move),
    /// This puzzle has to be solved first, and the solution given to [`Controller::learn`].
    Search(Box<Puzzle>),
    /// That search is no longer wanted.
    SearchCancelled,
    /// [`Controller::finish_step`] will make this many moves.
    Finishing(u64),
    /// The finishing was stopped.
    Stopped,
    /// There is nothing to pick up on this peg.
    EmptyPeg(Peg),
    /// The rules refuse the drop, and the disk is back on its peg.
    Illegal(Disk, Error),
    /// No move stands.
    NothingToUndo,
    /// No move has been undone.
    NothingToRedo,
    /// The goal is over a million moves away.
    TooLongToFinish,
}

/// A [`Game`] with a player's hand on it. It has no clock and no thread: the screen paces the
/// finishing, and runs the searches.
///
/// A won game stays as it is while the player only looks back at its moves.
///
/// ```
/// use hanoi_core::{Action, Controller, Game, Peg, Puzzle, Reaction};
/// let mut controller = Controller::new(Game::new(&Puzzle::classic(2)?));
/// controller.act(Action::Touch(Peg::A));
/// assert_eq!(controller.held(), Some(Peg::A));
/// assert_eq!(controller.act(Action::Touch(Peg::B)), Reaction::Dropped("1 A B".parse()?));
/// assert_eq!(controller.act(Action::Finish), Reaction::Finishing(2));
/// while controller.finish_step().is_some() {}
/// assert!(controller.game().is_solved());
/// # Ok::<(), hanoi_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Controller {
    game: Game,
    /// A copy of the won game, at the move that the player looks back to.
    review: Option<Game>,
    state: State,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum State {
    Idle,
    Holding(Disk, Peg),
    /// For the search that this action needs.
    Waiting(Action),
    /// It began after so many moves.
    Finishing(usize),
}

impl Controller {
    /// With an empty hand.
    pub fn new(game: Game) -> Self {
        Self { game, review: None, state: State::Idle }
    }

    /// The game as the player sees it.
    pub fn game(&self) -> &Game {
        self.review.as_ref().unwrap_or(&self.game)
    }

    /// The game as its log has it, which is still won while the player looks back.
    pub fn recorded(&self) -> &Game {
        &self.game
    }

    /// The next part of the game's log, as [`Game::take_log`] gives it.
    pub fn take_log(&mut self, elapsed: std::time::Duration) -> String {
        self.game.take_log(elapsed)
    }

    /// Directly after a restart, makes the game a new one, whose counters and log begin again.
    pub fn forget_before_restart(&mut self) {
        if self.game.is_restarted() {
            (self.game.restarted, self.game.statistics, self.game.unlogged) = Default::default();
        }
    }

    /// The peg whose top disk is in the hand.
    pub fn held(&self) -> Option<Peg> {
        if let State::Holding(_, peg) = self.state { Some(peg) } else { None }
    }

    /// Whether the player waits for a [search](Reaction::Search).
    pub fn is_waiting(&self) -> bool {
        matches!(self.state, State::Waiting(_))
    }

    /// Whether the rest is being played.
    pub fn is_finishing(&self) -> bool {
        matches!(self.state, State::Finishing(_))
    }

    /// Does what the player asks. A hint or a finish that still needs a search goes on waiting for it.
    /// Any other action ends a wait or the finishing, and says only what it did itself.
    pub fn act(&mut self, action: Action) -> Reaction {
        if matches!(action, Action::Touch(peg) if peg.index() >= self.game.puzzle().pegs()) {
            return Reaction::Ignored;
        }
        match (action, std::mem::replace(&mut self.state, State::Idle)) {
            (Action::Undo, _) if self.game.undo_restart() => Reaction::RestartUndone,
            (Action::Undo, _) => {
                // A finish is taken back for good, so that the player can go on alone.
                let is_own = self.game.history.last().is_some_and(|last| !last.is_auto);
                let moved = self.retrace(self.game().undo_target(), is_own);
                moved.map_or(Reaction::NothingToUndo, Reaction::Retraced)
            }
            (Action::Redo, _) => {
                let moved = self.retrace(self.game().redo_target(), false);
                moved.map_or(Reaction::NothingToRedo, Reaction::Retraced)
            }
            (Action::Restart, _) => {
                self.review = None;
                self.game.restart();
                Reaction::Restarted
            }
            _ if self.game().is_solved() => Reaction::Ignored,
            (Action::Touch(to), State::Holding(disk, from)) if to == from => {
                Reaction::PutBack(disk)
            }
            (Action::Touch(to), State::Holding(disk, from)) => self.drop(disk, from, to),
            (Action::Touch(peg), _) => self.pick_up(peg),
            (Action::Cancel | Action::Finish, State::Finishing(_)) => Reaction::Stopped,
            (Action::Cancel, State::Holding(disk, _)) => Reaction::PutBack(disk),
            (Action::Cancel, State::Waiting(_)) => Reaction::SearchCancelled,
            (Action::Cancel, State::Idle) => Reaction::Ignored,
            (Action::Hint | Action::Finish, before) => match self.play_on().question() {
                Some(question) => self.wait_for(action, question, before),
                None if action == Action::Hint => {
                    self.game.hint().map_or(Reaction::Ignored, Reaction::Hint)
                }
                None => self.begin_finishing(),
            },
        }
    }

    /// Goes back or forth to a position of the game. To any other, plays the shortest way for the
    /// player, unless the game is won.
    pub fn go_to(&mut self, position: &Position, control: &Control) -> Result<Reaction> {
        self.state = State::Idle;
        if let Some(moves) = self.game().moves_to(position) {
            return Ok(self.retrace(moves, true).map_or(Reaction::Ignored, Reaction::Retraced));
        } else if self.game.is_solved() {
            return Ok(Reaction::AlreadyWon);
        }
        let (game, before) = (&self.game, self.game.history.len());
        let way = Puzzle::new(game.puzzle.rules(), game.position.clone(), position.clone())?;
        let way = way.solve(control)?;
        if *way.length() > MOST_MOVES_TO_FINISH.into() {
            return Ok(Reaction::TooLongToFinish);
        }
        let last = way.moves().map(|step| self.game.make(step, Event::Auto)).last();
        self.game.begin_leap_at(before);
        Ok(last.map_or(Reaction::Ignored, Reaction::Led))
    }

    fn retrace(&mut self, target: usize, keeps_win: bool) -> Option<Move> {
        let recorded = self.game.history.len();
        if self.review.is_none() && keeps_win && self.game.is_solved() {
            self.review = Some(self.game.clone());
        }
        let moved = self.review.as_mut().unwrap_or(&mut self.game).retrace(target);
        self.review.take_if(|review| review.history.len() >= recorded);
        moved
    }

    /// Ends the looking back: the game goes on from what the player sees.
    fn play_on(&mut self) -> &mut Game {
        if let Some(review) = self.review.take() {
            self.game.retrace(review.history.len());
        }
        &mut self.game
    }

    /// Takes a solution as [`Game::learn`] does, and then does what the player was waiting for.
    pub fn learn(&mut self, solution: Solution) -> Reaction {
        self.review.iter_mut().for_each(|review| review.learn(solution.clone()));
        self.game.learn(solution);
        match self.state {
            State::Waiting(action) if self.game.question().is_none() => self.act(action),
            _ => Reaction::Ignored,
        }
    }

    /// While finishing, makes the next move.
    pub fn finish_step(&mut self) -> Option<Move> {
        let State::Finishing(before) = self.state else { return None };
        let step = self.game.play_best();
        self.game.begin_leap_at(before);
        if step.is_none() || self.game.is_solved() {
            self.state = State::Idle;
        }
        step
    }

    fn pick_up(&mut self, peg: Peg) -> Reaction {
        let Some(disk) = self.game().position().top(peg) else { return Reaction::EmptyPeg(peg) };
        self.state = State::Holding(disk, peg);
        Reaction::PickedUp(disk)
    }

    fn drop(&mut self, disk: Disk, from: Peg, to: Peg) -> Reaction {
        match self.play_on().play(from, to) {
            Ok(step) => step.map_or(Reaction::PutBack(disk), Reaction::Dropped),
            Err(why) => Reaction::Illegal(disk, why),
        }
    }

    fn wait_for(&mut self, action: Action, question: Puzzle, before: State) -> Reaction {
        self.state = State::Waiting(action);
        let is_under_way = matches!(before, State::Waiting(_));
        if is_under_way { Reaction::Ignored } else { Reaction::Search(Box::new(question)) }
    }

    fn begin_finishing(&mut self) -> Reaction {
        match self.game.remaining().and_then(|moves| moves.to_u64()) {
            Some(moves @ ..=MOST_MOVES_TO_FINISH) => {
                self.state = State::Finishing(self.game.history.len());
                Reaction::Finishing(moves)
            }
            _ => Reaction::TooLongToFinish,
        }
    }
}
