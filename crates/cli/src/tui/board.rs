//! The pegs and disks, at whatever size there is room for.

use std::time::{Duration, Instant};

use hanoi_core::{Disk, Move, Peg, PegNames, Position};
use ratatui::prelude::*;

/// Close to Okabe and Ito's colours, which stay apart for colour-blind players.
const COLOURS: [u8; 7] = [214, 74, 36, 175, 33, 221, 166];
const WOOD: Color = Color::Indexed(244);
pub const ACCENT: Color = Color::Indexed(32);
/// The columns that `▸ name (1) ◂` takes besides the name.
const LABEL_TRIMMINGS: i32 = 8;

/// A move that is being shown. The position already has it.
#[derive(Debug, Clone, Copy)]
pub struct Flight {
    pub step: Move,
    pub began: Instant,
    pub duration: Duration,
    /// The peg over which the disk was held, if it was lifted already.
    pub lifted_over: Option<Peg>,
}

impl Flight {
    /// How far it has come, from 0 to 1, unless it has landed.
    pub fn progress(&self, now: Instant) -> Option<f32> {
        Some(now.duration_since(self.began).div_duration_f32(self.duration))
            .filter(|&part| part < 1.0)
    }
}

#[derive(Debug, Clone, Default)]
pub struct Look {
    pub names: PegNames,
    pub has_colour: bool,
    pub by_parity: bool,
    pub followed: Option<Disk>,
}

pub struct Board<'a> {
    pub position: &'a Position,
    pub look: &'a Look,
    pub flight: Option<(Flight, f32)>,
    /// The top disk of the first peg is held over the second.
    pub held: Option<(Peg, Peg)>,
    /// In a game, each peg shows its key and one is selected.
    pub cursor: Option<Peg>,
}

/// Where things go in the board's area.
#[derive(Debug, Clone, Copy)]
pub struct Layout {
    left: i32,
    column: i32,
    pegs: usize,
    /// The row of the bottom disks, and how many rows of disks there is room for.
    ground: i32,
    rows: i32,
}

impl Layout {
    pub fn new(area: Rect, position: &Position, names: &PegNames) -> Self {
        let (pegs, disks, height) =
            (position.pegs() as i32, position.disks() as i32, i32::from(area.height));
        let wanted = (4 * disks + 7).max(15).max(widest_name(names, position) + LABEL_TRIMMINGS);
        let column = (i32::from(area.width) / pegs).min(wanted);
        // Besides the disks: a row for the one in the air, the base, and the names.
        let rows = (disks + 1).min(height - 3).max(1);
        let ground = i32::from(area.y) + (height - rows - 3).max(0) / 2 + rows;
        Self {
            left: i32::from(area.x) + (i32::from(area.width) - column * pegs) / 2,
            column,
            pegs: pegs as usize,
            ground,
            rows,
        }
    }

    /// The peg nearest to a column of the screen.
    pub fn peg_at(&self, x: u16) -> Option<Peg> {
        Peg::from_index(
            (((i32::from(x) - self.left).max(0) / self.column.max(1)) as usize).min(self.pegs - 1),
        )
    }

    /// Whether a row of the screen is part of the board, or just beside it.
    pub fn spans(&self, y: u16) -> bool {
        (self.sky() - 1..=self.ground + 2).contains(&y.into())
    }

    fn x(&self, peg: Peg) -> i32 {
        self.left + self.column * peg.index() as i32 + self.column / 2
    }

    fn sky(&self) -> i32 {
        self.ground - self.rows
    }

    /// The row of the top disk of a stack. A tall stack folds its bottom away.
    fn top_row(&self, height: usize) -> i32 {
        self.ground + 1 - (height as i32).min(self.rows)
    }
}

impl Widget for Board<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (layout, mut pen) =
            (Layout::new(area, self.position, &self.look.names), Pen { area, buffer });
        let wood = if self.look.has_colour { Style::new().fg(WOOD) } else { Style::new() };
        let airborne =
            self.flight.map(|(flight, _)| flight.step.to()).or(self.held.map(|(from, _)| from));
        pen.write(
            layout.left,
            layout.ground + 1,
            &"━".repeat(layout.column as usize * layout.pegs),
            wood,
        );
        let mut stacks = self.position.stacks();
        let lifted = airborne.and_then(|peg| stacks[peg.index()].pop());
        for (peg, stack) in (0..).map_while(Peg::from_index).zip(&stacks) {
            let x = layout.x(peg);
            (layout.sky() + 1..=layout.ground).for_each(|y| pen.write(x, y, "┃", wood));
            pen.write(x, layout.ground + 1, "┻", wood);
            self.label(&mut pen, &layout, peg);
            let shown = if stack.len() > layout.rows as usize {
                (layout.rows as usize - 1).max(1)
            } else {
                stack.len()
            };
            for (y, &disk) in (layout.top_row(stack.len())..).zip(stack.iter().rev().take(shown)) {
                self.disk(&mut pen, &layout, disk, x, y);
            }
            if shown < stack.len() && layout.rows > 1 {
                pen.centre(x, layout.ground, &format!("+{} more", stack.len() - shown), wood);
            }
        }
        let place = match (self.flight, self.held) {
            (Some((flight, part)), _) => {
                let resting = |peg: Peg| layout.top_row(stacks[peg.index()].len() + 1);
                let (from, to) =
                    (flight.lifted_over.unwrap_or(flight.step.from()), flight.step.to());
                let begin = if flight.lifted_over.is_some() { layout.sky() } else { resting(from) };
                Some(along(
                    [
                        (layout.x(from), begin),
                        (layout.x(from), layout.sky()),
                        (layout.x(to), layout.sky()),
                        (layout.x(to), resting(to)),
                    ],
                    part,
                ))
            }
            (None, held) => held.map(|(_, over)| (layout.x(over), layout.sky())),
        };
        if let Some((disk, (x, y))) = lifted.zip(place) {
            self.disk(&mut pen, &layout, disk, x, y);
        }
    }
}

