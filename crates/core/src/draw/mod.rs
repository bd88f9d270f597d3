//! Pictures: animations of a list of moves, and the state graph.

mod canvas;
mod gif;
mod glyphs;
mod graph;
mod scene;
mod svg;

use crate::advice::{Advice, Change, OptionName};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::notation::PegNames;
use crate::puzzle::{Move, Puzzle};
use crate::solve::Solution;
use crate::wording::quoted;
use scene::Scene;

const MAX_DISKS: usize = 64;
const MAX_ANIMATED_MOVES: usize = 1023;
const MAX_NAME_CHARACTERS: usize = 32;
const MAX_GRAPH_DISKS: usize = 8;
const MAX_GRAPH_MOVES: usize = 100_000;

/// A picture of a puzzle. An animation takes up to 64 disks and 1023 moves.
///
/// ```
/// use hanoi_core::{Control, Drawing, Puzzle};
/// let gif = Drawing::new(&Puzzle::classic(2)?).gif(&Control::new())?;
/// assert!(gif.starts_with(b"GIF89a"));
/// # Ok::<(), hanoi_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Drawing {
    puzzle: Puzzle,
    moves: Option<Vec<Move>>,
    names: PegNames,
}

impl Drawing {
    /// A picture of the puzzle's optimal solution.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { puzzle: puzzle.clone(), moves: None, names: PegNames::Letters }
    }

    /// Shows these legal moves instead. With none, the picture is a still of the start.
    ///
    /// ```
    /// # use hanoi_core::*; let drawing = Drawing::new(&Puzzle::classic(3).unwrap());
    /// assert!(!drawing.moves(vec![]).svg(&Control::new()).unwrap().contains("animate"));
    /// ```
    #[must_use]
    pub fn moves(self, moves: Vec<Move>) -> Self {
        Self { moves: Some(moves), ..self }
    }

    /// How pegs are labelled. An own name has at most 32 characters here. A GIF writes it in
    /// capitals, and takes only ASCII letters, digits, spaces and `-_.#`.
    ///
    /// ```
    /// # use hanoi_core::*; let drawing = Drawing::new(&Puzzle::classic(3).unwrap());
    /// let svg = drawing.peg_names("here,by,there".parse().unwrap()).svg(&Control::new()).unwrap();
    /// assert!(svg.contains("there"));
    /// ```
    #[must_use]
    pub fn peg_names(self, names: PegNames) -> Self {
        Self { names, ..self }
    }

    /// The animation as SVG.
    ///
    /// ```
    /// # use hanoi_core::*; let drawing = Drawing::new(&Puzzle::classic(3).unwrap());
    /// assert!(drawing.svg(&Control::new()).unwrap().starts_with("<svg"));
    /// ```
    ///
    /// # Errors
    ///
    /// If there are too many disks or moves, a move is illegal, or the search for the moves fails.
    pub fn svg(&self, control: &Control) -> Result<String> {
        let (scene, moves) = self.stage(control)?;
        Ok(svg::animation(&scene, self.puzzle.start(), &moves))
    }

    /// The animation as a GIF.
    ///
    /// ```
    /// # use hanoi_core::*;
    /// assert!(Drawing::new(&Puzzle::classic(11).unwrap()).gif(&Control::new()).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`svg`](Self::svg), and if a peg's name has a character that a GIF cannot show.
    pub fn gif(&self, control: &Control) -> Result<Vec<u8>> {
        let mut characters = self.names.own().into_iter().flatten().flat_map(str::chars);
        if let Some(character) = characters.find(|&character| glyphs::glyph(character).is_none()) {
            return Err(Error::invalid(format!(
                "a GIF cannot show the '{character}' in a peg's name, only A to Z, digits, spaces and -_.#; draw an SVG"
            )));
        }
        let (scene, moves) = self.stage(control)?;
        gif::animation(&scene, self.puzzle.start(), &moves, control)
    }

    /// The state graph as SVG, for three pegs and up to 8 disks. It shows the optimal path, and
    /// over it any given moves.
    ///
    /// ```
    /// # use hanoi_core::*; let drawing = Drawing::new(&Puzzle::classic(3).unwrap());
    /// assert!(drawing.graph(&Control::new()).unwrap().contains("Optimal: 7 moves"));
    /// ```
    ///
    /// # Errors
    ///
    /// Unless there are three pegs and at most 8 disks, and if a move is illegal.
    pub fn graph(&self, control: &Control) -> Result<String> {
        if self.puzzle.pegs() != 3 {
            return Err(Error::invalid(
                "the state graph is a triangle only on three pegs; a survey describes the others",
            ));
        }
        if self.puzzle.disks() > MAX_GRAPH_DISKS {
            return Err(Error::limit(format!(
                "the state graph is drawn for at most {MAX_GRAPH_DISKS} disks"
            )));
        }
        self.check_names()?;
        let optimal: Vec<Move> = self.puzzle.solve(control)?.moves().collect();
        let given =
            self.moves.as_ref().map(|_| self.shown_moves(MAX_GRAPH_MOVES, control)).transpose()?;
        Ok(graph::draw(&self.puzzle, &optimal, given.as_deref(), self.names))
    }

    fn stage(&self, control: &Control) -> Result<(Scene, Vec<Move>)> {
        if self.puzzle.disks() > MAX_DISKS {
            return Err(Error::limit(format!("a picture shows at most {MAX_DISKS} disks")));
        }
        self.check_names()?;
        Ok((
            Scene::new(self.puzzle.start(), self.names),
            self.shown_moves(MAX_ANIMATED_MOVES, control)?,
        ))
    }

    fn check_names(&self) -> Result<()> {
        let is_too_long = |name: &&str| name.chars().count() > MAX_NAME_CHARACTERS;
        if let Some(name) = self.names.own().and_then(|mut names| names.find(is_too_long)) {
            return Err(Error::limit(format!(
                "in a picture a peg's name has at most {MAX_NAME_CHARACTERS} characters, and {} has more",
                quoted(name)
            )));
        }
        self.names.check_fit(self.puzzle.pegs())
    }

    fn shown_moves(&self, most: usize, control: &Control) -> Result<Vec<Move>> {
        let too_long = || {
            Error::limit(format!("this picture shows at most {most} moves, and there are more"))
                .advising(Advice::new(Change::Lower, OptionName::Disks))
                .advising(Advice::new(Change::Use, OptionName::Still))
        };
        // The largest disks alone never take more moves, and are quick to search.
        if self.moves.is_none() && self.puzzle.pegs() == 4 {
            for disks in [10, 12].into_iter().filter(|&disks| disks < self.puzzle.disks()) {
                if *self.puzzle.largest_disks(disks).solve(control)?.length() > (most as u64).into()
                {
                    return Err(too_long());
                }
            }
        }
        let solution = match &self.moves {
            Some(moves) => {
                Solution::from_moves(self.puzzle.rules(), self.puzzle.start(), moves.clone())?
            }
            None => self.puzzle.solve(control)?,
        };
        if *solution.length() > (most as u64).into() {
            return Err(too_long());
        }
        Ok(solution.moves().collect())
    }
}
