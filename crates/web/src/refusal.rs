//! Errors, in the page's terms.

use hanoi_core::{Advice, Error, OptionName};
use wasm_bindgen::{JsError, JsValue};

/// Becomes an exception.
pub struct Refusal(pub String);

pub type Result<T> = std::result::Result<T, Refusal>;

/// Without advice: the form that an error appears in has no field that would follow it.
impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(error.worded(|_| None))
    }
}

impl From<Refusal> for JsValue {
    fn from(Refusal(message): Refusal) -> Self {
        JsError::new(&message).into()
    }
}

/// The fields of the Check view, as a [`hanoi_core::Spelling`].
pub fn check_field(advice: &Advice) -> Option<String> {
    let label = match (advice.option(), advice.value()) {
        (OptionName::PegNames, Some(_)) => "Pegs count from",
        (OptionName::PegNames, None) => "Or are called",
        (OptionName::Goal, Some(_)) => "Any goal",
        (OptionName::DisksFrom, _) => "Disks count from 0",
        _ => return None,
    };
    Some(format!("“{label}”"))
}