impl Board<'_> {
    fn label(&self, pen: &mut Pen, layout: &Layout, peg: Peg) {
        let is_selected = self.cursor == Some(peg);
        // A long name leaves room for the key and the marks of selection.
        let room = layout.column - if self.cursor.is_some() { LABEL_TRIMMINGS } else { 1 };
        let name = shortened(self.look.names.label(peg), room.max(2));
        let text = match self.cursor.filter(|_| self.look.names != PegNames::FromOne) {
            Some(_) if layout.column >= 9 => format!("{name} ({})", peg.index() + 1),
            Some(_) if layout.column >= 5 => format!("{name}:{}", peg.index() + 1),
            _ => name,
        };
        let style = if is_selected && self.look.has_colour {
            Style::new().fg(ACCENT)
        } else {
            Style::new()
        };
        pen.centre(
            layout.x(peg),
            layout.ground + 2,
            &if is_selected { format!("▸ {text} ◂") } else { text },
            style.bold(),
        );
    }

    fn disk(&self, pen: &mut Pen, layout: &Layout, disk: Disk, x: i32, y: i32) {
        let (disks, widest) = (self.position.disks() as i32, (layout.column - 2).max(1) / 2);
        let narrowest = if widest > disks { 2 } else { 1 }.min(widest);
        let reach = narrowest
            + (disk.number() as i32 - 1)
                * ((widest - narrowest) * 64 / (disks - 1).max(1)).min(128)
                / 64;
        let reach = if disks > 64 {
            narrowest + (disk.number() as i32) * (widest - narrowest) / disks
        } else {
            reach
        };
        let (is_followed, is_even) =
            (self.look.followed == Some(disk), disk.number().is_multiple_of(2));
        let fill = match self.look {
            Look { has_colour: false, .. } | Look { by_parity: true, .. } if is_followed => "◆",
            Look { by_parity: true, has_colour: false, .. } if is_even => "#",
            Look { has_colour: false, .. } => "=",
            _ => "█",
        };
        let colour = match self.look {
            Look { followed: Some(_), by_parity: false, .. } => {
                if is_followed {
                    COLOURS[0]
                } else {
                    245 + 3 * u8::from(is_even)
                }
            }
            Look { by_parity: true, .. } => COLOURS[usize::from(is_even)],
            _ => COLOURS[(disk.number() - 1) % COLOURS.len()],
        };
        let (solid, written) = (
            Style::new().fg(Color::Indexed(colour)).bg(Color::Indexed(colour)),
            Style::new().fg(Color::Indexed(16)).bg(Color::Indexed(colour)).bold(),
        );
        let (body, number) = if self.look.has_colour {
            (if fill == "◆" { written } else { solid }, written)
        } else {
            Default::default()
        };
        pen.centre(x, y, &fill.repeat(2 * reach as usize + 1), body);
        pen.centre(x, y, &disk.to_string(), number);
    }
}

fn columns(text: &str) -> i32 {
    Span::raw(text).width() as i32
}

fn widest_name(names: &PegNames, position: &Position) -> i32 {
    let pegs = (0..position.pegs()).map_while(Peg::from_index);
    pegs.map(|peg| columns(names.label(peg))).max().unwrap_or(1)
}

fn shortened(name: &str, room: i32) -> String {
    if columns(name) <= room {
        return name.into();
    }
    let mut beginnings = name.char_indices().rev().map(|(end, _)| &name[..end]);
    format!("{}…", beginnings.find(|beginning| columns(beginning) < room).unwrap_or_default())
}

/// The point at `part` of the way, starting and stopping gently. A row is as long as three columns.
fn along(corners: [(i32, i32); 4], part: f32) -> (i32, i32) {
    let length =
        |leg: &[(i32, i32)]| ((leg[0].0 - leg[1].0).abs() + 3 * (leg[0].1 - leg[1].1).abs()) as f32;
    let mut left = part * part * (3.0 - 2.0 * part) * corners.windows(2).map(length).sum::<f32>();
    for leg in corners.windows(2) {
        if left < length(leg) {
            let between = |from: i32, to: i32| {
                from + ((to - from) as f32 * left / length(leg)).round() as i32
            };
            return (between(leg[0].0, leg[1].0), between(leg[0].1, leg[1].1));
        }
        left -= length(leg);
    }
    corners[3]
}

/// Writes only within the area, however small it is.
struct Pen<'a> {
    area: Rect,
    buffer: &'a mut Buffer,
}

impl Pen<'_> {
    fn write(&mut self, mut x: i32, y: i32, text: &str, style: Style) {
        // By grapheme, because a peg's own name may have wide or combining characters.
        for grapheme in Span::raw(text).styled_graphemes(style) {
            if let (Ok(x), Ok(y)) = (u16::try_from(x), u16::try_from(y))
                && self.area.contains((x, y).into())
            {
                self.buffer[(x, y)].reset();
                let room = usize::from(self.area.right() - x);
                self.buffer.set_stringn(x, y, grapheme.symbol, room, style);
            }
            x += columns(grapheme.symbol);
        }
    }

    fn centre(&mut self, x: i32, y: i32, text: &str, style: Style) {
        self.write(x - columns(text) / 2, y, text, style);
    }
}
