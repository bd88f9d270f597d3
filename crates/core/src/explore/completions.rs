//! From counting to numbering. If the ways to finish any partial solution are known, the K-th
//! solution needs no search: pass over each move that has fewer than K solutions behind it, taking
//! those off K, and play the first that has enough. Adding up what is passed over gives a rank.

use dashu_int::UBig;

use crate::error::Result;
use crate::puzzle::Move;
use crate::work::Control;

/// Long enough to be worth a look at the clock, and short enough to be felt as prompt.
const MOVES_A_REPORT: usize = 1 << 10;

/// A partial solution that knows in how many ways it can be finished.
pub(super) trait Completions {
    /// How many moves there are to choose from; none at the goal.
    fn choices(&self) -> usize;

    /// They are in branch order.
    fn choice(&self, choice: usize) -> Move;

    /// The ways to finish that begin with this choice.
    fn after(&mut self, choice: usize) -> Result<UBig>;

    fn play(&mut self, choice: usize) -> Result<()>;

    /// The ways to finish that begin with an earlier choice.
    fn before(&mut self, choice: usize) -> Result<UBig> {
        (0..choice).map(|earlier| self.after(earlier)).sum()
    }
}

/// The solution that has `earlier` others before it. There have to be more than that.
pub(super) fn unrank(
    mut partial: impl Completions,
    mut earlier: UBig,
    control: &Control,
) -> Result<Vec<Move>> {
    let mut moves = Vec::new();
    while let Some(last) = partial.choices().checked_sub(1) {
        let mut choice = 0;
        while choice < last {
            let solutions = partial.after(choice)?;
            if earlier < solutions {
                break;
            }
            earlier -= solutions;
            choice += 1;
        }
        moves.push(partial.choice(choice));
        partial.play(choice)?;
        report(moves.len(), control)?;
    }
    Ok(moves)
}

/// How many solutions come before this one, or else the index of its first move that is no choice.
pub(super) fn rank(
    mut partial: impl Completions,
    moves: &[Move],
    control: &Control,
) -> Result<Result<UBig, usize>> {
    let mut earlier = UBig::ZERO;
    for (index, &step) in moves.iter().enumerate() {
        let Some(choice) = (0..partial.choices()).find(|&choice| partial.choice(choice) == step)
        else {
            return Ok(Err(index));
        };
        earlier += partial.before(choice)?;
        partial.play(choice)?;
        report(index + 1, control)?;
    }
    Ok(Ok(earlier))
}

fn report(moves: usize, control: &Control) -> Result<()> {
    if moves.is_multiple_of(MOVES_A_REPORT) {
        control.report(moves as u64, None, "moves");
        control.check_cancelled()?;
    }
    Ok(())
}
