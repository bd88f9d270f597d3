//! Timing whole commands, as a user meets them. Needs a Unix shell and GNU time.
#![allow(dead_code)] // Each benchmark uses its own part.

use std::process::{Command, Stdio};
use std::time::Instant;

pub struct Run {
    pub seconds: f64,
    pub stdout: String,
}

/// Runs a shell command in which `hanoi` is the binary that was just built.
pub fn run(script: &str) -> Run {
    let folder = std::path::Path::new(env!("CARGO_BIN_EXE_hanoi")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).env("PATH", path).stderr(Stdio::inherit());
    let (output, seconds) = timed(|| shell.output().unwrap());
    assert!(output.status.success(), "{script} failed");
    Run { seconds, stdout: String::from_utf8(output.stdout).unwrap() }
}

/// An earlier build to compare with, which `HANOI_PEER` names.
pub fn peer() -> Option<String> {
    std::env::var("HANOI_PEER").ok()
}

/// How many times as fast this build runs `script` as the peer, in turns. `hanoi ` is the command.
pub fn beside_peer(job: &str, rounds: usize, script: &str, target: f64) {
    let Some(peer) = peer() else { return };
    let theirs = script.replace("hanoi ", &format!("{peer} "));
    let mut ratios: Vec<f64> =
        (0..rounds).map(|_| run(&theirs).seconds / run(script).seconds).collect();
    ratios.sort_by(f64::total_cmp);
    at_least(&format!("  {job}, beside the peer"), ratios[rounds / 2], target, "times as fast");
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64())
}

/// The run of median time.
pub fn median(rounds: usize, script: &str) -> Run {
    let mut runs: Vec<Run> = (0..rounds).map(|_| run(script)).collect();
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    runs.swap_remove(rounds / 2)
}

/// Runs `script`, and also gives the peak memory in MB of the command that follows `MEASURED`.
pub fn with_memory(script: &str) -> (Run, f64) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let run =
        run(&script.replace("MEASURED", &format!("env time -f %M -o {}", file.path().display())));
    (
        run,
        std::fs::read_to_string(file.path()).unwrap().trim().parse::<f64>().unwrap() * 1024.0 / 1e6,
    )
}

pub fn at_most(job: &str, measured: f64, target: f64, unit: &str) {
    print_row(job, measured, unit, &format!("at most {target}"), measured <= target);
}

pub fn at_least(job: &str, measured: f64, target: f64, unit: &str) {
    print_row(job, measured, unit, &format!("at least {target}"), measured >= target);
}

pub fn note(job: &str, measured: f64, unit: &str) {
    println!("{job:<56} {measured:>10.3} {unit}");
}

fn print_row(job: &str, measured: f64, unit: &str, target: &str, is_met: bool) {
    note(
        job,
        measured,
        &format!("{unit:<12} {target:<14} {}", if is_met { "met" } else { "MISSED" }),
    );
}

/// The rows of a data file, split at `|`, without its comments.
pub fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table
        .lines()
        .filter(|line| !line.starts_with('#'))
        .map(|line| line.split('|').map(str::trim).collect())
}
