//! Searches that gain from symmetry or from the kernel for more pegs. With `HANOI_BASELINE` set to
//! the binary of commit e68b47e, which has neither, each is run beside that.

mod common;

use common::*;

fn main() {
    let baseline = std::env::var("HANOI_BASELINE").ok();
    for (arguments, speed_up) in [
        ("survey 16 --pegs 4", 3.5),
        ("survey --pegs 5 --start BEACDEBADCC", 10.0),
        ("survey --pegs 6 --start BEAFDEBAC", 5.0),
        ("distance --pegs 5 --start BEACDEBADCCEAB --goal DAEBBCADECABED", 6.0),
        ("distance 20 --pegs 4 --rules star --goal B", 2.5),
        ("distance 16 --pegs 4 --rules adjacent", 1.7),
    ] {
        let (ours, megabytes) = with_memory(&format!("MEASURED hanoi {arguments}"));
        note(&format!("{arguments}, in {megabytes:.0} MB"), ours.seconds, "s");
        let Some(baseline) = &baseline else { continue };
        let (theirs, megabytes) = with_memory(&format!("MEASURED {baseline} {arguments}"));
        assert_eq!(ours.stdout, theirs.stdout.replace("Radius", "Eccentricity"));
        note(&format!("  the baseline, in {megabytes:.0} MB"), theirs.seconds, "s");
        at_least("  against it", theirs.seconds / ours.seconds, speed_up, "times");
    }
    at_most(
        "graph 9 --pegs 4 --summary",
        run("hanoi graph 9 --pegs 4 --summary").seconds,
        60.0,
        "s",
    );
}
