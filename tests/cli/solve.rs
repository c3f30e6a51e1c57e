//! `conway solve`, `army` and `generate`.

use predicates::str::{contains, starts_with};

use crate::util::{get_stdout, run_conway};

#[test]
fn solution_is_accepted_by_both_modes() {
    for flags in ["", "--any", "--timeout inf"] {
        let moves = get_stdout(
            &run_conway(&format!("solve -f conway/conway_21.in {flags}"), "").success().stderr(""),
        );
        run_conway(&format!("-f conway/conway_21.in {moves}"), "").stdout("SOLVED\n");
        run_conway("-i -f conway/conway_21.in", moves)
            .stdout(predicates::str::ends_with("\n20 moves\n"));
    }
}

#[test]
fn solved_board_prints_no_moves() {
    run_conway("solve -f -", "X.\n").success().stdout("");
    run_conway("solve --target 2,2", "").success().stdout("");
}

#[test]
fn target_replaces_the_top_row() {
    run_conway("solve --target 2,0", "").success().stdout("2 2 2 0\n");
    run_conway("solve -f - --target 0,2", "XX.\n").success().stdout("0 0 0 2\n");
}

#[test]
fn unsolvable_board_names_its_proof() {
    for (board, reason) in [
        ("minimal_l4_minus1", "the army weighs 0.9"),
        ("minimal_l4_one_moved", "stronger weighting"),
        ("scatter_14x14", "the search finished"),
    ] {
        run_conway(&format!("solve -f conway/{board}.in"), "")
            .code(1)
            .stdout("")
            .stderr(contains(reason));
    }
    run_conway("army 5", "").code(1).stdout("").stderr(contains("Conway's weight argument"));
    run_conway("army 99999999999999999999999", "").code(1);
}

#[test]
fn full_army_is_solvable_up_to_level_4() {
    assert_eq!(get_stdout(&run_conway("solve --level 4 --full", "").success()).lines().count(), 19);
    run_conway("solve --level 5 --full", "")
        .code(1)
        .stderr(contains("golden ratio"))
        .stderr(contains("endless army only reaches a weight of 1"));
    run_conway("--level 4000000000 --full", "").code(2);
    run_conway("--full", "").code(2);
}

#[test]
fn timeout_reports_bounds() {
    run_conway("solve -f conway/scouts_l7_17x18.in --timeout 0", "")
        .code(3)
        .stdout("")
        .stderr(starts_with("conway: gave up at the time limit: at least "));
}

#[test]
fn bad_options_are_usage_errors() {
    for (line, cause) in [
        ("solve --target 5,0", "5,0 is off the board, which has rows 0 to 4 and columns 0 to 5"),
        ("solve --target 1", "a square is two numbers"),
        ("solve --timeout=-1", "a number of seconds"),
        ("solve --timeout nan", "a number of seconds"),
        ("generate --moves 61", "at most 60 moves"),
        ("play --level 5", "without --full"),
    ] {
        run_conway(line, "").code(2).stdout("").stderr(contains(cause));
    }
}

#[test]
fn armies_and_puzzles_are_board_files() {
    for (line, moves) in [("army 4", 19), ("generate --moves 17", 17)] {
        let board = get_stdout(&run_conway(line, "").success());
        assert_eq!(
            get_stdout(&run_conway("solve -f -", board.as_str())).lines().count(),
            moves,
            "{board}"
        );
    }
}

#[test]
fn seed_determines_the_puzzle() {
    run_conway("generate --moves 6 --seed 1", "")
        .stdout("3 9\n...\n.X.\n..X\nX.X\n...\nX..\n...\nX..\nX..\n");
}

#[test]
fn random_seed_is_reported_and_text_seeds_are_accepted() {
    let run = run_conway("generate --moves 9", "").success();
    let note = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
    let seed = note.split(' ').nth(2).unwrap();
    run_conway(&format!("generate --moves 9 --seed {seed}"), "")
        .stdout(get_stdout(&run))
        .stderr("");
    assert_eq!(pegs_and_pips::conway::seed_from_text("a"), 0xaf63_dc4c_8601_ec8c);
    run_conway("generate --moves 9 --seed Zo\u{eb}", "").success();
}

/// Saved games name a level, so its army must never change.
#[test]
fn each_level_is_the_same_army_in_every_command() {
    let armies = [
        "1 3 . X X",
        "3 4 ... ... XXX X..",
        "5 5 ..... ..... ..... XXXXX XXX..",
        "7 8 ....... ....... ....... ....... XXXXXXX .XXXXXX ..XXXXX ..X.X..",
    ];
    for (level, army) in (1..).zip(armies) {
        assert_eq!(
            get_stdout(&run_conway(&format!("army {level}"), "")).replace('\n', " ").trim_end(),
            army
        );
        let moves = get_stdout(&run_conway(&format!("solve --level {level}"), ""));
        run_conway(&format!("--level {level} {moves}"), "").stdout("SOLVED\n");
    }
}
