//! The goal `any`, a digit per disk, and disks that are numbered from 0.

use crate::common::*;
use hanoi_core::{Control, Generator, PegNames, Position, PuzzleOptions, Rules};

fn start(text: &str, options: PuzzleOptions) -> Result<String, String> {
    let puzzle = options.start(text).build().map_err(|error| error.to_string())?;
    Ok(puzzle.start().to_letters())
}

fn nearest_tower(rules: Rules, start: &Position) -> Position {
    let found = breadth_first(rules, start);
    let tower = |index| Position::tower(start.pegs(), start.disks(), peg(index)).unwrap();
    let others = (0..start.pegs()).rev().map(tower).filter(|tower| tower != start);
    others.min_by_key(|tower| found[tower].0).unwrap()
}

#[test]
fn any_goal_is_the_tower_that_breadth_first_search_finds_first() {
    for rules in ALL_RULES {
        for (pegs, disks) in [(3, 1), (3, 2), (3, 4), (4, 1), (4, 3), (5, 2), (9, 1)] {
            for start in all_positions(pegs, disks) {
                let options = PuzzleOptions::new().rules(rules).start(start.to_string());
                let puzzle = options.goal("any").build_with(&Control::new().threads(1)).unwrap();
                assert_eq!(puzzle.goal(), &nearest_tower(rules, &start), "{rules} from {start}");
            }
        }
    }
}

#[test]
fn any_goal_is_found_where_the_other_towers_are_beyond_a_search() {
    for (rules, disks) in [(Rules::Classic, 100_000), (Rules::Adjacent, 100), (Rules::Star, 100)] {
        let options = PuzzleOptions::new().pegs(4).rules(rules).goal(" ANY\n");
        let puzzle = options.start("B".repeat(disks) + "A").build().unwrap();
        assert_eq!(puzzle.goal().to_letters(), "B".repeat(disks + 1));
    }
    let empty = PuzzleOptions::new().disks(0).rules(Rules::Cyclic).goal("any").build().unwrap();
    assert_eq!(empty.start(), empty.goal());
}

#[test]
fn each_generated_puzzle_has_its_own_nearest_tower() {
    let options = PuzzleOptions::new().disks(3).rules(Rules::Cyclic).goal("any");
    let mut generator = Generator::from_options(&options, 1).unwrap();
    for _ in 0..50 {
        let drawn = generator.draw(&Control::new()).unwrap();
        assert_eq!(drawn.puzzle().goal(), &nearest_tower(Rules::Cyclic, drawn.puzzle().start()));
    }
    let error = generator.distance(2.into()).draw(&Control::new()).unwrap_err();
    assert!(error.to_string().contains("cannot be 'any'"));
}

#[test]
fn digits_are_pegs_where_one_reading_fits() {
    let plain = PuzzleOptions::new;
    let counted = |names| PuzzleOptions::new().peg_names(names);
    for (text, options, letters) in [
        ("0120", plain(), "ABCA"),
        ("1231", plain(), "ABCA"),
        ("14", plain().pegs(4), "AD"),
        ("12", counted(PegNames::FromZero), "BC"),
        ("12", counted(PegNames::FromOne), "AB"),
        ("0", plain().disks(3), "AAA"),
    ] {
        assert_eq!(start(text, options).as_deref(), Ok(letters));
    }
    for (text, options, cause) in [
        ("122", plain(), "`peg_names(0)` or `peg_names(1)`"),
        ("13", plain().pegs(4), "`peg_names(0)` or `peg_names(1)`"),
        ("03", plain(), "both a peg 0 and a peg 3"),
        ("14", plain(), "no peg 4 among 3"),
        ("01", counted(PegNames::FromOne), "no peg 0"),
        ("01", plain().disks(3), "the start has 2 disks"),
        (&"0".repeat(1_000_001), plain(), "1,000,000"),
        ("any", plain(), "only the goal"),
    ] {
        let message = start(text, options).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn disks_may_be_numbered_from_0() {
    let from_zero = || PuzzleOptions::new().disks_from(0);
    for text in ["[[3,0],[],[2,1]]", "03-x-12", "0,3-x-1,2", "ACCA", "0220"] {
        assert_eq!(start(text, from_zero()).as_deref(), Ok("ACCA"), "{text}");
    }
    assert_eq!(start("9876543210-x-x", from_zero()), Ok("A".repeat(10)));
    for (text, options, cause) in [
        ("12-x-x", from_zero(), "disk 0 is missing"),
        ("0-0-x", from_zero(), "disk 0 appears twice"),
        ("012345678910-x-x", from_zero(), "commas"),
        ("01-x-x", PuzzleOptions::new().disks_from(1), "no disk 0"),
    ] {
        let message = start(text, options).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
    let error = PuzzleOptions::new().disks(3).disks_from(2).build().unwrap_err();
    assert_eq!(error.to_string(), "disks are numbered from 0 or 1, not from 2");
}

#[test]
fn a_start_may_be_a_board_as_check_reads_it() {
    let start =
        |text: &str| PuzzleOptions::new().start(text).build().map(|it| it.start().to_letters());
    for board in [
        "A: 3 2, B: 1, C: empty",
        "[3,2] [1] []",
        "c: -\nb: 1\na: 3, 2",
        "Peg 1: [3, 2] | Peg 2: [1] | Peg 3: []",
        "{'target': [], 'source': [3, 2], 'spare': [1]}",
        "([3, 2], [1], [])",
    ] {
        assert_eq!(start(board).as_deref(), Ok("AAB"), "{board}");
    }
    assert_eq!(start("A: 2, B: empty, C: empty, D: 1").as_deref(), Ok("AD"));
    for text in [
        "A: 3 2, B: 1, D: empty",
        "A: 3 2, C: 1",
        "A: 3 1, B: 1, C: empty",
        "[3,2] [1] [] x",
        "32|1|-",
    ] {
        assert!(start(text).is_err(), "{text}");
    }
}

#[test]
fn digits_that_could_be_disks_or_pegs_are_refused_with_both_spellings() {
    for (text, spellings) in
        [("321", ["321-x-x", "CBA"]), ("123", ["123-x-x", "ABC"]), ("3 2 1", ["3-2-1", "CBA"])]
    {
        let options = PuzzleOptions::new().start(text);
        let error = options.build().unwrap_err().to_string();
        assert!(spellings.iter().all(|spelling| error.contains(spelling)), "{error}");
        let settled = options.peg_names("1".parse().unwrap()).build().unwrap();
        assert_eq!(settled.start().to_letters(), spellings[1]);
    }
}
