//! Under a limit on memory, a command gives its answer or refuses, and never aborts.
#![cfg(target_os = "linux")]

use std::time::Duration;

use crate::common::*;

fn limited(limit: &str, arguments: &str) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new("sh");
    let script = format!("ulimit {limit} && exec \"$0\" {arguments}");
    command.args(["-c", &script, BINARY]).timeout(Duration::from_secs(120));
    command
}

#[test]
fn a_search_beyond_the_limit_is_refused() {
    for (limit, options) in [("-d 30000", "--threads 64"), ("-v 60000", "--memory 8GB")] {
        let arguments = format!("survey 19 --pegs 4 {options}");
        assert_refused(&mut limited(limit, &arguments), "a search of 19 disks needs");
    }
}

#[test]
fn threads_leave_room_for_the_work() {
    for arguments in
        ["survey 12 --pegs 4", "survey 9 --pegs 5", "explore 4 --seek exhaustive --summary"]
    {
        let answer = stdout(&mut hanoi(arguments), 0);
        for limit in ["-d 150000", "-v 300000", "-v 1000000"] {
            let mut command = limited(limit, &format!("{arguments} --threads 256"));
            assert_eq!(stdout(&mut command, 0), answer, "{arguments} under {limit}");
        }
    }
}
