//! Painting shapes into palette pixels.

use std::collections::HashMap;
use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont};

use super::scene::{Colour, PAPER, Point, Shape};

/// An edge pixel has one of this many shades, which keeps the palette small.
const SHADES: f32 = 4.0;
/// The last index is left for transparency.
const MAX_COLOURS: usize = 255;

/// The height of the font's capitals, as a share of its line.
const CAPITALS: f32 = 0.626;

static FONT: LazyLock<FontRef> =
    LazyLock::new(|| FontRef::try_from_slice(dejavu::sans::bold()).expect("the font is sound"));

pub(super) fn has_glyph(character: char) -> bool {
    FONT.glyph_id(character).0 != 0
}

/// A place in the canvas, counted along its rows, and a colour of the palette.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pixel {
    pub at: u32,
    pub colour: u8,
}

pub(super) struct Canvas {
    /// Pixels to a unit of the scene.
    scale: f32,
    pub width: usize,
    pub pixels: Vec<u8>,
    pub palette: Vec<Colour>,
    /// Each pixel that has been painted since this was last emptied, and what it held before.
    pub journal: Vec<Pixel>,
    blends: HashMap<(u8, Colour, u8), u8>,
}

impl Canvas {
    pub(super) fn new((width, height): Point, scale: f32) -> Self {
        let [width, height] = [width, height].map(|side| (side * scale) as usize);
        Self {
            scale,
            width,
            pixels: vec![0; width * height],
            palette: vec![PAPER],
            journal: Vec::new(),
            blends: HashMap::new(),
        }
    }

    pub(super) fn paint(&mut self, shape: &Shape) {
        let scaled = |(x, y): Point| (x * self.scale, y * self.scale);
        match shape {
            &Shape::Pill { centre, size, colour } => {
                self.pill(scaled(centre), scaled(size), colour)
            }
            Shape::Text { centre, height, text, colour } => {
                self.text(text, scaled(*centre), height * self.scale, *colour);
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

    fn pill(&mut self, (x, y): Point, (width, height): Point, colour: Colour) {
        let (radius, solid) = (width.min(height) / 2.0, self.index_of(colour));
        let span = |centre: f32, size: f32| {
            (centre - size / 2.0 - 1.0) as i32..(centre + size / 2.0 + 2.0) as i32
        };
        // How far a pixel's middle lies beyond the straight part.
        let beyond = |at: i32, centre: f32, size: f32| {
            ((at as f32 + 0.5 - centre).abs() - (size / 2.0 - radius)).max(0.0)
        };
        for row in span(y, height) {
            for column in span(x, width) {
                let (across, down) = (beyond(column, x, width), beyond(row, y, height));
                let coverage = radius + 0.5 - (across * across + down * down).sqrt();
                self.cover((column, row), coverage, colour, solid);
            }
        }
    }

    /// `height` is that of the capitals.
    fn text(&mut self, text: &str, (x, y): Point, height: f32, colour: Colour) {
        let (font, solid) = (FONT.as_scaled(height / CAPITALS), self.index_of(colour));
        let advance = |character| font.h_advance(font.glyph_id(character));
        let mut left = x - text.chars().map(advance).sum::<f32>() / 2.0;
        for character in text.chars() {
            let mut glyph = font.scaled_glyph(character);
            glyph.position = (left, (y + height / 2.0).round()).into();
            left += advance(character);
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|column, row, coverage| {
                let place = (corner.x as i32 + column as i32, corner.y as i32 + row as i32);
                self.cover(place, coverage, colour, solid);
            });
        }
    }

    /// Paints this share of a pixel. `solid` is the colour's index.
    fn cover(&mut self, (column, row): (i32, i32), share: f32, colour: Colour, solid: u8) {
        let (Ok(column), Ok(row)) = (usize::try_from(column), usize::try_from(row)) else { return };
        let (shade, at) = (share * SHADES + 0.5, row * self.width + column);
        if shade >= 1.0 && column < self.width && at < self.pixels.len() {
            let index = if shade >= SHADES {
                solid
            } else {
                self.blend(self.pixels[at], colour, shade.floor())
            };
            self.set(at, index);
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
