//! Going back and forth by more than a move. A leap is the moves that one request made for the
//! player, such as a finish. It is undone and redone as one.

use super::{Game, Turn};
use crate::puzzle::{Move, Position};

impl Game {
    /// Each leap of several moves, as the number of moves before it and after it. A log does not
    /// tell apart two leaps in a row, so a program that stores games keeps these beside it.
    #[doc(hidden)]
    pub fn leaps(&self) -> Vec<(usize, usize)> {
        let mut leaps: Vec<(usize, usize)> = Vec::new();
        for (index, _) in self.turns().enumerate().filter(|(_, turn)| turn.joins) {
            match leaps.last_mut().filter(|(_, end)| *end == index) {
                Some((_, end)) => *end += 1,
                None => leaps.push((index - 1, index + 1)),
            }
        }
        leaps
    }

    /// Gives a game from a log its [`leaps`](Self::leaps) again.
    #[doc(hidden)]
    pub fn set_leaps(&mut self, leaps: &[(usize, usize)]) {
        let turns = self.history.iter_mut().chain(self.undone.iter_mut().rev());
        for (index, turn) in turns.enumerate() {
            turn.joins = leaps.iter().any(|&(start, end)| start < index && index < end);
        }
    }

    /// The moves that stand, and then those that can be redone.
    fn turns(&self) -> impl Iterator<Item = &Turn> {
        self.history.iter().chain(self.undone.iter().rev())
    }

    /// Parts the moves from this index on from a leap before them.
    pub(super) fn begin_leap_at(&mut self, index: usize) {
        self.history.get_mut(index).into_iter().for_each(|turn| turn.joins = false);
    }

    /// How many moves stand after an undo.
    pub(super) fn undo_target(&self) -> usize {
        self.history.iter().rposition(|turn| !turn.joins).unwrap_or(0)
    }

    pub(super) fn redo_target(&self) -> usize {
        let joined = self.undone.iter().rev().skip(1).take_while(|turn| turn.joins).count();
        self.history.len() + 1 + joined
    }

    /// After how many moves the game was in this position: the last time, or else the next.
    pub(super) fn moves_to(&self, wanted: &Position) -> Option<usize> {
        let mut position = self.puzzle.start().clone();
        let mut visits = Vec::from_iter((position == *wanted).then_some(0));
        for (moves, turn) in (1..).zip(self.turns()) {
            position.apply(turn.step);
            visits.extend((position == *wanted).then_some(moves));
        }
        visits.iter().rfind(|&&moves| moves <= self.history.len()).or(visits.first()).copied()
    }

    /// Undoes or redoes until so many moves stand, and gives the way that the last disk went.
    pub(super) fn retrace(&mut self, target: usize) -> Option<Move> {
        let back = (target..self.history.len()).map_while(|_| self.undo()).last();
        back.or_else(|| (self.history.len()..target).map_while(|_| self.redo()).last())
    }
}
