//! Nothing but the answer changes its grade: no cache, no buffer, no envelope and no thinking.
//!
//! This is a unit test of `check`, as only the crate itself can choose its buffers.

#[allow(dead_code)] // The other tests use the rest.
#[path = "common"]
mod common {
    pub mod lists;
    pub mod replies;
}

use common::lists::{illegal_move, solution};
use common::replies::{NOTATIONS, frames, programs, reply};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::{Checker, Control, PuzzleOptions};

const ENVELOPES: [fn(&str) -> Value; 13] = [
    |text| json!(text),
    |text| json!({"answer": text}),
    |text| json!({"steps": [[1, 0, 2]], "final_answer": text}),
    |text| json!([{"role": "user", "content": "A->C"}, {"role": "assistant", "content": text}]),
    |text| json!([["user", "A->C"], ["assistant", text]]),
    |text| json!([{"role": "assistant", "content": json!({"answer": text}).to_string()}]),
    |text| json!({"choices": [{"message": {"reasoning": text, "content": text}}]}),
    |text| json!({"candidates": [{"content": {"parts": [{"thought": true, "text": text}, {"text": text}]}}]}),
    |text| json!({"output": [{"type": "reasoning", "text": text}, {"role": "assistant", "content": [{"type": "output_text", "text": text}]}]}),
    |text| json!({"result": {"type": "succeeded", "message": {"role": "assistant", "content": [{"type": "text", "text": text}]}}}),
    |text| json!({"status": "completed", "steps": [{"type": "thought"}, {"type": "model_output", "content": [{"type": "text", "text": text}]}]}),
    |text| json!({"messages": [{"role": "assistant", "content": "A->C"}], "response": {"body": {"choices": [{"text": text}]}}}),
    |text| json!({"conversations": [{"from": "gpt", "value": text}, {"from": "human", "value": "Thanks"}]}),
];

const THINKING: [[&str; 2]; 4] = [
    ["<thoughts>", "</thoughts>\n"],
    ["", "\n</think>\n"],
    ["analysisHmm.\n", "\nassistantfinal\n"],
    ["<|START_THINKING|>\n", "<|END_THINKING|>\n"],
];

/// The report, with lines counted as if the text began after `lines_above`, and the reward.
fn grade(checker: &Checker, text: &str, lines_above: usize) -> (Value, f64) {
    fn shift(value: &mut Value, by: u64, is_line: bool) {
        match value {
            Value::Number(line) if is_line => *line = (line.as_u64().unwrap() - by).into(),
            Value::Array(items) => items.iter_mut().for_each(|item| shift(item, by, is_line)),
            Value::Object(members) => members.iter_mut().for_each(|(key, member)| {
                shift(member, by, key.ends_with("line") || key.ends_with("lines"));
                if key == "feedback" {
                    *member = member.as_str().unwrap().replace(char::is_numeric, "").into();
                }
            }),
            _ => {}
        }
    }
    let report = checker.check_text(text, &Control::new());
    let mut report = report.map_or_else(|error| error.to_string().into(), |report| json!(report));
    shift(&mut report, lines_above as u64, false);
    (report, checker.reward(text.as_bytes(), &Control::new()).unwrap())
}

fn assert_invariant(options: PuzzleOptions, text: &str, random: &mut Rng) {
    let checker = Checker::new(options).require_tags(random.bool());
    let expected = grade(&checker, text, 0);
    let assert_same = |what: &str, checker: &Checker, other: &str, lines_above| {
        let got = grade(checker, other, lines_above);
        let differs = |key: &&String| got.0[key] != expected.0[key];
        let key = got.0.as_object().and_then(|report| report.keys().find(differs));
        let shown = |report: &Value| key.map_or(report, |key| &report[key]).to_string();
        let (got, expected) = ((shown(&got.0), got.1), (shown(&expected.0), expected.1));
        assert_eq!(got, expected, "{key:?} {what}:\n{text:.600}");
    };
    let mut frugal = checker.clone();
    frugal.reading.buffers.cached_lines = 0;
    assert_same("with no cache", &frugal, text, 0);
    let buffers = &mut frugal.reading.buffers;
    (buffers.cached_lines, buffers.entries) = (random.usize(..4), random.usize(1..5));
    buffers.overlap = 512;
    assert_same("with tiny buffers", &frugal, text, 0);

    let envelope = random.usize(..ENVELOPES.len());
    assert_same(
        &format!("in envelope {envelope}"),
        &checker,
        &ENVELOPES[envelope](text).to_string(),
        0,
    );

    let ([open, close], thought) = (random.choice(THINKING).unwrap(), random.u8(..40));
    let thought = match thought {
        0 => "Ich denke noch nach\n".repeat(15_000),
        1..10 => "Zug von A nach C\n".repeat(4),
        _ => text.into(),
    };
    let whole = format!("{open}{thought}{close}{text}");
    let lines_of = |text: &str| checker.visible_text(text).unwrap_or(text.into()).lines().count();
    let lines = lines_of(&whole) - lines_of(text);
    assert_same(&format!("after {open}…{close}"), &checker, &whole, lines);
}

