//! A student's recursive function, right or wrong. It can be run, and shown as pseudo-code.
//!
//! ```text
//! hanoi(n, source, target, spare):
//!     if n == 1: print(n, source, target); return
//!     hanoi(n - 1, source, spare, target)
//!     print(n, source, target)
//!     hanoi(n - 1, spare, target, source)
//! hanoi(N, A, C, B)
//! ```

use crate::check::transcript::Comparison;
use crate::puzzle::{Disk, Move, Peg};

/// Which of a call's source, target and spare peg are passed on, or printed, in each place.
pub(super) type Order = [usize; 3];
pub(super) const SAME: Order = [0, 1, 2];
pub(super) const ORDERS_OF_CALLS: [Order; 2] = [[0, 2, 1], [2, 1, 0]];

#[derive(Clone, Copy)]
pub(super) enum Pegs {
    Own(Order),
    /// The letters that are right in the outermost call.
    Fixed(Order),
}

/// What is printed as the disk's number.
#[derive(Clone, Copy)]
pub(super) enum Number {
    Plus(i32),
    One,
    Largest,
    Step,
    FromLargest,
}

#[derive(Clone, Copy)]
pub(super) struct Function {
    pub first_call: Order,
    pub runs: usize,
    pub base_level: i32,
    /// `n == 1` and not `n <= 1`.
    pub is_base_exact: bool,
    pub base_move: Option<Pegs>,
    /// Whether the base case prints a plain 1, whatever the other move prints.
    pub base_names_one: bool,
    pub base_returns: bool,
    /// The pegs of each, and by how much it lowers n.
    pub calls: [Option<Pegs>; 2],
    pub steps_down: [i32; 2],
    pub returns_first_call: bool,
    pub own_move: Option<Pegs>,
    pub calls_before_move: usize,
    pub number: Number,
    pub prints: usize,
}

/// The right function, in the ways that textbooks write its base case.
pub(super) fn right_functions() -> [Function; 5] {
    let at_one = |is_base_exact, base_names_one| Function {
        first_call: SAME,
        runs: 1,
        base_level: 1,
        is_base_exact,
        base_move: Some(Pegs::Own(SAME)),
        base_names_one,
        base_returns: true,
        calls: ORDERS_OF_CALLS.map(|order| Some(Pegs::Own(order))),
        steps_down: [1, 1],
        returns_first_call: false,
        own_move: Some(Pegs::Own(SAME)),
        calls_before_move: 1,
        number: Number::Plus(0),
        prints: 1,
    };
    let at_zero = Function { base_level: 0, base_move: None, ..at_one(true, false) };
    [at_zero, at_one(true, false), at_one(true, true), at_one(false, false), at_one(false, true)]
}

impl Pegs {
    fn among<T: Copy>(self, own: [T; 3], outermost: [T; 3]) -> [T; 3] {
        match self {
            Self::Own(order) => order.map(|role| own[role]),
            Self::Fixed(order) => order.map(|role| outermost[role]),
        }
    }
}

/// One run. Here `?` ends a run that cannot print the list any more.
struct Run<'a, 'b> {
    function: &'a Function,
    disks: i32,
    outermost: [Peg; 3],
    calls: u64,
    output: &'a mut Comparison<'b>,
}

impl Run<'_, '_> {
    fn call(&mut self, n: i32, pegs: [Peg; 3]) -> Option<()> {
        let function = self.function;
        self.calls += 1;
        // It never ends, or takes ages to print nothing.
        if n < -3 || self.calls > 16 * (self.output.moves() + self.disks as u64 + 1) {
            return None;
        } else if n < function.base_level && function.is_base_exact {
            return Some(());
        } else if n <= function.base_level {
            self.print(function.base_move, function.base_number(), n, pegs)?;
            if function.base_returns {
                return Some(());
            }
        }
        for index in 0..=2 {
            if index == function.calls_before_move {
                self.print(function.own_move, function.number, n, pegs)?;
            }
            if let Some(Some(passed)) = function.calls.get(index) {
                self.call(n - function.steps_down[index], passed.among(pegs, self.outermost))?;
                if function.returns_first_call && index == 0 {
                    break;
                }
            }
        }
        Some(())
    }

