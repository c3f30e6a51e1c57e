//! Both games' suites, on programs that are correct, badly presented, or have one bug.

use std::convert::Infallible;

use pegs_and_pips::backgammon::check::AnswerNotation;
use pegs_and_pips::backgammon::test::Suite;
use pegs_and_pips::backgammon::{Format, Kind, Position, Situation, Situations};
use pegs_and_pips::conway;
use pegs_and_pips::testing::{End, Input, Limits, Program, Report, Run};

use crate::check::format_standard;
use crate::conway_reference;
use crate::reference::{BUGS, Bug, format_answer, format_play, generate_plays, generate_sequences};

const FORMAT_ROW: &str = "the output format";

/// More are tried with `SEEDS=50 cargo test --release harness`.
fn list_seeds() -> std::ops::Range<u64> {
    0..std::env::var("SEEDS").map_or(2, |count| count.parse().unwrap())
}

/// A program that needs no process.
struct FakeProgram<F> {
    respond: F,
    run_count: usize,
    timeout_count: usize,
}

impl<F: FnMut(&Input) -> Run> FakeProgram<F> {
    fn new(respond: F) -> Self {
        Self { respond, run_count: 0, timeout_count: 0 }
    }
}

impl<F: FnMut(&Input) -> Run> Program for FakeProgram<F> {
    type Error = Infallible;

    fn run(&mut self, input: &Input, limits: Limits) -> Result<Run, Infallible> {
        self.run_until(input, limits, &|_| false)
    }

    fn run_until(
        &mut self,
        input: &Input,
        limits: Limits,
        is_complete: &dyn Fn(&Run) -> bool,
    ) -> Result<Run, Infallible> {
        let mut run = (self.respond)(input);
        if run.stdout.len() > limits.output {
            run.end = End::Flood;
        }
        self.run_count += 1;
        self.timeout_count += usize::from(run.end == End::Hang && !is_complete(&run));
        Ok(run)
    }
}

fn build_run(stdout: String, end: End) -> Run {
    Run { stdout: stdout.into(), stderr: b"the\x1b error".into(), end }
}

fn parse_situations(input: &Input) -> impl Iterator<Item = Situation> {
    input.stdin.lines().map(|line| line.parse().unwrap())
}

/// Responds with one line for each situation.
fn respond_by_line(format_line: impl Fn(&Situation) -> String) -> impl FnMut(&Input) -> Run {
    move |input| {
        build_run(
            parse_situations(input).map(|situation| format_line(&situation) + "\n").collect(),
            End::Exit(0),
        )
    }
}

fn test_backgammon(respond: impl FnMut(&Input) -> Run) -> Report {
    Suite::default().run(&mut FakeProgram::new(respond)).unwrap()
}

fn test_conway(respond: impl FnMut(&Input) -> Run) -> Report {
    conway::test::Suite::default().run(&mut FakeProgram::new(respond)).unwrap()
}

fn format_listing(situation: &Situation) -> String {
    situation.plays().iter().map(ToString::to_string).collect::<Vec<_>>().join(";") + "."
}

fn list_failed_rows(report: &Report) -> Vec<&'static str> {
    report.rows.iter().filter(|row| row.example.is_some()).map(|row| row.name).collect()
}

fn count_checkers(situation: &Situation) -> i8 {
    situation.position.numbers().iter().map(|count| count.abs()).sum()
}

