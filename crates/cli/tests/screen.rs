//! `play` and `watch` in a real pseudo-terminal, and `draw`.
#![cfg(unix)]

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use crate::common::*;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process_group};

struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

impl Terminal {
    fn start(arguments: &str) -> Self {
        let mut command = CommandBuilder::new(BINARY);
        command.args(arguments.split(' '));
        Self::run(command)
    }

    /// A shell with job control, in which `$HANOI` is the binary.
    fn shell() -> Self {
        let mut command = CommandBuilder::new("bash");
        command.args(["--norc", "--noprofile", "-i"]);
        for (name, value) in
            [("HANOI", BINARY), ("PS1", "ready> "), ("HISTFILE", ""), ("LC_ALL", "C")]
        {
            command.env(name, value);
        }
        let mut shell = Self::run(command);
        shell.expect("ready>");
        shell
    }

    fn run(mut command: CommandBuilder) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        command.env("TERM", "xterm-256color");
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..length].to_vec());
            }
        });
        let (child, keys) =
            (pair.slave.spawn_command(command).unwrap(), pair.master.take_writer().unwrap());
        Self { child, master: pair.master, keys, output, parser: vt100::Parser::new(24, 80, 0) }
    }

    fn press(&mut self, keys: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
    }

    fn expect(&mut self, text: &str) {
        self.wait_for(text, |screen| screen.contents().contains(text));
    }

    fn wait_for(&mut self, text: &str, is_there: impl Fn(&vt100::Screen) -> bool) {
        while !is_there(self.parser.screen()) {
            let bytes = self.output.recv_timeout(Duration::from_secs(30));
            self.parser.process(&bytes.unwrap_or_else(|_| {
                panic!("no {text:?} in:\n{}", self.parser.screen().contents())
            }));
        }
    }

    /// Blanks the screen behind the program's back, so that only a whole redraw restores it.
    fn wipe(&mut self) {
        self.parser.process(b"\x1b[2J");
    }

    fn foreground_job(&self) -> Pid {
        Pid::from_raw(self.master.process_group_leader().unwrap()).unwrap()
    }

    /// Waits until the shell has its own screen back, and takes commands.
    fn expect_shell(&mut self) {
        self.wait_for("shell", is_given_back);
        let shell = Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap();
        assert!(comes_true(|| self.foreground_job() == shell));
        self.wipe();
        self.press("jobs\n");
        self.expect("Stopped");
    }

    /// The exit code, once it is sure that the terminal was given back as it was found.
    fn finish(mut self) -> u32 {
        let code = self.child.wait().unwrap().exit_code();
        self.output.iter().for_each(|bytes| self.parser.process(&bytes));
        assert!(is_given_back(self.parser.screen()));
        assert!(format!("{:?}", self.master.get_termios().unwrap().local_flags).contains("ICANON"));
        code
    }
}

fn is_given_back(screen: &vt100::Screen) -> bool {
    !screen.alternate_screen()
        && !screen.hide_cursor()
        && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
}

/// A command, a text that it shows from the start, some keys, and what they bring up.
const SCREENS: [[&str; 4]; 2] = [
    ["play 1", "Minimum 1", "13", "Solved in 1 move"],
    ["watch 3 --paused", "Call stack", "G", "Solved in 7 moves"],
];

#[test]
fn ctrl_l_redraws_and_unbound_ctrl_keys_do_nothing() {
    for [arguments, opening, keys, ending] in SCREENS {
        let mut terminal = Terminal::start(arguments);
        terminal.expect(opening);
        terminal.wipe();
        terminal.press("\x0c");
        terminal.expect(opening);
        // Ctrl with A, F, G, S, the backslash and the right arrow.
        terminal.press("\x01\x06\x07\x13\x1c\x1b[1;5C");
        terminal.press(keys);
        terminal.expect(ending);
        terminal.press("q");
        assert_eq!(terminal.finish(), 0);
    }
}

#[test]
fn a_stopped_screen_gives_way_to_the_shell_and_resumes() {
    for [arguments, opening, keys, ending] in SCREENS {
        let direct = format!("\"$HANOI\" {arguments}");
        // The `exit` keeps sh from replacing itself with the command.
        for line in [format!("sh -c '{direct}; exit $?'"), direct] {
            let mut shell = Terminal::shell();
            shell.press(&format!("{line}\n"));
            shell.expect(opening);
            for is_by_key in [true, false, true] {
                if is_by_key {
                    shell.press("\x1a");
                } else {
                    kill_process_group(shell.foreground_job(), Signal::TSTP).unwrap();
                }
                shell.expect_shell();
                shell.press("fg\n");
                shell.expect(opening);
            }
            shell.press(keys);
            shell.expect(ending);
            shell.press("q");
            shell.wait_for("shell", |screen| screen.contents().trim_end().ends_with("ready>"));
            shell.press("exit\n");
            assert_eq!(shell.finish(), 0, "{line}");
        }
    }
}

#[test]
fn a_screen_recovers_from_a_stop_that_it_cannot_catch() {
    let mut shell = Terminal::shell();
    shell.press("\"$HANOI\" play 1\n");
    shell.expect("Minimum 1");
    kill_process_group(shell.foreground_job(), Signal::STOP).unwrap();
    shell.expect("Stopped");
    shell.wipe();
    shell.press("fg\n");
    shell.expect("Minimum 1");
    shell.press("13");
    shell.expect("Solved in 1 move");
    shell.press("q");
    shell.wait_for("shell", is_given_back);
}

