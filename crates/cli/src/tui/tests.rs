//! Both screens, driven by keys and drawn into memory.

use std::time::{Duration, Instant};

use hanoi_core::{Control, Disk, Game, PegNames, Puzzle, PuzzleOptions};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use super::Screen;
use super::play::PlayScreen;
use super::watch::{Settings, WatchScreen};

fn play(puzzle: Puzzle) -> PlayScreen {
    PlayScreen::new(Game::new(&puzzle), PegNames::Letters, false, Control::new(), None)
}

fn watch(puzzle: Puzzle, followed: Option<Disk>) -> WatchScreen {
    let settings = Settings {
        names: PegNames::Letters,
        has_colour: false,
        by_parity: followed.is_some(),
        followed,
        speed: 2.0,
        is_paused: true,
    };
    let solution = puzzle.solve(&Control::new()).unwrap();
    WatchScreen::new(puzzle, solution, "Solved.".into(), settings)
}

fn classic(disks: usize) -> Puzzle {
    Puzzle::classic(disks).unwrap()
}

/// Types the keys all in one instant, with `<`, `>`, `^`, `v` for the arrows and `~` for Esc.
fn press<S: Screen>(mut screen: S, keys: &str) -> S {
    for key in keys.chars() {
        let named = [
            ('<', KeyCode::Left),
            ('>', KeyCode::Right),
            ('^', KeyCode::Up),
            ('v', KeyCode::Down),
            ('~', KeyCode::Esc),
        ];
        screen.key(
            named
                .iter()
                .find(|(name, _)| *name == key)
                .map_or(KeyCode::Char(key), |&(_, code)| code),
            Instant::now(),
        );
    }
    screen
}

fn picture_at(screen: &mut impl Screen, width: u16, height: u16, now: Instant) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    screen.tick(now).unwrap();
    terminal.draw(|frame| screen.draw(frame, now)).unwrap();
    terminal.backend().to_string()
}

/// Once every animation has ended.
fn picture(mut screen: impl Screen, width: u16, height: u16) -> String {
    picture_at(&mut screen, width, height, Instant::now() + Duration::from_secs(5))
}

#[test]
fn the_game_looks_right() {
    insta::assert_snapshot!("holding", picture(press(play(classic(3)), "13^<<^>"), 72, 16));
    insta::assert_snapshot!("illegal", picture(press(play(classic(3)), "1313"), 72, 16));
    insta::assert_snapshot!("solved", picture(press(play(classic(2)), "h13321323"), 72, 18));
    insta::assert_snapshot!("tall", picture(press(play(classic(64)), "1213h"), 72, 16));
    insta::assert_snapshot!("tiny", picture(play(classic(3)), 24, 8));
}

#[test]
fn own_names_are_shortened_only_where_they_do_not_fit() {
    let names: PegNames = "the leftmost peg,中央,target".parse().unwrap();
    let game =
        || PlayScreen::new(Game::new(&classic(2)), names.clone(), false, Control::new(), None);
    let wide = picture(press(game(), "3"), 80, 16);
    for wanted in ["the leftmost peg (1)", "中央 (2)", "all on target", "Peg target is empty"] {
        assert!(wide.contains(wanted), "{wide}");
    }
    assert!(picture(game(), 48, 16).contains("the le… (1)"));
}

#[test]
fn watching_looks_right() {
    insta::assert_snapshot!(
        "following",
        picture(press(watch(classic(4), Disk::new(1)), ">>>>>>>><"), 80, 18)
    );
    insta::assert_snapshot!("halfway", picture(press(watch(classic(64), None), "5>>"), 80, 18));
}

#[test]
fn no_size_of_window_is_a_problem() {
    let wide = PuzzleOptions::new().disks(200).pegs(9).build().unwrap();
    for puzzle in [classic(0), classic(1), classic(1000), wide] {
        for (width, height) in [1, 2, 5, 13, 41, 200]
            .into_iter()
            .flat_map(|width| [0, 1, 3, 6, 9, 15, 60].map(|height| (width, height)))
        {
            let game =
                picture_at(&mut press(play(puzzle.clone()), "13"), width, height, Instant::now());
            let film = picture_at(
                &mut press(watch(puzzle.clone(), None), "f3>"),
                width,
                height,
                Instant::now(),
            );
            assert!(
                width < 41 || height < 9 || game.contains("quit") && film.contains("quit"),
                "{game}{film}"
            );
        }
    }
}

