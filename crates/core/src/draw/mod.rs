//! Pictures: animations and stills of a list of moves, the tree of calls, and the state graph.

mod call_tree;
mod canvas;
mod caption;
mod filmstrip;
mod gif;
mod graph;
mod scene;
mod svg;

#[cfg(feature = "grade")]
use crate::check::{Report, Verdict};
use crate::error::wording::quoted;
use crate::error::{Advice, Change, Error, OptionName, Result};
use crate::notation::PegNames;
use crate::puzzle::{Count, Move, Puzzle};
use crate::solve::Solution;
use crate::work::Control;
use canvas::Canvas;
use scene::{Film, Refusal, Scene};

const MAX_DISKS: usize = 64;
const MAX_ANIMATED_MOVES: usize = 1023;
const MAX_NAME_CHARACTERS: usize = 32;
const MAX_FILMSTRIP_MOVES: usize = 127;
const MAX_CALL_TREE_DISKS: usize = 6;
/// In moves a second. A GIF can go no faster.
const SPEEDS: std::ops::RangeInclusive<f32> = 0.1..=25.0;
const MAX_GRAPH_DISKS: usize = 8;
const MAX_GRAPH_MOVES: usize = 100_000;

/// A picture of a puzzle. An animation takes up to 64 disks and 1023 moves.
#[derive(Debug, Clone)]
#[must_use]
pub struct Drawing {
    puzzle: Puzzle,
    moves: Option<Vec<Move>>,
    names: PegNames,
    step: Option<Count>,
    speed: Option<f32>,
    refusal: Option<Refusal>,
}

