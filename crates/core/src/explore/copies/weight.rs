//! What is kept of a set of ways. The count only adds, multiplies and lengthens them, so it serves
//! three questions.

use std::cmp::Ordering;
use std::fmt::Debug;
use std::ops::RangeInclusive;

use dashu_int::UBig;

/// The default is no way at all.
pub(crate) trait Weight: Debug + Clone + Default + Send + Sync + 'static {
    /// One way, of no moves.
    fn one() -> Self;

    fn is_zero(&self) -> bool;

    /// Each of these ways, together with each of the others.
    fn times(&self, other: &Self) -> Self;

    /// Adds the other ways, each made longer by so many moves.
    fn add(&mut self, other: Self, moves: usize);

    /// The same for a product. The factors in `small` are multiplied first.
    fn add_product(&mut self, large: &Self, small: [&Self; 2], moves: usize) {
        self.add(large.times(&small[0].times(small[1])), moves);
    }

    /// How many have this length, where lengths are told apart, and else how many there are.
    fn count(self, length: usize) -> UBig;

    /// May forget the ways of other lengths.
    fn keep_lengths(&mut self, _lengths: RangeInclusive<usize>) {}
}

impl Weight for UBig {
    fn one() -> Self {
        Self::ONE
    }

    fn is_zero(&self) -> bool {
        self.is_zero()
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn add(&mut self, other: Self, _moves: usize) {
        *self += other;
    }

    /// In the smallest copies, which are most, the factors are mostly 1.
    #[inline]
    fn add_product(&mut self, large: &Self, small: [&Self; 2], _moves: usize) {
        let product = match small {
            [one, other] if one.is_one() && other.is_one() => return *self += large,
            [one, factor] | [factor, one] if one.is_one() => large * factor,
            [one, other] => large * (one * other),
        };
        if self.is_zero() { *self = product } else { *self += product }
    }

    fn count(self, _length: usize) -> UBig {
        self
    }
}

/// Only the longest ways: the leading term of a [`Polynomial`](super::Polynomial).
#[derive(Debug, Clone, Default)]
pub(crate) struct Longest {
    pub length: usize,
    count: UBig,
}

impl Weight for Longest {
    fn one() -> Self {
        Self { length: 0, count: UBig::ONE }
    }

    fn is_zero(&self) -> bool {
        self.count.is_zero()
    }

    fn times(&self, other: &Self) -> Self {
        Self { length: self.length + other.length, count: &self.count * &other.count }
    }

    fn add(&mut self, Self { length, count }: Self, moves: usize) {
        match (length + moves).cmp(&self.length) {
            _ if count.is_zero() => {}
            Ordering::Less => {}
            Ordering::Equal => self.count += count,
            Ordering::Greater => *self = Self { length: length + moves, count },
        }
    }

    fn count(self, length: usize) -> UBig {
        if length == self.length { self.count } else { UBig::ZERO }
    }
}
