//! Every `console` example in the README and the manual is run.

#[test]
fn the_examples_print_what_they_show() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    trycmd::TestCases::new().case(format!("{root}/README.md")).case(format!("{root}/docs/*.md"));
}
