//! Enums whose values users choose by name.

use crate::error::wording::quoted;
use crate::error::{Error, Result};

/// Looks a name up among `choices`, or lists them in the error.
pub(crate) fn choose<T: Copy + ToString>(what: &str, text: &str, choices: &[T]) -> Result<T> {
    let named = |choice: &T| choice.to_string().eq_ignore_ascii_case(text.trim());
    choices.iter().copied().find(named).ok_or_else(|| {
        let names: Vec<String> = choices.iter().map(T::to_string).collect();
        Error::invalid(format!("unknown {what} {}; use one of {}", quoted(text), names.join(", ")))
    })
}

/// Gives an enum of options its names, for `Display`, `FromStr` and serde.
macro_rules! named_choices {
    ($type:ident, $what:literal, $($variant:ident = $name:literal),+) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { $(Self::$variant => $name),+ })
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::error::choices::choose($what, text, &[$(Self::$variant),+])
            }
        }

        $crate::error::choices::serde_as_text!($type);
    };
}
pub(crate) use named_choices;

/// Has serde use a type's `Display` and `FromStr`.
macro_rules! serde_as_text {
    ($type:ident) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&self.to_string())
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = <String as serde::Deserialize>::deserialize(deserializer)?;
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use serde_as_text;
