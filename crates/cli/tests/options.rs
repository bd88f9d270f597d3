//! Own peg names and the goal `any`, across the commands.

use crate::common::*;

#[test]
fn every_command_that_names_a_peg_uses_own_names() {
    for (arguments, wanted) in [
        ("2 --algorithm recursive --trace", "hanoi(2, from source, to target, via spare)"),
        ("next spare -n 1", "-source-- --spare-- -target--"),
        ("next 12-x-x --json", r#""from":"source","to":"spare""#),
        ("at 2 --step 1 --goal spare", "Move disk 1 from source to target"),
        ("patterns 1", "source→target→spare→source"),
        ("patterns 1", "A is source, B is spare, C is target."),
        ("patterns 1 --json", r#""cycle":"source,target,spare""#),
        ("explore 1 --narrate", "Not from spare: it is empty."),
        ("distance 2 --start target", "0"),
    ] {
        let text = stdout(&mut hanoi(&format!("{arguments} --peg-names source,spare,target")), 0);
        assert!(text.contains(wanted), "{arguments}: {text}");
    }
    assert_eq!(json("distance 3 --json --peg-names N,E,S,W")["distance"], 5);
}

#[test]
fn names_that_are_wrong_or_idle_are_refused() {
    for command in ["distance", "count", "survey", "explore", "generate", "solve --format states"] {
        assert_refused(&mut hanoi(&format!("{command} 2 --peg-names a,b,c")), "no effect");
    }
    assert_refused(&mut hanoi("2 --pegs 4 --peg-names a,b,c"), "3 peg names");
    assert_refused(&mut hanoi("patterns --peg-names a,b,c,d"), "4 peg names");
    assert_refused(&mut hanoi("2 --peg-names a,b,A"), "two pegs");
}

#[test]
fn any_goal_is_searched_for_within_the_memory_given() {
    assert_eq!(json("next 110 --goal any --json")["remaining"], 1);
    assert_refused(
        &mut hanoi("distance 20 --pegs 4 --rules star --goal any --memory 1MB"),
        "memory",
    );
    assert_refused(&mut hanoi("generate 3 --goal any --distance 2"), "name a peg");
}
