//! The scene as an animated GIF. Each frame holds only the pixels that have changed.

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::canvas::{Canvas, Pixel};
use super::caption;
use super::scene::{BLUE, CORNER_TIMES, Film, PAUSES, Point, REFUSAL_SECONDS, SLIDE, Scene, Shape};
use crate::error::{Error, Result};
use crate::work::Control;
use crate::work::parallel;

const SECONDS_A_FRAME: f32 = 0.04;
/// A slower move is no slower in flight, and rests afterwards.
const MOST_FRAMES_A_MOVE: f32 = 18.0;
const TRANSPARENT: u8 = 255;
/// Compressing takes most of the time, so this many frames are compressed side by side.
const FRAMES_A_BATCH: usize = 64;
/// The progress bar grows no more often, because a frame that reaches down to it is a large one.
const BAR_STEPS: usize = 100;

pub(super) fn animation(film: &Film, control: &Control) -> Result<Vec<u8>> {
    let Film { scene, start, moves, opening, seconds_a_move, refusal } = film;
    let mut recorder = Recorder::new(scene.size, control.thread_count());
    scene.furniture().iter().for_each(|shape| recorder.canvas.paint(shape));
    // What each disk hides. Disks at rest do not overlap, so any one can be lifted by itself.
    let mut hidden = vec![Vec::new(); start.disks()];
    for (disk, place) in scene.places(start) {
        hidden[disk.index()] = recorder.canvas.overlay(&scene.disk(disk, place));
    }
    let opening: Vec<Shape> = opening.iter().map(|caption| scene.caption(caption)).collect();
    let mut behind_caption = recorder.canvas.overlay(&opening);
    recorder.capture(PAUSES[0]);

    let (mut position, mut behind_bar) = (start.clone(), Vec::new());
    let frames = (seconds_a_move / SECONDS_A_FRAME + 0.01).clamp(1.0, MOST_FRAMES_A_MOVE) as usize;
    let rest = seconds_a_move - SECONDS_A_FRAME * (frames - 1) as f32;
    let captions = caption::of_moves(moves, &scene.names);
    for (index, (&step, caption)) in moves.iter().zip(captions).enumerate() {
        control.check_cancelled()?;
        recorder.canvas.restore(&behind_caption);
        behind_caption = recorder.canvas.overlay(&[scene.caption(&caption)]);
        let (flight, hidden) = (scene.flight(&position, step), &mut hidden[step.disk.index()]);
        if BAR_STEPS * (index + 1) / moves.len() > BAR_STEPS * index / moves.len() {
            let share = (index + 1) as f32 / moves.len() as f32;
            recorder.canvas.restore(&behind_bar);
            behind_bar = recorder.canvas.overlay(&[bar(scene, share)]);
        }
        for frame in 1..=frames {
            let place = along(flight, frame as f32 / frames as f32);
            recorder.canvas.restore(hidden);
            *hidden = recorder.canvas.overlay(&scene.disk(step.disk, place));
            recorder.capture(match frame == frames {
                true if index + 1 == moves.len() && refusal.is_none() => PAUSES[1].max(rest),
                true => rest,
                false => SECONDS_A_FRAME,
            });
        }
        position.apply(step);
    }
    if let Some(refusal) = refusal {
        recorder.canvas.restore(&behind_caption);
        refusal.disk.iter().for_each(|(disk, _)| recorder.canvas.restore(&hidden[disk.index()]));
        recorder.canvas.overlay(&refusal.shapes(scene, &position));
        recorder.capture(REFUSAL_SECONDS);
    }
    recorder.encode().map_err(|error| Error::invalid(format!("cannot encode the GIF: {error}")))
}

/// The progress bar, when this share of the moves is done.
fn bar(scene: &Scene, share: f32) -> Shape {
    let ((left, y), length) = scene.track();
    let done = (length * share).max(4.0);
    Shape::Pill { centre: (left + done / 2.0, y), size: (done, 4.0), colour: BLUE }
}

/// Slows down into each corner.
fn along(corners: [Point; 4], time: f32) -> Point {
    let leg = CORNER_TIMES[1..3].iter().filter(|&&corner| time > corner).count();
    let part = (time - CORNER_TIMES[leg]) / (CORNER_TIMES[leg + 1] - CORNER_TIMES[leg]);
    let (eased, (x0, y0), (x1, y1)) =
        (part * part * (3.0 - 2.0 * part), corners[leg], corners[leg + 1]);
    // In whole pixels from the corner, so that a disk looks the same wherever it is.
    (x0 + ((x1 - x0) * eased).round(), y0 + ((y1 - y0) * eased).round())
}

/// What differs from the frame before, and how long it shows.
struct Change {
    pixels: Vec<Pixel>,
    seconds: f32,
}

impl Change {
    /// The smallest rectangle around the change, compressed, and transparent elsewhere.
    fn frame(&self, canvas_width: usize) -> Frame<'static> {
        let place =
            |pixel: &Pixel| (pixel.at as usize % canvas_width, pixel.at as usize / canvas_width);
        let span = |axis: fn((usize, usize)) -> usize| {
            let places = self.pixels.iter().map(place).map(axis);
            let low = places.clone().min().unwrap_or(0);
            (low, places.max().unwrap_or(0) + 1 - low)
        };
        let ((left, width), (top, height)) = (span(|(x, _)| x), span(|(_, y)| y));
        let mut buffer = vec![TRANSPARENT; width * height];
        for pixel in &self.pixels {
            let (x, y) = place(pixel);
            buffer[(y - top) * width + x - left] = pixel.colour;
        }
        let mut frame = Frame {
            delay: (self.seconds * 100.0).round() as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(TRANSPARENT),
            left: left as u16,
            top: top as u16,
            width: width as u16,
            height: height as u16,
            buffer: buffer.into(),
            ..Frame::default()
        };
        frame.make_lzw_pre_encoded();
        frame
    }
}

struct Recorder {
    canvas: Canvas,
    /// The picture after the last change.
    shown: Vec<u8>,
    /// Changes that have yet to become frames.
    changes: Vec<Change>,
    frames: Vec<Frame<'static>>,
    threads: usize,
}

impl Recorder {
    fn new(size: Point, threads: usize) -> Self {
        let mut canvas =
            Canvas::new(size, (SLIDE.0 / size.0).min(SLIDE.1 / size.1).floor().max(1.0));
        let shown = vec![TRANSPARENT; canvas.pixels.len()];
        // The first frame holds every pixel.
        canvas.journal.extend((0..shown.len() as u32).map(|at| Pixel { at, colour: TRANSPARENT }));
        Self { canvas, shown, changes: Vec::new(), frames: Vec::new(), threads }
    }

    /// Makes a frame of the canvas. Only the pixels in its journal can have changed.
    fn capture(&mut self, seconds: f32) {
        let mut pixels = std::mem::take(&mut self.canvas.journal);
        pixels.retain_mut(|Pixel { at, colour }| {
            *colour = self.canvas.pixels[*at as usize];
            std::mem::replace(&mut self.shown[*at as usize], *colour) != *colour
        });
        self.changes.push(Change { pixels, seconds });
        if self.changes.len() == FRAMES_A_BATCH {
            self.compress();
        }
    }

    fn compress(&mut self) {
        let (changes, width) = (std::mem::take(&mut self.changes), self.canvas.width);
        self.frames.extend(parallel::map(self.threads, changes, |change| change.frame(width)));
    }

    fn encode(mut self) -> Result<Vec<u8>, gif::EncodingError> {
        self.compress();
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