#[test]
fn arrows_and_the_mouse_move_disks() {
    assert_eq!(press(play(classic(2)), "^>v").controller.game().position().to_string(), "x2-x1-xx");
    let mut screen = play(classic(2));
    picture_at(&mut screen, 80, 24, Instant::now());
    let (down, up) =
        (MouseEventKind::Down(MouseButton::Left), MouseEventKind::Up(MouseButton::Left));
    for (kind, column) in [(down, 25), (up, 40), (down, 25), (up, 25), (down, 55), (up, 55)] {
        screen.mouse(
            MouseEvent { kind, column, row: 10, modifiers: KeyModifiers::NONE },
            Instant::now(),
        );
    }
    assert_eq!(screen.controller.game().position().to_string(), "xx-x1-x2");
}

#[test]
fn finishing_reaches_the_goal_and_then_rests() {
    let (mut screen, mut now) = (press(play(classic(9)), "1213f"), Instant::now());
    while let Some(wait) = screen.tick(now).unwrap() {
        now += wait;
    }
    assert!(screen.controller.game().is_solved());
}

#[test]
fn a_slow_hint_can_be_cancelled() {
    let hard = PuzzleOptions::new().pegs(4).start("CBDDCCCBBABCDACDBDAC").build().unwrap();
    let mut screen = press(play(hard), "h");
    assert!(picture_at(&mut screen, 80, 30, Instant::now()).contains("Esc cancels"));
    assert!(picture(press(screen, "~"), 80, 30).contains("Search cancelled"));
}

struct Panicking;

impl Screen for Panicking {
    fn draw(&mut self, _: &mut ratatui::Frame, _: Instant) {
        panic!("on purpose");
    }

    fn key(&mut self, _: KeyCode, _: Instant) {}

    fn mouse(&mut self, _: MouseEvent, _: Instant) {}

    fn tick(&mut self, _: Instant) -> anyhow::Result<Option<Duration>> {
        Ok(None)
    }
}

/// It starts itself again in a pseudo-terminal, where it panics.
#[cfg(unix)]
#[test]
fn a_panic_gives_the_terminal_back() {
    const IS_INSIDE: &str = "HANOI_TEST_PANIC";
    if std::env::var_os(IS_INSIDE).is_some() {
        super::session::run(&mut Panicking).unwrap();
    }
    let pair = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
    let mut command = portable_pty::CommandBuilder::new(std::env::current_exe().unwrap());
    command.args(["--nocapture", "a_panic_gives_the_terminal_back"]);
    command.env(IS_INSIDE, "1");
    command.env("RUST_BACKTRACE", "0");
    let mut child = pair.slave.spawn_command(command).unwrap();
    drop(pair.slave);
    let mut parser = vt100::Parser::new(40, 80, 0);
    // Linux ends a terminal's output with an error.
    let _ = std::io::copy(&mut pair.master.try_clone_reader().unwrap(), &mut parser);
    assert!(!child.wait().unwrap().success());
    assert!(
        !parser.screen().alternate_screen() && parser.screen().contents().contains("on purpose")
    );
    assert!(format!("{:?}", pair.master.get_termios().unwrap().local_flags).contains("ICANON"));
}

#[test]
fn one_undo_takes_back_a_whole_finish() {
    let mut screen = press(play(classic(3)), "13f");
    while screen.controller.finish_step().is_some() {}
    assert_eq!(press(screen, "u").controller.recorded().statistics().moves(), 1);
}

#[test]
fn a_letter_that_names_a_peg_does_not_finish_the_game() {
    let screen = press(play(PuzzleOptions::new().disks(3).pegs(6).build().unwrap()), "af");
    assert_eq!(screen.controller.game().position().to_letters(), "AAF");
    assert!(press(screen, "!").controller.is_finishing());
}

#[test]
fn no_call_wraps_at_80_columns() {
    for disks in [4, 8, 12] {
        let picture = picture(press(watch(classic(disks), None), ">"), 80, 24);
        let calls: Vec<&str> = picture.lines().filter(|line| line.contains("hanoi(")).collect();
        assert!(calls.len() == disks && calls.iter().all(|call| call.contains(')')), "{picture}");
    }
}