/// A change to a program's whole output, given its input.
type PresentationError = (&'static str, fn(&Input, &str) -> String);

fn map_lines(output: &str, map_line: impl Fn(usize, &str) -> String) -> String {
    output.lines().enumerate().map(|(index, line)| map_line(index + 1, line) + "\n").collect()
}

/// Removes the intermediate points of each chained move, except those that are hit.
fn omit_stops(answer: &str) -> String {
    let parts: Vec<_> = answer.split('-').collect();
    let is_kept = |&(index, part): &(usize, &&str)| {
        index == 0 || !part.bytes().all(|byte| byte.is_ascii_digit())
    };
    parts.iter().enumerate().filter(is_kept).map(|(_, part)| *part).collect::<Vec<_>>().join("-")
}

const BACKGAMMON_PRESENTATION_ERRORS: [PresentationError; 18] = [
    ("colour", |_, output| map_lines(output, |_, line| format!("\x1b[1;32m{line}\x1b[m"))),
    ("banner", |_, output| format!("Lab 4 (2027-01-06). Loading ...\n{output}Bye.\n")),
    ("prompt", |_, output| map_lines(output, |_, line| format!("Enter board (or quit) {line}"))),
    ("prompt without a space", |_, output| map_lines(output, |_, line| format!(">{line}")) + ">"),
    ("numbering", |_, output| map_lines(output, |number, line| format!("{number}\t{line}"))),
    ("numbering with a period", |_, output| {
        map_lines(output, |number, line| format!("{number}. {line}"))
    }),
    ("echo", |input, output| {
        input
            .stdin
            .lines()
            .zip(output.lines())
            .map(|(echo, line)| format!("{echo}\n{line}\n"))
            .collect()
    }),
    ("suffix", |_, output| map_lines(output, |_, line| format!("{line} (3 ms)"))),
    ("trailing space", |_, output| output.replace('\n', " \n")),
    ("spaces", |_, output| output.replace(';', " ; ").replace('-', " - ").replace('x', "X")),
    ("blank lines", |_, output| output.replace('\n', "\n\n")),
    ("no periods", |_, output| output.replace('.', "")),
    ("no line ends", |_, output| output.replace('\n', "")),
    ("pass word", |_, output| {
        map_lines(output, |_, line| if line == "." { "No legal moves!" } else { line }.into())
    }),
    ("play per line", |_, output| {
        map_lines(&output.replace(';', ";\n"), |number, line| format!("{number} {line}"))
    }),
    ("hard wrap", |_, output| {
        map_lines(output, |_, line| {
            line.as_bytes().chunks(65).map(String::from_utf8_lossy).collect::<Vec<_>>().join("\n")
        })
    }),
    ("slashes", |_, output| output.replace('-', "/").replace('x', "*").replace(',', " ")),
    ("omitted stops", |_, output| map_lines(output, |_, line| omit_stops(line))),
];

const CONWAY_PRESENTATION_ERRORS: [PresentationError; 12] = [
    ("colour", |_, output| map_lines(output, |_, line| format!("\x1b[1;32m{line}\x1b[m"))),
    ("letter case", |_, output| {
        output.replace("illegal", "Illegal").replace("SOLVED", "Solved").replace('X', "x")
    }),
    ("spaced squares", |_, output| output.replace('X', "X ").replace('.', ". ")),
    ("trailing space", |_, output| output.replace('\n', " \n")),
    ("blank lines", |_, output| output.replace('\n', "\n\n")),
    ("singular", |_, output| {
        output.replace("\n1 moves", "\n1 move").replace("\n2 moves", "\n2 move")
    }),
    ("banner", |_, output| format!("Loading ...\n{output}Goodbye.\n")),
    ("prompt", |_, output| output.replace("illegal move\n", "> illegal move\n> ")),
    ("numbering", |_, output| map_lines(output, |number, line| format!("{number}\t{line}"))),
    ("program path", |_, output| output.replace("Conway:", "./Conway:")),
    ("sentence", |_, output| output.replace("SOLVED", "The puzzle is SOLVED!")),
    ("no final line end", |_, output| output.trim_end().into()),
];

/// Invariant 1: each of `errors` adds the format row to the failed rows, and changes no other.
fn assert_only_format_row_changes(
    context: &str,
    errors: &[PresentationError],
    respond: impl Fn(&Input) -> Run,
    test_program: impl Fn(&dyn Fn(&Input) -> Run) -> Report,
) {
    let mut expected = list_failed_rows(&test_program(&respond));
    expected.retain(|&row| row != FORMAT_ROW);
    for (name, present) in errors {
        // A bug can keep a program from ever printing the text that `present` changes.
        let has_changed = std::cell::Cell::new(false);
        let report = test_program(&|input| {
            let run = respond(input);
            let stdout = present(input, str::from_utf8(&run.stdout).unwrap()).into_bytes();
            has_changed.update(|has_changed| has_changed || stdout != run.stdout);
            Run { stdout, ..run }
        });
        let (format_rows, other_rows): (Vec<_>, Vec<_>) =
            list_failed_rows(&report).into_iter().partition(|&row| row == FORMAT_ROW);
        assert_eq!(
            (other_rows, format_rows.len()),
            (expected.clone(), usize::from(has_changed.get())),
            "{context}, {name}\n{report}"
        );
    }
}

#[test]
fn backgammon_presentation_errors_fail_only_the_format_row() {
    let quick_bugs = [
        Bug::IgnoresBar,
        Bug::MarksNothing,
        Bug::MarksHitTwice,
        Bug::BearsOffEarly,
        Bug::EitherDieWillDo,
        Bug::BothDiceOrNone,
    ];
    let bugs = if list_seeds().end > 2 { BUGS } else { &quick_bugs };
    for bug in [None].into_iter().chain(bugs.iter().copied().map(Some)) {
        let cache = std::cell::RefCell::new(std::collections::HashMap::new());
        let format_line = |situation: &Situation| {
            cache
                .borrow_mut()
                .entry((*situation, situation.roll.dice()))
                .or_insert_with(|| format_answer(situation, bug))
                .clone()
        };
        let respond = |input: &Input| respond_by_line(format_line)(input);
        assert_only_format_row_changes(
            &format!("{bug:?}"),
            &BACKGAMMON_PRESENTATION_ERRORS,
            respond,
            |respond| test_backgammon(respond),
        );
    }
}

#[test]
fn conway_presentation_errors_fail_only_the_format_row() {
    let bugs = conway_reference::BUGS.iter().step_by(if list_seeds().end > 2 { 1 } else { 6 });
    for bug in [None].into_iter().chain(bugs.copied().map(Some)) {
        let respond = |input: &Input| conway_reference::run_program(input, bug);
        assert_only_format_row_changes(
            &format!("{bug:?}"),
            &CONWAY_PRESENTATION_ERRORS,
            respond,
            |respond| test_conway(respond),
        );
    }
}

/// Invariant 2.
#[test]
fn each_backgammon_bug_fails_at_most_half_with_a_small_example() {
    for (&bug, seed) in BUGS.iter().flat_map(|bug| list_seeds().map(move |seed| (bug, seed))) {
        let mut program =
            FakeProgram::new(respond_by_line(|situation| format_answer(situation, Some(bug))));
        let report = Suite { seed, ..Suite::default() }.run(&mut program).unwrap();
        let (failed_rows, context) = (
            list_failed_rows(&report),
            format!("{bug:?}, seed {seed}, {} runs\n{report}", program.run_count),
        );
        assert!(failed_rows.iter().any(|&row| row != FORMAT_ROW), "{context}");
        assert!(program.run_count <= 100, "{context}");
        // A bug can reach a legal position with a step omitted, but never breaks the layout.
        let format_row = report.rows.iter().find(|row| row.name == FORMAT_ROW).unwrap();
        if let Some(index) = format_row.example {
            assert!(report.examples[index].rule.starts_with("wrong format"), "{context}");
        }
        // This bug breaks a rule that almost every play depends on.
        assert!(
            2 * failed_rows.len() <= report.rows.len() || bug == Bug::OneDieForEachChecker,
            "{context}"
        );
        for example in &report.examples {
            let [situation] = parse_situations(&example.input).collect::<Vec<_>>()[..] else {
                panic!("{context}")
            };
            assert_ne!(
                format_answer(&situation, Some(bug)),
                format_listing(&situation),
                "{context}"
            );
            let needs_many_checkers = matches!(bug, Bug::TwoDigitsMisread | Bug::KeepsOnly256Plays);
            let is_format_example = example.rule.starts_with("wrong format");
            assert!(
                count_checkers(&situation) <= 8 || needs_many_checkers || is_format_example,
                "{context}"
            );
        }
    }
}

#[test]
fn each_conway_bug_fails_at_most_half_with_a_reproducible_example() {
    use conway_reference::{BUGS, run_program};
    for seed in list_seeds() {
        let suite = conway::test::Suite { seed };
        let report = suite.run(&mut FakeProgram::new(|input| run_program(input, None))).unwrap();
        assert_eq!(
            (list_failed_rows(&report), report.rows.iter().map(|row| row.name).collect()),
            (vec![], suite.rows())
        );
        for &bug in BUGS {
            let report =
                suite.run(&mut FakeProgram::new(|input| run_program(input, Some(bug)))).unwrap();
            assert!(
                (1..=report.rows.len() / 2).contains(&list_failed_rows(&report).len()),
                "{bug:?}, seed {seed}\n{report}"
            );
            for example in &report.examples {
                assert_ne!(
                    run_program(&example.input, Some(bug)),
                    run_program(&example.input, None),
                    "{bug:?}\n{report}"
                );
            }
        }
    }
}

#[test]
fn program_without_answers_scores_zero() {
    for (stdout, end) in
        [("", End::Exit(0)), ("Hello\n", End::Exit(0)), ("", End::Signal(11)), ("", End::Hang)]
    {
        let mut program = FakeProgram::new(|_| build_run(stdout.into(), end));
        assert_eq!(Suite::default().run(&mut program).unwrap().score(), 0);
        assert_eq!(conway::test::Suite::default().run(&mut program).unwrap().score(), 0);
        assert!(program.timeout_count <= 3);
    }
}

/// Invariant 3.
#[test]
fn every_output_that_the_assignments_allow_passes() {
    let list_every_order = |situation: &Situation| {
        generate_sequences(situation, None)
            .iter()
            .rev()
            .filter(|sequence| !sequence.moves.is_empty())
            .map(|sequence| format_play(&sequence.moves, false))
            .collect::<Vec<_>>()
            .join(";")
            + "."
    };
    let sort_moves_ascending = |situation: &Situation| {
        let mut plays = generate_plays(situation, None);
        for play in &mut plays {
            play.moves.sort_by_key(|step| (step.from != 25, step.from));
        }
        plays.iter().map(|play| format_play(&play.moves, true)).collect::<Vec<_>>().join(";")
            + ".\r"
    };
    for format_line in
        [&format_listing as &dyn Fn(&Situation) -> String, &list_every_order, &sort_moves_ascending]
    {
        let mut program = FakeProgram::new(respond_by_line(format_line));
        let report = Suite::default().run(&mut program).unwrap();
        assert_eq!((list_failed_rows(&report), program.run_count), (vec![], 3), "{report}");
    }
    let report = test_conway(|input| Run {
        end: End::Exit(3),
        ..conway_reference::run_checking_after_solved(input)
    });
    assert_eq!(report.score(), report.rows.len(), "{report}");
}

/// Invariant 4.
#[test]
fn crash_fails_the_same_rows_however_it_is_reported() {
    let list_rows = |end, stderr: &str| {
        list_failed_rows(&test_conway(|input| {
            match conway_reference::run_program(input, Some(conway_reference::Bug::CrashesOnWords))
            {
                run @ Run { end: End::Signal(_), .. } => Run { end, stderr: stderr.into(), ..run },
                run => run,
            }
        }))
    };
    let crashes = [
        (End::Signal(6), ""),
        (End::Exit(134), ""),
        (End::Exit(0xc000_0005_u32.cast_signed()), ""),
        (End::Exit(1), "==1==ERROR: AddressSanitizer"),
        (End::Exit(0), "a.cpp:1:2: runtime error: overflow"),
    ];
    for (end, stderr) in crashes {
        assert_eq!(list_rows(end, stderr), ["surviving bad lines"], "{end:?}");
    }
    for stderr in ["==1==ERROR: LeakSanitizer", "conway: runtime error: bad line"] {
        assert_eq!(list_rows(End::Exit(23), stderr), [""; 0]);
    }
}

#[test]
fn failure_after_complete_output_fails_only_the_exit_row() {
    for (extra_line, end) in
        [("", End::Hang), (".\n", End::Flood), ("6-5.\n", End::Flood), ("", End::Signal(11))]
    {
        let mut program = FakeProgram::new(|input| {
            let run = respond_by_line(format_listing)(input);
            Run { stdout: [run.stdout, extra_line.repeat(9999).into()].concat(), end, ..run }
        });
        let report = Suite::default().run(&mut program).unwrap();
        assert_eq!(list_failed_rows(&report), ["quitting at the end of input"], "{report}");
        assert!(program.timeout_count <= 1);
    }
}

/// Invariant 5. The command line's tests cover its exit status.
#[test]
fn internal_error_gives_no_report() {
    struct FullDisk;

    impl Program for FullDisk {
        type Error = &'static str;

        fn run(&mut self, _: &Input, _: Limits) -> Result<Run, Self::Error> {
            Err("full disk")
        }
    }

    assert_eq!(
        [Suite::default().run(&mut FullDisk), conway::test::Suite::default().run(&mut FullDisk)],
        [Err("full disk"), Err("full disk")]
    );
}

#[test]
fn generated_situations_expose_every_bug_within_two_hundred() {
    for (&bug, seed) in
        BUGS.iter().flat_map(|bug| (0..10 * list_seeds().end).map(move |seed| (bug, seed)))
    {
        let mut situations = Situations::new(Kind::Mix, seed)
            .take(200)
            .filter(|situation| situation.count_plays() < 300 || bug == Bug::KeepsOnly256Plays);
        let shows_bug = |situation: Situation| {
            format_answer(&situation, Some(bug)) != format_listing(&situation)
        };
        assert!(situations.any(shows_bug), "{bug:?}, seed {seed}");
    }
}

#[test]
fn unsplittable_output_is_judged_one_case_at_a_time() {
    let report = test_backgammon(respond_by_line(|situation| {
        format_listing(situation).replace(';', "\n").replace('.', "")
    }));
    assert_eq!(list_failed_rows(&report), [FORMAT_ROW]);
}

#[test]
fn engine_notations_pass_without_the_format_row() {
    let format_positions = |situation: &Situation| {
        situation
            .plays()
            .successors()
            .map(|next| next.flipped().to_string())
            .collect::<Vec<_>>()
            .join(";")
    };
    for format_line in [&format_standard as &dyn Fn(&Situation) -> String, &format_positions] {
        assert_eq!(list_failed_rows(&test_backgammon(respond_by_line(format_line))), [FORMAT_ROW]);
        let suite = Suite { notation: AnswerNotation::Any, format: Format::Xgid, seed: 1 };
        assert_eq!(
            suite.run(&mut FakeProgram::new(respond_by_line(format_line))).unwrap().score(),
            29
        );
    }
}

#[test]
fn generator_report_names_the_rule_and_the_perspective() {
    let list_positions = |situation: &Situation| {
        let ends =
            generate_plays(situation, Some(Bug::IgnoresBar)).into_iter().map(|play| play.end);
        ends.map(|end| Position::from_points((0..).zip(end)).unwrap()).collect::<Vec<_>>()
    };
    let report = Suite::default().run_generator(list_positions);
    let example = report
        .examples
        .iter()
        .find(|example| example.rule.contains("the bar must be cleared first"))
        .unwrap();
    assert!(
        example.expected == "."
            || example.expected.split("; ").all(|text| text.parse::<Position>().is_ok()),
        "{report}"
    );
    assert!(report.to_string().contains("FAILED  the bar is emptied first (example "));

    let report = Suite::default()
        .run_generator(|situation| situation.plays().successors().collect::<Vec<_>>());
    assert!(report.examples[0].rule.contains("from the opponent's side"), "{report}");
}

#[test]
fn crashing_case_is_found_and_other_rows_are_judged() {
    let is_fatal =
        |situation: &Situation| situation.roll.is_double() && situation.position.at(25) > 1;
    for (end, is_buffered) in [End::Signal(11), End::Exit(1), End::Hang]
        .into_iter()
        .flat_map(|end| [(end, false), (end, true)])
    {
        let mut program = FakeProgram::new(|input| {
            let answers: Vec<_> = parse_situations(input)
                .take_while(|situation| !is_fatal(situation))
                .map(|situation| format_listing(&situation) + "\n")
                .collect();
            let (is_complete, text) =
                (answers.len() == input.stdin.lines().count(), answers.concat());
            let flushed_length =
                if is_buffered && !is_complete { text.len() / 4096 * 4096 } else { text.len() };
            build_run(text[..flushed_length].into(), if is_complete { End::Exit(0) } else { end })
        });
        let report = Suite::default().run(&mut program).unwrap();
        let context = format!(
            "{end:?}, {is_buffered}, {} runs, {} timeouts\n{report}",
            program.run_count, program.timeout_count
        );
        assert_eq!(
            list_failed_rows(&report),
            ["doubles from the bar", "no play", "everything mixed"],
            "{context}"
        );
        let [example] = &report.examples[..] else { panic!("{context}") };
        assert!(
            parse_situations(&example.input)
                .map(|situation| is_fatal(&situation) && count_checkers(&situation) <= 8)
                .eq([true]),
            "{context}"
        );
        assert!(
            example.stderr == "the\\u{1b} error"
                && program.run_count <= 100
                && program.timeout_count <= 30,
            "{context}"
        );
    }
}

#[test]
fn slow_batch_is_split_and_passes() {
    let report = test_backgammon(|input| match input.stdin.lines().count() {
        ..30 => respond_by_line(format_listing)(input),
        _ => build_run(String::new(), End::Hang),
    });
    assert_eq!(list_failed_rows(&report), [""; 0]);
}

#[test]
fn order_dependent_failure_costs_one_rule_row_and_shows_the_earlier_case() {
    let keep_stale_double = |input: &Input| {
        let cases: Vec<_> = parse_situations(input).collect();
        let is_wrong = |index: usize| {
            index > 0 && cases[index - 1].roll.is_double() && !cases[index].roll.is_double()
        };
        build_run(
            (0..cases.len())
                .map(|index| {
                    if is_wrong(index) {
                        "25-1.\n".into()
                    } else {
                        format_listing(&cases[index]) + "\n"
                    }
                })
                .collect(),
            End::Exit(0),
        )
    };
    let answer_first_only = |input: &Input| {
        build_run(
            parse_situations(input)
                .take(1)
                .map(|situation| format_listing(&situation) + "\n")
                .collect(),
            End::Exit(0),
        )
    };
    for respond in [&keep_stale_double as &dyn Fn(&Input) -> Run, &answer_first_only] {
        let mut program = FakeProgram::new(respond);
        let report = Suite::default().run(&mut program).unwrap();
        assert!(
            list_failed_rows(&report)
                .iter()
                .filter(|&&row| row != FORMAT_ROW)
                .eq(&["everything mixed"])
                && report.to_string().contains("case 2 of 2 cases")
                && program.run_count <= 120,
            "{} runs\n{report}",
            program.run_count
        );
    }
}

#[test]
fn conway_example_has_only_the_relevant_move_and_pieces() {
    let report = test_conway(|input| {
        conway_reference::run_program(input, Some(conway_reference::Bug::LandsOnPiecesGoingLeft))
    });
    let example = &report.examples[0];
    assert_eq!(
        (
            example.input.stdin.lines().count(),
            example.input.file.as_ref().unwrap().matches('X').count()
        ),
        (1, 3)
    );
    assert!(
        example.rule.contains("the landing square is taken")
            && example.expected.ends_with("illegal move")
    );
}

#[test]
fn report_shows_a_trailing_space() {
    let report = test_backgammon(respond_by_line(|situation| format_listing(situation) + " "));
    assert!(
        report.examples[0].got.ends_with(".␣") && report.examples[0].rule.contains(". \""),
        "{report}"
    );
}

#[test]
fn crash_at_exit_is_shown_with_the_one_case_that_causes_it() {
    let report = test_backgammon(|input| {
        let has_double = parse_situations(input).any(|situation| situation.roll.is_double());
        let end = if has_double { End::Signal(11) } else { End::Exit(0) };
        Run { end, ..respond_by_line(format_listing)(input) }
    });
    assert_eq!(list_failed_rows(&report), ["quitting at the end of input"]);
    let example = &report.examples[0];
    let situations: Vec<_> = parse_situations(&example.input).collect();
    assert!(matches!(situations[..], [situation] if situation.roll.is_double()), "{report}");
    assert!(example.rule.contains("SIGSEGV"), "{report}");
}
