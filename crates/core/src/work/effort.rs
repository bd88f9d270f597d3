//! The search budgets, for work that has to end by itself.

/// How long a search may take. Each is a number of positions, so that the outcome is the same on
/// every machine.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// A few milliseconds, which a screen can wait for.
    Instant,
    /// A fraction of a second, which a grader spends on each distance.
    Brief,
    /// A second or two, for a search that nobody has asked for yet.
    Background,
}

impl Effort {
    /// Four to eight pegs get more, because their search takes many positions at a time. On three,
    /// layers are too thin for that.
    pub(crate) fn positions(self, pegs: usize) -> u64 {
        let [on_four, on_five_to_eight, on_others] = match self {
            Self::Instant => [300_000, 30_000, 10_000],
            Self::Brief => [100_000_000, 100_000_000, 1_000_000],
            // One thread, and no vector instructions.
            Self::Background if cfg!(target_family = "wasm") => {
                [300_000_000, 100_000_000, 5_000_000]
            }
            Self::Background => [1_000_000_000, 300_000_000, 10_000_000],
        };
        match pegs {
            4 => on_four,
            5..=8 => on_five_to_eight,
            _ => on_others,
        }
    }
}
