//! Every `console` example in the README and the manual is run, and the course's pictures are
//! drawn again.

use std::fs::read_to_string;
use std::path::Path;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

#[test]
fn the_examples_print_what_they_show() {
    std::env::set_current_dir(ROOT).unwrap();
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}

#[test]
fn the_pictures_of_the_course_are_what_its_commands_draw() {
    let (root, folder) = (Path::new(ROOT), tempfile::tempdir().unwrap());
    let course = read_to_string(root.join("docs/algorithms.md")).unwrap();
    let commands: Vec<&str> =
        course.lines().filter_map(|line| line.strip_prefix("hanoi draw ")).collect();
    assert!(!commands.is_empty());
    assert_eq!(commands.len(), course.matches("![").count(), "each picture needs its command");
    for command in commands {
        let (options, picture) = command.split_once(" -o docs/").unwrap();
        assert!(course.contains(&format!("]({picture})")), "{picture} is not shown");
        let drawn = folder.path().join("drawn.svg");
        let mut draw = assert_cmd::Command::new(env!("CARGO_BIN_EXE_hanoi"));
        draw.arg("draw")
            .args(options.split(' '))
            .arg("-o")
            .arg(&drawn)
            .current_dir(root)
            .assert()
            .success();
        let [drawn, kept] =
            [drawn, root.join("docs").join(picture)].map(|path| read_to_string(path).unwrap());
        assert!(drawn.lines().eq(kept.lines()), "out of date; run: hanoi draw {command}");
    }
}
