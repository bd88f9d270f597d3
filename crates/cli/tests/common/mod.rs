//! Running the binary.

use std::time::Duration;

pub const BINARY: &str = env!("CARGO_BIN_EXE_hanoi");

/// The command with these arguments, split at spaces.
pub fn hanoi(arguments: &str) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(BINARY);
    command.args(arguments.split_whitespace()).timeout(Duration::from_secs(120));
    command
}

pub fn stdout(command: &mut assert_cmd::Command, code: i32) -> String {
    String::from_utf8(command.assert().code(code).get_output().stdout.clone()).unwrap()
}

pub fn json(arguments: &str) -> serde_json::Value {
    serde_json::from_str(&stdout(&mut hanoi(arguments), 0)).unwrap()
}

pub fn assert_refused(command: &mut assert_cmd::Command, cause: &str) {
    let outcome = command.assert().code(2).stdout("");
    let message = String::from_utf8_lossy(&outcome.get_output().stderr);
    assert!(message.contains(cause) && message.len() < 600, "wanted {cause:?} in: {message}");
}

/// Starts a long run, interrupts it once it has begun to write, and returns its code and output.
/// The signal comes twice over, as it does from `timeout`.
#[cfg(unix)]
pub fn interrupted(arguments: &str) -> (Option<i32>, String) {
    use std::io::Read;
    use std::process::{Command, Stdio};
    heed_ctrl_c();
    let mut child =
        Command::new(BINARY).args(arguments.split(' ')).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdout, mut output) = (child.stdout.take().unwrap(), vec![0]);
    stdout.read_exact(&mut output).unwrap();
    assert!(
        Command::new("sh")
            .args([
                "-c",
                &format!("kill -INT {0} && {{ kill -INT {0} 2>/dev/null; true; }}", child.id())
            ])
            .status()
            .unwrap()
            .success()
    );
    stdout.read_to_end(&mut output).unwrap();
    (child.wait().unwrap().code(), String::from_utf8(output).unwrap())
}

/// Tests that were started in the background ignore Ctrl-C, and would pass that on.
pub fn heed_ctrl_c() {
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always).unwrap();
}

/// Polls for up to a minute.
pub fn comes_true(mut condition: impl FnMut() -> bool) -> bool {
    (0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        condition()
    })
}
