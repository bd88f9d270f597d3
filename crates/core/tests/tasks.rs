//! Task sets, against a plain enumeration of the puzzles.

use std::collections::{HashMap, HashSet};

use crate::common::*;
use hanoi_core::*;

const STYLES: [PromptStyle; 3] = [PromptStyle::Sentences, PromptStyle::Triples, PromptStyle::Steps];

fn draw(set: &TaskSet) -> (Vec<Task>, Vec<String>) {
    let mut tasks = Vec::new();
    let keep = |task| {
        tasks.push(task);
        Ok(())
    };
    let shortfalls = set.draw(&Control::new(), keep).unwrap();
    (tasks, shortfalls)
}

fn moves_largest(puzzle: &Puzzle) -> bool {
    puzzle.start().to_letters()[..1] != puzzle.goal().to_letters()[..1]
}

fn ids(set: &TaskSet) -> Vec<String> {
    draw(set).0.iter().map(Task::id).collect()
}

#[test]
fn asking_for_too_many_gives_every_puzzle_once_and_says_so() {
    for (rules, pegs, disks) in [(Rules::Classic, 3, 3), (Rules::Cyclic, 3, 3), (Rules::Star, 4, 2)]
    {
        let mut all = Vec::new();
        for start in all_positions(pegs, disks) {
            let reached = breadth_first(rules, &start);
            all.extend(
                reached.iter().map(|(goal, (moves, _))| (between(rules, &start, &goal), moves)),
            );
        }
        let tower = Position::tower(pegs, disks, Peg::B).unwrap();
        for distance in [None, Some(1), Some(4), Some(5), Some(7)] {
            for has_fixed_goal in [false, true] {
                let options = PuzzleOptions::new().rules(rules).pegs(pegs).disks(disks);
                let options = if has_fixed_goal { options.goal("B") } else { options };
                let set =
                    TaskSet::new(options, 7).distances(distance.map(Count::from)).count(10_000);
                let is_wanted = |(puzzle, moves): &&(Puzzle, u64)| {
                    distance.map_or(*moves > 0, |wanted| *moves == wanted)
                        && (!has_fixed_goal || *puzzle.goal() == tower)
                        && (has_fixed_goal && distance.is_some() || moves_largest(puzzle))
                };
                let wanted: HashSet<&Puzzle> =
                    all.iter().filter(is_wanted).map(|pair| &pair.0).collect();
                if wanted.is_empty() {
                    assert!(set.draw(&Control::new(), |_| Ok(())).is_err());
                    continue;
                }
                let (tasks, shortfalls) = draw(&set);
                assert_eq!(tasks.len(), wanted.len(), "{rules} {distance:?} {has_fixed_goal}");
                assert_eq!(tasks.iter().map(Task::puzzle).collect::<HashSet<_>>(), wanted);
                assert!(shortfalls[0].starts_with(&format!("only {} of", wanted.len())));
            }
        }
    }
}

#[test]
fn a_rare_distance_is_exhausted_at_any_size() {
    let set =
        TaskSet::new(PuzzleOptions::new().disks(40).goal("C"), 1).distances([64.into()]).count(100);
    assert_eq!(draw(&set).1, ["only 2 of the 100 tasks for 40 disks at distance 64 exist"]);
}

#[test]
fn a_distance_that_few_goals_have_is_found() {
    for (rules, pegs, disks, distance, pairs) in
        [(Rules::Adjacent, 3, 5, 242u64, 2), (Rules::Classic, 4, 8, 33, 12)]
    {
        let options = PuzzleOptions::new().rules(rules).pegs(pegs).disks(disks);
        let set = TaskSet::new(options, 1).distances([Count::from(distance)]).count(pairs);
        let (tasks, shortfalls) = draw(&set);
        assert_eq!((tasks.len() as u64, shortfalls), (pairs, vec![]));
    }
}

