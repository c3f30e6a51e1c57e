//! `backgammon apply`, `generate` and `perft`.

use predicates::str::{contains, ends_with, starts_with};

use crate::util::{OPENING, get_stdout, run_backgammon};

#[test]
fn apply_prints_the_board_or_the_rule() {
    let situation = "-1,1, 0,0,-1,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0, 2,0,0,0,0,0; 3,1";
    for play in ["25-22x,6-5", "6/5 bar/22"] {
        run_backgammon(&["apply", situation, play], "")
            .success()
            .stdout("-2,0, 0,0,1,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0, 1,1,0,0,0,0\n");
    }
    run_backgammon(&["apply", situation, "6-3,6-5"], "")
        .code(1)
        .stdout("")
        .stderr("backgammon: illegal play: the bar must be cleared first\n");
    run_backgammon(&["apply", situation, "6?3"], "")
        .code(2)
        .stdout("")
        .stderr(starts_with("backgammon: play: "));
    run_backgammon(&["apply", OPENING, "24/13"], "").code(2).stderr(contains("--dice"));
    run_backgammon(&["apply", OPENING, "24/13", "--dice", "6,5"], "").success();
}

#[test]
fn seed_determines_the_situations() {
    let situations =
        get_stdout(&run_backgammon(&["generate", "-n", "1000", "--seed", "42"], "").success());
    assert_eq!(
        situations.lines().nth(999),
        Some("0,0, 0,0,1,0,0,0, 0,0,1,-10,0,0, 0,0,0,-3,0,0, 0,0,0,-2,0,0; 1,6")
    );
    run_backgammon(&[], situations).success();
}

#[test]
fn perft_counts_and_divides() {
    run_backgammon(&["perft", "0"], "").success().stdout("1\n");
    run_backgammon(&["perft", "2", "4HPwATDgc/ABMA"], "").success().stdout("202782\n");
    let divided = run_backgammon(&["perft", "1", "--divide"], "").success();
    divided.stdout(starts_with("1,1: 42\n2,1: 15\n")).stdout(ends_with("6,6: 11\ntotal: 447\n"));
    run_backgammon(&["perft", "65"], "").code(2);
}
