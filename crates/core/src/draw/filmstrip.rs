//! Every position of a list of moves, in a grid with about the shape of a slide.

use super::caption;
use super::scene::{Refusal, Scene};
use super::svg::{document, element, still};
use crate::error::wording::counted;
use crate::puzzle::{Move, Position};

const SLIDE_SHAPE: f32 = 16.0 / 9.0;

pub(super) fn draw(
    scene: &Scene,
    start: &Position,
    moves: &[Move],
    refusal: Option<&Refusal>,
) -> String {
    let ((width, height), frames) = (scene.size, moves.len() + 1 + usize::from(refusal.is_some()));
    // The grid that is shrunk least to fit a slide.
    let extent = |columns: &usize| {
        (*columns as f32 * width).max(frames.div_ceil(*columns) as f32 * height * SLIDE_SHAPE)
            as u32
    };
    let columns = (1..=frames).min_by_key(extent).unwrap_or(1);

    let captions =
        [caption::START.into()].into_iter().chain(caption::of_moves(moves, &scene.names));
    let (mut position, mut pictures) = (start.clone(), Vec::new());
    for (index, caption) in captions.enumerate() {
        pictures.push(still(scene, &position, &caption));
        moves.get(index).into_iter().for_each(|&step| position.apply(step));
    }
    pictures.extend(refusal.map(|it| it.picture(scene, &position).iter().map(element).collect()));
    let mut body = String::new();
    for (index, picture) in pictures.iter().enumerate() {
        let (x, y) = ((index % columns) as f32 * width, (index / columns) as f32 * height);
        body += &format!("<g transform=\"translate({x} {y})\">\n{picture}</g>\n");
    }
    let size = (columns as f32 * width, frames.div_ceil(columns) as f32 * height);
    document(size, &format!("Tower of Hanoi: {} from {start}", counted(moves.len(), "move")), &body)
}
