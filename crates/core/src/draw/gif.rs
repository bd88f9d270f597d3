//! The scene as an animated GIF. Each frame holds only the pixels that have changed.

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::canvas::Canvas;
use super::scene::{BLUE, CORNER_TIMES, PAUSES, Point, Scene, Shape, seconds_a_move};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::puzzle::{Move, Position};

const SECONDS_A_FRAME: f32 = 0.04;
const TRANSPARENT: u8 = 255;

pub(super) fn animation(
    scene: &Scene,
    start: &Position,
    moves: &[Move],
    control: &Control,
) -> Result<Vec<u8>> {
    let mut film = Film { canvas: Canvas::new(scene.size), shown: Vec::new(), frames: Vec::new() };
    scene.furniture().iter().for_each(|shape| film.canvas.paint(shape));
    let (bare, mut position) = (film.canvas.pixels.clone(), start.clone());
    let disks = |position: &Position, but| -> Vec<Shape> {
        scene
            .places(position)
            .into_iter()
            .filter(|&(disk, _)| Some(disk) != but)
            .flat_map(|(disk, place)| scene.disk(disk, place))
            .collect()
    };
    film.shoot(&bare, &disks(start, None), PAUSES[0]);

    let frames = (seconds_a_move(moves.len()) / SECONDS_A_FRAME).round() as usize;
    for (index, &step) in moves.iter().enumerate() {
        control.check_cancelled()?;
        let (((left, y), length), flight) = (scene.track(), scene.flight(&position, step));
        let done = (length * (index + 1) as f32 / moves.len() as f32).max(4.0);
        film.paint(
            &bare,
            &[
                disks(&position, Some(step.disk)),
                vec![Shape::Pill {
                    centre: (left + done / 2.0, y),
                    size: (done, 4.0),
                    colour: BLUE,
                }],
            ]
            .concat(),
        );
        let backdrop = film.canvas.pixels.clone();
        for frame in 1..=frames {
            let is_last = frame == frames && index + 1 == moves.len();
            let place = along(flight, frame as f32 / frames as f32);
            film.shoot(
                &backdrop,
                &scene.disk(step.disk, place),
                if is_last { PAUSES[1] } else { SECONDS_A_FRAME },
            );
        }
        position.apply(step);
    }
    film.encode().map_err(|error| Error::invalid(format!("cannot encode the GIF: {error}")))
}

/// Slows down into each corner.
fn along(corners: [Point; 4], time: f32) -> Point {
    let leg = CORNER_TIMES[1..3].iter().filter(|&&corner| time > corner).count();
    let part = (time - CORNER_TIMES[leg]) / (CORNER_TIMES[leg + 1] - CORNER_TIMES[leg]);
    let (eased, (x0, y0), (x1, y1)) =
        (part * part * (3.0 - 2.0 * part), corners[leg], corners[leg + 1]);
    ((x0 + (x1 - x0) * eased).round(), (y0 + (y1 - y0) * eased).round())
}

struct Film {
    canvas: Canvas,
    shown: Vec<u8>,
    frames: Vec<Frame<'static>>,
}

impl Film {
    fn paint(&mut self, backdrop: &[u8], shapes: &[Shape]) {
        self.canvas.pixels.copy_from_slice(backdrop);
        shapes.iter().for_each(|shape| self.canvas.paint(shape));
    }

    fn shoot(&mut self, backdrop: &[u8], shapes: &[Shape], seconds: f32) {
        self.paint(backdrop, shapes);
        let Canvas { width, pixels, .. } = &self.canvas;
        self.shown.resize(pixels.len(), TRANSPARENT);
        let (mut left, mut right, mut top, mut bottom) =
            (*width - 1, 0, pixels.len() / width - 1, 0);
        for (y, (new, old)) in pixels
            .chunks(*width)
            .zip(self.shown.chunks(*width))
            .enumerate()
            .filter(|(_, (new, old))| new != old)
        {
            let mut changed = (0..*width).filter(|&x| new[x] != old[x]);
            let first = changed.next().unwrap_or(0);
            (left, right, top, bottom) =
                (left.min(first), right.max(changed.next_back().unwrap_or(first)), top.min(y), y);
        }
        let (columns, rows) = (left..right.max(left) + 1, top..bottom.max(top) + 1);
        let places = rows.clone().flat_map(|y| columns.clone().map(move |x| y * width + x));
        let mut frame = Frame {
            delay: (seconds * 100.0).round() as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(TRANSPARENT),
            left: left as u16,
            top: top as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            buffer: places
                .map(|at| if pixels[at] == self.shown[at] { TRANSPARENT } else { pixels[at] })
                .collect(),
            ..Frame::default()
        };
        frame.make_lzw_pre_encoded();
        self.frames.push(frame);
        self.shown.copy_from_slice(pixels);
    }

    fn encode(mut self) -> Result<Vec<u8>, gif::EncodingError> {
        let Canvas { width, pixels, palette, .. } = &mut self.canvas;
        palette.resize(256, [0; 3]);
        let mut encoder = Encoder::new(
            Vec::new(),
            *width as u16,
            (pixels.len() / *width) as u16,
            palette.as_flattened(),
        )?;
        encoder.set_repeat(Repeat::Infinite)?;
        self.frames.iter().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame))?;
        encoder.into_inner()
    }
}
