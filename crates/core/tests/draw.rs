//! Pictures.

use std::collections::HashSet;

use crate::common::*;
use hanoi_core::{Control, Drawing, ErrorKind, Puzzle, Rules};

/// The picture that is showing when the GIF ends, as colours.
fn last_picture(bytes: &[u8], scale: usize) -> Vec<[u8; 3]> {
    let mut decoder = gif::DecodeOptions::new().read_info(bytes).unwrap();
    let (width, palette) = (
        usize::from(decoder.width()),
        decoder.global_palette().unwrap().as_chunks::<3>().0.to_vec(),
    );
    let mut picture = vec![[0; 3]; width * usize::from(decoder.height())];
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (at, &index) in
            frame.buffer.iter().enumerate().filter(|&(_, &index)| Some(index) != frame.transparent)
        {
            let (x, y) = (
                usize::from(frame.left) + at % usize::from(frame.width),
                usize::from(frame.top) + at / usize::from(frame.width),
            );
            picture[y * width + x] = palette[usize::from(index)];
        }
    }
    // Without the caption and the progress bar.
    picture[76 * scale * width..picture.len() - 16 * scale * width].to_vec()
}

/// Each GIF rounds its colours to its own palette.
fn is_close((a, b): (&[u8; 3], &[u8; 3])) -> bool {
    (0..3).all(|at| a[at].abs_diff(b[at]) < 30)
}

#[test]
fn the_gif_is_small_and_ends_at_the_goal() {
    let puzzle = Puzzle::classic(4).unwrap();
    let animation = Drawing::new(&puzzle).gif(&Control::new()).unwrap();
    let goal = Drawing::new(&between(Rules::Classic, puzzle.goal(), puzzle.goal()))
        .gif(&Control::new())
        .unwrap();
    assert!(animation.len() < 500_000);
    assert!(last_picture(&animation, 3).iter().zip(&last_picture(&goal, 3)).all(is_close));
}

#[test]
fn the_largest_puzzle_fits_a_slide_and_leaves_no_trace() {
    let puzzle = towers(Rules::Classic, 9, 64, "A", "I");
    // The last moves are enough to leave a trace.
    let ending = solve(&puzzle).moves().collect::<Vec<_>>();
    let (near_goal, _) = solve(&puzzle).after(&(ending.len() as u64 - 6).into()).unwrap();
    let animation = Drawing::new(&between(Rules::Classic, &near_goal, puzzle.goal()))
        .moves(ending[ending.len() - 6..].to_vec())
        .gif(&Control::new())
        .unwrap();
    let decoder = gif::DecodeOptions::new().read_info(&animation[..]).unwrap();
    assert!(decoder.width() <= 1920 && decoder.height() <= 1080);
    let goal = Drawing::new(&between(Rules::Classic, puzzle.goal(), puzzle.goal()))
        .gif(&Control::new())
        .unwrap();
    assert!(last_picture(&animation, 1).iter().zip(&last_picture(&goal, 1)).all(is_close));
}

#[test]
fn the_thread_count_changes_no_byte_of_a_gif() {
    let drawing = Drawing::new(&Puzzle::classic(4).unwrap());
    let gif = |threads| drawing.gif(&Control::new().threads(threads)).unwrap();
    assert!(gif(1) == gif(3));
}

#[test]
fn the_svg_has_four_stops_for_each_move() {
    let svg = Drawing::new(&Puzzle::classic(3).unwrap()).svg(&Control::new()).unwrap();
    let times = |line: &str| -> Vec<f64> {
        line.split("keyTimes=\"")
            .nth(1)
            .unwrap()
            .split('"')
            .next()
            .unwrap()
            .split(';')
            .map(|time| time.parse().unwrap())
            .collect()
    };
    let disks: Vec<Vec<f64>> =
        svg.lines().filter(|line| line.starts_with("<animateTransform")).map(times).collect();
    assert_eq!(disks.iter().map(Vec::len).collect::<Vec<_>>(), [6, 10, 18]);
    assert!(disks.iter().all(|times| times.is_sorted()));
}

#[test]
fn in_the_graph_every_move_is_one_step_and_no_points_coincide() {
    let mut points = HashSet::new();
    for position in all_positions(3, 5) {
        let (x, y) = position.graph_point().unwrap();
        assert!(points.insert(((x * 1000.0).round() as i32, (y * 1000.0).round() as i32)));
        for (next_x, next_y) in successors(Rules::Classic, &position)
            .iter()
            .map(|(_, next)| next.graph_point().unwrap())
        {
            assert!(((x - next_x).hypot(y - next_y) - 1.0 / 31.0).abs() < 1e-9);
        }
    }
}

#[test]
fn a_picture_too_large_to_be_useful_is_refused() {
    let drawing = |disks| Drawing::new(&Puzzle::classic(disks).unwrap());
    let control = Control::new();
    let long_search = Drawing::new(&towers(Rules::Cyclic, 4, 30, "A", "C"));
    assert!(long_search.svg(&control).unwrap_err().to_string().contains("1023 moves"));
    for outcome in [
        drawing(11).svg(&control),
        drawing(9).graph(&control),
        drawing(65).moves(vec![]).svg(&control),
    ] {
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn the_call_tree_speaks_of_brackets_only_where_it_has_them() {
    for disks in 1..=6 {
        let svg = Drawing::new(&Puzzle::classic(disks).unwrap()).calls().unwrap();
        assert_eq!(svg.contains("In brackets"), svg.contains(">(A)<"), "{disks}");
    }
}
