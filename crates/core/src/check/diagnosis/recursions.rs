//! The classic wrong recursions, as students write them. Each is run, to see if it prints the list.
//!
//! The right one is in `solve/recursive.rs`. Here `?` only ends a run that cannot match any more.

use super::transcript::{Comparison, Transcript};
use super::{Bug, Diagnosis, FEWEST_MOVES_TO_DIAGNOSE, MAX_DISKS};
use crate::puzzle::{Disk, Move, Peg, Puzzle};

type Output<'a, 'b> = &'a mut Comparison<'b>;
type Recursion = fn(u32, Peg, Peg, Peg, Output) -> Option<()>;

/// Where two print the same, the first is named.
const WRONG_RECURSIONS: &[(Recursion, Diagnosis, &str)] = &[
    (
        |n, from, to, via, out| right(n, from, via, to, &mut |n, from, to| print(n, from, to, out)),
        Diagnosis::SpareAndGoalSwapped,
        "Your moves carry the tower perfectly, but to the spare peg. Swap the goal and the spare peg in your first call.",
    ),
    (
        |n, from, to, via, out| right(n, from, to, via, &mut |n, from, to| print(n, to, from, out)),
        Diagnosis::FromAndToSwapped,
        "Your recursion is right, but each move is printed the wrong way round. Print the peg that the disk leaves first.",
    ),
    (
        |n, from, to, via, out| {
            right(n, from, to, via, &mut |_, from, to| print(out.moves() as u32 + 1, from, to, out))
        },
        Diagnosis::StepAsDisk,
        "Your pegs are right, but the step's number is printed where the disk's belongs. The disk that a call moves is n.",
    ),
    (
        |n, from, to, via, out| {
            right(n, from, to, via, &mut |n, from, to| print(n - 1, from, to, out))
        },
        Diagnosis::WrongDiskNumber,
        "Your pegs are right, but each disk's number is one too small. The smallest disk is 1.",
    ),
    (
        |n, from, to, via, out| {
            right(n, from, to, via, &mut |n, from, to| print(n + 1, from, to, out))
        },
        Diagnosis::WrongDiskNumber,
        "Your pegs are right, but each disk's number is one too large. The smallest disk is 1.",
    ),
    (
        |all, from, to, via, out| {
            right(all, from, to, via, &mut |n, from, to| print(all + 1 - n, from, to, out))
        },
        Diagnosis::WrongDiskNumber,
        "Your pegs are right, but the disks are numbered from the largest. The smallest disk is 1.",
    ),
    (
        |n, from, to, via, out| right(n, to, from, via, &mut |n, from, to| print(n, from, to, out)),
        Diagnosis::WrongArguments,
        "Your moves carry a tower from the goal to the start. Swap these two pegs in your first call.",
    ),
    (
        |n, from, to, via, out| {
            right(n, from, to, via, &mut |n, from, to| print(n, from, from.third(to), out))
        },
        Diagnosis::WrongArguments,
        "Your recursion is right, but each move names the spare peg as its target. Print the target of that call.",
    ),
    (
        first_call_missing,
        Diagnosis::CallMissing,
        "The first recursive call is missing. Before disk n can move, the n - 1 disks above it have to go to the spare peg.",
    ),
    (
        second_call_missing,
        Diagnosis::CallMissing,
        "The second recursive call is missing. After disk n has moved, the n - 1 others have to follow it from the spare peg.",
    ),
    (
        move_before_calls,
        Diagnosis::MoveBeforeCalls,
        "The move is printed before both recursive calls. It belongs between them, when disk n is free to move.",
    ),
    (
        move_after_calls,
        Diagnosis::MoveAfterCalls,
        "The move is printed after both recursive calls. It belongs between them, when disk n is free to move.",
    ),
    (
        base_case_prints_nothing,
        Diagnosis::WrongBaseCase,
        "Disk 1 never moves. The recursion has to reach n = 1, and print that move too.",
    ),
    (
        base_case_too_late,
        Diagnosis::WrongBaseCase,
        "The recursion goes one level too deep, and moves a disk 0. At n = 0 there is nothing to print.",
    ),
    (
        base_case_does_not_return,
        Diagnosis::WrongBaseCase,
        "Each move of disk 1 is printed twice. The base case has to return after it has printed its move.",
    ),
    (
        base_case_moves_to_spare,
        Diagnosis::WrongBaseCase,
        "The base case moves disk 1 to the spare peg. It has to go to the target of that call.",
    ),
    (
        |n, from, to, via, out| right(n, from, to, via, &mut |_, from, to| print(1, from, to, out)),
        Diagnosis::WrongDiskNumber,
        "Your pegs are right, but every move names disk 1. The disk that a call moves is n.",
    ),
    (
        |all, from, to, via, out| {
            right(all, from, to, via, &mut |_, from, to| print(all, from, to, out))
        },
        Diagnosis::WrongDiskNumber,
        "Your pegs are right, but every move names the largest disk. Print the n of that call, and not the number of disks.",
    ),
    (
        |n, from, to, via, out| with_fixed_pegs(n, (from, to), [from, to, via], out),
        Diagnosis::WrongArguments,
        "The recursive calls always name the same pegs. Pass on the call's own parameters, and not fixed letters.",
    ),
    (
        |n, from, to, via, out| right(n, from, to, via, &mut |n, _, _| print(n, from, to, out)),
        Diagnosis::WrongArguments,
        "Every move names the same two pegs. Print the call's own source and target, and swap the pegs in the recursive calls.",
    ),
    (
        |n, from, to, via, out| {
            right(n, from, to, via, &mut |n, a, b| {
                if n == 1 { print(1, from, to, out) } else { print(n, a, b, out) }
            })
        },
        Diagnosis::WrongBaseCase,
        "The base case always names the same two pegs. It has to print the source and the target of that call.",
    ),
    (
        |n, from, to, via, out| {
            right(n, from, to, via, &mut |n, from, to| {
                print(n, from, if n == 1 { to } else { from.third(to) }, out)
            })
        },
        Diagnosis::WrongArguments,
        "The move between the two calls goes to the spare peg. Disk n has to go to the target of that call.",
    ),
    (
        |n, from, to, via, out| {
            right(n, from, to, via, &mut |n, from, to| {
                if n == 1 { print(1, from, to, out) } else { Some(()) }
            })
        },
        Diagnosis::MoveMissing,
        "Only disk 1 ever moves. Between the two recursive calls, print the move of disk n from the source to the target.",
    ),
    (
        |n, from, to, via, out| {
            (0..2).try_for_each(|_| {
                right(n, from, to, via, &mut |n, from, to| print(n, from, to, out))
            })
        },
        Diagnosis::PrintedTwice,
        "The solution is right, but it is printed twice. Call your function only once.",
    ),
    (
        |n, from, to, via, out| {
            right(n, from, to, via, &mut |n, from, to| {
                (0..2).try_for_each(|_| print(n, from, to, out))
            })
        },
        Diagnosis::PrintedTwice,
        "Your recursion is right, but each move is printed twice. Print it in one place only.",
    ),
];

