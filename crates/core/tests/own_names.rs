//! Reading and writing the user's own peg names.

use crate::common::*;
use hanoi_core::{Control, Drawing, Format, Game, Listing, Peg, PegNames, Puzzle, PuzzleOptions};

fn names(list: &str) -> PegNames {
    list.parse().unwrap()
}

fn listed(disks: usize, format: Format, names: PegNames) -> String {
    let (solution, mut text) = (solve(&Puzzle::classic(disks).unwrap()), Vec::new());
    let listing = Listing::new(&solution).format(format).peg_names(names);
    listing.write(&mut text).unwrap();
    assert!(listing.least_bytes().unwrap() <= (text.len() as u64).into());
    String::from_utf8(text).unwrap()
}

#[test]
fn a_list_round_trips_or_is_refused_with_its_cause() {
    let longest = format!("a,b,{}", "c".repeat(9996));
    for list in ["letters", "0", "1", "left peg,中,Ziel", "a,b,c,d,e,f,g,h,i", &longest] {
        assert_eq!(names(list).to_string(), list);
    }
    assert_eq!(names(" a , b,c\n"), names("a,b,c"));
    for (list, cause) in [
        ("roman", "unknown peg names"),
        ("a,b", "not 2"),
        ("a,b,c,d,e,f,g,h,i,j", "not 10"),
        ("a, ,c", "number 2 is empty"),
        ("é,b,É", "two pegs are named 'É'"),
        ("a,b\u{1b}[2J,c", "control character \\u{1b}"),
        ("a,b,\u{202e}c", "control character"),
        (&(longest + "c"), "the limit is 10000"),
    ] {
        let message = list.parse::<PegNames>().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn positions_are_read_by_name_first() {
    let start = |list, text: &str| {
        let options = PuzzleOptions::new().default_disks(2).peg_names(names(list));
        options.start(text).build().map(|puzzle| puzzle.start().to_letters())
    };
    for (list, text, letters) in [
        ("source,spare,target", "SPARE", "BB"),
        ("source,spare,target", "CAB", "CAB"),
        ("north,east,south,west", "west", "DD"),
        ("peg-1,peg-2,peg-3", "peg-2", "BB"),
        ("C,B,A", "A", "CC"),
        ("C,B,A", "aBC", "CBA"),
        ("1,2,3", "12", "AB"),
        ("1,2,3", "1-2-3", "CBA"),
    ] {
        assert_eq!(start(list, text).as_deref(), Ok(letters), "{text}");
    }
    for (list, text, cause) in [
        ("source,spare,target", "spair", "the pegs are source, spare, target"),
        ("B,C,D", "AB", "mixes"),
        ("a,b,c,d", "1-x-x", "4 peg names but the puzzle has 3 pegs"),
    ] {
        let message = start(list, text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let clash = PuzzleOptions::new().disks(1).peg_names(names("one,any,other")).goal("any");
    assert!(clash.build().unwrap_err().to_string().contains("rename the peg"));
}

#[test]
fn long_listings_differ_from_letters_only_in_the_names() {
    for format in [Format::Text, Format::Judge, Format::Json, Format::Csv, Format::States] {
        let disks = if format == Format::Json { 19 } else { 13 };
        let expected = listed(disks, format, PegNames::Letters).replace('B', "spare");
        assert!(listed(disks, format, names("A,spare,C")) == expected, "{format}");
    }
}

#[test]
fn names_stay_text_in_every_format() {
    let odd = names(r#"=1+1,<b>&,say "\""#);
    assert_eq!(
        listed(1, Format::Csv, odd.clone()),
        "step,disk,from,to\n1,1,'=1+1,\"say \"\"\\\"\"\"\n"
    );
    let json: serde_json::Value =
        serde_json::from_str(&listed(1, Format::Json, odd.clone())).unwrap();
    assert_eq!(json, serde_json::json!([[1, "=1+1", r#"say "\""#]]));

    let drawing = Drawing::new(&Puzzle::classic(1).unwrap()).peg_names(odd);
    for svg in [drawing.svg(&Control::new()), drawing.graph(&Control::new())].map(Result::unwrap) {
        assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>"));
    }
    assert!(drawing.gif(&Control::new()).is_ok());
    let beyond_the_font = drawing.peg_names("左,中,右".parse().unwrap()).gif(&Control::new());
    assert!(beyond_the_font.unwrap_err().to_string().contains("draw an SVG"));
}

#[test]
fn writers_refuse_too_few_names() {
    let (puzzle, three) = (PuzzleOptions::new().disks(2).pegs(4).build().unwrap(), names("a,b,c"));
    assert!(Listing::new(&solve(&puzzle)).peg_names(three.clone()).write(&mut Vec::new()).is_err());
    assert!(Drawing::new(&puzzle).peg_names(three.clone()).svg(&Control::new()).is_err());
    assert_eq!(three.label(peg(3)), "D");
}

#[test]
fn pictures_and_explanations_use_the_names() {
    let (puzzle, own) = (Puzzle::classic(1).unwrap(), names("left,mid,right"));
    assert_eq!(puzzle.start().picture(&own), "  =1=      |       |\n-left-- --mid-- -right-\n");
    let error = Game::new(&puzzle).peg_names(own).play(Peg::B, Peg::C).unwrap_err();
    assert_eq!(error.to_string(), "peg mid is empty");
}
