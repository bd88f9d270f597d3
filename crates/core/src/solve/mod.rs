//! Shortest solutions, and the choice of method.

mod any_rules;
mod because;
mod calls;
pub(crate) mod classic;
mod cyclic;
mod distance;
mod frame_stewart;
pub(crate) mod gather;
mod hint;
mod journeys;
mod nearest_tower;
mod patterns;
pub(crate) mod recursive;
mod row;
mod solution;
mod star;
mod tasks;
pub(crate) mod tower;
mod walkthrough;

pub use calls::Call;
pub use distance::Distance;
pub use hint::Hint;
pub use patterns::{DiskPattern, patterns};
pub use solution::{Moves, Solution};
pub use walkthrough::Moment;

use crate::error::Result;
use crate::puzzle::{Count, Peg, Position, Puzzle, Rules};
use crate::search;
use crate::work::Control;
use solution::Plan;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Method {
    Nothing,
    Classic,
    Cyclic,
    Row,
    AnyRules,
    FrameStewart(Peg, Peg),
    Star(Peg, Peg),
    Search,
}

impl Puzzle {
    /// A shortest solution: by a closed form where one exists, and else by exact search.
    ///
    /// Where several are shortest, the choice never depends on `control`, but it may change
    /// between releases.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::ErrorKind::Limit) if there are too many disks for the method, or a search
    /// outgrows the memory or the budget of `control`, and
    /// [`Cancelled`](crate::ErrorKind::Cancelled) if `control` cancels it.
    ///
    /// # Examples
    ///
    /// ```
    /// use hanoi_core::{Control, PuzzleOptions};
    /// let puzzle = PuzzleOptions::new().start("ABB").goal("BAA").build().unwrap();
    /// assert_eq!(puzzle.solve(&Control::new()).unwrap().moves().count(), 5);
    /// ```
    pub fn solve(&self, control: &Control) -> Result<Solution> {
        let method = self.method();
        let plan = match method {
            Method::Nothing => Plan::Listed(Vec::new()),
            Method::Classic => Plan::Classic(classic::Route::shortest(self)),
            Method::Cyclic => Plan::Cyclic(cyclic::plan(self)),
            Method::Row => Plan::Row(row::GrayCodeRange::new(self)),
            Method::FrameStewart(from, to) => {
                Plan::FrameStewart(frame_stewart::plan(self.pegs(), self.disks_in_play(), from, to))
            }
            Method::AnyRules => Plan::AnyRules(any_rules::plan(self, control)?),
            Method::Star(from, to) => Plan::Star(star::plan(self.disks_in_play(), from, to)),
            Method::Search => Plan::Listed(search::shortest_path(self, control)?),
        };
        Ok(Solution::new(
            self,
            plan,
            !matches!(method, Method::FrameStewart(..))
                || frame_stewart::is_proven(self.pegs(), self.disks_in_play()),
        ))
    }

    /// How many different solutions are shortest. That takes a search, unless there are three pegs
    /// that are all connected, in a row or in a circle.
    pub fn count_optimal(&self, control: &Control) -> Result<Count> {
        Ok(match self.shortest_by_closed_form(control)? {
            Some(solutions) => Count(solutions.len().into()),
            None => Count(search::count_shortest_paths(self, control)?),
        })
    }

    /// All the shortest solutions, unless finding them takes a search.
    pub(crate) fn shortest_by_closed_form(
        &self,
        control: &Control,
    ) -> Result<Option<Vec<Solution>>> {
        Ok(match self.method() {
            Method::Nothing | Method::Cyclic | Method::Row => Some(vec![self.solve(control)?]),
            Method::Classic => {
                let routes = classic::Route::both(self);
                let least = (&routes[0].length).min(&routes[1].length).clone();
                let shortest = routes.into_iter().filter(|route| route.length == least);
                Some(
                    shortest.map(|route| Solution::new(self, Plan::Classic(route), true)).collect(),
                )
            }
            Method::AnyRules | Method::FrameStewart(..) | Method::Star(..) | Method::Search => None,
        })
    }

    fn method(&self) -> Method {
        let disks = self.disks_in_play();
        match (self.pegs(), self.rules(), self.towers_in_play()) {
            _ if disks == 0 => Method::Nothing,
            (3, Rules::Classic, _) => Method::Classic,
            (3, rules, _) => match rules.links(3, false).iter().map(|to| to.count_ones()).sum() {
                3u32 => Method::Cyclic,
                4 if !rules.is_directed(3) => Method::Row,
                _ => Method::AnyRules,
            },
            (4, Rules::Star, Some((from, to))) if from != Peg::A && to != Peg::A => {
                Method::Star(from, to)
            }
            // A part of a tower is searched where the formula is not proven.
            (pegs, Rules::Classic, Some((from, to)))
                if disks == self.disks() || frame_stewart::is_proven(pegs, disks) =>
            {
                Method::FrameStewart(from, to)
            }
            _ => Method::Search,
        }
    }

    /// The pegs, if some disks have to move and they go as a tower.
    fn towers_in_play(&self) -> Option<(Peg, Peg)> {
        let tower = |position: &Position| {
            let (&peg, others) = position.homes()[..self.disks_in_play()].split_first()?;
            others.iter().all(|&other| other == peg).then_some(peg)
        };
        tower(self.start()).zip(tower(self.goal()))
    }
}
