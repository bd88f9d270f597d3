//! The value types: serde, parsing, and the moves of a position.

use std::fmt::Debug;

use hanoi_core::{Count, Disk, Move, Peg, PegNames, Position, Puzzle, Rules, Verdict};
use serde::{Serialize, de::DeserializeOwned};

fn assert_shape<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, json: &str) {
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    assert_eq!(serde_json::from_str::<T>(json).unwrap(), value);
}

#[test]
fn values_have_the_shapes_of_the_commands_json() {
    assert_shape("2 A C".parse::<Move>().unwrap(), r#"{"disk":2,"from":"A","to":"C"}"#);
    assert_shape(
        Puzzle::classic(2).unwrap(),
        r#"{"rules":"classic","start":[[2,1],[],[]],"goal":[[],[],[2,1]]}"#,
    );
    assert_shape(
        [Count::from(1 << 53), Count::from((1 << 53) + 1)],
        r#"[9007199254740992,"9007199254740993"]"#,
    );
    assert_shape((Verdict::WrongPeg, PegNames::FromOne), r#"["wrong-peg","1"]"#);
}

#[test]
fn what_is_read_is_checked() {
    assert!(
        serde_json::from_str::<Disk>("0").is_err() && serde_json::from_str::<Peg>("\"J\"").is_err()
    );
    assert!(serde_json::from_str::<Position>("[[3,1],[],[]]").is_err());
    assert!(
        serde_json::from_str::<Puzzle>(r#"{"rules":"star","start":[[1],[],[]],"goal":[[],[],[]]}"#)
            .is_err()
    );
    for text in ["", "A C", "0 A C", "1 A", "1 A J", "1 A C B", "Move disk 1 to C"] {
        assert!(text.parse::<Move>().is_err(), "{text}");
    }
    assert!(
        "[[1.5],[],[]]".parse::<Position>().is_err() && "[[-1],[],[]]".parse::<Position>().is_err()
    );
}

#[test]
fn the_legal_moves_of_all_positions_are_the_edges_of_the_graph() {
    for (pegs, disks) in [(3, 4), (4, 3), (5, 2)] {
        let moves: Vec<Move> = Position::all(pegs, disks)
            .unwrap()
            .flat_map(|position| position.legal_moves(Rules::Classic).collect::<Vec<_>>())
            .collect();
        // Two pegs have one move between them unless both are empty.
        let edges = pegs * (pegs - 1) / 2 * (pegs.pow(disks as u32) - (pegs - 2).pow(disks as u32));
        assert_eq!(moves.len(), edges);
        assert!(moves.iter().all(|step| step.to_string().parse() == Ok(*step)));
    }
}
