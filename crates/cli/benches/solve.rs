//! Three pegs: the speed of the pipe, and a million disks.

mod common;

use std::io::{BufWriter, Write};
use std::path::Path;

use common::*;

fn textbook(n: u32, from: char, to: char, via: char, out: &mut impl Write) {
    if n > 0 {
        textbook(n - 1, from, via, to, out);
        writeln!(out, "Move disk {n} from {from} to {to}").unwrap();
        textbook(n - 1, via, to, from, out);
    }
}

/// How many times longer `producer` takes to fill a pipe than `dd` does, for the same bytes.
fn against_dd(producer: &str) -> f64 {
    let bytes: u64 = run(&format!("{producer} | wc -c")).stdout.trim().parse().unwrap();
    let dd = median(
        5,
        &format!("dd if=/dev/zero bs=128k count={} 2>/dev/null | cat >/dev/null", bytes >> 17),
    );
    let ours = median(5, &format!("{producer} | cat >/dev/null"));
    note(&format!("  dd, {} MB", bytes / 1_000_000), dd.seconds, "s");
    ours.seconds / dd.seconds
}

fn main() {
    if std::env::args().any(|argument| argument == "--be-the-peer") {
        return textbook(
            26,
            'A',
            'C',
            'B',
            &mut BufWriter::with_capacity(128 << 10, std::io::stdout().lock()),
        );
    }
    let peer = format!("{} --be-the-peer", std::env::current_exe().unwrap().display());
    assert_eq!(run("hanoi 26 | cksum").stdout, run(&format!("{peer} | cksum")).stdout);
    note("buffered textbook recursion, 26 disks", against_dd(&peer), "times dd");
    for arguments in
        ["26", "26 --format judge", "26 --format json", "--start ABCCBAABCACBBACABCCABACBAB"]
    {
        at_most(
            &format!("hanoi {arguments}"),
            against_dd(&format!("hanoi {arguments}")),
            1.15,
            "times dd",
        );
    }
    at_most("hanoi 26, memory", with_memory("MEASURED hanoi 26 | cat >/dev/null").1, 32.0, "MB");

    let folder = tempfile::tempdir().unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    for name in ["start", "goal"] {
        std::fs::write(
            folder.path().join(name),
            (0..1_000_000).map(|_| random.char('A'..='C')).collect::<String>(),
        )
        .unwrap();
    }
    for rules in ["classic", "adjacent", "cyclic"] {
        a_million_disks(folder.path(), rules);
    }
    any_rules();
}

/// The folder holds a `start` and a `goal`. The target is for the classic rules.
fn a_million_disks(folder: &Path, rules: &str) {
    let in_folder = |script: &str| format!("cd {} && {script}", folder.display());
    let hanoi = |command: &str| in_folder(&format!("hanoi {command} --rules {rules}"));
    let distance = run(&hanoi("distance --start @start --goal @goal")).stdout;
    let step = &distance[..distance.len() - 2];
    std::fs::write(folder.join("step"), step).unwrap();
    run(&(hanoi("at --start @start --goal @goal --step @step") + " | tail -1 >there"));
    assert_eq!(run(&hanoi("distance --start @start --goal @there")).stdout.trim(), step);
    for command in ["next @start", "distance --start @start", "at --start @start --step @step"] {
        let seconds = median(3, &hanoi(&format!("{command} --goal @goal --json"))).seconds;
        let job = format!("1,000,000 disks, {rules}: {command}");
        if rules == "classic" { at_most(&job, seconds, 1.0, "s") } else { note(&job, seconds, "s") }
    }
}

fn any_rules() {
    let mut random = fastrand::Rng::with_seed(2);
    for rules in ["AB,BC,CA,BA", "AB,BA,AC,CA,BC"] {
        let mut ends = |disks| {
            let [start, goal] =
                [(); 2].map(|()| (0..disks).map(|_| random.char('A'..='C')).collect::<String>());
            let file = |text| {
                let file = tempfile::NamedTempFile::new().unwrap();
                std::fs::write(&file, text).unwrap();
                file
            };
            let files = [file(start), file(goal)];
            (
                format!(
                    "--rules {rules} --start @{} --goal @{}",
                    files[0].path().display(),
                    files[1].path().display()
                ),
                files,
            )
        };
        let ((tall, _kept), (lower, _also_kept)) = (ends(100_000), ends(10_000));
        for command in ["distance", "next"] {
            let (run, megabytes) = with_memory(&format!("MEASURED hanoi {command} {tall} --json"));
            at_most(&format!("{command}, 100,000 disks, {rules}"), run.seconds, 5.0, "s");
            at_most("  its memory", megabytes, 200.0, "MB");
        }
        let distance = run(&format!("hanoi distance {lower}")).stdout;
        let jump =
            run(&format!("hanoi at {lower} --step {} --json", &distance[..distance.len() - 2]));
        at_most(&format!("at, 10,000 disks, {rules}"), jump.seconds, 5.0, "s");
        let stream = run(&format!("hanoi 30 --rules {rules} --limit 50000000 | wc -l"));
        assert_eq!(stream.stdout.trim(), "50000000");
        at_least(&format!("Moves streamed, {rules}"), 50.0 / stream.seconds, 20.0, "million/s");
    }
}
