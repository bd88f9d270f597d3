//! Tasks as a page to print, with the answers on a page of their own.

use super::prompt::allowed_moves;
use super::{Task, TaskSet};
use crate::draw::Drawing;
use crate::error::wording::{counted, markup_escaped};
use crate::error::{Error, Result};
use crate::puzzle::Position;
use crate::puzzle::random::RandomStream;
use crate::work::Control;

/// More boxes than this would not leave a puzzle on one page.
const MAX_MOVES: usize = 127;
const MAX_TASKS: u64 = 1000;
const BOXES_A_ROW: usize = 8;

const OPENING: &str = include_str!("worksheet.html");

impl TaskSet {
    /// The tasks as one HTML page that needs no other file, and what [`draw`](Self::draw) returns.
    ///
    /// # Errors
    ///
    /// As for `draw`, and if there are over 1000 tasks, or one has over 127 moves or cannot be drawn.
    pub fn worksheet(&self, control: &Control) -> Result<(String, Vec<String>)> {
        if self.count.saturating_mul(self.pools()?.len() as u64) > MAX_TASKS {
            return Err(Error::limit(format!("a worksheet has at most {MAX_TASKS} puzzles")));
        }
        if self.options.next_moves.is_some() {
            return Err(Error::invalid("a worksheet asks for whole solutions, not the next moves"));
        }
        let mut tasks = Vec::new();
        let shortfalls = self.draw(control, |task| {
            tasks.push(task);
            Ok(())
        })?;
        let numbered = || (1..).zip(&tasks);
        let question =
            |(number, task): (usize, &Task)| task.question(number, self.boxes(task, &tasks));
        let questions: String = numbered().map(question).collect::<Result<_>>()?;
        let seed = self.seed;
        let answers: String = numbered().map(|(number, task)| task.answer(number)).collect();
        let page = format!(
            "{OPENING}<p>Seed {seed}</p>\n{questions}<div class=\"answers\">\n<h1>Answers</h1>\n\
             <p>Each is a shortest solution. Another with as many moves may be right too. Seed {seed}</p>\n\
             {answers}</div>\n</html>\n"
        );
        Ok((page, shortfalls))
    }

    /// The number must not give an answer away. So all puzzles of a size get the same: room for the
    /// longest, and by chance one to three rows more.
    fn boxes(&self, task: &Task, all: &[Task]) -> usize {
        let disks = task.puzzle().disks();
        let of_size = all.iter().filter(|other| other.puzzle().disks() == disks);
        let longest =
            of_size.filter_map(|other| other.shortest.length().to_u64()).max().unwrap_or(0);
        let spare_rows = 1 + RandomStream::new(self.seed, disks as u64).below(3) as usize;
        ((longest as usize).min(MAX_MOVES) / BOXES_A_ROW + spare_rows) * BOXES_A_ROW
    }
}

impl Task {
    fn question(&self, number: usize, boxes: usize) -> Result<String> {
        let puzzle = self.puzzle();
        let moves = self.shortest.moves().take(MAX_MOVES + 1).count();
        if moves > MAX_MOVES {
            return Err(Error::limit(format!(
                "on a worksheet a solution has at most {MAX_MOVES} moves, and one for {} disks has {}",
                puzzle.disks(),
                self.shortest.length().brief()
            )));
        }
        let picture = |position: &Position| {
            let still = Drawing::new(&puzzle.starting_at(position.clone())).moves(Vec::new());
            still.peg_names(self.names.clone()).svg(&Control::new())
        };
        let rules = allowed_moves(puzzle, &self.names).unwrap_or_default();
        Ok(format!(
            "<section>\n<h2>Puzzle {number}</h2>\n<p>{}</p>\n<div class=\"ends\">\n\
             <figure><figcaption>Start</figcaption>{}</figure>\n\
             <figure><figcaption>Goal</figcaption>{}</figure>\n</div>\n\
             <ol class=\"blank\">{}</ol>\n</section>\n",
            markup_escaped(&rules),
            picture(puzzle.start())?,
            picture(puzzle.goal())?,
            "<li></li>".repeat(boxes),
        ))
    }

    fn answer(&self, number: usize) -> String {
        let name = |peg| markup_escaped(self.names.label(peg));
        let items = self
            .shortest
            .moves()
            .map(|step| format!("<li>{} → {}</li>", name(step.from), name(step.to)));
        format!(
            "<section>\n<h2>Puzzle {number}: {}</h2>\n<ol>{}</ol>\n</section>\n",
            counted(self.shortest.length(), "move"),
            items.collect::<String>()
        )
    }
}
