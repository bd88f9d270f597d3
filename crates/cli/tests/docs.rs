//! Every `console` example in the README and the manual is run.

#[test]
fn the_examples_print_what_they_show() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}