fn print(disk: u32, from: Peg, to: Peg, out: Output) -> Option<()> {
    out.print(Move::new(Disk(disk), from, to))
}

/// The right recursion, for the bugs that lie in its first call or in its printing.
fn right(
    n: u32,
    from: Peg,
    to: Peg,
    via: Peg,
    print: &mut dyn FnMut(u32, Peg, Peg) -> Option<()>,
) -> Option<()> {
    if n > 0 {
        right(n - 1, from, via, to, print)?;
        print(n, from, to)?;
        right(n - 1, via, to, from, print)?;
    }
    Some(())
}

fn first_call_missing(n: u32, from: Peg, to: Peg, via: Peg, out: Output) -> Option<()> {
    if n > 0 {
        print(n, from, to, out)?;
        first_call_missing(n - 1, via, to, from, out)?;
    }
    Some(())
}

fn second_call_missing(n: u32, from: Peg, to: Peg, via: Peg, out: Output) -> Option<()> {
    if n > 0 {
        second_call_missing(n - 1, from, via, to, out)?;
        print(n, from, to, out)?;
    }
    Some(())
}

fn move_before_calls(n: u32, from: Peg, to: Peg, via: Peg, out: Output) -> Option<()> {
    if n > 0 {
        print(n, from, to, out)?;
        move_before_calls(n - 1, from, via, to, out)?;
        move_before_calls(n - 1, via, to, from, out)?;
    }
    Some(())
}

fn move_after_calls(n: u32, from: Peg, to: Peg, via: Peg, out: Output) -> Option<()> {
    if n > 0 {
        move_after_calls(n - 1, from, via, to, out)?;
        move_after_calls(n - 1, via, to, from, out)?;
        print(n, from, to, out)?;
    }
    Some(())
}

fn base_case_prints_nothing(n: u32, from: Peg, to: Peg, via: Peg, out: Output) -> Option<()> {
    if n == 1 {
        return Some(());
    }
    base_case_prints_nothing(n - 1, from, via, to, out)?;
    print(n, from, to, out)?;
    base_case_prints_nothing(n - 1, via, to, from, out)
}