/// A list that is right, stops short, or has an illegal move. Every eighth is longer than any buffer.
fn draw_list(random: &mut Rng) -> (usize, Vec<common::lists::Step>) {
    let disks = if random.u8(..8) == 0 { 11 } else { random.usize(3..6) };
    let mut steps = solution(disks, 0, 2);
    let place = steps.len() - random.usize(1..3);
    match random.u8(..3) {
        0 => steps.truncate(place),
        1 => steps.insert(place, illegal_move(disks, &steps[..place], random).unwrap()),
        _ => {}
    }
    (disks, steps)
}

#[test]
fn a_reply_is_graded_alike_however_it_comes() {
    let mut random = Rng::with_seed(31);
    for (_, frame) in frames().chain(frames()).chain(frames()) {
        let (disks, steps) = draw_list(&mut random);
        let [notation, other] = [(); 2].map(|()| random.choice(NOTATIONS).unwrap());
        let text = reply(frame, disks, &steps, notation, other);
        assert_invariant(PuzzleOptions::new().disks(disks), &text, &mut random);
    }
}

#[test]
fn a_program_is_graded_alike_however_it_comes() {
    let mut random = Rng::with_seed(32);
    for program in programs() {
        let (disks, steps) = draw_list(&mut random);
        let text = program.print(disks, &steps, ("How many disks? ", "Done."));
        assert_invariant(PuzzleOptions::new().disks(disks).goal("any"), &text, &mut random);
    }
}

#[test]
fn json_and_game_logs_are_graded_alike_however_they_come() {
    let log = "# hanoi game log,version=1,disks=1 pegs=3 rules=classic,start=A,goal=C\n\
               time,event,disk,from,to\n0,hint,1,A,C\n1,move,1,A,C";
    let texts = [
        log,
        &("These are my notes.\n".repeat(100) + log),
        r#"{"answer": "Move disk 1 from A to B\nMove disk 1 from B to C"}"#,
        r#"{"scratch": [[1, 0, 2]], "final_answer": "No idea"}"#,
        "Here:\n```json\n{\n\"steps\": [[1, 0, 2]],\n\"final_answer\": \"No idea\"\n}\n```",
        "Next: A->B\nNext: A->B\nNext: A->B\n[INFO] Move disk 1 from A to C, as planned",
    ];
    let mut random = Rng::with_seed(33);
    for text in texts.into_iter().cycle().take(120) {
        assert_invariant(PuzzleOptions::new().disks(1), text, &mut random);
    }
}

#[test]
fn the_verdict_is_the_same_at_every_length() {
    let sentences = "Move disk {disk} from {from} to {to}";
    let german = "Zug {step}: Scheibe {disk} von {from} nach {to}";
    let outlined = "  Move disk {disk} from {from} to {to}";
    let prose = "Ich denke noch nach\n".repeat(300);
    for (frame, line, verdict) in [
        (r#"{"answer": "{escaped}"}"#, sentences, "solved"),
        (r#"{"steps": "{escaped}", "final_answer": "No idea"}"#, sentences, "unreadable"),
        (
            "{'steps': [{list}], 'final_answer': 'No idea'}",
            "({disk}, '{from}', '{to}'),",
            "refused",
        ),
        ("{early}Move 2 disks from B to C\n{late}", outlined, "solved"),
        ("{early}Nothing has gone wrong so far.\n{late}", sentences, "solved"),
        ("{early}Bob will move disk 1 from A to A.\n{late}", sentences, "unreadable"),
        (&format!("{prose}{{list}}"), "Zug von {from} nach {to}", "solved"),
        ("A->B\nB->A\nA->B\nEndgültig:\n{list}", german, "solved"),
        (
            "Move disk 1 from A to B\nMove disk 1 from B to A\nFinal answer:\n{list}",
            german,
            "solved",
        ),
    ] {
        for disks in [3, 11, 14] {
            let list = common::replies::written(["", line, "\n", "\n"], 1, &solution(disks, 0, 2));
            let (early, late) = list.split_at(list.rmatch_indices('\n').nth(3).unwrap().0 + 1);
            let text = (frame.replace("{list}", &list).replace("{early}", early))
                .replace("{late}", late)
                .replace("{escaped}", &list.replace('\n', "\\n"));
            let (report, _) = grade(&Checker::new(PuzzleOptions::new().disks(disks)), &text, 0);
            let got = report["verdict"].as_str().unwrap_or("refused");
            assert_eq!(got, verdict, "{disks} disks in {frame:.80}: {}", report["error"]);
        }
    }
}
