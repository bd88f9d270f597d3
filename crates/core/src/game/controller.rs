//! What a player's keys and clicks do to a game. A screen turns its input into an [`Action`], and
//! shows the [`Reaction`].

use super::Game;
use crate::error::Error;
use crate::puzzle::{Disk, Move, Peg, Puzzle};
use crate::solve::Solution;

const MOST_MOVES_TO_FINISH: u64 = 1_000_000;

/// What a player asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Picks up from the peg, or drops on it.
    Touch(Peg),
    /// Stops whatever is going on: a search, the finishing, or the holding of a disk.
    Cancel,
    /// Takes a move back, or a restart.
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
    /// A move was undone or redone, and its disk goes this way.
    Retraced(Move),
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
    state: State,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum State {
    Idle,
    Holding(Disk, Peg),
    /// For the search that this action needs.
    Waiting(Action),
    Finishing,
}

impl Controller {
    /// With an empty hand.
    pub fn new(game: Game) -> Self {
        Self { game, state: State::Idle }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game, to be changed directly. That ends whatever was going on.
    pub fn game_mut(&mut self) -> &mut Game {
        self.state = State::Idle;
        &mut self.game
    }

    /// The next part of the game's log, as [`Game::take_log`] gives it.
    pub fn take_log(&mut self, elapsed: std::time::Duration) -> String {
        self.game.take_log(elapsed)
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
        self.state == State::Finishing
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
                self.game.undo().map_or(Reaction::NothingToUndo, Reaction::Retraced)
            }
            (Action::Redo, _) => {
                self.game.redo().map_or(Reaction::NothingToRedo, Reaction::Retraced)
            }
            (Action::Restart, _) => {
                self.game.restart();
                Reaction::Restarted
            }
            _ if self.game.is_solved() => Reaction::Ignored,
            (Action::Touch(to), State::Holding(disk, from)) => self.drop(disk, from, to),
            (Action::Touch(peg), _) => self.pick_up(peg),
            (Action::Cancel | Action::Finish, State::Finishing) => Reaction::Stopped,
            (Action::Cancel, State::Holding(disk, _)) => Reaction::PutBack(disk),
            (Action::Cancel, State::Waiting(_)) => Reaction::SearchCancelled,
            (Action::Cancel, State::Idle) => Reaction::Ignored,
            (Action::Hint | Action::Finish, before) => match self.game.question() {
                Some(question) => self.wait_for(action, question, before),
                None if action == Action::Hint => {
                    self.game.hint().map_or(Reaction::Ignored, Reaction::Hint)
                }
                None => self.begin_finishing(),
            },
        }
    }

    /// Takes a solution as [`Game::learn`] does, and then does what the player was waiting for.
    pub fn learn(&mut self, solution: Solution) -> Reaction {
        self.game.learn(solution);
        match self.state {
            State::Waiting(action) if self.game.question().is_none() => self.act(action),
            _ => Reaction::Ignored,
        }
    }

    /// While finishing, makes the next move.
    pub fn finish_step(&mut self) -> Option<Move> {
        let step = self.is_finishing().then(|| self.game.play_best())?;
        if step.is_none() || self.game.is_solved() {
            self.state = State::Idle;
        }
        step
    }

    fn pick_up(&mut self, peg: Peg) -> Reaction {
        let Some(disk) = self.game.position().top(peg) else { return Reaction::EmptyPeg(peg) };
        self.state = State::Holding(disk, peg);
        Reaction::PickedUp(disk)
    }

    fn drop(&mut self, disk: Disk, from: Peg, to: Peg) -> Reaction {
        match self.game.play(from, to) {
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
                self.state = State::Finishing;
                Reaction::Finishing(moves)
            }
            _ => Reaction::TooLongToFinish,
        }
    }
}