#[test]
fn exactly_the_renamed_and_reversed_copies_are_held_out() {
    for (rules, pegs, disks) in [
        (Rules::Classic, 3, 3),
        (Rules::Cyclic, 3, 3),
        (Rules::Adjacent, 4, 2),
        (Rules::Star, 4, 2),
    ] {
        let set = TaskSet::new(PuzzleOptions::new().rules(rules).pegs(pegs).disks(disks), 3);
        // Each has a larger disk at rest.
        let padded = |task: &Task| {
            [task.puzzle().start(), task.puzzle().goal()]
                .map(|end| format!("B{}", end.to_letters()))
        };
        let train: Vec<_> = draw(&set.clone().count(12)).0.iter().map(padded).collect();
        let rows: String = train
            .iter()
            .map(|[start, goal]| format!("{{\"id\": \"{rules}-{pegs}-{start}-{goal}\"}}\n"))
            .collect();
        let allows = |from, to| {
            rules
                .check(&Position::tower(pegs, 1, peg(from)).unwrap(), None, peg(from), peg(to))
                .is_ok()
        };
        let mut copies = HashSet::new();
        let renamings =
            all_positions(pegs, pegs).into_iter().map(|it| it.to_letters().into_bytes());
        for (names, is_backwards) in renamings.flat_map(|it| [(it.clone(), false), (it, true)]) {
            let name = |index: usize| usize::from(names[index] - b'A');
            let keeps = |pair| {
                let (from, to) = (pair / pegs, pair % pegs);
                let played = if is_backwards { allows(to, from) } else { allows(from, to) };
                played == allows(name(from), name(to))
            };
            if HashSet::<&u8>::from_iter(&names).len() == pegs && (0..pegs * pegs).all(keeps) {
                let renamed = |end: &String| {
                    end[1..]
                        .bytes()
                        .map(|letter| char::from(names[usize::from(letter - b'A')]))
                        .collect::<String>()
                };
                copies.extend(train.iter().map(|[start, goal]| {
                    let (start, goal) = if is_backwards { (goal, start) } else { (start, goal) };
                    format!("{rules}-{pegs}-{}-{}", renamed(start), renamed(goal))
                }));
            }
        }
        let all = HashSet::from_iter(ids(&set.clone().count(1000)));
        let (left, shortfalls) = draw(&set.count(1000).exclude(rows.as_bytes()).unwrap());
        assert_eq!(left.iter().map(Task::id).collect::<HashSet<_>>(), &all - &copies, "{rules}");
        assert!(shortfalls[0].starts_with(&format!("only {} of", left.len())));
    }
}

#[test]
fn pairs_at_a_distance_are_equally_likely() {
    for (rules, disks, distance) in
        [(Rules::Classic, 3, 5u64), (Rules::Classic, 4, 4), (Rules::Cyclic, 2, 3)]
    {
        let set = |seed| {
            TaskSet::new(PuzzleOptions::new().rules(rules).disks(disks), seed)
                .distances([distance.into()])
        };
        let mut hits: HashMap<_, f64> =
            ids(&set(0).count(1000)).into_iter().map(|id| (id, 0.0)).collect();
        let pairs = hits.len() as f64;
        (0..30 * hits.len() as u64)
            .for_each(|seed| *hits.get_mut(&ids(&set(seed))[0]).unwrap() += 1.0);
        let chi_squared: f64 = hits.values().map(|hits| (hits - 30.0).powi(2) / 30.0).sum();
        assert!(
            chi_squared < pairs + 4.0 * (2.0 * pairs).sqrt(),
            "{rules}: {chi_squared} for {pairs} pairs"
        );
    }
}

#[test]
fn the_largest_disk_moves_however_short_the_distance() {
    for (rules, pegs, disks) in
        [(Rules::Classic, 3, 40), (Rules::Cyclic, 3, 12), (Rules::Classic, 4, 14)]
    {
        let options = PuzzleOptions::new().rules(rules).pegs(pegs).disks(disks);
        let (tasks, _) = draw(&TaskSet::new(options, 1).distances([9.into()]).count(5));
        assert_eq!(tasks.len(), 5);
        tasks.iter().for_each(|task| _ = assert_solves_in(task.puzzle(), 9));
        assert!(tasks.iter().map(Task::puzzle).all(moves_largest));
    }
}