fn base_case_too_late(n: u32, from: Peg, to: Peg, via: Peg, out: Output) -> Option<()> {
    if n == 0 {
        return print(n, from, to, out);
    }
    base_case_too_late(n - 1, from, via, to, out)?;
    print(n, from, to, out)?;
    base_case_too_late(n - 1, via, to, from, out)
}

fn base_case_does_not_return(n: u32, from: Peg, to: Peg, via: Peg, out: Output) -> Option<()> {
    if n == 0 {
        return Some(());
    }
    if n == 1 {
        print(1, from, to, out)?;
    }
    base_case_does_not_return(n - 1, from, via, to, out)?;
    print(n, from, to, out)?;
    base_case_does_not_return(n - 1, via, to, from, out)
}

fn base_case_moves_to_spare(n: u32, from: Peg, to: Peg, via: Peg, out: Output) -> Option<()> {
    if n == 1 {
        return print(1, from, via, out);
    }
    base_case_moves_to_spare(n - 1, from, via, to, out)?;
    print(n, from, to, out)?;
    base_case_moves_to_spare(n - 1, via, to, from, out)
}

fn with_fixed_pegs(n: u32, (from, to): (Peg, Peg), fixed: [Peg; 3], out: Output) -> Option<()> {
    if n > 0 {
        with_fixed_pegs(n - 1, (fixed[0], fixed[2]), fixed, out)?;
        print(n, from, to, out)?;
        with_fixed_pegs(n - 1, (fixed[2], fixed[1]), fixed, out)?;
    }
    Some(())
}

fn returns_first_call(n: u32, from: Peg, to: Peg, via: Peg, out: Output) -> Option<()> {
    if n == 1 {
        return print(1, from, to, out);
    }
    returns_first_call(n - 1, from, via, to, out)
}

/// Which of its own `from`, `to` and `via` a call passes on as each of them.
type Order = [usize; 3];

const ORDERS: [Order; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
const RIGHT_ORDERS: [Order; 2] = [[0, 2, 1], [2, 1, 0]];

fn with_orders(n: u32, pegs: [Peg; 3], orders: [Order; 2], out: Output) -> Option<()> {
    if n > 0 {
        with_orders(n - 1, orders[0].map(|role| pegs[role]), orders, out)?;
        print(n, pegs[0], pegs[1], out)?;
        with_orders(n - 1, orders[1].map(|role| pegs[role]), orders, out)?;
    }
    Some(())
}

fn wrong_arguments(orders: [Order; 2]) -> Bug {
    let explanation = match [0, 1].map(|call| orders[call] == RIGHT_ORDERS[call]) {
        [false, true] => {
            "The first recursive call passes the pegs in the wrong order. It has to carry n - 1 disks \
             from the source to the spare peg."
        }
        [true, false] => {
            "The second recursive call passes the pegs in the wrong order. It has to carry n - 1 disks \
             from the spare peg to the target."
        }
        _ => {
            "Both recursive calls pass the pegs in the wrong order. The first has to carry n - 1 disks \
             from the source to the spare peg, and the second from the spare peg to the target."
        }
    };
    Bug::new(Diagnosis::WrongArguments, explanation)
}

/// The bug of the recursion that prints this list, for a tower on three classic pegs.
pub(super) fn matching(puzzle: &Puzzle, list: &Transcript) -> Option<Bug> {
    let (from, to) = puzzle.towers().filter(|(from, to)| from != to)?;
    if !puzzle.has_three_classic_pegs() || puzzle.disks() > MAX_DISKS {
        return None;
    }
    let (n, via) = (puzzle.disks() as u32, from.third(to));
    // One right move may also be a list that someone gave up on, so this is only a question.
    if n > 2 && list.is_printed_by(|out| returns_first_call(n, from, to, via, out)) {
        let explanation = "Your first move is right, and then the list stops. If a program printed it, \
                           does a `return` stand before its first recursive call? Then the rest never runs.";
        return Some(Bug::new(Diagnosis::EarlyReturn, explanation));
    }
    if list.moves < FEWEST_MOVES_TO_DIAGNOSE && n > 1 {
        return None;
    }
    for &(recursion, diagnosis, explanation) in WRONG_RECURSIONS {
        if list.is_printed_by(|out| recursion(n, from, to, via, out)) {
            return Some(Bug::new(diagnosis, explanation));
        }
    }
    // With two disks, the orders would explain nearly any list.
    let pairs = ORDERS.iter().flat_map(|&first| ORDERS.map(|second| [first, second]));
    pairs
        .filter(|&orders| n > 2 && orders != RIGHT_ORDERS)
        .find(|&orders| list.is_printed_by(|out| with_orders(n, [from, to, via], orders, out)))
        .map(wrong_arguments)
}
