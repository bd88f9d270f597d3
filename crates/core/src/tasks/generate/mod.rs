//! Random puzzles with their exact distance.

pub(super) mod classic;
mod repeats;

use dashu_int::UBig;
use serde::{Serialize, Serializer};

use crate::error::wording::counted;
use crate::error::{Error, Result};
use crate::notation::PuzzleOptions;
use crate::notation::json::to_json;
use crate::puzzle::count::{Count, power_of_two};
use crate::puzzle::random::RandomStream;
use crate::puzzle::{Peg, Position, Puzzle};
use crate::search::{End, Layer};
use crate::work::Control;
use classic::Sphere;
use repeats::Repeats;

/// Draws that may fail are tried this often.
const ATTEMPTS: usize = 200;

/// Draws puzzles whose starts are uniformly random. A seed gives the same puzzles on every
/// platform and in every release.
#[derive(Debug)]
#[must_use]
pub struct Generator {
    like: Puzzle,
    seed: u64,
    drawn: u64,
    distance: Option<Count>,
    varies_goal: bool,
    takes_nearest_tower: bool,
    /// The positions at the distance, kept while the goal stays the same.
    starts: Option<Starts>,
    repeats: Repeats,
}

/// A puzzle from a [`Generator`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Generated {
    pub(crate) id: u64,
    pub(crate) puzzle: Puzzle,
    pub(crate) optimal_moves: Count,
    pub(crate) proven: bool,
}

impl Generated {
    /// Its place among the generator's puzzles, counted from 1.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The length of its shortest solution.
    pub fn optimal_moves(&self) -> &Count {
        &self.optimal_moves
    }

    /// Whether that length is proven to be the least.
    pub fn is_proven(&self) -> bool {
        self.proven
    }

    /// A row that a [`Batch`](crate::Batch) takes once it has an `answer`.
    pub fn to_json(&self) -> String {
        to_json(self)
    }
}

impl Serialize for Generated {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Row<'a> {
            id: u64,
            disks: usize,
            pegs: usize,
            #[serde(flatten)]
            puzzle: &'a Puzzle,
            optimal_moves: &'a Count,
            proven: bool,
        }
        let Self { id, ref puzzle, ref optimal_moves, proven } = *self;
        Row { id, disks: puzzle.disks(), pegs: puzzle.pegs(), puzzle, optimal_moves, proven }
            .serialize(serializer)
    }
}

#[derive(Debug)]
enum Starts {
    Classic(Sphere),
    Searched(Layer),
}

impl Generator {
    /// Puzzles with the disks, pegs, rules and goal of `like`.
    pub fn new(like: &Puzzle, seed: u64) -> Self {
        Self {
            like: like.clone(),
            seed,
            drawn: 0,
            distance: None,
            varies_goal: false,
            takes_nearest_tower: false,
            starts: None,
            repeats: Repeats::default(),
        }
    }

    /// Puzzles like the one that `options` state. With the goal `any`, each has as its goal the
    /// tower that is nearest to its own start, and no [`distance`](Self::distance) can be asked for.
    pub fn from_options(options: &PuzzleOptions, seed: u64) -> Result<Self> {
        let like = &options.candidates()?[0];
        Ok(Self { takes_nearest_tower: options.has_any_goal(), ..Self::new(like, seed) })
    }

    /// About how many bytes a puzzle takes as a row of JSON.
    #[doc(hidden)]
    pub fn row_bytes(&self) -> u64 {
        2 * self.like.goal().to_json().len() as u64 + 80
    }

    /// Only starts at exactly this distance from the goal. On three classic pegs that works at
    /// any size; other puzzles take a search.
    pub fn distance(self, moves: Count) -> Self {
        Self { distance: Some(moves), starts: None, ..self }
    }

    /// Whether each puzzle has a random goal too.
    pub fn random_goal(self, varies_goal: bool) -> Self {
        Self { varies_goal, starts: None, ..self }
    }

    /// The next puzzle. Draws are independent, so one may repeat another.
    ///
    /// # Errors
    ///
    /// If no start is at the wanted distance, or a search is cancelled or meets a limit.
    pub fn draw(&mut self, control: &Control) -> Result<Generated> {
        self.draw_next(control).inspect(|drawn| self.repeats.note(&drawn.puzzle))
    }

    /// Says how many of the puzzles so far are repeats or are solved already, if any are.
    pub fn remark(&self) -> Option<String> {
        self.repeats.remark()
    }

