//! What models and programs write, made from the data files.

use super::lists::{Step, solution, stacks_after};

/// Each is a line for a move, with what opens the list, joins its lines and closes it.
pub const NOTATIONS: [[&str; 4]; 9] = [
    ["", "Move disk {disk} from {from} to {to}", "\n", ""],
    ["", "{step}. Move disk {disk} from peg {from} to peg {to}.", "\n", ""],
    ["", "- **Step {step}:** Disk {disk}: {from} → {to}", "\n", ""],
    ["", "{step}. {from} -> {to}", "\n", ""],
    ["", "{from}->{to}", ", ", ""],
    ["", "{disk} {from} {to}", "\n", ""],
    ["moves = [", "[{disk}, \"{from}\", \"{to}\"]", ", ", "]"],
    ["[\n", "  {\"from\": \"{from}\", \"to\": \"{to}\"}", ",\n", "\n]"],
    [
        "| Step | Disk | From | To |\n|--|--|--|--|\n",
        "| {step} | {disk} | {from} | {to} |",
        "\n",
        "",
    ],
];

pub fn written([open, line, joint, close]: [&str; 4], first_step: usize, steps: &[Step]) -> String {
    let line = |(step, &(disk, from, to)): (usize, &Step)| {
        (line.replace("{step}", &step.to_string()).replace("{disk}", &disk.to_string()))
            .replace("{from}", ["A", "B", "C"][from])
            .replace("{to}", ["A", "B", "C"][to])
    };
    let lines: Vec<String> = (first_step..).zip(steps).map(line).collect();
    format!("{open}{}{close}", lines.join(joint))
}

/// The answer is in `notation`, and the other lists are in `other`.
pub fn reply(
    frame: &str,
    disks: usize,
    answer: &[Step],
    notation: [&str; 4],
    other: [&str; 4],
) -> String {
    let right = solution(disks, 0, 2);
    [
        ("{answer}", written(notation, 1, answer)),
        ("{early}", written(notation, 1, &answer[..3])),
        ("{middle}", written(notation, 4, &answer[3..4])),
        ("{late}", written(notation, 5, &answer[4..])),
        ("{right}", written(other, 1, &right)),
        ("{draft}", written(other, 1, &solution(disks - 1, 0, 2))),
        ("{head}", written(other, 1, &right[..3])),
        ("{tail}", written(other, 5, &right[4..])),
    ]
    .iter()
    .fold(frame.into(), |text: String, (place, list)| text.replace(place, list))
}

pub fn frames() -> impl Iterator<Item = (&'static str, &'static str)> {
    let frames = include_str!("../data/frames.txt").split("\n== ").skip(1);
    frames.map(|frame| frame.split_once('\n').unwrap())
}

pub fn is_bracketed(notation: [&str; 4]) -> bool {
    notation[0].contains('[')
}

pub struct Program {
    pub names: Vec<&'static str>,
    /// Whether its names do not show which peg is the goal.
    pub has_odd_names: bool,
    pub line: String,
}

pub fn programs() -> impl Iterator<Item = Program> {
    let lines = include_str!("../data/programs.txt").lines();
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split('|').map(str::trim).collect::<Vec<_>>()).map(|row| Program {
        names: row[0].trim_start_matches('?').split(',').collect(),
        has_odd_names: row[0].starts_with('?'),
        line: row[1].replace("\\n", "\n").replace("\\t", "\t").replace('¦', "|"),
    })
}

impl Program {
    pub fn print(&self, disks: usize, steps: &[Step], (before, after): (&str, &str)) -> String {
        let mut stacks = stacks_after(disks, &[]);
        let line = |(index, &(disk, from, to)): (usize, &Step)| {
            stacks.iter_mut().for_each(|stack| stack.retain(|&other| other != disk));
            stacks[to].push(disk);
            let stacks = stacks.each_ref().map(|stack| format!("{stack:?}"));
            let labelled = [0, 1, 2].map(|peg| format!("{}: {}", self.names[peg], stacks[peg]));
            (self.line.replace("{step}", &(index + 1).to_string()))
                .replace("{disk}", &disk.to_string())
                .replace("{from}", self.names[from])
                .replace("{to}", self.names[to])
                .replace("{via}", self.names[3 - from - to])
                .replace("{depth}", &"  ".repeat(disks - disk))
                .replace("{board}", &stacks.join(" "))
                .replace("{stacks}", &labelled.join("\n"))
                + "\n"
        };
        let lines: String = steps.iter().enumerate().map(line).collect();
        (format!("{before}{lines}{after}").replace("{disks}", &disks.to_string()))
            .replace("{moves}", &steps.len().to_string())
    }
}
