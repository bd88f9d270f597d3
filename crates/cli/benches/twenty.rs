//! The field's twenty pairs of 20 disks and other long searches, beside the build that `HANOI_PEER`
//! names. The targets are for commit 74e4583 as the peer. Arguments choose jobs, as in `-- pairs thin`.

mod common;

use common::*;

/// Runs each command with this build and with the peer, which have to print the same.
fn compare(job: &str, commands: &[String], target: f64, most_memory: Option<f64>) -> Vec<String> {
    let (mut seconds, mut megabytes, mut answers) = ([0.0; 2], [0f64; 2], Vec::new());
    for arguments in commands {
        for (side, binary) in ["hanoi".to_owned()].into_iter().chain(peer()).enumerate() {
            let (run, memory) = with_memory(&format!("MEASURED {binary} {arguments}"));
            eprintln!("{binary} {arguments}: {:.1} s, {memory:.0} MB", run.seconds);
            seconds[side] += run.seconds;
            megabytes[side] = megabytes[side].max(memory);
            match side {
                0 => answers.push(run.stdout),
                _ => assert_eq!(Some(&run.stdout), answers.last(), "{arguments}"),
            }
        }
    }
    note(job, seconds[0], "s");
    note("  its memory", megabytes[0], "MB");
    if peer().is_some() {
        at_least("  beside the peer", seconds[1] / seconds[0], target, "times as fast");
        let (label, ratio) = ("  its memory beside the peer's", megabytes[0] / megabytes[1]);
        match most_memory {
            Some(most) => at_most(label, ratio, most, "times"),
            None => note(label, ratio, "times"),
        }
    }
    answers
}

fn main() {
    let chosen: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let is_chosen = |job: &str| chosen.is_empty() || chosen.iter().any(|word| word == job);
    let pairs: Vec<Vec<&str>> = rows(include_str!("pairs-20.txt")).collect();
    let of_pairs = |command: &str, step: usize, ending: &str| -> Vec<String> {
        let arguments = |row: &Vec<&str>| {
            format!("{command} --pegs 4 --start {} --goal {}{ending}", row[0], row[1])
        };
        pairs.iter().step_by(step).map(arguments).collect()
    };
    if is_chosen("pairs") {
        let distances =
            compare("The twenty pairs, distance", &of_pairs("distance", 1, ""), 1.8, Some(1.0));
        assert!(distances.iter().zip(&pairs).all(|(found, row)| found.trim() == row[2]));
    }
    if is_chosen("solve") {
        let lengths = compare("Five of them, solve", &of_pairs("solve", 4, " | wc -l"), 1.5, None);
        assert!(
            lengths.iter().zip(pairs.iter().step_by(4)).all(|(found, row)| found.trim() == row[2])
        );
    }
    if is_chosen("thin") {
        for rules in ["adjacent", "cyclic"] {
            let arguments = format!("distance 17 --pegs 4 --rules {rules}");
            compare(&arguments, std::slice::from_ref(&arguments), 2.0, None);
        }
    }
    if is_chosen("sample") {
        let arguments = "explore 6 --walk free --sample 10000 --seed 1 --format judge | cksum";
        let script = format!("hanoi {arguments}");
        // It takes under a second, so a single run would mostly measure noise.
        let own = median(21, &script);
        note("explore 6 --walk free --sample 10000", own.seconds, "s");
        assert!(peer().is_none_or(|peer| run(&format!("{peer} {arguments}")).stdout == own.stdout));
        beside_peer("the sample", 21, &script, 1.5);
    }
    if is_chosen("survey") {
        let arguments = "survey 20 --pegs 4 --memory 16GB | grep Eccentricity";
        assert!(compare("survey 20 --pegs 4", &[arguments.into()], 1.3, None)[0].contains("294"));
    }
}
