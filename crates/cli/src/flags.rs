//! The core's advice, in terms of this command's flags.

use std::sync::OnceLock;

use hanoi_core::{Advice, Error, OptionName};

/// The long flags of the command that is running.
static FLAGS: OnceLock<Vec<String>> = OnceLock::new();

/// Keeps later advice to the flags that this command has.
pub fn keep_to(command: &clap::Command) {
    let flags = command.get_arguments().filter_map(clap::Arg::get_long);
    let _ = FLAGS.set(flags.map(String::from).collect());
}

/// A [`hanoi_core::Spelling`].
pub fn spell(advice: &Advice) -> Option<String> {
    let name = advice.option().to_string().replace('_', "-");
    if FLAGS.get().is_some_and(|flags| !flags.contains(&name)) {
        return None;
    }
    let flag = if advice.option() == OptionName::Disks { "-n".into() } else { format!("--{name}") };
    Some(advice.value().map_or(flag.clone(), |value| format!("{flag} {value}")))
}

/// An error with all its causes.
pub fn explain(error: &anyhow::Error) -> String {
    let worded = |cause: &(dyn std::error::Error + 'static)| {
        cause.downcast_ref::<Error>().map_or_else(|| cause.to_string(), |error| error.worded(spell))
    };
    error.chain().map(worded).collect::<Vec<_>>().join(": ")
}
