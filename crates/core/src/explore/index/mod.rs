//! A walk's solutions by number: jumping to one, ranking one, and drawing them at random.

mod departure;
mod numbering;
mod scan;
mod selection;
mod shortest;

use std::collections::BTreeMap;

use dashu_int::UBig;

pub use selection::{NumberedSolution, Selection};

use super::copies::{self, Cursor, Longest, MAX_DISKS_BY_LENGTH, Polynomial, Weight};
use super::{Explorer, Walk};
use crate::error::wording::counted;
use crate::error::{Advice, Change, Error, OptionName, Result};
use crate::puzzle::{Count, Move, Rules};
use crate::work::Control;
use numbering::{Counted, Numbering};
use scan::Scan;

/// A jump takes nine times as long with each disk: moves and digits both triple.
const MAX_DISKS_TO_JUMP: usize = 14;

/// Which of a walk's solutions are wanted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lengths {
    /// All of them.
    #[default]
    Any,
    /// Those of so many moves. They keep the numbers that they have among all. Where they have to
    /// be walked to they get no number, because that walk goes no further than this length.
    Exactly(u64),
    /// Those of the greatest length. They keep the numbers that they have among all.
    Longest,
    /// The optimal ones, numbered from 1. They come from the solver, so the puzzle can be far too
    /// large to walk.
    Shortest,
}

/// Any solution of a walk on demand. On three classic pegs it jumps, for up to 14 disks, or 9 where
/// a length is set. Elsewhere it walks, and gives up as [`Explorer::count`] does.
///
/// ```
/// use hanoi_core::{Control, Explorer, Puzzle};
/// let index = Explorer::new(&Puzzle::classic(6)?).index(&Control::new())?;
/// let millionth = index.clone().skip(&999_999.into())?.next().unwrap()?;
/// let moves: Vec<_> = millionth.solution().moves().collect();
/// assert_eq!(index.rank(&moves)?, 1_000_000.into());
/// # Ok::<(), hanoi_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct SolutionIndex {
    explorer: Explorer,
    control: Control,
    /// The length of every solution that is wanted.
    length: Option<Count>,
    method: Method,
    has_numbers: bool,
}

type Shared = std::sync::Arc<dyn Numbering>;

#[derive(Debug, Clone)]
enum Method {
    /// Jumping among all solutions.
    Jump(Shared),
    /// Jumping among those of one length, and ranking them among all.
    JumpWithin {
        wanted: Shared,
        all: Shared,
    },
    Shortest(Shared),
    Walk,
}

impl Explorer {
    /// Numbers the solutions. The explorer's limit has no effect here.
    ///
    /// # Errors
    ///
    /// - [`NotFound`](crate::ErrorKind::NotFound) if it shows already that no solution has the length.
    /// - [`Invalid`](crate::ErrorKind::Invalid) for the shortest solutions of a walk that may have
    ///   none of the optimal ones.
    /// - [`Limit`](crate::ErrorKind::Limit) if the puzzle is too large, or a search or a walk gives
    ///   up, and [`Cancelled`](crate::ErrorKind::Cancelled) if `control` cancels the work.
    pub fn index(&self, control: &Control) -> Result<SolutionIndex> {
        Self { lengths: Lengths::Any, ..self.clone() }.require_whole_walk()?;
        self.require_silence().and_then(|()| self.unchecked_index(control))
    }

    pub(super) fn unchecked_index(&self, control: &Control) -> Result<SolutionIndex> {
        let (mut explorer, lengths) = (self.unlimited(), self.lengths);
        let positions = self.puzzle.positions();
        let is_solved = self.puzzle.start() == self.puzzle.goal();
        let (method, length) = match lengths {
            Lengths::Exactly(length)
                if !self.can_jump() && (length >= positions || is_solved && length > 0) =>
            {
                let moves = counted(length, "move");
                return Err(Error::not_found(format!(
                    "no solution has {moves}: it would repeat a position"
                )));
            }
            _ if is_solved || lengths == Lengths::Shortest => {
                if !is_solved {
                    explorer.check_has_shortest()?;
                }
                let (numbering, length) = shortest::numbering(&explorer, control)?;
                (Method::Shortest(numbering.into()), Some(length))
            }
            Lengths::Exactly(length) if explorer.is_too_large_for_lengths() => {
                return Err(Error::limit(format!(
                    "jumping to the solutions of one length works for at most {MAX_DISKS_BY_LENGTH} disks"
                ))
                .advising(Advice::set(OptionName::MaxSteps, length).purpose("as well, to look for them one by one")));
            }
            _ if explorer.can_jump() => explorer.jumping(lengths, control)?,
            Lengths::Any | Lengths::Shortest => (Method::Walk, None),
            Lengths::Exactly(length) => {
                explorer.max_steps = explorer.max_steps.into_iter().chain([length]).min();
                (Method::Walk, Some(length.into()))
            }
            Lengths::Longest => {
                explorer.check_can_pass_all()?;
                (Method::Walk, Some(explorer.greatest_length(control)?.into()))
            }
        };
        let has_numbers = explorer.max_steps == self.max_steps;
        Ok(SolutionIndex { explorer, control: control.clone(), length, method, has_numbers })
    }

