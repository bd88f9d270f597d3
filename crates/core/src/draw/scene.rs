//! The pegs and disks as shapes. The SVG and the GIF both draw these.

use crate::notation::PegNames;
use crate::puzzle::{Disk, Move, Peg, Position};

pub(super) type Colour = [u8; 3];
pub(super) type Point = (f32, f32);

/// A picture brings its own background, so it reads the same on light and dark pages.
pub(super) const PAPER: Colour = [0xfb, 0xf7, 0xef];
pub(super) const INK: Colour = [0x1f, 0x24, 0x30];
pub(super) const WOOD: Colour = [0x8d, 0x84, 0x76];
pub(super) const BLUE: Colour = [0x00, 0x72, 0xb2];
pub(super) const VERMILION: Colour = [0xd5, 0x5e, 0x00];
const WHITE: Colour = [0xff; 3];

/// Okabe and Ito's colours, which stay apart for colour-blind readers, each with its number's colour.
const DISK_COLOURS: [(Colour, Colour); 7] = [
    ([0xe6, 0x9f, 0x00], INK),
    ([0x56, 0xb4, 0xe9], INK),
    ([0x00, 0x9e, 0x73], INK),
    ([0xcc, 0x79, 0xa7], INK),
    (BLUE, WHITE),
    ([0xf0, 0xd8, 0x32], INK),
    (VERMILION, WHITE),
];

#[derive(Debug, Clone)]
pub(super) enum Shape {
    /// A rectangle with round ends.
    Pill {
        centre: Point,
        size: Point,
        colour: Colour,
    },
    Text {
        centre: Point,
        height: f32,
        text: String,
        colour: Colour,
    },
}

#[derive(Debug, Clone)]
pub(super) struct Scene {
    pub size: Point,
    pegs: usize,
    disks: usize,
    column: f32,
    row: f32,
    floor: f32,
    /// Where the room for the disks begins, below any caption.
    top: f32,
    pub names: PegNames,
    name_height: f32,
}

const MARGIN: f32 = 20.0;
const NARROWEST: f32 = 52.0;
/// The height of a peg's name, which shrinks before it widens the picture beyond a slide.
const NAME_HEIGHTS: (f32, f32) = (9.0, 14.0);
/// The room between the widest disks, or names, of two pegs.
const GAP: f32 = 16.0;
/// Below the floor come the base, the names and the progress bar.
const FOOT: f32 = 58.0;
const CAPTION_ROOM: f32 = 30.0;
const CAPTION_HEIGHT: f32 = 16.0;
/// Rows and columns are narrowed to fit this.
pub(super) const SLIDE: Point = (1920.0, 1080.0);

/// Enough room for a text in most fonts. Beyond ASCII, a character may be as wide as it is tall.
pub(super) fn text_width(text: &str, height: f32) -> f32 {
    let share = |character: char| if character.is_ascii() { 1.0 } else { 1.4 };
    (text.chars().map(share).sum::<f32>() * height).ceil()
}

/// Text that is as tall as the room allows, unless it would then be too wide.
pub(super) fn fitted_text(text: &str, centre: Point, room: Point, colour: Colour) -> Shape {
    let height = room.1.min(room.0 / text_width(text, 1.0).max(1.0));
    Shape::Text { centre, height, text: text.into(), colour }
}

/// A disk's own colour, and that of text on it.
pub(super) fn disk_colours(disk: Disk) -> (Colour, Colour) {
    DISK_COLOURS[disk.index() % DISK_COLOURS.len()]
}

impl Scene {
    pub(super) fn new(position: &Position, names: PegNames, has_caption: bool) -> Self {
        let top = MARGIN + if has_caption { CAPTION_ROOM } else { 0.0 };
        let (pegs, disks) = (position.pegs(), position.disks());
        // Two rows are for the tips of the pegs and the disk that flies over them.
        let rows = disks.max(2) as f32 + 2.0;
        let tallest = ((SLIDE.1 - top - FOOT) / rows).floor();
        let widest = ((SLIDE.0 - 2.0 * MARGIN) / pegs as f32).floor();
        let row = tallest.min(if disks <= 12 { 26.0 } else { 18.0 });
        let for_disks =
            (NARROWEST + GAP + 6.0 * disks as f32).max(if pegs > 5 { 130.0 } else { 186.0 });
        let for_names = |height| {
            Peg::all(pegs).map(|peg| text_width(names.label(peg), height)).fold(0.0, f32::max)
        };
        let name_height =
            ((widest - GAP) / for_names(1.0)).floor().clamp(NAME_HEIGHTS.0, NAME_HEIGHTS.1);
        let column = for_disks.min(widest).max(for_names(name_height) + GAP);
        let floor = top + row * rows;
        Self {
            size: (2.0 * MARGIN + column * pegs as f32, floor + FOOT),
            pegs,
            disks,
            column,
            row,
            floor,
            top,
            names,
            name_height,
        }
    }

    /// The base, the pegs and their names.
    pub(super) fn furniture(&self) -> Vec<Shape> {
        let height = self.floor - self.top - 1.4 * self.row;
        let base = Shape::Pill {
            centre: (self.size.0 / 2.0, self.floor + 4.0),
            size: (self.size.0 - 2.0 * MARGIN, 8.0),
            colour: WOOD,
        };
        let peg = |peg| {
            let (x, text) = (self.x(peg), self.names.label(peg).into());
            [
                Shape::Pill {
                    centre: (x, self.floor + 6.0 - height / 2.0),
                    size: (8.0, height),
                    colour: WOOD,
                },
                Shape::Text {
                    centre: (x, self.floor + 26.0),
                    height: self.name_height,
                    text,
                    colour: INK,
                },
            ]
        };
        Peg::all(self.pegs).flat_map(peg).chain([base]).collect()
    }

