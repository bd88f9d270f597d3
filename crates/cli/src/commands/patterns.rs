//! `hanoi patterns`

use anyhow::{Result, ensure};
use hanoi_core::{Control, Count, Disk, DiskPattern, Move, Peg, PegNames, PuzzleOptions};
use serde::Serialize;

use crate::Outcome;
use crate::args::{PEG_NAMES, With};
use crate::output::{ACCENT, STRONG, counted, json_line, paint, table};
use crate::sizes::Size;

/// The most steps that fit a line of 80 columns.
const TIMELINE_STEPS: usize = 63;

/// Learn the iterative solution: which disk moves when, and which way
#[derive(Debug, clap::Args)]
#[command(mut_arg("bare", |arg| arg.help("The number of disks, up to 1000 [default: 4]")))]
#[command(after_help = "\
Examples:
  hanoi patterns 5
  hanoi patterns 5 --goal B
  hanoi patterns 64 --json")]
pub struct Patterns {
    /// The peg that the tower goes to [default: C]
    #[arg(long, visible_alias = "to", value_name = "PEG")]
    goal: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// How pegs are written: letters, 0 or 1 (numbers from there), or three names of your own, such
    /// as source,spare,target
    #[arg(long, value_name = "NAMES", value_parser = PEG_NAMES, hide_possible_values = true)]
    peg_names: Option<PegNames>,
    #[command(flatten)]
    size: Size,
}

impl Patterns {
    pub fn run(self) -> Result<Outcome> {
        let names = self.peg_names.clone().unwrap_or_default();
        let pegs = names.pegs().unwrap_or(3);
        ensure!(pegs == 3, "there are {pegs} peg names but the patterns are those of 3 pegs");
        let puzzle = PuzzleOptions::new()
            .default_disks(4)
            .with(self.size.one_alone()?, PuzzleOptions::disks)
            .with(self.peg_names, PuzzleOptions::peg_names)
            .with(self.goal, PuzzleOptions::goal)
            .build()?;
        let (disks, patterns) = (puzzle.disks(), puzzle.patterns()?);
        if self.json {
            let per_disk = patterns.iter().map(|pattern| as_json(pattern, &names)).collect();
            return super::show(json_line(&PatternsJson { per_disk }));
        }
        if patterns.is_empty() {
            return super::show("With no disks there is nothing to move.\n");
        }
        let solution = puzzle.solve(&Control::new())?;
        let opening: Vec<Move> = solution.moves().take(TIMELINE_STEPS).collect();
        let (tower, moves) = (counted(disks, "disk"), counted(solution.length().brief(), "move"));
        let title = format!("A tower of {tower} takes {moves}, and every disk keeps to a pattern.");
        let sections = [
            title,
            pattern_table(&patterns, &names),
            rule(&patterns, &names),
            timeline(&opening, disks, &names),
        ];
        super::show(sections.join("\n\n") + "\n")
    }
}

#[derive(Serialize)]
struct PatternsJson<'a> {
    per_disk: Vec<DiskJson<'a>>,
}

#[derive(Serialize)]
struct DiskJson<'a> {
    disk: Disk,
    cycle: String,
    first: &'a Count,
    period: &'a Count,
    moves: &'a Count,
}

fn as_json<'a>(pattern: &'a DiskPattern, names: &PegNames) -> DiskJson<'a> {
    let separator = if names.pegs().is_some() { "," } else { "" };
    DiskJson {
        disk: pattern.disk(),
        cycle: pattern.cycle().map(|peg| names.label(peg)).join(separator),
        first: pattern.first(),
        period: pattern.period(),
        moves: pattern.moves(),
    }
}

fn cycle(pattern: &DiskPattern, names: &PegNames) -> String {
    let [first, second, third] = pattern.cycle().map(|peg| names.label(peg));
    format!("{first}→{second}→{third}→{first}")
}

fn pattern_table(patterns: &[DiskPattern], names: &PegNames) -> String {
    let row = |pattern: &DiskPattern| {
        [
            pattern.disk().to_string(),
            cycle(pattern, names),
            pattern.first().brief(),
            pattern.period().brief(),
            pattern.moves().brief(),
        ]
    };
    let rows: Vec<_> = patterns.iter().map(row).collect();
    table(&["Disk", "Cycle", "First move", "Then every", "Moves"], &rows).join("\n")
}

fn rule(patterns: &[DiskPattern], names: &PegNames) -> String {
    format!(
        "{}\n\
         1. On every odd step, move disk 1 one peg along its cycle, {}.\n\
         2. On every even step, make the only legal move that leaves disk 1 alone.\n\
         Disks with the parity of the largest all cycle one way, and the rest the other way.\n\
         Disk d first moves at step 2^(d-1), and then every 2^d steps.",
        paint(STRONG, "The rule"),
        cycle(&patterns[0], names)
    )
}

fn timeline(opening: &[Move], disks: usize, names: &PegNames) -> String {
    let shown = disks.min(TIMELINE_STEPS.count_ones() as usize);
    let extent =
        if shown < disks { format!(" of the first {TIMELINE_STEPS} steps") } else { String::new() };
    let mut lines = vec![format!(
        "{}{extent} (each mark is the peg that the disk moves to)",
        paint(STRONG, "Timeline")
    )];
    let ticks: String = (8..=opening.len()).step_by(8).map(|step| format!("{step:<8}")).collect();
    lines.push(format!("step    1      {ticks}").trim_end().into());
    for disk in 1..=shown {
        let mark = |step: &Move| {
            if step.disk().number() == disk {
                paint(ACCENT, names.name(step.to()))
            } else {
                "·".into()
            }
        };
        lines.push(format!("disk {disk}  {}", opening.iter().map(mark).collect::<String>()));
    }
    // A step has one column, which own names do not fit.
    if names.pegs().is_some() {
        let key = [Peg::A, Peg::B, Peg::C].map(|peg| format!("{peg} is {}", names.label(peg)));
        lines.push(key.join(", ") + ".");
    }
    lines.join("\n")
}