    /// An index that only walks. That is quicker than a jump to the first few of many solutions.
    pub(super) fn walking_index(&self, control: &Control) -> SolutionIndex {
        let explorer = self.unlimited();
        SolutionIndex {
            explorer,
            control: control.clone(),
            length: None,
            method: Method::Walk,
            has_numbers: true,
        }
    }

    fn is_too_large_for_lengths(&self) -> bool {
        self.puzzle.has_three_classic_pegs()
            && self.puzzle.disks() > MAX_DISKS_BY_LENGTH
            && self.binding_max_steps().is_none()
    }

    fn can_jump(&self) -> bool {
        let most = if self.binding_max_steps().is_some() {
            MAX_DISKS_BY_LENGTH
        } else {
            MAX_DISKS_TO_JUMP
        };
        let puzzle = &self.puzzle;
        puzzle.has_three_classic_pegs() && puzzle.start() != puzzle.goal() && puzzle.disks() <= most
    }

    fn jumping(&self, lengths: Lengths, control: &Control) -> Result<(Method, Option<Count>)> {
        let most = self.binding_max_steps();
        // A solution of up to `most` moves, with the right slack, has just that many.
        let all = match most {
            Some(most) => self.counted(most, Polynomial::ones(most as usize), control)?,
            None => self.counted(0, UBig::ONE, control)?,
        };
        let (wanted, length) = match lengths {
            Lengths::Any | Lengths::Shortest => return Ok((Method::Jump(all), None)),
            Lengths::Longest if most.is_none() => {
                let length = copies::total::<Longest>(self, control)?.length as u64;
                (self.counted(length, Longest::one(), control)?, length)
            }
            Lengths::Longest => {
                let length = self.greatest_length(control)?;
                (self.counted(length, Polynomial::one(), control)?, length)
            }
            Lengths::Exactly(length) => {
                self.check_has_length(length, control)?;
                (self.counted(length, Polynomial::one(), control)?, length)
            }
        };
        Ok((Method::JumpWithin { wanted, all }, Some(length.into())))
    }

    fn counted(&self, length: u64, slack: impl Weight, control: &Control) -> Result<Shared> {
        let start = Cursor::new(self, length as usize, slack, control)?;
        Ok(Counted::numbering(&self.puzzle, start, false)?.into())
    }

    fn greatest_length(&self, control: &Control) -> Result<u64> {
        let greatest = self.count_by_length(control)?.into_keys().next_back();
        greatest.ok_or_else(|| self.no_solution(None))
    }

    fn check_has_length(&self, length: u64, control: &Control) -> Result<()> {
        let counts = self.count_by_length(control)?;
        let nearest = match (counts.range(..length).next_back(), counts.range(length..).next()) {
            (_, Some((&same, _))) if same == length => return Ok(()),
            (Some((less, _)), Some((more, _))) => format!("the nearest have {less} and {more}"),
            (None, Some((least, _))) => format!("the shortest has {least}"),
            (Some((greatest, _)), None) => format!("the longest has {greatest}"),
            (None, None) => return Err(self.no_solution(None)),
        };
        let (moves, within) = (counted(length, "move"), self.within());
        Err(Error::not_found(format!("no solution{within} has {moves}: {nearest}")))
    }

    fn no_solution(&self, length: Option<&Count>) -> Error {
        Error::not_found(match length {
            Some(length) if length.to_u64() == self.max_steps || self.max_steps.is_none() => {
                format!("no solution has {}", counted(length.brief(), "move"))
            }
            _ => format!("this walk has no such solution{}", self.within()),
        })
    }

    fn within(&self) -> String {
        self.max_steps.map_or(String::new(), |most| format!(" within {}", counted(most, "step")))
    }

