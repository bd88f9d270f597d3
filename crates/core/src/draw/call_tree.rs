//! The recursion's tree of calls, the size of a slide.
//!
//! Each call makes one move, between its two inner calls. So with each call placed above its move's
//! number, the moves read from left to right, and the tree needs no other layout.

use super::scene::{INK, Point, Shape, WOOD, disk_colours, fitted_text};
use super::svg::{document, element, hex};
use crate::error::wording::counted;
use crate::notation::PegNames;
use crate::puzzle::{Move, Peg};
use crate::solve::Call;

const SIZE: Point = (1920.0, 1080.0);
const MARGIN: f32 = 24.0;
/// Room for the title, and for the label of each level.
const HEAD: f32 = 150.0;
const LABELS: f32 = 120.0;
const LARGEST_NODE: Point = (440.0, 130.0);
/// A narrower node shows only the pegs and the move's number.
const NARROWEST_IN_FULL: f32 = 300.0;
const NARROWEST_IN_WORDS: f32 = 150.0;

struct Tree {
    disks: usize,
    /// Own names would not fit a node, so there they go by letter.
    names: PegNames,
}

/// `moves` are the solution for a tower on three classic pegs.
pub(super) fn draw(disks: usize, moves: &[Move], names: PegNames) -> String {
    let own_names = names.own().map(|own| {
        let pairs = Peg::all(3).zip(own).map(|(peg, name)| format!("{peg} is {name}"));
        format!(" {}.", pairs.collect::<Vec<_>>().join(", "))
    });
    let tree = Tree { disks, names: if own_names.is_some() { PegNames::Letters } else { names } };
    let root = tree.call(moves[moves.len() / 2]);
    let title = format!("{root} makes {}", counted(moves.len(), "move"));
    let legend = format!(
        "Each call moves disk n between its two inner calls, so the moves read from left to right.{}{}",
        if tree.node_width(1) < NARROWEST_IN_WORDS { " In brackets is the spare peg." } else { "" },
        own_names.unwrap_or_default()
    );
    let room = SIZE.0 - 2.0 * MARGIN;
    let mut body = element(&fitted_text(&title, (SIZE.0 / 2.0, 52.0), (room, 34.0), INK));
    body += &element(&fitted_text(&legend, (SIZE.0 / 2.0, 108.0), (room, 20.0), INK));
    for disk in 1..=disks {
        let centre = (MARGIN + LABELS / 2.0 - 8.0, tree.y(disk));
        body += &element(&fitted_text(&format!("n = {disk}"), centre, (LABELS, 22.0), INK));
    }
    body.extend((1..).zip(moves).map(|(number, &step)| tree.edges(number, step)));
    body.extend((1..).zip(moves).map(|(number, &step)| tree.node(number, step)));
    document(SIZE, &title, &body)
}

impl Tree {
    fn call(&self, Move { disk, from, to }: Move) -> String {
        Call { smallest: crate::Disk(1), largest: disk, from, to, spare: Some(from.third(to)) }
            .to_text(&self.names)
    }

    /// The room across for the calls that make this many moves, and one more.
    fn across(&self, moves: usize) -> f32 {
        (SIZE.0 - 2.0 * MARGIN - LABELS) * moves as f32 / (1 << self.disks) as f32
    }

    fn row(&self) -> f32 {
        (SIZE.1 - HEAD - MARGIN) / self.disks as f32
    }

    fn x(&self, number: usize) -> f32 {
        MARGIN + LABELS + self.across(number)
    }

    fn y(&self, disk: usize) -> f32 {
        HEAD + self.row() * ((self.disks - disk) as f32 + 0.5)
    }

    fn node_width(&self, disk: usize) -> f32 {
        LARGEST_NODE.0.min(0.94 * self.across(1 << disk))
    }

    fn node_height(&self) -> f32 {
        LARGEST_NODE.1.min(0.62 * self.row())
    }

    fn edges(&self, number: usize, step: Move) -> String {
        let disk = step.disk.number();
        if disk == 1 {
            return String::new();
        }
        let (reach, half) = (1 << (disk - 2), self.node_height() / 2.0);
        let [left, middle, right] = [number - reach, number, number + reach].map(|at| self.x(at));
        let (top, bottom) = (self.y(disk) + half, self.y(disk - 1) - half);
        format!(
            "<path d=\"M{left:.1} {bottom:.1}L{middle:.1} {top:.1}L{right:.1} {bottom:.1}\" fill=\"none\" stroke=\"{}\" stroke-width=\"3\"/>\n",
            hex(WOOD)
        )
    }

    fn node(&self, number: usize, step: Move) -> String {
        let (x, y) = (self.x(number), self.y(step.disk.number()));
        let width = self.node_width(step.disk.number());
        let (height, (fill, ink)) = (self.node_height(), disk_colours(step.disk));
        let [from, to, spare] =
            [step.from, step.to, step.from.third(step.to)].map(|peg| self.names.label(peg));
        let lines = match width {
            NARROWEST_IN_FULL.. => {
                vec![self.call(step), format!("{number}. disk {}: {from} → {to}", step.disk)]
            }
            NARROWEST_IN_WORDS.. => {
                vec![format!("{from} → {to}"), format!("spare {spare}"), format!("move {number}")]
            }
            _ => vec![format!("{from}→{to}"), format!("({spare})"), number.to_string()],
        };
        let share = 0.84 / lines.len() as f32;
        let line = |(index, text): (usize, &String)| -> Shape {
            let offset = share * (index as f32 + 0.5) - 0.42;
            fitted_text(text, (x, y + offset * height), (width + 6.0, 0.56 * share * height), ink)
        };
        let texts: String = lines.iter().enumerate().map(|pair| element(&line(pair))).collect();
        format!(
            "<rect x=\"{:.1}\" y=\"{:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" rx=\"12\" fill=\"{}\"/>\n{texts}",
            x - width / 2.0,
            y - height / 2.0,
            hex(fill)
        )
    }
}
