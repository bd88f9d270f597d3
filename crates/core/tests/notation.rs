//! Reading and writing positions and numbers.

use crate::common::*;
use hanoi_core::{Count, Disk, PegNames, Position, PuzzleOptions};

#[test]
fn every_notation_gives_the_same_position() {
    for text in [
        "xx14-xxxx-xx23",
        "14-x-23",
        "41//32",
        "14 | X | 23",
        "1,4--2,3",
        "[[4,1],[],[3,2]]",
        " [ [1, 4], [], [2, 3] ]\r\n",
        "ACCA",
        "a c c a",
    ] {
        assert_eq!(text.parse::<Position>().unwrap().to_string(), "xx14-xxxx-xx23", "{text}");
    }
}

#[test]
fn notations_round_trip() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..2000 {
        let (pegs, disks) = (random.usize(3..=9), random.usize(0..130));
        let position = random_position(&mut random, pegs, disks);
        assert_eq!(position.to_string().parse(), Ok(position.clone()));
        assert_eq!(position.to_json().parse(), Ok(position.clone()));
        let peg_of = |disk| position.peg_of(Disk::new(disk).unwrap()).unwrap().to_string();
        let letters: String = (1..=disks).rev().map(peg_of).collect();
        if disks > 0 {
            assert_eq!(
                PuzzleOptions::new()
                    .pegs(pegs)
                    .disks(disks)
                    .start(letters)
                    .build()
                    .unwrap()
                    .start(),
                &position
            );
        }
    }
}

#[test]
fn a_bad_position_is_refused_with_its_cause() {
    for (text, cause) in [
        ("13-x-x", "disk 2 is missing"),
        ("12-2-x", "disk 2 appears twice"),
        ("132-x-x", "out of order on peg A"),
        ("12-43-x", "opposite order"),
        ("12-0-x", "no disk 0"),
        ("12-3", "3 to 9 pegs, not 2"),
        ("1-x-x-x-x-x-x-x-x-x", "3 to 9 pegs, not 10"),
        ("ABD", "no peg D"),
        ("12345678910-x-x", "commas"),
        ("1,99999999999999999999999-x-x", "not a disk number"),
        ("1q-x-x", "'q' is not a disk number"),
        ("123", "not a position"),
        ("", "not a position"),
        ("\u{1b}[2J", "'\\u{1b}[2J'"),
        ("[[1],[-2],[]]", "line 1, column"),
        (&"[".repeat(100_000), "line 1, column"),
        (&"A".repeat(1_000_001), "1,000,000"),
        (&("1".repeat(1_000_001) + "-x-x"), "1,000,000"),
        (&"-".repeat(1_000_000), "3 to 9 pegs"),
    ] {
        let message = text.parse::<Position>().unwrap_err().to_string();
        assert!(message.contains(cause) && message.len() < 200, "{message}");
    }
}

#[test]
fn random_text_never_panics() {
    let mut random = fastrand::Rng::with_seed(4);
    let alphabet: Vec<char> = "0123--//,,xxABZ[] é".chars().collect();
    let mut accepted = 0;
    for _ in 0..50_000 {
        let text: String =
            (0..random.usize(..9)).map(|_| alphabet[random.usize(..alphabet.len())]).collect();
        if let Ok(position) = text.parse::<Position>() {
            assert_eq!(position.to_string().parse(), Ok(position));
            accepted += 1;
        }
    }
    assert!(accepted > 100);
}

#[test]
fn a_numbered_tower_is_never_guessed() {
    let goal = |text: &str, options: PuzzleOptions| {
        options.disks(1).goal(text).build().map(|puzzle| puzzle.goal().to_string())
    };
    assert_eq!(goal("0", PuzzleOptions::new()).unwrap(), "1-x-x");
    assert_eq!(goal("3", PuzzleOptions::new()).unwrap(), "x-x-1");
    assert!(goal("2", PuzzleOptions::new()).unwrap_err().to_string().contains("peg B or peg C"));
    assert!(goal("3", PuzzleOptions::new().pegs(4)).is_err());
    assert_eq!(goal("2", PuzzleOptions::new().peg_names(PegNames::FromZero)).unwrap(), "x-x-1");
    assert!(goal("0", PuzzleOptions::new().peg_names(PegNames::FromOne)).is_err());
}

#[test]
fn json_numbers_turn_into_strings_above_two_to_the_53() {
    assert_eq!(Count::from(1 << 53).to_json(), "9007199254740992");
    assert_eq!(Count::from((1 << 53) + 1).to_json(), "\"9007199254740993\"");
}
