//! Painting shapes into palette pixels. Everything is a line with round ends, the glyphs too, so
//! no font is needed.

use std::collections::HashMap;

use super::glyphs::glyph;
use super::scene::{Colour, PAPER, Point, Shape};

/// An edge pixel has one of this many shades, which keeps the palette small.
const SHADES: f32 = 4.0;
/// The last index is left for transparency.
const MAX_COLOURS: usize = 255;

/// A place in the canvas, counted along its rows, and a colour of the palette.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pixel {
    pub at: u32,
    pub colour: u8,
}

pub(super) struct Canvas {
    pub width: usize,
    pub pixels: Vec<u8>,
    pub palette: Vec<Colour>,
    /// Each pixel that has been painted since this was last emptied, and what it held before.
    pub journal: Vec<Pixel>,
    blends: HashMap<(u8, Colour, u8), u8>,
}

impl Canvas {
    pub(super) fn new((width, height): Point) -> Self {
        Self {
            width: width as usize,
            pixels: vec![0; width as usize * height as usize],
            palette: vec![PAPER],
            journal: Vec::new(),
            blends: HashMap::new(),
        }
    }

    pub(super) fn paint(&mut self, shape: &Shape) {
        match shape {
            &Shape::Pill { centre: (x, y), size: (width, height), colour } => {
                let radius = width.min(height) / 2.0;
                let (across, down) = (width / 2.0 - radius, height / 2.0 - radius);
                self.stroke(&[[(x - across, y - down), (x + across, y + down)]], radius, colour);
            }
            Shape::Text { centre: (x, y), height, text, colour } => {
                let unit = (height - 1.0) / 9.0;
                let left = x - unit * (9.0 * text.len() as f32 - 3.0) / 2.0;
                for (index, character) in text.chars().enumerate() {
                    let point = |pair: &[u8]| {
                        (
                            left + unit * (9.0 * index as f32 + f32::from(pair[0] - b'0')),
                            y + unit * (f32::from(pair[1] - b'0') - 4.5),
                        )
                    };
                    let strokes = glyph(character)
                        .unwrap_or_default()
                        .split(' ')
                        .flat_map(|stroke| stroke.as_bytes().windows(4).step_by(2));
                    self.stroke(
                        &strokes
                            .map(|ends| [point(&ends[..2]), point(&ends[2..])])
                            .collect::<Vec<_>>(),
                        height / 12.0,
                        *colour,
                    );
                }
            }
        }
    }

    /// Paints the shapes, and returns what `restore` needs to take them away again.
    pub(super) fn overlay(&mut self, shapes: &[Shape]) -> Vec<Pixel> {
        let before = self.journal.len();
        shapes.iter().for_each(|shape| self.paint(shape));
        self.journal[before..].to_vec()
    }

    pub(super) fn restore(&mut self, covered: &[Pixel]) {
        // Backwards, because a pixel may have been painted twice.
        covered.iter().rev().for_each(|pixel| self.set(pixel.at as usize, pixel.colour));
    }

    fn set(&mut self, at: usize, colour: u8) {
        let colour = std::mem::replace(&mut self.pixels[at], colour);
        self.journal.push(Pixel { at: at as u32, colour });
    }

    fn stroke(&mut self, lines: &[[Point; 2]], radius: f32, colour: Colour) {
        let span = |axis: fn(&Point) -> f32, size: usize| {
            let (low, high) = lines
                .iter()
                .flatten()
                .map(axis)
                .fold((f32::MAX, 0f32), |(low, high), at| (low.min(at), high.max(at)));
            (low - radius - 1.0) as usize..((high + radius + 2.0) as usize).min(size)
        };
        let solid = self.index_of(colour);
        for y in span(|point| point.1, self.pixels.len() / self.width) {
            for x in span(|point| point.0, self.width) {
                let distance = lines
                    .iter()
                    .map(|&line| distance((x as f32 + 0.5, y as f32 + 0.5), line))
                    .fold(f32::MAX, f32::min);
                let (shade, at) =
                    (((radius + 0.5 - distance) * SHADES).round(), y * self.width + x);
                if shade >= SHADES {
                    self.set(at, solid);
                } else if shade > 0.0 {
                    let blend = self.blend(self.pixels[at], colour, shade);
                    self.set(at, blend);
                }
            }
        }
    }

    fn blend(&mut self, under: u8, over: Colour, shade: f32) -> u8 {
        let key = (under, over, shade as u8);
        if let Some(&index) = self.blends.get(&key) {
            return index;
        }
        let under = self.palette[usize::from(under)].map(f32::from);
        let index = self.index_of(
            [0, 1, 2]
                .map(|at| (under[at] + (f32::from(over[at]) - under[at]) * shade / SHADES) as u8),
        );
        *self.blends.entry(key).or_insert(index)
    }

    /// Adds the colour to the palette, unless a close one is there or it is full.
    fn index_of(&mut self, colour: Colour) -> u8 {
        let gap = |other: &Colour| {
            (0..3).map(|at| u32::from(other[at].abs_diff(colour[at]))).sum::<u32>()
        };
        let (gap, nearest) =
            self.palette.iter().map(gap).zip(0..=u8::MAX).min().unwrap_or_default();
        if gap < 12 || self.palette.len() == MAX_COLOURS {
            return nearest;
        }
        self.palette.push(colour);
        self.palette.len() as u8 - 1
    }
}

fn distance((x, y): Point, [(x0, y0), (x1, y1)]: [Point; 2]) -> f32 {
    let (dx, dy) = (x1 - x0, y1 - y0);
    let along = (((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy).max(1e-6)).clamp(0.0, 1.0);
    ((x - x0 - along * dx).powi(2) + (y - y0 - along * dy).powi(2)).sqrt()
}