    fn check_has_shortest(&self) -> Result<()> {
        if self.max_steps.is_some() {
            return Err(Error::invalid("the shortest solutions need no limit on their length")
                .advising(Advice::new(Change::LeaveOut, OptionName::MaxSteps)));
        }
        if self.walk == Walk::Strict && self.puzzle.rules() != Rules::Classic {
            return Err(Error::invalid(
                "under these rules a shortest solution may move a disk twice in a row",
            )
            .advising(Advice::set(OptionName::Walk, Walk::Free)));
        }
        Ok(())
    }

    /// Three classic pegs that are too large to jump in have far too many solutions to walk past.
    fn check_can_pass_all(&self) -> Result<()> {
        let is_hopeless = self.puzzle.has_three_classic_pegs()
            && self.max_steps.is_none()
            && copies::only_length(self).is_none();
        if is_hopeless {
            return Err(Error::limit(format!(
                "jumping to a solution or drawing one works for at most {MAX_DISKS_TO_JUMP} disks, because each disk more takes nine times as long"
            )));
        }
        Ok(())
    }
}

impl SolutionIndex {
    /// How many solutions are wanted.
    pub fn count(&self) -> Result<Count> {
        match (&self.method, &self.length) {
            (Method::Walk, None) => self.explorer.count(&self.control),
            (Method::Walk, Some(length)) => {
                let counts = self.explorer.count_by_length(&self.control)?;
                Ok(length
                    .to_u64()
                    .and_then(|length| counts.get(&length).cloned())
                    .unwrap_or_default())
            }
            (
                Method::Jump(wanted) | Method::JumpWithin { wanted, .. } | Method::Shortest(wanted),
                _,
            ) => Ok(Count(wanted.count().clone())),
        }
    }

    /// The number of this solution in the walk's order, from 1.
    ///
    /// # Errors
    ///
    /// [`NotFound`](crate::ErrorKind::NotFound) if the moves are no solution of the walk; it says
    /// at which move they leave it. [`Limit`](crate::ErrorKind::Limit) if a walk gives up, and
    /// [`Cancelled`](crate::ErrorKind::Cancelled).
    pub fn rank(&self, moves: &[Move]) -> Result<Count> {
        self.rank_before(moves, None)
    }

    /// `fault` is what is wrong with a further move.
    pub(crate) fn rank_before(&self, moves: &[Move], fault: Option<&str>) -> Result<Count> {
        let check_end = || {
            let is_solution = departure::is_solution(&self.explorer.puzzle, moves)?;
            match fault {
                Some(_) if is_solution => {
                    Err(departure::leaves_at(moves.len(), departure::AFTER_THE_GOAL))
                }
                Some(fault) => Err(departure::leaves_at(moves.len(), fault)),
                None if is_solution => Ok(()),
                None => Err(Error::not_found(format!(
                    "the list is no solution: it ends after {}, away from the goal",
                    counted(moves.len(), "move")
                ))),
            }
        };
        let earlier = match &self.method {
            Method::Shortest(shortest) => {
                let why = "no shortest solution goes on that way";
                let earlier = shortest.rank(moves, &self.control)?;
                let earlier = earlier.map_err(|index| departure::leaves_at(index, why))?;
                check_end().map(|()| earlier)?
            }
            Method::Jump(all) | Method::JumpWithin { all, .. } => {
                departure::check_walk(&self.explorer, moves)?;
                check_end()?;
                all.rank(moves, &self.control)?.expect("the walk has this solution")
            }
            Method::Walk => {
                let mut scan = Scan::new(&self.explorer, &self.control)?;
                departure::check_walk(&self.explorer, moves)?;
                check_end()?;
                scan.find(|walker| walker.depth() == moves.len() && walker.moves() == moves)?;
                scan.number - 1u8
            }
        };
        Ok(Count(earlier + 1u8))
    }

    /// How many solutions have each length, without the first so many, which have to be walked.
    fn count_by_length_after(&self, passed: &UBig) -> Result<BTreeMap<Count, Count>> {
        let mut counts = self.explorer.count_by_length(&self.control)?;
        if !passed.is_zero() {
            Scan::new(&self.explorer, &self.control)?.check_reach(passed)?;
            let first = self.explorer.clone().limit(passed.try_into().unwrap_or(u64::MAX));
            for (length, Count(earlier)) in first.count_by_length(&self.control)? {
                counts.entry(length).and_modify(|count| count.0 -= earlier);
            }
        }
        let rest = counts.into_iter().filter(|(_, count)| !count.0.is_zero());
        Ok(rest.map(|(length, count)| (length.into(), count)).collect())
    }
}
