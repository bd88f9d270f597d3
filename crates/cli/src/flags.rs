//! The core's advice, in terms of this command's flags.

use hanoi_core::{Advice, Error, OptionName};

/// A [`hanoi_core::Spelling`].
pub fn spell(advice: &Advice) -> Option<String> {
    let flag = match advice.option() {
        OptionName::Disks => "-n".into(),
        option => format!("--{}", option.to_string().replace('_', "-")),
    };
    Some(advice.value().map_or(flag.clone(), |value| format!("{flag} {value}")))
}

/// An error with all its causes.
pub fn explain(error: &anyhow::Error) -> String {
    let worded = |cause: &(dyn std::error::Error + 'static)| {
        cause.downcast_ref::<Error>().map_or_else(|| cause.to_string(), |error| error.worded(spell))
    };
    error.chain().map(worded).collect::<Vec<_>>().join(": ")
}