#[test]
fn ctrl_z_is_harmless_where_no_shell_could_resume() {
    let mut terminal = Terminal::start("play 1");
    terminal.expect("Minimum 1");
    terminal.wipe();
    terminal.press("\x1a");
    terminal.expect("Minimum 1");
    terminal.press("13");
    terminal.expect("Solved in 1 move");
    terminal.press("q");
    assert_eq!(terminal.finish(), 0);
}

#[test]
fn a_whole_game_is_played_recorded_and_graded() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("game.csv").display().to_string();
    let mut terminal = Terminal::start(&format!("play 3 --record {log}"));
    terminal.expect("Minimum 7");
    terminal.press("1313");
    terminal.expect("disk 2 cannot go on the smaller disk 1");
    assert!(std::fs::read_to_string(&log).unwrap().ends_with(",illegal,2,A,C\n"));
    terminal.press("123211ur13h");
    terminal.expect("Hint: Move disk 1 from B to A");
    terminal.press("21f");
    terminal.expect("Solved in 7 moves");
    terminal.press("q");
    assert_eq!(terminal.finish(), 0);

    let report = json(&format!("check {log} --json"));
    assert_eq!(
        [&report["moves"], &report["violations"], &report["own_moves"], &report["auto_moves"]],
        [7, 1, 5, 2]
    );
    let mut again = Terminal::start(&format!("play 3 --record {log}"));
    again.expect("exists already");
    assert_eq!(again.finish(), 2);
}

#[test]
fn watching_seeks_and_stops_at_an_illegal_move() {
    let mut terminal = Terminal::start("watch 64");
    terminal.expect("Call stack");
    terminal.press("G");
    terminal.expect("Solved in 18446744073709551615 moves");
    terminal.press("\x03");
    assert_eq!(terminal.finish(), 130);

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), "A->C, A->C").unwrap();
    let mut terminal =
        Terminal::start(&format!("watch 3 --speed 64 --moves {}", file.path().display()));
    terminal.expect("Illegal at move 2");
    let kill = format!("kill -TERM {}", terminal.child.process_id().unwrap());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert_eq!(terminal.finish(), 143);
}

#[test]
fn on_a_terminal_a_solution_ends_with_its_length() {
    Terminal::start("2").expect("B to C\n3 moves");
}

#[test]
fn without_a_terminal_another_command_is_named() {
    assert_refused(&mut hanoi("play"), "hanoi next");
    assert_refused(&mut hanoi("watch"), "hanoi draw");
}

#[test]
fn a_failed_drawing_leaves_the_old_one_whole() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("picture.svg");
    stdout(hanoi("draw 3 --graph --moves - -o").arg(&picture).write_stdin("A->B, B->C"), 0);
    assert_refused(hanoi("draw 11 -o").arg(&picture), "1023 moves");
    assert_refused(hanoi("draw -o").arg(picture.with_extension("png")), "a PNG cannot move");
    assert!(std::fs::read_to_string(&picture).unwrap().contains("Given: 2 moves"));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_drawing_replaces_what_a_link_names_and_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [real, link] = ["real.svg", "link.svg"].map(|name| folder.path().join(name));
    std::fs::write(&real, "old").unwrap();
    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o600)).unwrap();
    symlink(&real, &link).unwrap();
    stdout(hanoi("draw 2 -o").arg(&link), 0);
    assert!(link.is_symlink() && std::fs::read_to_string(&real).unwrap().contains("<svg"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_list_is_not_blamed_for_a_size_that_nobody_stated() {
    let folder = tempfile::tempdir().unwrap();
    let list = stdout(&mut hanoi("3"), 0);
    assert_refused(
        hanoi("draw --moves - -o").arg(folder.path().join("a.svg")).write_stdin(list),
        "how many disks",
    );
}

#[test]
fn a_game_is_resumed_from_its_log_with_its_undo() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("game.csv").display().to_string();
    let mut first = Terminal::start(&format!("play 2 --record {log}"));
    first.expect("Minimum 3");
    first.press("acabcb");
    first.expect("but on peg B");
    first.press("nuq");
    first.expect("To go on: hanoi play --resume");
    assert_eq!(first.finish(), 0);
    let mut second = Terminal::start(&format!("play --resume {log}"));
    second.expect("Moves 3");
    second.press("uuuh");
    second.expect("Disk 2 has to go to C");
    second.press("abacbcq");
    assert_eq!(second.finish(), 0);
    assert!(stdout(&mut hanoi(&format!("check {log}")), 0).starts_with("Solved in 3 moves"));
}

#[test]
fn a_log_with_half_a_row_is_resumed_and_its_finish_is_one_undo() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("game.csv").display().to_string();
    let header = "# hanoi game log,version=1,disks=3 pegs=3 rules=classic,start=AAA,goal=CCC";
    let rows = "time,event,disk,from,to\n1,move,1,A,C\n2,auto,2,A,B\n3,auto,1,C,B\n4,auto,3,A";
    std::fs::write(&log, format!("{header}\n{rows}")).unwrap();
    let mut terminal = Terminal::start(&format!("play --resume {log}"));
    terminal.expect("Moves 3");
    terminal.press("u");
    terminal.expect("Moves 1");
    terminal.press("abcbacbabcacq");
    assert_eq!(terminal.finish(), 0);
    assert!(stdout(&mut hanoi(&format!("check {log}")), 0).starts_with("Solved in 7 moves"));
}
