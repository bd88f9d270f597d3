//! The order in which a position's moves are tried.

use super::graph::Node;
use super::{Branch, Explorer};
use crate::puzzle::{Move, Position, Rules};

#[derive(Debug, Clone, Copy)]
pub(super) struct BranchOrder {
    branch: Branch,
    seed: u64,
}

impl BranchOrder {
    pub(super) fn of(explorer: &Explorer) -> Self {
        Self { branch: explorer.branch, seed: scramble(explorer.seed.unwrap_or_default()) }
    }

    /// Rearranges the moves from `node`, which come in standard order.
    #[inline]
    pub(super) fn arrange<T>(self, node: Node, moves: &mut [T], target: impl Fn(&T) -> Node) {
        match self.branch {
            Branch::Standard => {}
            Branch::Reverse => moves.reverse(),
            // A function of the move alone, so that neither pruning nor threads can disturb it.
            Branch::Random => moves.sort_by_key(|step| {
                scramble(self.seed ^ (u64::from(node) << 32 | u64::from(target(step))))
            }),
        }
    }

    /// For a puzzle of any size.
    pub(super) fn legal_moves(self, position: &Position, rules: Rules) -> Vec<Move> {
        let mut moves: Vec<Move> = position.legal_moves(rules).collect();
        self.arrange(node_of(position), &mut moves, |&step| {
            let mut after = position.clone();
            after.apply(step);
            node_of(&after)
        });
        moves
    }
}

/// A digit for each disk, the smallest last. It wraps round in a puzzle that is too large to walk.
pub(super) fn node_of(position: &Position) -> Node {
    let homes = position.homes().iter().rev();
    homes.fold(0, |node: Node, peg| {
        node.wrapping_mul(position.pegs() as Node).wrapping_add(peg.0.into())
    })
}

/// The finaliser of SplitMix64: a one-to-one mixing of all bits.
fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
