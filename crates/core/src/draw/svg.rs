//! The scene as SVG, animated with SMIL so that it also plays in an `<img>`.

use super::caption;
use super::scene::{
    BLUE, CORNER_TIMES, Colour, Film, PAPER, PAUSES, Point, REFUSAL_SECONDS, Scene, Shape,
};
use crate::error::wording::{counted, markup_escaped};
use crate::puzzle::Position;

pub(super) fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub(super) fn document((width, height): Point, title: &str, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" height=\"{height}\" role=\"img\" \
         font-family=\"system-ui, sans-serif\" font-weight=\"600\" text-anchor=\"middle\">\n<title>{title}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"12\" fill=\"{}\"/>\n{body}</svg>\n",
        hex(PAPER)
    )
}

pub(super) fn element(shape: &Shape) -> String {
    match shape {
        &Shape::Pill { centre: (x, y), size: (width, height), colour } => {
            let (left, top, radius) = (x - width / 2.0, y - height / 2.0, width.min(height) / 2.0);
            format!(
                "<rect x=\"{left:.1}\" y=\"{top:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" rx=\"{radius}\" fill=\"{}\"/>\n",
                hex(colour)
            )
        }
        Shape::Text { centre: (x, y), height, text, colour } => {
            format!(
                "<text x=\"{x:.1}\" y=\"{:.1}\" font-size=\"{:.1}\" fill=\"{}\">{}</text>\n",
                y + height / 2.0,
                height * 1.38,
                hex(*colour),
                markup_escaped(text)
            )
        }
    }
}

/// The elements of a position under a caption.
pub(super) fn still(scene: &Scene, position: &Position, caption: &str) -> String {
    scene.at_rest(position).iter().chain([&scene.caption(caption)]).map(element).collect()
}

/// Elements that show from one part of the whole time to another.
fn timed(elements: &str, [begin, end]: [f32; 2], timing: &str) -> String {
    // Where nothing is animated, the first caption stays.
    let resting = if begin == 0.0 { "visible" } else { "hidden" };
    format!(
        "<g visibility=\"{resting}\">{elements}<animate attributeName=\"visibility\" {timing} calcMode=\"discrete\" \
         keyTimes=\"0;{begin:.6};{end:.6}\" values=\"{resting};visible;hidden\"/></g>\n"
    )
}

pub(super) fn animation(film: &Film) -> String {
    let &Film { ref scene, ref start, ref moves, ref opening, seconds_a_move: pace, ref refusal } =
        film;
    let last_pause = if refusal.is_some() { REFUSAL_SECONDS } else { PAUSES[1] };
    let total = PAUSES[0] + pace * moves.len() as f32 + last_pause;
    let timing = format!("dur=\"{total:.2}s\" repeatCount=\"indefinite\"");
    let (mut position, mut journeys) = (start.clone(), vec![Vec::new(); start.disks()]);
    for (index, &step) in moves.iter().enumerate() {
        let time = |part: f32| (PAUSES[0] + pace * (index as f32 + 0.92 * part)) / total;
        journeys[step.disk.index()]
            .extend(CORNER_TIMES.map(time).into_iter().zip(scene.flight(&position, step)));
        position.apply(step);
    }

    let mut body: String = scene.furniture().iter().map(element).collect();
    for (disk, (x, y)) in scene.places(start) {
        body += &format!("<g transform=\"translate({x} {y})\">\n");
        body.extend(scene.disk(disk, (0.0, 0.0)).iter().map(element));
        let journey = &journeys[disk.index()];
        if let Some(&(_, end)) = journey.last() {
            let stops =
                || [(0.0, (x, y))].into_iter().chain(journey.iter().copied()).chain([(1.0, end)]);
            let times: Vec<String> = stops().map(|(time, _)| format!("{time:.6}")).collect();
            let places: Vec<String> = stops().map(|(_, (x, y))| format!("{x} {y}")).collect();
            let (times, places) = (times.join(";"), places.join(";"));
            body += &format!(
                "<animateTransform attributeName=\"transform\" type=\"translate\" {timing} keyTimes=\"{times}\" values=\"{places}\"/>\n"
            );
        }
        body += "</g>\n";
    }
    let refused: Option<String> =
        refusal.as_ref().map(|it| it.picture(scene, &position).iter().map(element).collect());
    if moves.is_empty() {
        body.extend(opening.iter().map(|caption| element(&scene.caption(caption))));
        return document(scene.size, &format!("Tower of Hanoi: {start}"), &refused.unwrap_or(body));
    }
    let begins = |caption: usize| match caption {
        0 => 0.0,
        _ if caption > moves.len() => 1.0,
        _ => (PAUSES[0] + pace * (caption - 1) as f32) / total,
    };
    let captions = opening.iter().cloned().chain(caption::of_moves(moves, &scene.names));
    for (index, caption) in captions.enumerate() {
        body += &timed(&element(&scene.caption(&caption)), [index, index + 1].map(begins), &timing);
    }
    let (((x, y), length), begin, end) =
        (scene.track(), PAUSES[0] / total, 1.0 - last_pause / total);
    body += &format!(
        "<rect x=\"{x}\" y=\"{}\" width=\"0\" height=\"4\" rx=\"2\" fill=\"{}\"><animate attributeName=\"width\" {timing} \
         keyTimes=\"0;{begin:.6};{end:.6};1\" values=\"0;0;{length};{length}\"/></rect>\n",
        y - 2.0,
        hex(BLUE)
    );
    if let Some(picture) = refused {
        let (width, height) = scene.size;
        let paper = format!(
            "<rect width=\"{width}\" height=\"{height}\" rx=\"12\" fill=\"{}\"/>\n",
            hex(PAPER)
        );
        body += &timed(&(paper + &picture), [end, 1.0], &timing);
    }
    document(
        scene.size,
        &format!("Tower of Hanoi: {} from {start} to {position}", counted(moves.len(), "move")),
        &body,
    )
}
