//! A game, move by move.

use hanoi_core::{Control, Count, Disk, Drawing, Effort, Peg, PegNames, Puzzle};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::convert::{Int, RawMove, Spec, raw};
use crate::errors::value_error;
use crate::interrupt::run;

#[pyclass(module = "hanoi._core")]
pub struct Game {
    game: hanoi_core::Game,
    names: PegNames,
    control: Control,
    /// Each source with each other target, which is how an environment numbers its actions.
    actions: Vec<(Peg, Peg)>,
}

#[pymethods]
impl Game {
    #[new]
    fn new(py: Python, spec: Spec) -> PyResult<Self> {
        let (options, control) = (spec.options()?, spec.control());
        let puzzle = options
            .build_with(&instant())
            .or_else(|_| run(py, control.clone(), move |control| options.build_with(control)))?;
        let names = spec.peg_names()?.unwrap_or_default();
        let pegs = || (0..puzzle.pegs()).filter_map(Peg::from_index);
        let pairs = pegs().flat_map(|from| pegs().map(move |to| (from, to)));
        let actions = pairs.filter(|(from, to)| from != to).collect();
        let game = hanoi_core::Game::without_lookahead(&puzzle).peg_names(names.clone());
        Ok(Self { game, names, control, actions })
    }

    /// The rules, and as JSON the start and the goal.
    fn puzzle(&self) -> (String, String, String) {
        let puzzle = self.game.puzzle();
        (puzzle.rules().to_string(), puzzle.start().to_json(), puzzle.goal().to_json())
    }

    /// As JSON.
    fn position(&self) -> String {
        self.game.position().to_json()
    }

    fn is_solved(&self) -> bool {
        self.game.is_solved()
    }

    fn moves(&self) -> Vec<RawMove> {
        self.game.moves().map(raw).collect()
    }

    fn legal_moves(&self) -> Vec<RawMove> {
        self.game.position().legal_moves(self.game.puzzle().rules()).map(raw).collect()
    }

    fn play(&mut self, disk: Option<usize>, source: &str, target: &str) -> PyResult<RawMove> {
        let [from, to] = [source, target].map(|name| self.names.peg(name).map_err(value_error));
        let (from, to) = (from?, to?);
        let top = self
            .game
            .position()
            .legal_moves(self.game.puzzle().rules())
            .find(|step| step.from() == from);
        if let Some((named, top)) =
            disk.zip(top).filter(|(named, top)| *named != top.disk().number())
        {
            let top = top.disk();
            return Err(PyValueError::new_err(format!(
                "the top disk of peg {source} is {top}, not {named}"
            )));
        }
        let step = self.game.play(from, to).map_err(value_error)?;
        step.map(raw).ok_or_else(|| PyValueError::new_err("a disk has to move to another peg"))
    }

    fn refuse_nonsense(&mut self) {
        self.game.refuse_nonsense();
    }

    fn undo(&mut self) -> Option<RawMove> {
        self.game.undo().map(|back| raw(back.reversed()))
    }

    fn redo(&mut self) -> Option<RawMove> {
        self.game.redo().map(raw)
    }

    fn restart(&mut self) {
        self.game.restart();
    }

    fn undo_restart(&mut self) -> bool {
        self.game.undo_restart()
    }

    fn hint(&mut self, py: Python) -> PyResult<Option<RawMove>> {
        if let Some(question) = self.game.question() {
            let solution = question.solve(&instant()).or_else(|_| {
                run(py, self.control.clone(), move |control| question.solve(control))
            })?;
            self.game.learn(solution);
        }
        Ok(self.game.hint().map(raw))
    }

    fn remaining(&self, py: Python) -> PyResult<Int> {
        match self.game.remaining() {
            Some(known) => Ok(Int(known)),
            None => self.distance(py, self.here()?).map(Int),
        }
    }

    fn optimal_moves(&self, py: Python) -> PyResult<Int> {
        self.distance(py, self.game.puzzle().clone()).map(Int)
    }

    fn actions(&self) -> Vec<(usize, usize)> {
        self.actions.iter().map(|(from, to)| (from.index(), to.index())).collect()
    }

    /// Whether the action was legal, and so played; and whether the puzzle is solved.
    fn act(&mut self, action: i64) -> PyResult<(bool, bool)> {
        let pair = usize::try_from(action).ok().and_then(|action| self.actions.get(action));
        let &(from, to) = pair.ok_or_else(|| {
            PyValueError::new_err(format!(
                "an action is from 0 to {}, not {action}",
                self.actions.len() - 1
            ))
        })?;
        Ok((self.game.assist(from, to).is_ok(), self.game.is_solved()))
    }

    /// Each disk's peg, smallest first, and then its peg in the goal.
    fn observation<'py>(&self, py: Python<'py>) -> Bound<'py, PyByteArray> {
        let disks = || (1..=self.game.puzzle().disks()).filter_map(Disk::new);
        let ends = [self.game.position(), self.game.puzzle().goal()];
        let pegs = ends.into_iter().flat_map(|end| disks().filter_map(|disk| end.peg_of(disk)));
        PyByteArray::new(py, &pegs.map(|peg| peg.index() as u8).collect::<Vec<_>>())
    }

    /// A 1 for each action that is legal.
    fn action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyByteArray> {
        let (rules, position) = (self.game.puzzle().rules(), self.game.position());
        let is_legal = |&(from, to): &_| u8::from(rules.check(position, None, from, to).is_ok());
        PyByteArray::new(py, &self.actions.iter().map(is_legal).collect::<Vec<_>>())
    }

    fn prose(&self) -> String {
        self.game.puzzle().to_prose(&self.names)
    }

    fn take_log(&mut self) -> String {
        self.game.take_log(std::time::Duration::ZERO)
    }

    fn picture(&self) -> String {
        self.game.position().picture(&self.names)
    }

    fn pixels<'py>(&self, py: Python<'py>) -> PyResult<(usize, usize, Bound<'py, PyByteArray>)> {
        let drawing = Drawing::new(&self.here()?).peg_names(self.names.clone());
        let (width, height, bytes) = drawing.pixels().map_err(value_error)?;
        Ok((width, height, PyByteArray::new(py, &bytes)))
    }
}

impl Game {
    fn here(&self) -> PyResult<Puzzle> {
        let puzzle = self.game.puzzle();
        Puzzle::new(puzzle.rules(), self.game.position().clone(), puzzle.goal().clone())
            .map_err(value_error)
    }

    fn distance(&self, py: Python, puzzle: Puzzle) -> PyResult<Count> {
        let distance = puzzle
            .distance(&instant())
            .or_else(|_| run(py, self.control.clone(), move |control| puzzle.distance(control)))?;
        Ok(distance.moves().clone())
    }
}

/// Most questions are answered in less time than it takes to start a thread.
fn instant() -> Control {
    Control::new().effort(Effort::Instant).memory(u64::MAX).threads(1)
}
