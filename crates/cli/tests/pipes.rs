//! Pipes that are closed, full or non-blocking.
#![cfg(unix)]

use std::io::{PipeReader, PipeWriter, Read, Write, pipe};
use std::process::{Child, Command, Stdio};

use crate::common::*;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionbio;
use rustix::process::{Pid, Signal, kill_process};

fn command(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments.split(' ')).stdin(Stdio::null()).stderr(Stdio::null());
    command
}

fn exit_code(mut child: Child) -> Option<i32> {
    if !comes_true(|| child.try_wait().unwrap().is_some()) {
        child.kill().unwrap();
    }
    child.wait().unwrap().code()
}

/// Starts a command, and returns once it has filled the pipe.
fn stalled(arguments: &str, is_non_blocking: bool) -> (Child, PipeReader) {
    let (reader, writer) = pipe().unwrap();
    ioctl_fionbio(&writer, is_non_blocking).unwrap();
    let child = command(arguments).stdout(writer.try_clone().unwrap()).spawn().unwrap();
    let now = Timespec::default();
    let is_full = || poll(&mut [PollFd::new(&writer, PollFlags::OUT)], Some(&now)) == Ok(0);
    assert!(comes_true(is_full), "{arguments}");
    (child, reader)
}

fn closed_pipe() -> PipeWriter {
    pipe().unwrap().1
}

#[test]
fn a_verdict_outlives_the_pipe() {
    for (arguments, code) in [("-n 100000 --json", 1), ("-n 3", 1), ("-n 1 --goal B", 0)] {
        let mut check = command(&format!("check {arguments}"));
        let mut child = check.stdin(Stdio::piped()).stdout(closed_pipe()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(b"A->B").unwrap();
        assert_eq!(exit_code(child), Some(code), "{arguments}");
    }
}

const ENDLESS: [&str; 4] = [
    "generate 6 --count 1000000000 --seed 1",
    "explore 6 --seek exhaustive",
    "explore 6 --seek exhaustive --narrate",
    "solve 64",
];

#[test]
fn one_ctrl_c_ends_a_run_whose_pipe_is_full() {
    heed_ctrl_c();
    for arguments in ENDLESS {
        for is_non_blocking in [false, true] {
            let (child, _reader) = stalled(arguments, is_non_blocking);
            kill_process(Pid::from_child(&child), Signal::INT).unwrap();
            assert_eq!(exit_code(child), Some(130), "{arguments}");
        }
    }
}

#[test]
fn ctrl_c_that_also_ends_the_reader_is_still_an_interruption() {
    for arguments in ENDLESS {
        let (child, reader) = stalled(arguments, false);
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        drop(reader);
        assert_eq!(exit_code(child), Some(130), "{arguments}");
    }
}

#[test]
fn a_non_blocking_pipe_gets_all_of_the_output() {
    for arguments in ["17", "generate 6 --count 5000 --seed 1", "distance 300000"] {
        let (child, mut reader) = stalled(arguments, true);
        let mut output = String::new();
        reader.read_to_string(&mut output).unwrap();
        assert_eq!(exit_code(child), Some(0), "{arguments}");
        assert!(output == stdout(&mut hanoi(arguments), 0), "{arguments}");
    }
}

#[test]
fn a_non_blocking_input_is_read_to_its_end() {
    let (reader, mut writer) = pipe().unwrap();
    ioctl_fionbio(&reader, true).unwrap();
    let mut check = command("check -n 2");
    let child = check.stdin(reader.try_clone().unwrap()).stdout(Stdio::null()).spawn().unwrap();
    for line in ["A->B\n", "A->C\n", "B->C\n"] {
        writer.write_all(line.as_bytes()).unwrap();
        assert!(comes_true(|| rustix::io::ioctl_fionread(&reader) == Ok(0)));
    }
    drop(writer);
    assert_eq!(exit_code(child), Some(0));
}
