//! The other brute force, with no tree: count through every sequence of choices like an odometer,
//! and keep those that solve the puzzle. Run it with `cargo run --example odometer`.
//!
//! A position on three pegs has at most three moves. Once the disk that has just moved must rest,
//! at most two are left, so each wheel of the odometer is one bit.

use std::collections::BTreeSet;

use hanoi_core::{Move, Peg, Position, Puzzle};

fn main() -> Result<(), hanoi_core::Error> {
    for solution in solutions(&Puzzle::classic(3)?) {
        println!("{:2} moves: {}", solution.len(), solution.join(" "));
    }
    Ok(())
}

/// Only disk 1 has a choice, and it moves once for each place of the others, at the most.
fn solutions(puzzle: &Puzzle) -> BTreeSet<Vec<String>> {
    let wheels = 3u32.pow(puzzle.disks().saturating_sub(1) as u32);
    (0..1u32 << wheels)
        .filter_map(|reading| follow(puzzle, reading))
        .map(|moves| spell(&moves))
        .collect()
}

/// Plays the choices that one reading of the odometer spells out.
fn follow(puzzle: &Puzzle, mut reading: u32) -> Option<Vec<Move>> {
    let mut path = vec![puzzle.start().clone()];
    let mut moves: Vec<Move> = Vec::new();
    while path.last() != Some(puzzle.goal()) {
        let mut choices = legal_moves(puzzle, path.last()?);
        choices.retain(|(step, _)| Some(step.disk()) != moves.last().map(|last| last.disk()));
        if choices.is_empty() {
            return None;
        }
        let choice =
            choices.iter().position(|(_, next)| next == puzzle.goal()).unwrap_or_else(|| {
                let wheel = reading as usize % choices.len();
                reading /= choices.len() as u32;
                wheel
            });
        let (step, next) = choices.swap_remove(choice);
        if path.contains(&next) {
            return None;
        }
        moves.push(step);
        path.push(next);
    }
    Some(moves)
}

fn legal_moves(puzzle: &Puzzle, position: &Position) -> Vec<(Move, Position)> {
    let pegs = [Peg::A, Peg::B, Peg::C];
    let play = |(from, to)| {
        let step = Move::new(position.top(from)?, from, to);
        let mut next = position.clone();
        next.play(puzzle.rules(), step).ok().map(|()| (step, next))
    };
    pegs.into_iter().flat_map(|from| pegs.map(|to| (from, to))).filter_map(play).collect()
}

fn spell(moves: &[Move]) -> Vec<String> {
    moves.iter().map(|step| format!("{}{}", step.from(), step.to())).collect()
}

#[test]
fn it_finds_what_the_explorer_finds() {
    use hanoi_core::{Control, Explorer, Finding};
    for disks in 0..=3 {
        let puzzle = Puzzle::classic(disks).unwrap();
        let explored =
            Explorer::new(&puzzle).start(&Control::new()).unwrap().map(|finding| match finding {
                Finding::Solution(moves) => spell(&moves),
                other => panic!("{other:?}"),
            });
        assert_eq!(solutions(&puzzle), explored.collect());
    }
}