    fn print(&mut self, named: Option<Pegs>, number: Number, n: i32, own: [Peg; 3]) -> Option<()> {
        let Some([from, to, _]) = named.map(|it| it.among(own, self.outermost)) else {
            return Some(());
        };
        (0..self.function.prints).try_for_each(|_| {
            let disk = match number {
                Number::Plus(more) => n + more,
                Number::One => 1,
                Number::Largest => self.disks,
                Number::Step => self.output.moves() as i32 + 1,
                Number::FromLargest => self.disks + 1 - n,
            };
            self.output.print(Move::new(Disk(disk.max(0) as u32), from, to))
        })
    }
}

impl Function {
    /// `pegs` are the puzzle's source, target and spare peg.
    pub(super) fn run(&self, disks: usize, pegs: [Peg; 3], output: &mut Comparison) -> Option<()> {
        let mut run =
            Run { function: self, disks: disks as i32, outermost: pegs, calls: 0, output };
        (0..self.runs).try_for_each(|_| run.call(disks as i32, self.first_call.map(|it| pegs[it])))
    }

    /// If only n = 1 reaches the base case, `<=` is as good as `==`, and a plain 1 as good as n.
    pub(super) fn repeats_plainer_one(&self) -> bool {
        let is_regular = self.base_level == 1 && self.base_returns && self.steps_down == [1, 1];
        let names_n = matches!(self.number, Number::Plus(0));
        is_regular && (!self.is_base_exact || self.base_names_one && names_n)
    }

    fn base_number(&self) -> Number {
        if self.base_names_one { Number::One } else { self.number }
    }

    /// Its pseudo-code, with a mark on each line that `right` has otherwise.
    pub(super) fn marked(&self, right: &Self, pegs: [Peg; 3]) -> String {
        let mut lines: Vec<_> = self
            .lines(pegs)
            .into_iter()
            .zip(right.lines(pegs))
            .map(|(ours, right)| {
                let mark = (ours != right).then(|| format!("should be: {}", right.trim()));
                (ours, mark)
            })
            .collect();
        let (own_move, mark) = lines.remove(2);
        let misplaced = (self.calls_before_move != 1).then(|| "belongs between the calls".into());
        let marks: Vec<String> = misplaced.into_iter().chain(mark).collect();
        lines.insert(
            1 + self.calls_before_move,
            (own_move, (!marks.is_empty()).then(|| marks.join(", and "))),
        );
        let lines = lines.into_iter().map(|(line, mark)| match mark {
            Some(mark) => format!("\n{line}  # <- {mark}"),
            None => format!("\n{line}"),
        });
        "hanoi(n, source, target, spare):".to_owned() + &lines.collect::<String>()
    }

    fn lines(&self, pegs: [Peg; 3]) -> [String; 5] {
        let letters = pegs.map(|peg| peg.to_string());
        let names =
            |it: Pegs| it.among(["source", "target", "spare"], letters.each_ref().map(|it| &**it));
        let print = |named: Option<Pegs>, number| {
            let [from, to, _] = names(named?);
            let disk = match number {
                Number::Plus(0) => "n",
                Number::Plus(..0) => "n - 1",
                Number::Plus(_) => "n + 1",
                Number::One => "1",
                Number::Largest => "N",
                Number::Step => "step",
                Number::FromLargest => "N + 1 - n",
            };
            Some(vec![format!("print({disk}, {from}, {to})"); self.prints].join("; "))
        };
        let call = |index: usize| {
            let word = if index == 0 && self.returns_first_call { "return " } else { "" };
            let pegs = names(self.calls[index]?).join(", ");
            Some(format!("{word}hanoi(n - {}, {pegs})", self.steps_down[index]))
        };
        let ending = self.base_returns.then(|| "return".into());
        let base: Vec<_> =
            print(self.base_move, self.base_number()).into_iter().chain(ending).collect();
        let relation = if self.is_base_exact { "==" } else { "<=" };
        let base = format!("if n {relation} {}: {}", self.base_level, base.join("; "));
        let body = [Some(base), call(0), print(self.own_move, self.number), call(1)];
        let [base, first, own_move, second] =
            body.map(|line| format!("    {}", line.as_deref().unwrap_or("(nothing)")));
        let first_call = format!("hanoi(N, {})", names(Pegs::Fixed(self.first_call)).join(", "));
        [base, first, own_move, second, vec![first_call; self.runs].join("; ")]
    }
}