    pub(super) fn disk(&self, disk: Disk, centre: Point) -> [Shape; 2] {
        let width = NARROWEST
            + (self.column - GAP - NARROWEST) * disk.index() as f32
                / self.disks.saturating_sub(1).max(2) as f32;
        let (colour, ink) = disk_colours(disk);
        [
            Shape::Pill { centre, size: (width.round(), self.row - 2.0), colour },
            Shape::Text {
                centre,
                height: (self.row / 2.0 - 1.0).max(10.0),
                text: disk.to_string(),
                colour: ink,
            },
        ]
    }

    pub(super) fn caption(&self, text: &str) -> Shape {
        self.caption_in(text, INK)
    }

    fn caption_in(&self, text: &str, colour: Colour) -> Shape {
        let room = (self.size.0 - 2.0 * MARGIN, CAPTION_HEIGHT);
        fitted_text(text, (self.size.0 / 2.0, MARGIN + CAPTION_HEIGHT / 2.0), room, colour)
    }

    /// Everything in a picture where nothing moves.
    pub(super) fn at_rest(&self, position: &Position) -> Vec<Shape> {
        let disks =
            self.places(position).into_iter().flat_map(|(disk, place)| self.disk(disk, place));
        self.furniture().into_iter().chain(disks).collect()
    }

    /// Where each disk lies, largest first on each peg.
    pub(super) fn places(&self, position: &Position) -> Vec<(Disk, Point)> {
        let stack = |(peg, stack): (Peg, Vec<Disk>)| {
            stack.into_iter().enumerate().map(move |(level, disk)| (disk, self.place(peg, level)))
        };
        Peg::all(self.pegs).zip(position.stacks()).flat_map(stack).collect()
    }

    /// The corners of a move's way from `position`: up, across and down.
    pub(super) fn flight(&self, position: &Position, step: Move) -> [Point; 4] {
        let (height, sky) = (|peg| position.stack(peg).count(), self.top + self.row / 2.0);
        [
            self.place(step.from, height(step.from) - 1),
            (self.x(step.from), sky),
            (self.x(step.to), sky),
            self.place(step.to, height(step.to)),
        ]
    }

    /// The left end and the full length of the bar that shows how far the animation has come.
    pub(super) fn track(&self) -> (Point, f32) {
        ((MARGIN, self.size.1 - 11.0), self.size.0 - 2.0 * MARGIN)
    }

    fn x(&self, peg: Peg) -> f32 {
        MARGIN + self.column * (peg.index() as f32 + 0.5)
    }

    fn place(&self, peg: Peg, level: usize) -> Point {
        (self.x(peg), self.floor - self.row * (level as f32 + 0.5))
    }
}

/// The part of a move's time at which its disk passes each corner of its flight.
pub(super) const CORNER_TIMES: [f32; 4] = [0.0, 0.3, 0.7, 1.0];
/// Seconds of rest on the first picture and on the last.
pub(super) const PAUSES: [f32; 2] = [0.8, 2.0];

pub(super) const REFUSAL_SECONDS: f32 = 4.0;

/// Quicker for longer lists, down to the shortest delay that browsers honour in a GIF.
pub(super) fn usual_seconds_a_move(moves: usize) -> f32 {
    (40.0 / moves.max(1) as f32).clamp(0.08, 0.72)
}

/// What a picture of the pegs shows.
pub(super) struct Film {
    pub scene: Scene,
    pub start: Position,
    pub moves: Vec<Move>,
    /// The caption before the first move. A bare still has none.
    pub opening: Option<String>,
    pub seconds_a_move: f32,
    pub refusal: Option<Refusal>,
}

/// The illegal move with which a list ends.
#[derive(Debug, Clone)]
pub(super) struct Refusal {
    pub caption: String,
    /// The disk at fault, and the peg over which it is shown if it could be lifted.
    pub disk: Option<(Disk, Option<Peg>)>,
}

impl Refusal {
    /// The caption, and the disk with a ring around it.
    pub(super) fn shapes(&self, scene: &Scene, position: &Position) -> Vec<Shape> {
        let mut shapes = vec![scene.caption_in(&self.caption, VERMILION)];
        let Some((disk, target)) = self.disk else { return shapes };
        let resting = scene.places(position).into_iter().find(|&(other, _)| other == disk);
        let over_target = target.map(|peg| (scene.x(peg), scene.top + scene.row / 2.0));
        if let Some(place) = over_target.or(resting.map(|(_, place)| place))
            && let own @ [Shape::Pill { size: (width, height), .. }, _] = &scene.disk(disk, place)
        {
            shapes.push(Shape::Pill {
                centre: place,
                size: (width + 8.0, height + 8.0),
                colour: VERMILION,
            });
            shapes.extend(own.clone());
        }
        shapes
    }

    /// The whole picture.
    pub(super) fn picture(&self, scene: &Scene, position: &Position) -> Vec<Shape> {
        let others = scene
            .places(position)
            .into_iter()
            .filter(|&(disk, _)| self.disk.is_none_or(|(own, _)| own != disk));
        let disks = others.flat_map(|(disk, place)| scene.disk(disk, place));
        scene.furniture().into_iter().chain(disks).chain(self.shapes(scene, position)).collect()
    }
}
