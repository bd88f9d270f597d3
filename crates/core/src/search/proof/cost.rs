//! Whether a proof will fit in memory, told from the widths that earlier proofs reached.
//!
//! Trials with fewer disks would tell little: a disk may leave a proof as wide as it was, or
//! make it twenty times as wide. But there are few towers, so their widths are on record.

use crate::search::limits::usable;

const RECORD: &str = include_str!("../../../data/proof_widths.txt");
/// The tower that each row of the record begins with.
const FIRST_RECORDED_DISKS: usize = 12;

/// What a proof costs, by one reckoning.
struct Rates {
    /// For each position of the widest layer.
    bytes: f64,
    /// The factor for each disk beyond the record.
    growth: f64,
}

/// A proof counts on seven copies of a layer at 8 bytes a position, or 56. Some copies are of the
/// narrower layers beside the widest.
const LEAST: Rates = Rates { bytes: 48.0, growth: 2.0 };
/// Where memory is short the tables are smaller, and so the layers wider.
const LIKELY: Rates = Rates { bytes: 128.0, growth: 4.0 };

/// The bytes held, added up over the layers, which come to about eleven of the widest.
const WORK: Rates = Rates { bytes: 11.0 * 32.0, growth: 4.0 };

pub(super) fn expected_work(pegs: usize, disks: usize) -> Option<u64> {
    bytes(pegs, disks, &WORK).map(|work| work as u64)
}

pub(super) fn is_sure_to_exceed(pegs: usize, disks: usize, limit: u64) -> bool {
    bytes(pegs, disks, &LEAST).is_some_and(|bytes| bytes > limit as f64)
}

pub(super) fn likely_bytes(pegs: usize, disks: usize) -> Option<f64> {
    bytes(pegs, disks, &LIKELY)
}

/// An estimate, for a tower of `disks` that does not fit.
pub(super) fn most_disks_that_fit(pegs: usize, disks: usize, limit: u64) -> Option<usize> {
    (1..disks).rfind(|&fewer| {
        bytes(pegs, fewer, &LIKELY).is_some_and(|bytes| bytes <= usable(limit) as f64)
    })
}

/// `None` for a tower that is too short to be on record.
fn bytes(pegs: usize, disks: usize, rates: &Rates) -> Option<f64> {
    let (recorded_disks, width) =
        recorded_widths(pegs).take_while(|&(at, _)| at <= disks).last()?;
    Some(width as f64 * rates.bytes * rates.growth.powi((disks - recorded_disks) as i32))
}

/// Each number of disks with its proof's widest layer.
fn recorded_widths(pegs: usize) -> impl Iterator<Item = (usize, u64)> {
    let rows = RECORD.lines().filter_map(|row| row.split_once(" | "));
    let widths = rows
        .filter(move |(row_pegs, _)| row_pegs.parse() == Ok(pegs))
        .flat_map(|(_, widths)| widths.split(' '))
        .map(|width| width.parse().expect("the record holds numbers"));
    (FIRST_RECORDED_DISKS..).zip(widths)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::limits::Monitor;
    use crate::search::proof::shortest_clearing;
    use crate::search::space::Space;
    use crate::{Control, PuzzleOptions, Rules};

    #[test]
    fn the_record_holds_where_it_is_quick_to_check() {
        let control = Control::new().memory(1 << 30);
        for pegs in 4..=7 {
            assert!(recorded_widths(pegs).count() > 2);
            for (disks, width) in recorded_widths(pegs).take(1) {
                let tower = PuzzleOptions::new().pegs(pegs).disks(disks).build().unwrap();
                let moves = tower.solve(&control).unwrap().moves().count();
                let space = Space::new(Rules::Classic, pegs, disks - 1).unwrap();
                let mut monitor = Monitor::new(&control);
                assert_eq!(shortest_clearing(space, moves / 2, &mut monitor), Ok(None));
                assert_eq!(monitor.widths.iter().max(), Some(&width));
                assert!(!is_sure_to_exceed(pegs, disks, monitor.peak), "{disks} on {pegs}");
            }
        }
    }
}
