//! A wrong recursion is the right one with slips in it. This tries each slip, and then each pair, for
//! the fewest that print exactly what a student's program did, at every size.
//!
//! Repair tools such as AutoGrader (Singh, Gulwani and Solar-Lezama, 2013) search changes to the
//! source. Here the output is enough, so the language does not matter.

use super::Diagnosis::*;
use super::function::{Function, Number, ORDERS_OF_CALLS, Order, Pegs, SAME, right_functions};
use super::{Bug, Diagnosis, FEWEST_MOVES_TO_DIAGNOSE, MAX_DISKS};
use crate::check::transcript::{OPENING_MOVES, Transcript};
use crate::puzzle::Puzzle;

const ORDERS: [Order; 6] = [SAME, [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
/// With fewer disks, some pair would explain nearly any list.
const FEWEST_DISKS_FOR_PAIRS: usize = 3;
/// A recursion shows its slips in its first small towers, so a list that is right for so long has none.
const MOVES_TO_SHOW_PAIRS: u64 = 16;

const FIRST_CALL: &str = "That call and your function have to take the start, the goal and the spare peg in the same order.";
const BASE_CASE: &str =
    "The smallest disk has to move once, from the source to the target of its call.";
const CALLS: [&str; 2] = [
    "Before disk n can move, the n - 1 disks above it have to go from the source to the spare peg.",
    "After disk n has moved, the n - 1 others have to follow it from the spare peg to the target.",
];
const MOVE: &str = "Between the two calls, disk n has to move from the source to the target.";
const NUMBER: &str = "The disk that a call moves is its n, and the smallest is 1.";
const ONCE: &str = "Call your function once, and print each move in one place.";

struct Slip {
    diagnosis: Diagnosis,
    symptom: String,
    cure: &'static str,
    make: Box<dyn Fn(&mut Function)>,
}

/// Where two print the same, the first is named.
#[rustfmt::skip]
fn slips() -> Vec<Slip> {
    let mut slips = Vec::new();
    let mut add = |diagnosis, symptom: &str, cure, make: Box<dyn Fn(&mut Function)>| {
        slips.push(Slip { diagnosis, symptom: symptom.into(), cure, make });
    };
    for order in ORDERS.into_iter().skip(1) {
        let (diagnosis, symptom) = match order {
            [0, 2, 1] => (SpareAndGoalSwapped, "the call that starts it swaps the goal and the spare peg"),
            _ => (WrongArguments, "the call that starts it has its pegs in another order"),
        };
        add(diagnosis, symptom, FIRST_CALL, Box::new(move |it| it.first_call = order));
    }
    let printed = ORDERS.into_iter().skip(1).map(|order| (Pegs::Own(order), "prints other pegs"));
    let printed: Vec<_> = printed.chain([(Pegs::Fixed(SAME), "always prints the same pegs")]).collect();
    for &(pegs, fault) in &printed {
        let (diagnosis, fault) = match pegs {
            Pegs::Own([1, 0, _]) => (FromAndToSwapped, "is printed the wrong way round"),
            _ => (WrongArguments, fault),
        };
        add(diagnosis, &format!("the move {fault}"), MOVE, Box::new(move |it| it.own_move = Some(pegs)));
    }
    add(WrongBaseCase, "the base case comes a level early", BASE_CASE, Box::new(|it| it.base_level += 1));
    add(WrongBaseCase, "the base case comes a level late", BASE_CASE, Box::new(|it| it.base_level -= 1));
    add(WrongBaseCase, "the base case does not return", BASE_CASE, Box::new(|it| it.base_returns = false));
    add(WrongBaseCase, "the base case prints nothing", BASE_CASE, Box::new(|it| it.base_move = None));
    for &(pegs, fault) in &printed {
        let make = move |it: &mut Function| it.base_move = it.base_move.and(Some(pegs));
        add(WrongBaseCase, &format!("the base case {fault}"), BASE_CASE, Box::new(make));
    }
    for (index, call) in ["the first recursive call", "the second recursive call"].into_iter().enumerate() {
        let (cure, right) = (CALLS[index], ORDERS_OF_CALLS[index]);
        add(CallMissing, &format!("{call} is missing"), cure, Box::new(move |it| it.calls[index] = None));
        let others = ORDERS.into_iter().filter(|&order| order != right);
        let others = others.map(|order| (Pegs::Own(order), "has its pegs in another order"));
        for (pegs, fault) in others.chain([(Pegs::Fixed(right), "has fixed letters for its pegs")]) {
            add(WrongArguments, &format!("{call} {fault}"), cure, Box::new(move |it| it.calls[index] = Some(pegs)));
        }
        add(WrongArguments, &format!("{call} passes n - 2"), cure, Box::new(move |it| it.steps_down[index] = 2));
    }
    // In front of the second call, it does no harm.
    add(EarlyReturn, "`return` stands in front of the first recursive call", "Then the rest never runs.", Box::new(|it| it.returns_first_call = true));
    add(MoveBeforeCalls, "the move is printed before both calls", MOVE, Box::new(|it| it.calls_before_move = 0));
    add(MoveAfterCalls, "the move is printed after both calls", MOVE, Box::new(|it| it.calls_before_move = 2));
    add(MoveMissing, "the move between the calls is not printed", MOVE, Box::new(|it| it.own_move = None));
    for (diagnosis, symptom, number) in [
        (StepAsDisk, "the step's number is printed as the disk's", Number::Step),
        (WrongDiskNumber, "the disk's number is one too small", Number::Plus(-1)),
        (WrongDiskNumber, "the disk's number is one too large", Number::Plus(1)),
        (WrongDiskNumber, "the disks are numbered from the largest", Number::FromLargest),
        (WrongDiskNumber, "the move always names disk 1", Number::One),
        (WrongDiskNumber, "the move always names the largest disk", Number::Largest),
    ] {
        add(diagnosis, symptom, NUMBER, Box::new(move |it| it.number = number));
    }
    add(PrintedTwice, "the whole solution is printed twice", ONCE, Box::new(|it| it.runs = 2));
    add(PrintedTwice, "each move is printed twice", ONCE, Box::new(|it| it.prints = 2));
    slips
}

/// The bug that explains the lists, each with its number of disks, the largest last. `puzzles` have
/// the goals that are allowed, at any size.
pub(in crate::check) fn explain(
    puzzles: &[&Puzzle],
    lists: &[(usize, &Transcript)],
) -> Option<Bug> {
    let &(largest, list) = lists.last().filter(|it| it.0 <= MAX_DISKS && it.1.moves > 0)?;
    let towers =
        puzzles.iter().filter(|it| it.has_three_classic_pegs()).filter_map(|it| it.towers());
    let ends = towers.filter(|(from, to)| from != to).map(|(from, to)| [from, to, from.third(to)]);
    let ways: Vec<_> =
        ends.clone().flat_map(|pegs| right_functions().map(|right| (pegs, right))).collect();
    let slips = ways.first().map(|_| slips())?;
    let is_short = lists.iter().map(|(_, list)| list.moves).sum::<u64>() < FEWEST_MOVES_TO_DIAGNOSE;
    let bug = |chosen: &[&Slip]| {
        ways.iter().find_map(|&(pegs, ref right)| {
            let mut function = *right;
            chosen.iter().for_each(|slip| (slip.make)(&mut function));
            let prints = |&(disks, list): &(usize, &Transcript)| {
                list.is_printed_by(|output| function.run(disks, pegs, output))
            };
            let is_match = !function.repeats_plainer_one() && lists.iter().rev().all(prints);
            is_match.then(|| bug_of(chosen, function.marked(right, pegs)))
        })
    };
    let is_telling = |slip: &&Slip| !is_short || slip.diagnosis == EarlyReturn && largest > 2;
    let in_pairs = || {
        let mut pairs = slips.iter().enumerate().flat_map(|(index, first)| {
            slips[index + 1..].iter().map(move |second| [first, second])
        });
        pairs.find_map(|pair| bug(&pair))
    };
    let beside_right = |leeway| {
        ends.clone()
            .map(move |pegs| list.compare(leeway, |to| right_functions()[0].run(largest, pegs, to)))
    };
    // One wrong move in one short list is rather a slip of the pen.
    let is_by_hand = |(right, is_whole): (Transcript, _)| is_whole && right.moves == list.moves;
    if lists.len() == 1 && list.moves <= OPENING_MOVES as u64 && beside_right(1).any(is_by_hand) {
        return None;
    }
    let begins_right =
        lists.len() == 1 && beside_right(0).any(|it| it.0.moves > MOVES_TO_SHOW_PAIRS);
    let may_be_pair = !is_short && !begins_right && largest >= FEWEST_DISKS_FOR_PAIRS;
    (slips.iter().filter(is_telling).find_map(|slip| bug(&[slip])))
        .or_else(|| may_be_pair.then(in_pairs)?)
}

fn bug_of(slips: &[&Slip], like: String) -> Bug {
    let symptoms: Vec<&str> = slips.iter().map(|slip| &*slip.symptom).collect();
    let mut cures: Vec<&str> = slips.iter().map(|slip| slip.cure).collect();
    cures.dedup();
    let explanation = format!(
        "This behaves like a recursion in which {}. {}",
        symptoms.join(", and "),
        cures.join(" ")
    );
    Bug { like: Some(like), ..Bug::new(slips[0].diagnosis, explanation) }
}
