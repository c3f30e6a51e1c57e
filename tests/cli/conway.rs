//! The assignment's two modes of `conway`.

use predicates::str::{contains, starts_with};

use crate::util::{CONWAY, run_conway, send_line_and_read};

const START: &str = "......\n......\n.XXX..\n...X..\n......\n";
const FIRST: &str = "......\n...X..\n.XX...\n......\n......\n";
const SECOND: &str = "......\n...X..\n...X..\n......\n......\n";

#[test]
fn reproduces_assignment_transcripts() {
    run_conway("-i", "3 3 1 3\n1 3 0 3\n2 1 2 3\n")
        .success()
        .stdout(format!("{START}{FIRST}illegal move\n{SECOND}"))
        .stderr("");
    run_conway("-i -f conway/conway_2.in", "2 1 0 1\n")
        .success()
        .stdout("...\n.X.\n.X.\n.X.\n...\n...\n1 moves\n");
    run_conway("3 3 1 3  2 1 2 3  2 3 0 3", "").success().stdout("SOLVED\n");
    run_conway("3 3 1 3  1 3 0 3  2 1 2 3  2 3 2 1", "")
        .success()
        .stdout(format!("Conway: illegal move 1 3 0 3 in position 2 for\n{FIRST}"));
    let rows = ".........\n".repeat(3)
        + "....X....\n..XX.XX..\n....XXX..\n..XXXXX..\n..XXXXX..\n....X....\n";
    run_conway("-f conway/conway_21.in 5 4 3 4  5 2 5 4", "").success().stdout(rows);
}

#[test]
fn check_mode_handles_no_moves_and_moves_after_solving() {
    run_conway("", "").success().stdout(START);
    run_conway("3 3 1 3  2 1 2 3  2 3 0 3  9 9 9 9", "").success().stdout("SOLVED\n");
    run_conway("-f - 5 5 5 5", "X.\n").success().stdout("SOLVED\n");
}

#[test]
fn overflowing_index_is_an_illegal_move() {
    let huge = "9".repeat(40);
    run_conway(&format!("003 00 0{huge} 3"), "")
        .success()
        .stdout(format!("Conway: illegal move 3 0 {huge} 3 in position 1 for\n{START}"));
}

#[test]
fn bad_arguments_print_nothing_and_name_the_cause() {
    for (line, cause) in [
        ("3 3 1 -3", "move 1: \"-3\" is not a row or column"),
        ("3 3 1 3 +2 1 2 3", "move 2: \"+2\" is not a row or column"),
        ("3 3 1 x", "\"x\" is not a row or column"),
        ("3 3 1 3 2", "move 2: a move is four numbers"),
        ("-i 3 3 1 3", "cannot be used with"),
        ("-f missing.in", "missing.in: "),
        ("-f conway", "conway: is a directory"),
        ("-f backgammon/out.txt", "backgammon/out.txt: line 1"),
        ("play", "`conway -i`"),
    ] {
        run_conway(line, "")
            .code(2)
            .stdout("")
            .stderr(starts_with("conway: "))
            .stderr(contains(cause));
    }
}

#[test]
fn interactive_mode_continues_after_invalid_line() {
    let hint =
        "conway: stdin:2: \"help\" is not a row or column: write digits only, with no sign\n";
    run_conway("-i", "\r\nhelp\r\n3,3, 1,3")
        .success()
        .stdout(format!("{START}{FIRST}"))
        .stderr(hint);
}

#[test]
fn interactive_mode_stops_when_solved() {
    run_conway("-i", "3 3 1 3\n2 1 2 3\n2 3 0 3\nnonsense\n")
        .success()
        .stdout(predicates::str::ends_with("......\n3 moves\n"))
        .stderr("");
    run_conway("-i -f -", "X.\n").success().stdout("X.\n");
}

#[test]
fn interactive_mode_flushes_before_reading() {
    assert_eq!(
        send_line_and_read(CONWAY, &["-i"], "3 3 1 3", 10).join("\n") + "\n",
        format!("{START}{FIRST}")
    );
}
