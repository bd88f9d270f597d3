//! Whole numbers of any size.

use std::f64::consts::LN_10;
use std::{fmt, ops, str::FromStr};

use dashu_int::{UBig, ops::BitTest};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::wording::quoted;
use crate::error::{Error, Result};

/// A whole number of any size: a distance, a step or a number of solutions.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "number | string"))]
pub struct Count(pub(crate) UBig);

/// No solution is this many digits long, and reading more would take noticeable time.
const MAX_DIGITS: usize = 1_000_000;

impl Count {
    /// The number, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// The number in base 256, lowest digit first.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_le_bytes().into()
    }

    /// The reverse of that.
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        Self(UBig::from_le_bytes(bytes))
    }

    /// The difference, unless it would be negative.
    pub fn checked_sub(&self, other: &Count) -> Option<Count> {
        (self >= other).then(|| Count(&self.0 - &other.0))
    }

    /// `parts` out of `whole` of the number, rounded down; all of it if `whole` is 0.
    pub fn portion(&self, parts: u32, whole: u32) -> Count {
        if whole == 0 { self.clone() } else { Count(&self.0 * parts / whole) }
    }

    /// A JSON number up to 2^53 and a string above that, so that no reader rounds it.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a count is a number or digits")
    }

    /// The number for a sentence: exact up to 30 digits, and rounded beyond.
    pub fn brief(&self) -> String {
        if self.0 < UBig::from(10u128.pow(30)) {
            return self.to_string();
        }
        let dropped = self.0.bit_len() - 53;
        let log = (&self.0 >> dropped).to_f64().value().log10() + dropped as f64 * 2f64.log10();
        // Nudged up so that 9.999 becomes 1.00 of the next power, not 10.00.
        let exponent = (log + 0.0002).floor();
        format!("about {:.2}e{exponent}", ((log - exponent) * LN_10).exp())
    }
}

pub(crate) fn power_of_two(exponent: usize) -> UBig {
    UBig::ONE << exponent
}

impl From<u64> for Count {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

impl ops::Add for &Count {
    type Output = Count;

    fn add(self, other: &Count) -> Count {
        Count(&self.0 + &other.0)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Count {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let digits = text.trim();
        if digits.len() > MAX_DIGITS {
            return Err(Error::limit("a number may have at most 1,000,000 digits"));
        }
        digits.parse().map(Self).map_err(|_| {
            Error::invalid(format!("{} is not a whole number of 0 or more", quoted(text)))
        })
    }
}

/// As [`to_json`](Count::to_json) has it. A binary format always gets a string.
impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.to_u64() {
            Some(exact) if exact <= 1 << 53 && serializer.is_human_readable() => {
                serializer.serialize_u64(exact)
            }
            _ => serializer.serialize_str(&self.to_string()),
        }
    }
}

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "a whole number, or a string of its digits")]
        enum Written {
            Number(u64),
            Digits(String),
        }
        let written = if deserializer.is_human_readable() {
            Written::deserialize(deserializer)?
        } else {
            Written::Digits(String::deserialize(deserializer)?)
        };
        match written {
            Written::Number(number) => Ok(number.into()),
            Written::Digits(digits) => digits.parse().map_err(serde::de::Error::custom),
        }
    }
}