#[test]
fn rows_of_generate_can_be_excluded_and_other_files_are_refused() {
    let mut generator = Generator::new(&Puzzle::classic(2).unwrap(), 1).distance(3.into());
    let drawn = generator.draw(&Control::new()).unwrap();
    let set = TaskSet::new(PuzzleOptions::new().disks(2).goal("C"), 1).count(6);
    let (tasks, shortfalls) = draw(&set.clone().exclude(drawn.to_json().as_bytes()).unwrap());
    assert!(tasks.len() == 4 && tasks.iter().all(|task| task.puzzle() != drawn.puzzle()));
    assert!(shortfalls[0].ends_with("beside those that are excluded"));
    assert!(set.exclude(&br#"{"id": "17"}"#[..]).unwrap_err().to_string().starts_with("line 1: "));
}

#[test]
fn every_solution_scores_1_and_no_prompt_scores_anything() {
    let own = ["rot,gelb,blau", "N,E,S,W"];
    for (rules, pegs) in ALL_RULES.into_iter().flat_map(|rules| [3, 4, 9].map(|pegs| (rules, pegs)))
    {
        for names in ["letters", "0", "1"].iter().chain(own.get(pegs - 3)) {
            for style in STYLES {
                let options =
                    PuzzleOptions::new().rules(rules).pegs(pegs).peg_names(names.parse().unwrap());
                let sizes = 1..=if pegs == 9 { 2 } else { 4 };
                for task in draw(&TaskSet::new(options, 5).disks(sizes).count(2).style(style)).0 {
                    let batch = Batch::new(Checker::new(PuzzleOptions::new()));
                    let (row, texts) = (task.to_json(), [task.solution(), task.prompt()]);
                    let rows = texts
                        .each_ref()
                        .map(|text| Row::parse(row.as_bytes()).with_answer(Some(text.as_bytes())));
                    assert_eq!(batch.rewards(&rows, &Control::new()), [Ok(1.0), Ok(0.0)], "{row}");
                    let graded = batch.check_rows(&rows, &Control::new()).unwrap();
                    assert_eq!(graded[0].report().unwrap().false_position(), None, "{row}");
                }
            }
        }
    }
}

#[test]
fn what_cannot_work_is_refused_before_any_task() {
    let options = PuzzleOptions::new;
    for (set, cause) in [
        (TaskSet::new(options(), 1).disks([3, 30]), "over 100 MB"),
        (TaskSet::new(options().start("A"), 1).disks([3]).distances([2.into()]), "state no start"),
        (TaskSet::new(options(), 1).disks([3]).distances([8.into()]), "at distance 8 exists"),
        (
            TaskSet::new(options().disks(3).peg_names("to,from,disk 1".parse().unwrap()), 1),
            "misread",
        ),
    ] {
        let error = set.draw(&Control::new(), |_| panic!("a task was drawn")).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_worksheet_keeps_names_as_text_and_its_answers_apart() {
    let options =
        PuzzleOptions::new().disks(2).start("A").goal("C").peg_names("x,y&z,w".parse().unwrap());
    let (page, _) = TaskSet::new(options, 1).worksheet(&Control::new()).unwrap();
    let (questions, answers) = page.split_once("<h1>Answers</h1>").unwrap();
    assert_eq!((questions.matches("<svg").count(), questions.contains('→')), (2, false));
    assert!(questions.contains("Seed 1") && questions.matches("<li></li>").count() > 3);
    assert!(answers.contains("<li>x → y&amp;z</li><li>x → w</li><li>y&amp;z → w</li>"));
}

#[test]
fn a_puzzle_played_backwards_is_excluded_also_from_a_table() {
    let is_left = |rules: &str, excluded: &str, [start, goal]: [&str; 2]| {
        let options = PuzzleOptions::new().rules(rules.parse().unwrap()).start(start).goal(goal);
        let table = format!("rules,start,goal\n\"{rules}\",{excluded}\n");
        let set = TaskSet::new(options, 1).exclude(table.as_bytes()).unwrap();
        set.draw(&Control::new(), |_| Ok(())).is_ok()
    };
    assert!(!is_left("classic", "AAB,CBA", ["CBA", "AAB"]));
    assert!(is_left("cyclic", "AAB,CBA", ["CBA", "AAB"]));
    assert!(!is_left("cyclic", "AAB,CBA", ["BCA", "AAC"]));
}

#[test]
fn next_moves_are_solved_just_if_each_brings_the_goal_closer() {
    let (mut random, control) = (fastrand::Rng::with_seed(34), Control::new());
    let mut solved = 0;
    for (rules, pegs, wanted) in
        [("classic", 3, 1), ("classic", 4, 2), ("cyclic", 3, 3), ("star", 4, 2)]
    {
        let options =
            PuzzleOptions::new().rules(rules.parse().unwrap()).pegs(pegs).next_moves(wanted);
        for task in draw(&TaskSet::new(options, 3).disks(1..=4).count(12)).0 {
            let (puzzle, goal) = (task.puzzle(), task.puzzle().goal());
            let checker = Checker::new(PuzzleOptions::from(puzzle).next_moves(wanted));
            assert_eq!(checker.reward(task.solution().as_bytes(), &control), Ok(1.0));
            assert_eq!(checker.reward(task.prompt().as_bytes(), &control), Ok(0.0));
            let distance = |from: &Position| {
                let rest = Puzzle::new(puzzle.rules(), from.clone(), goal.clone());
                rest.unwrap().distance(&control).unwrap().moves().to_u64().unwrap()
            };
            let (mut position, mut text) = (puzzle.start().clone(), String::new());
            for made in 1..=wanted + 1 {
                let step = random.choice(Vec::from_iter(position.legal_moves(puzzle.rules())));
                position.play(puzzle.rules(), step.unwrap()).unwrap();
                text += &format!("{}\n", step.unwrap());
                let whole = distance(puzzle.start());
                let is_right = made == wanted.min(whole) && distance(&position) + made == whole;
                let report = checker.check_text(&text, &control).unwrap();
                let expected = if is_right { Verdict::Solved } else { Verdict::Unfinished };
                assert_eq!(report.verdict(), expected, "{puzzle}\n{text}");
                assert_eq!(report.reward().unwrap() > 0.4, is_right);
                solved += u32::from(is_right);
            }
        }
    }
    assert!(solved > 20, "{solved}");
}
