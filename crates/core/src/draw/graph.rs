//! All positions on three pegs, laid out as the Sierpiński triangle that their moves make.

use super::scene::{BLUE, Colour, INK, PAPER, Point, Shape, VERMILION, WOOD, text_width};
use super::svg::{document, element, hex};
use crate::error::wording::counted;
use crate::notation::PegNames;
use crate::puzzle::{Move, Peg, Position, Puzzle};

const HEIGHT: f64 = 0.866_025_403_784_438_6;
/// The towers on A, B and C: the classic solution runs along the bottom, from left to right.
const CORNERS: [(f64, f64); 3] = [(0.0, HEIGHT), (0.5, 0.0), (1.0, HEIGHT)];
const MARGIN: f32 = 70.0;
const MAX_LABELLED_DISKS: usize = 3;

impl Position {
    /// On three pegs, this position's place in the state graph: a triangle of side 1 in which
    /// every move is a step of the same length. y grows downwards.
    pub fn graph_point(&self) -> Option<(f64, f64)> {
        if self.pegs() != 3 {
            return None;
        }
        let (mut corners, mut point, mut weight, mut total) = (CORNERS, (0.0, 0.0), 1.0, 0.0);
        // The largest disk picks a third of the triangle, and that third is a mirror image.
        for home in self.homes().iter().rev().map(|home| home.index()) {
            point = (point.0 + weight * corners[home].0, point.1 + weight * corners[home].1);
            (total, weight) = (total + weight, weight / 2.0);
            corners.swap((home + 1) % 3, (home + 2) % 3);
        }
        Some(if self.disks() == 0 { CORNERS[0] } else { (point.0 / total, point.1 / total) })
    }
}

struct Layout {
    side: f32,
    /// The length of one move.
    step: f32,
}

impl Layout {
    fn point(&self, position: &Position) -> Point {
        let (x, y) = position.graph_point().unwrap_or_default();
        (MARGIN + self.side * x as f32, MARGIN + self.side * y as f32)
    }

    /// Two strokes at the middle of the move's edge, as a further part of a path.
    fn arrowhead(&self, position: &Position, step: Move) -> String {
        let mut after = position.clone();
        after.apply(step);
        let ((x0, y0), (x1, y1)) = (self.point(position), self.point(&after));
        let size = (self.step / 7.0).min(13.0);
        let (dx, dy) = ((x1 - x0) * size / self.step, (y1 - y0) * size / self.step);
        let (x, y) = ((x0 + x1 + dx) / 2.0, (y0 + y1 + dy) / 2.0);
        let barb = |side: f32| format!("{:.1} {:.1}", x - dx - side * dy, y - dy + side * dx);
        format!("M{}L{x:.1} {y:.1}L{}", barb(0.85), barb(-0.85))
    }

    fn trail(&self, start: &Position, moves: &[Move]) -> String {
        let mut position = start.clone();
        let later = moves.iter().map(|&step| {
            position.apply(step);
            self.point(&position)
        });
        [self.point(start)]
            .into_iter()
            .chain(later)
            .map(|(x, y)| format!("{x:.1} {y:.1}"))
            .collect::<Vec<_>>()
            .join("L")
    }
}

fn path(data: &str, colour: Colour, width: f32) -> String {
    format!(
        "<path d=\"M{data}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{width:.1}\" stroke-linecap=\"round\" stroke-linejoin=\"round\"/>\n",
        hex(colour)
    )
}

fn label(centre: Point, height: f32, text: String) -> String {
    element(&Shape::Text { centre, height, text, colour: INK })
}

fn dot(centre: Point, size: f32, colour: Colour) -> String {
    element(&Shape::Pill { centre, size: (size, size), colour })
}

