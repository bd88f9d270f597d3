//! The `hanoi` command. All puzzle logic lives in `hanoi-core`.

mod args;
mod blocking;
mod chart;
mod commands;
mod flags;
mod input;
mod interrupt;
mod output;
mod progress;
mod sizes;
mod tui;

use std::io;
use std::process::ExitCode;

use hanoi_core::ErrorKind;

/// How a command that ran to its end went.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Done = 0,
    Negative = 1,
    BadInput = 2,
    Interrupted = 130,
    Terminated = 143,
}

fn main() -> ExitCode {
    interrupt::install();
    let outcome =
        commands::run(std::env::args_os().collect()).unwrap_or_else(|error| report(&error));
    ExitCode::from(outcome as u8)
}

fn report(error: &anyhow::Error) -> Outcome {
    let cause = error.root_cause();
    let kind = cause.downcast_ref::<hanoi_core::Error>().map(hanoi_core::Error::kind);
    match kind
        .or_else(|| cause.downcast_ref::<io::Error>().map(|error| ErrorKind::Io(error.kind())))
    {
        // Ctrl-C goes to the reader too, which may be the first to end.
        Some(ErrorKind::Io(io::ErrorKind::BrokenPipe)) if interrupt::was_raised() => {
            Outcome::Interrupted
        }
        Some(ErrorKind::Io(io::ErrorKind::BrokenPipe)) => Outcome::Done,
        Some(ErrorKind::Cancelled) => Outcome::Interrupted,
        _ => {
            output::remark(format_args!(
                "{} {}",
                output::paint(output::BAD.bold(), "error:"),
                flags::explain(error)
            ));
            Outcome::BadInput
        }
    }
}
