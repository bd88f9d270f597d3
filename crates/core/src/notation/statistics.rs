//! The counters of a game, which its log gives again.

use crate::error::wording::counted;

/// What a player has done. Only `moves` and `auto_moves` go down again, with undo and restart.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
pub struct Statistics {
    pub(crate) moves: u64,
    pub(crate) auto_moves: u64,
    pub(crate) hints: u64,
    pub(crate) undos: u64,
    pub(crate) restarts: u64,
    pub(crate) illegal: u64,
    #[serde(skip)]
    pub(crate) has_undone_auto: bool,
}

impl Statistics {
    /// The moves that stand.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// How many of those were made for the player.
    pub fn auto_moves(&self) -> u64 {
        self.auto_moves
    }

    /// Hints given.
    pub fn hints(&self) -> u64 {
        self.hints
    }

    /// Moves taken back. A run of moves that were made for the player counts as one.
    pub fn undos(&self) -> u64 {
        self.undos
    }

    /// Times the game was begun again.
    pub fn restarts(&self) -> u64 {
        self.restarts
    }

    /// Moves that were refused.
    pub fn illegal(&self) -> u64 {
        self.illegal
    }

    /// Whether the player has had a hint or a move made for them, even one that was taken back.
    pub fn had_help(&self) -> bool {
        self.hints + self.auto_moves > 0 || self.has_undone_auto
    }

    /// Whether the player has had no help, and no move refused.
    pub fn is_unaided(&self) -> bool {
        !self.had_help() && self.illegal == 0
    }

    /// `is_auto` tells of the move that is taken back, and of the one after it if there is one.
    pub(crate) fn count_undo(&mut self, is_auto: bool, next_is_auto: Option<bool>) {
        self.undos += u64::from(!(is_auto && next_is_auto == Some(true)));
        self.has_undone_auto |= is_auto;
    }

    /// "3 moves made for you, 1 hint". `None` if the player had no help and made no slip.
    pub(crate) fn help_in_words(&self) -> Option<String> {
        let counts = [
            (self.auto_moves, "move", " made for you"),
            (self.hints, "hint", ""),
            (self.undos, "undo", ""),
            (self.restarts, "restart", ""),
            (self.illegal, "illegal move", ""),
        ];
        let parts = counts.into_iter().filter(|&(count, ..)| count > 0);
        let parts: Vec<String> =
            parts.map(|(count, noun, rest)| counted(count, noun) + rest).collect();
        (!parts.is_empty()).then(|| parts.join(", "))
    }
}
