//! Ways counted by length: the coefficient of x^k is the number that have k moves.

use std::ops::RangeInclusive;

use dashu_int::{UBig, ops::BitTest};

use super::Weight;

/// With more terms than this in both factors, one long multiplication beats many short ones.
const MAX_SCHOOLBOOK_TERMS: usize = 16;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Polynomial {
    /// The exponent of the first coefficient.
    lowest: usize,
    coefficients: Vec<UBig>,
}

impl Polynomial {
    /// One way of each length up to this.
    pub(crate) fn ones(greatest: usize) -> Self {
        Self { lowest: 0, coefficients: vec![UBig::ONE; greatest + 1] }
    }

    /// Each length that occurs, with its count.
    pub(super) fn into_terms(self) -> impl Iterator<Item = (usize, UBig)> {
        (self.lowest..).zip(self.coefficients).filter(|(_, count)| !count.is_zero())
    }
}

impl Weight for Polynomial {
    fn one() -> Self {
        Self::ones(0)
    }

    fn is_zero(&self) -> bool {
        self.coefficients.is_empty()
    }

    fn times(&self, other: &Self) -> Self {
        let (left, right) = (&self.coefficients[..], &other.coefficients[..]);
        let coefficients = match left.len().min(right.len()) {
            0 => Vec::new(),
            1..=MAX_SCHOOLBOOK_TERMS => schoolbook_product(left, right),
            _ => kronecker_product(left, right),
        };
        Self { lowest: self.lowest + other.lowest, coefficients }
    }

    fn add(&mut self, mut other: Self, moves: usize) {
        other.lowest += moves;
        if other.is_zero() {
            return;
        }
        if self.is_zero() || other.lowest < self.lowest {
            std::mem::swap(self, &mut other);
        }
        for (exponent, coefficient) in (other.lowest..).zip(other.coefficients) {
            let index = exponent - self.lowest;
            if index >= self.coefficients.len() {
                self.coefficients.resize(index + 1, UBig::ZERO);
            }
            self.coefficients[index] += coefficient;
        }
    }

    fn count(self, length: usize) -> UBig {
        let index = length.checked_sub(self.lowest);
        index.and_then(|index| self.coefficients.get(index)).cloned().unwrap_or_default()
    }

    fn keep_lengths(&mut self, lengths: RangeInclusive<usize>) {
        self.coefficients.truncate((lengths.end() + 1).saturating_sub(self.lowest));
        let too_short = lengths.start().saturating_sub(self.lowest).min(self.coefficients.len());
        self.coefficients.drain(..too_short);
        self.lowest += too_short;
    }
}

fn schoolbook_product(left: &[UBig], right: &[UBig]) -> Vec<UBig> {
    let mut product = vec![UBig::ZERO; left.len() + right.len() - 1];
    for (shift, factor) in left.iter().enumerate().filter(|(_, factor)| !factor.is_zero()) {
        for (sum, other) in product[shift..].iter_mut().zip(right) {
            *sum += factor * other;
        }
    }
    product
}

/// Kronecker substitution: with x larger than any coefficient of the product, the coefficients are
/// simply the digits of a number in base x.
fn kronecker_product(left: &[UBig], right: &[UBig]) -> Vec<UBig> {
    let widest = |factor: &[UBig]| factor.iter().map(UBig::bit_len).max().unwrap_or(0);
    let carries = left.len().min(right.len()).ilog2() as usize + 1;
    let digit_bytes = (widest(left) + widest(right) + carries).div_ceil(8);
    let packed = |factor: &[UBig]| {
        let mut bytes = vec![0; factor.len() * digit_bytes];
        for (digit, coefficient) in bytes.chunks_mut(digit_bytes).zip(factor) {
            let written = coefficient.to_le_bytes();
            digit[..written.len()].copy_from_slice(&written);
        }
        UBig::from_le_bytes(&bytes)
    };
    let product = (packed(left) * packed(right)).to_le_bytes();
    product.chunks(digit_bytes).map(UBig::from_le_bytes).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_products_agree() {
        let mut random = fastrand::Rng::with_seed(13);
        for _ in 0..50 {
            let [left, right] = [(); 2].map(|()| {
                let bits = random.u32(1..=128);
                let largest = u128::MAX >> (128 - bits);
                let terms = (0..random.usize(..40)).map(|_| random.u128(..) & largest);
                terms.chain([largest; 2]).map(UBig::from).collect::<Vec<_>>()
            });
            assert_eq!(kronecker_product(&left, &right), schoolbook_product(&left, &right));
        }
    }
}