/// The two paths differ in width as well as in colour, so that one shows on top of the other.
pub(super) fn draw(
    puzzle: &Puzzle,
    optimal: &[Move],
    given: Option<&[Move]>,
    names: PegNames,
) -> String {
    let disks = puzzle.disks();
    let side = (7 << disks).clamp(700, 1400) as f32;
    let layout = Layout { side, step: side / ((1 << disks) - 1).max(1) as f32 };
    let homes = |number: usize| {
        (0..disks as u32).map(|disk| Peg((number / 3usize.pow(disk) % 3) as u8)).collect()
    };
    let positions: Vec<Position> = (0..3usize.pow(disks as u32))
        .map(|number| Position::from_homes(3, homes(number)))
        .collect();
    let is_one_way = |step: &Move| !puzzle.rules().connects(3, step.to, step.from);
    let edges = positions.iter().flat_map(|position| {
        let moves = position.legal_moves(puzzle.rules());
        moves.filter(|step| step.from < step.to || is_one_way(step)).map(|step| {
            let arrow =
                if is_one_way(&step) { layout.arrowhead(position, step) } else { String::new() };
            layout.trail(position, &[step]) + &arrow
        })
    });

    let bold = (layout.step * 0.55).clamp(7.0, 12.0);
    let mut body =
        path(&edges.collect::<Vec<_>>().join("M"), WOOD, (layout.step / 14.0).clamp(0.9, 1.8));
    let mut legend = vec![(format!("Optimal: {}", counted(optimal.len(), "move")), BLUE, bold)];
    body += &path(&layout.trail(puzzle.start(), optimal), BLUE, bold);
    let mut end = puzzle.start().clone();
    if let Some(given) = given {
        let trail = layout.trail(puzzle.start(), given);
        body += &(path(&trail, PAPER, bold * 0.6) + &path(&trail, VERMILION, bold * 0.4));
        given.iter().for_each(|&step| end.apply(step));
        let shortfall = if end == *puzzle.goal() { "" } else { ", unsolved" };
        legend.push((
            format!("Given: {}{shortfall}", counted(given.len(), "move")),
            VERMILION,
            bold * 0.4,
        ));
    }
    for position in positions.iter().filter(|_| disks <= 5) {
        let (x, y) = layout.point(position);
        if (1..=MAX_LABELLED_DISKS).contains(&disks) {
            body += &element(&Shape::Pill { centre: (x, y), size: (46.0, 22.0), colour: PAPER });
            body += &label((x, y), 10.0, position.peg_per_disk(&names));
        } else {
            body += &dot((x, y), layout.step / 8.0 + 1.0, INK);
        }
    }
    body += &landmarks(puzzle, &layout, &names);
    if given.is_some() && end != *puzzle.goal() {
        let ((x, y), radius) = (layout.point(&end), if disks <= 3 { 24 } else { 11 });
        body += &format!(
            "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\" fill=\"none\" stroke=\"{}\" stroke-width=\"4\"/>\n",
            hex(VERMILION)
        );
    }
    for ((text, colour, width), y) in legend.into_iter().zip([40.0, 70.0]) {
        body += &path(&format!("30 {y}H64"), colour, width);
        body += &label((80.0, y), 12.0, text).replacen("<text", "<text text-anchor=\"start\"", 1);
    }
    let title = format!("Every position of the Tower of Hanoi with {}", counted(disks, "disk"));
    document((side + 2.0 * MARGIN, (side * HEIGHT as f32 + 2.0 * MARGIN).round()), &title, &body)
}

/// Names the three towers, the start and the goal.
fn landmarks(puzzle: &Puzzle, layout: &Layout, names: &PegNames) -> String {
    let mut body = String::new();
    for peg in Peg::all(3).filter(|_| puzzle.disks() > 0) {
        let (x, y) = layout.point(&Position::from_homes(3, vec![peg; puzzle.disks()]));
        let mut text = format!("All on {}", names.label(peg));
        // A position's label has one letter for each disk, so own names need a key.
        if names.own().is_some() && puzzle.disks() <= MAX_LABELLED_DISKS {
            text += &format!(" ({peg})");
        }
        let reach = (text_width(&text, 12.0) / 2.0).min(MARGIN + layout.side / 2.0);
        let x = x.clamp(reach, layout.side + 2.0 * MARGIN - reach);
        body += &label((x, if peg == Peg::B { y - 50.0 } else { y + 50.0 }), 12.0, text);
    }
    for (name, position) in [("Start", puzzle.start()), ("Goal", puzzle.goal())] {
        let (x, y) = layout.point(position);
        let centre = (x, if y > MARGIN + layout.side * 0.8 { y + 24.0 } else { y - 24.0 });
        if puzzle.disks() > 3 {
            body += &(dot((x, y), 18.0, INK) + &dot((x, y), 9.0, PAPER));
        }
        body += &element(&Shape::Pill { centre, size: (52.0, 20.0), colour: INK });
        body += &element(&Shape::Text { centre, height: 9.5, text: name.into(), colour: PAPER });
    }
    body
}
