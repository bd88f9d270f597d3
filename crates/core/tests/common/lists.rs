//! Move lists on three pegs, made without the library.

/// A disk and two pegs' indexes.
pub type Step = (usize, usize, usize);

pub fn solution(disks: usize, from: usize, to: usize) -> Vec<Step> {
    if disks == 0 {
        return Vec::new();
    }
    let via = 3 - from - to;
    [solution(disks - 1, from, via), vec![(disks, from, to)], solution(disks - 1, via, to)].concat()
}

/// Each peg's disks, bottom first, after these moves, legal or not.
pub fn stacks_after(disks: usize, steps: &[Step]) -> [Vec<usize>; 3] {
    let mut stacks = [(1..=disks).rev().collect::<Vec<_>>(), vec![], vec![]];
    for &(disk, _, to) in steps {
        stacks.iter_mut().for_each(|stack| stack.retain(|&other| other != disk));
        stacks[to].push(disk);
    }
    stacks
}

/// A move of a top disk onto a smaller one, if there is one after these moves.
pub fn illegal_move(disks: usize, steps: &[Step], random: &mut fastrand::Rng) -> Option<Step> {
    let tops = stacks_after(disks, steps).map(|stack| stack.last().copied());
    let moves = (0..9).filter_map(|pair| {
        let (from, to) = (pair / 3, pair % 3);
        (tops[from]? > tops[to]?).then_some((tops[from]?, from, to))
    });
    random.choice(moves.collect::<Vec<_>>())
}