    /// The same as `draw`, for a caller that looks for repeats itself.
    pub(crate) fn draw_next(&mut self, control: &Control) -> Result<Generated> {
        control.check_cancelled()?;
        let mut rng = RandomStream::new(self.seed, self.drawn);
        self.drawn += 1;
        let takes_nearest_tower = self.takes_nearest_tower && !self.varies_goal;
        if let Some(distance) = self.distance.clone() {
            if takes_nearest_tower {
                return Err(Error::invalid(
                    "a distance needs one fixed goal, so the goal cannot be 'any'; name a peg, such as C",
                ));
            }
            let puzzle = self.draw_at(&distance, &mut rng, control)?;
            return Ok(Generated { id: self.drawn, puzzle, optimal_moves: distance, proven: true });
        }
        let start = rng.position(self.like.pegs(), self.like.disks());
        let mut puzzle = self.with_goal(&mut rng)?.starting_at(start);
        if takes_nearest_tower {
            puzzle = puzzle.to_nearest_tower(control)?;
        }
        let solution = puzzle.solve(control)?;
        Ok(Generated {
            id: self.drawn,
            puzzle,
            optimal_moves: solution.length().clone(),
            proven: solution.is_proven(),
        })
    }

    fn with_goal(&self, rng: &mut RandomStream) -> Result<Puzzle> {
        let goal = if self.varies_goal {
            rng.position(self.like.pegs(), self.like.disks())
        } else {
            self.like.goal().clone()
        };
        Puzzle::new(self.like.rules(), self.like.start().clone(), goal)
    }

    fn draw_at(
        &mut self,
        distance: &Count,
        rng: &mut RandomStream,
        control: &Control,
    ) -> Result<Puzzle> {
        let mut farthest = UBig::ZERO;
        for attempt in 1..=ATTEMPTS {
            let mut puzzle = self.with_goal(rng)?;
            if distance.0.is_zero() {
                return Ok(puzzle.starting_at(puzzle.goal().clone()));
            }
            if self.varies_goal && attempt > 16 && puzzle.has_three_classic_pegs() {
                puzzle = remote_goal(&puzzle, distance, rng)?;
            }
            if self.varies_goal || self.starts.is_none() {
                self.starts = Starts::find(&puzzle, distance, control)?
                    .map_err(|reach| farthest = reach.max(farthest.clone()))
                    .ok();
            }
            let start = match &self.starts {
                Some(Starts::Classic(sphere)) => sphere.draw(&puzzle, rng),
                Some(Starts::Searched(layer)) => Some(layer.position(rng.below(layer.width()))),
                None if self.varies_goal => None,
                None => break,
            };
            if let Some(start) = start {
                return Ok(puzzle.starting_at(start));
            }
        }
        let wanted = counted(distance.brief(), "move");
        Err(match (self.starts.is_some(), self.varies_goal) {
            (true, _) => Error::limit(format!(
                "positions {wanted} from this goal are too rare to draw; try another distance"
            )),
            (false, true) => Error::invalid(format!(
                "no two positions {wanted} apart were found: the farthest was {}",
                Count(farthest).brief()
            )),
            (false, false) => Error::invalid(format!(
                "no position is {wanted} from the goal: the farthest is {}",
                Count(farthest).brief()
            )),
        })
    }
}

/// Few goals have any start at nearly 2^N moves, so one is drawn that far from a tower.
fn remote_goal(puzzle: &Puzzle, distance: &Count, rng: &mut RandomStream) -> Result<Puzzle> {
    let (limit, mut homes) = (power_of_two(puzzle.disks()), puzzle.goal().homes().to_vec());
    if distance.0 >= limit {
        let (wanted, farthest) = (counted(distance.brief(), "move"), Count(limit - 1u8).brief());
        return Err(Error::invalid(format!(
            "no two positions are {wanted} apart: the farthest are {farthest}"
        )));
    }
    let reach = rng.below_big(&(limit - &distance.0)) + &distance.0;
    classic::scatter(&mut homes, Peg(rng.below(3) as u8), &reach, || rng.below(2));
    Puzzle::new(puzzle.rules(), puzzle.start().clone(), Position::from_homes(3, homes))
}

/// Every start at `distance` from the goal, which has to be above 0.
pub(crate) fn starts_at(
    puzzle: &Puzzle,
    distance: &Count,
    control: &Control,
) -> Result<Box<dyn Iterator<Item = Position>>> {
    Ok(match Starts::find(puzzle, distance, control)? {
        Ok(Starts::Classic(sphere)) => Box::new(sphere.all(puzzle.clone())),
        Ok(Starts::Searched(layer)) => {
            Box::new((0..layer.width()).map(move |index| layer.position(index)))
        }
        Err(_) => Box::new(std::iter::empty()),
    })
}

impl Starts {
    /// The positions at `distance` from the goal, or else the greatest distance that there is.
    fn find(puzzle: &Puzzle, distance: &Count, control: &Control) -> Result<Result<Self, UBig>> {
        if puzzle.has_three_classic_pegs() {
            let reach = classic::reach(puzzle.goal());
            return Ok(if distance.0 <= reach {
                Ok(Self::Classic(Sphere::new(puzzle.goal(), &distance.0)))
            } else {
                Err(reach)
            });
        }
        let layer =
            Layer::around(End::Goal, puzzle, distance.to_u64().unwrap_or(u64::MAX), control)?;
        Ok(layer.map(Self::Searched).map_err(UBig::from))
    }
}
