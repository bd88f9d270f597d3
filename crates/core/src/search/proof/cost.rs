//! Whether a proof will fit in memory, told from the widths that earlier proofs reached.
//!
//! Trials with fewer disks would tell little: a disk may leave a proof as wide as it was, or
//! make it twenty times as wide. But there are few towers, so their widths are on record.

use crate::error::Error;
use crate::search::limits::{too_large, usable};

const RECORD: &str = include_str!("../../../data/proof_widths.txt");
/// The tower that each row of the record begins with.
const FIRST_RECORDED_DISKS: usize = 12;

/// The factor for each disk beyond the record, at the least and as a rule.
const LEAST_GROWTH: f64 = 2.0;
const GROWTH: f64 = 4.0;

/// For each position of the widest layer. A proof counts on three copies of a layer, at 8 bytes each.
const LEAST_BYTES: f64 = 20.0;
const LIKELY_BYTES: f64 = 32.0;
/// Where memory is short the tables are smaller, and so the layers wider.
const SAFE_BYTES: f64 = 128.0;
/// Two layers are held at a time, and all of them come to about eleven of the widest.
const WORK: f64 = 11.0 * 16.0;
/// A larger table would take longer to make than it saves.
const TABLE_ENTRIES: f64 = 4.0;

/// Ranks have 32 bits.
pub(super) fn most_entries(pegs: usize, disks: usize) -> u64 {
    (width(pegs, disks, GROWTH) * TABLE_ENTRIES).clamp(250e6, u32::MAX.into()) as u64
}

pub(super) fn expected_work(pegs: usize, disks: usize) -> u64 {
    (width(pegs, disks, GROWTH) * WORK) as u64
}

pub(super) fn is_sure_to_exceed(pegs: usize, disks: usize, limit: u64) -> bool {
    width(pegs, disks, LEAST_GROWTH) * LEAST_BYTES > limit as f64
}

/// For a tower that does not fit: about what it needs, and the tallest that would.
pub(super) fn refusal(pegs: usize, disks: usize, limit: u64) -> Error {
    let widths_that_fit = 1.0..=usable(limit) as f64 / SAFE_BYTES;
    let fits = |&fewer: &usize| widths_that_fit.contains(&width(pegs, fewer, GROWTH));
    let needed = width(pegs, disks, GROWTH) * LIKELY_BYTES;
    too_large("proof", disks, limit, Some(needed), (1..disks).rfind(fits))
}

/// Of the widest layer, or 0 for a tower that is too short to be on record.
fn width(pegs: usize, disks: usize, growth: f64) -> f64 {
    let nearest = recorded_widths(pegs).take_while(|&(at, _)| at <= disks).last();
    nearest.map_or(0.0, |(at, width)| width as f64 * growth.powi((disks - at) as i32))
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

#[test]
fn the_record_holds_where_it_is_quick_to_check() {
    for pegs in 4..=7 {
        assert!(recorded_widths(pegs).count() > 2);
        let (disks, width) = recorded_widths(pegs).next().unwrap();
        let tower = crate::PuzzleOptions::new().pegs(pegs).disks(disks).build().unwrap();
        let control = crate::Control::new().memory(1 << 30);
        let moves = tower.solve(&control).unwrap().moves().count();
        let mut monitor = super::Monitor::new(&control);
        assert_eq!(super::FOR_PEGS[pegs - 4](disks - 1, moves / 2, &mut monitor), Ok(None));
        assert_eq!(monitor.widths.iter().max(), Some(&width));
        assert!(!is_sure_to_exceed(pegs, disks, monitor.peak), "{disks} on {pegs}");
    }
}