impl Drawing {
    /// A picture of the puzzle's optimal solution.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            puzzle: puzzle.clone(),
            moves: None,
            names: PegNames::Letters,
            step: None,
            speed: None,
            refusal: None,
        }
    }

    /// Shows these legal moves instead. With none, the picture is a still of the start.
    pub fn moves(self, moves: Vec<Move>) -> Self {
        Self { moves: Some(moves), ..self }
    }

    /// Shows the moves that a report has [kept](crate::Checker::keep_moves), and then its illegal move.
    #[cfg(feature = "grade")]
    pub fn graded(self, report: &Report) -> Self {
        let refusal =
            report.error().filter(|_| report.verdict() == Verdict::Illegal).map(|fault| Refusal {
                caption: format!("Illegal move {}: {}", report.legal_moves() + 1, fault.cause()),
                disk: report.offending_disk().map(|disk| (disk, report.offending_target)),
            });
        Self { refusal, ..self.moves(report.played().to_vec()) }
    }

    /// How pegs are labelled. An own name has at most 32 characters here. A GIF takes only
    /// those of its font, DejaVu Sans.
    pub fn peg_names(self, names: PegNames) -> Self {
        Self { names, ..self }
    }

    /// Has [`svg`](Self::svg) and [`gif`](Self::gif) show only the position after so many moves.
    pub fn step(self, moves: Count) -> Self {
        Self { step: Some(moves), ..self }
    }

    /// An animation's moves a second, from 0.1 to 25. By default, a longer list goes faster.
    pub fn speed(self, moves_a_second: f32) -> Self {
        Self { speed: Some(moves_a_second), ..self }
    }

    /// The animation as SVG.
    ///
    /// # Errors
    ///
    /// If there are too many disks or moves, a move is illegal, or the search for the moves fails.
    pub fn svg(&self, control: &Control) -> Result<String> {
        Ok(svg::animation(&self.film(control)?))
    }

    /// The animation as a GIF.
    ///
    /// # Errors
    ///
    /// As for [`svg`](Self::svg), and if a peg's name has a character that a GIF cannot show.
    pub fn gif(&self, control: &Control) -> Result<Vec<u8>> {
        self.check_glyphs()?;
        gif::animation(&self.film(control)?, control)
    }

    /// The start as pixels: the width, the height, and row by row the bytes of red, green and blue.
    pub fn pixels(&self) -> Result<(usize, usize, Vec<u8>)> {
        self.check_glyphs()?;
        let scene = self.scene(false)?;
        let mut canvas = Canvas::new(scene.size, 1.0);
        scene.at_rest(self.puzzle.start()).iter().for_each(|shape| canvas.paint(shape));
        let colours = canvas.pixels.iter().flat_map(|&index| canvas.palette[usize::from(index)]);
        Ok((canvas.width, canvas.pixels.len() / canvas.width, colours.collect()))
    }

    /// Every position, in a grid, as SVG.
    ///
    /// # Errors
    ///
    /// As for [`svg`](Self::svg), but with at most 127 moves.
    pub fn filmstrip(&self, control: &Control) -> Result<String> {
        let (scene, moves) = (self.scene(true)?, self.shown_moves(MAX_FILMSTRIP_MOVES, control)?);
        Ok(filmstrip::draw(&scene, self.puzzle.start(), &moves, self.refusal.as_ref()))
    }

    /// The tree of the textbook recursion's calls, with each move at its node, as SVG.
    ///
    /// # Errors
    ///
    /// Unless a tower of 1 to 6 disks is to go to another of three classic pegs.
    pub fn calls(&self) -> Result<String> {
        let is_tower = self.puzzle.towers().is_some_and(|(from, to)| from != to);
        if !is_tower || !self.puzzle.has_three_classic_pegs() {
            return Err(Error::invalid(
                "the tree of calls is the textbook's, which carries a tower to another of three classic pegs",
            ));
        }
        if self.puzzle.disks() > MAX_CALL_TREE_DISKS {
            let cause =
                format!("the tree of calls is drawn for at most {MAX_CALL_TREE_DISKS} disks");
            return Err(Error::limit(cause));
        }
        self.check_names()?;
        let moves: Vec<Move> = self.puzzle.solve(&Control::new())?.moves().collect();
        Ok(call_tree::draw(self.puzzle.disks(), &moves, self.names.clone()))
    }

    /// The state graph as SVG, for three pegs and up to 8 disks. It shows the optimal path, and
    /// over it any given moves.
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
        Ok(graph::draw(&self.puzzle, &optimal, given.as_deref(), self.names.clone()))
    }

    fn scene(&self, has_caption: bool) -> Result<Scene> {
        if self.puzzle.disks() > MAX_DISKS {
            return Err(Error::limit(format!("a picture shows at most {MAX_DISKS} disks")));
        }
        self.check_names()?;
        Ok(Scene::new(self.puzzle.start(), self.names.clone(), has_caption))
    }

    fn film(&self, control: &Control) -> Result<Film> {
        if self.speed.is_some_and(|speed| !SPEEDS.contains(&speed)) {
            return Err(Error::invalid("the speed is from 0.1 to 25 moves a second"));
        }
        let refusal = self.refusal.clone().filter(|_| self.step.is_none());
        let is_bare = self.step.is_none()
            && refusal.is_none()
            && self.moves.as_ref().is_some_and(Vec::is_empty);
        let scene = self.scene(!is_bare)?;
        let (start, moves, opening) = match &self.step {
            Some(number) => {
                let solution = self.solution(control)?;
                let (step, position) = solution.at(number)?;
                let all = solution.length().brief();
                let caption =
                    step.map(|step| caption::of_move(step, number.brief(), all, &self.names));
                (position, Vec::new(), caption)
            }
            None => {
                (self.puzzle.start().clone(), self.shown_moves(MAX_ANIMATED_MOVES, control)?, None)
            }
        };
        let seconds_a_move =
            self.speed.map_or(scene::usual_seconds_a_move(moves.len()), f32::recip);
        let opening = (!is_bare).then(|| opening.unwrap_or(caption::START.into()));
        Ok(Film { scene, start, moves, opening, seconds_a_move, refusal })
    }

    fn solution(&self, control: &Control) -> Result<Solution> {
        match &self.moves {
            Some(moves) => {
                Solution::from_moves(self.puzzle.rules(), self.puzzle.start(), moves.clone())
            }
            None => self.puzzle.solve(control),
        }
    }

    fn check_glyphs(&self) -> Result<()> {
        let mut characters = self.names.own().into_iter().flatten().flat_map(str::chars);
        if let Some(character) = characters.find(|&character| !canvas::has_glyph(character)) {
            return Err(Error::invalid(format!(
                "a GIF cannot show the '{character}' in a peg's name, because its font lacks it; draw an SVG"
            )));
        }
        Ok(())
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
        let solution = self.solution(control)?;
        if *solution.length() > (most as u64).into() {
            return Err(too_long());
        }
        Ok(solution.moves().collect())
    }
}
