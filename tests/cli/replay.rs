//! `backgammon replay`.

use predicates::str::{contains, ends_with};

use crate::util::{OPENING, get_stdout, run_backgammon};

const PLAIN: &str = include_str!("../../fixtures/matches/plain.mat");

#[test]
fn each_dialect_is_read() {
    for (file, games, plays) in [
        ("plain.mat", 2, 8),
        ("joined.txt", 1, 6),
        ("crowded.txt", 1, 4),
        ("nackgammon.mat", 1, 2),
        ("set-pos.mat", 1, 6),
        ("set-pos-snowie.txt", 1, 3),
        ("nack-setup.mat", 1, 4),
        ("forced-play-blank.mat", 1, 11),
        ("no-roll-00.mat", 1, 5),
        ("resigned-marker.mat", 1, 6),
        ("resign-mid-play.mat", 1, 4),
        ("two-matches.mat", 3, 10),
    ] {
        let path = format!("matches/{file}");
        run_backgammon(&["replay", &path], "")
            .success()
            .stdout(format!("{path}: games {games}, plays {plays}, illegal 0\n"));
    }
}

#[test]
fn game_continues_after_illegal_play() {
    let expected = "\
stdin:5: game 1, white: illegal play \"61: 13/7\": both dice can be played
stdin:5: game 1, black: illegal play \"52: 24/19 13/11\": point 19 is closed
stdin:6: game 1, white: illegal play \"31: 7/4 6/8\": a checker only moves forwards, not from 6 to 8
stdin:6: game 1, black: illegal play \"42: Illegal play (1;0;1;0;1;white;black;0;0;0;1;0;0;-1;0;0;1...\": the file marks it as illegal
stdin:7: game 1, black: illegal play \"66: Cannot Move\": the double can be played 4 times
stdin: games 1, plays 6, illegal 5
";
    run_backgammon(&["replay", "-"], include_str!("../../fixtures/matches/illegal.mat"))
        .code(1)
        .stdout(expected);
}

#[test]
fn illegal_play_is_applied_where_representable() {
    let game = "Game 1\n1) 21: 24/14   21: 13/11 13/12 20/18 6/off 8/1\n2) 21: 25/23 25/24\n";
    let situations = get_stdout(&run_backgammon(&["replay", "--situations", "-"], game).code(1));
    let expected = "0,2, -1,0,0,0,0,-4, 0,-2,0,0,-1,5, -4,0,0,0,3,0, 5,0,0,0,0,-2; 2,1";
    assert_eq!(situations.lines().last(), Some(expected));
}

#[test]
fn situations_are_valid_listing_input() {
    let situations = get_stdout(&run_backgammon(&["replay", "--situations", "-"], PLAIN).success());
    assert!(situations.starts_with(&format!("{OPENING}; 3,1\n")));
    assert_eq!(get_stdout(&run_backgammon(&[], situations).success()).lines().nth(3), Some("."));
}

#[test]
fn accepts_latin_1_names() {
    let bytes: Vec<_> =
        PLAIN.replace("white", "wei\u{df}").chars().map(|character| character as u8).collect();
    run_backgammon(&["replay", "-"], bytes)
        .success()
        .stdout("stdin: games 2, plays 8, illegal 0\n");
}

#[test]
fn read_error_does_not_stop_other_files() {
    let run = run_backgammon(
        &["replay", "missing", "backgammon/data.txt", "-"],
        PLAIN.replace("24/18 13/9", "24/18 13/"),
    );
    run.code(2)
        .stderr(contains("missing: "))
        .stderr(contains("situations and text exports cannot be replayed"))
        .stderr(contains("stdin:8: "))
        .stdout(ends_with("games 2, plays 5, illegal 0, unchecked 3\n"));
}

#[test]
fn corrupted_rows_are_reported_without_false_illegal_plays() {
    let turns = "1) 31: 8/5 6/5     42: 8/4 6/4\n2) 64: 24/14       61: 13/7 8/7\n3) 21: 14/11       21: 13/11 6/5\n";
    for (old, new, status, summary) in [
        ("Game 1", "Game 1 (Crawford)", 0, "plays 6, illegal 0"),
        ("24/14", "???", 2, "plays 2, illegal 0, unchecked 4"),
        ("24/14", "", 2, "plays 4, illegal 1, unchecked 2"),
        ("64: 24/14", "6-4: 24/14", 2, "plays 2, illegal 0, unchecked 4"),
        ("64: 24/14", "lost", 2, "plays 2, illegal 0, unchecked 3"),
        ("2) 64", "2. 64", 0, "plays 6, illegal 0"),
        ("2) 64", "2] 64", 2, "plays 2, illegal 0, unchecked 4"),
        ("Game 1", " Ann     Bo", 0, "plays 6, illegal 0"),
        ("3) 21: 14/11       21: 13/11 6/5", "4) Doubles => 2   Drops", 1, "plays 4, illegal 1"),
        (
            "3) 21: 14/11       21: 13/11 6/5",
            "3) Resign normal   Wins 1 point",
            0,
            "plays 4, illegal 0",
        ),
        ("13/11 6/5", "13/11 6/5 0/0", 0, "plays 6, illegal 0"),
        ("13/11 6/5", "Illegal play", 1, "plays 6, illegal 1"),
        ("42: 8/4 6/4", "", 1, "plays 5, illegal 1"),
        ("2) 64: 24/14       61: 13/7 8/7\n", "", 2, "plays 2, illegal 1, unchecked 2"),
        ("2) 64", "what a roll\n2) 64", 2, "plays 6, illegal 0"),
        ("13/11 6/5", "13/11", 1, "plays 6, illegal 1"),
        (
            "13/11 6/5",
            "13/11\n   Wins 1 point\nA fine game, on 2027-01-04 at 12:30",
            0,
            "plays 5, illegal 0",
        ),
        ("13/11 6/5", "13/11\n                      Wins 1 point", 1, "plays 6, illegal 1"),
        ("2) 64", "Wins 1 point\n2) 64", 2, "plays 2, illegal 0, unchecked 4"),
    ] {
        let game = format!("Game 1\n{turns}").replace(old, new);
        run_backgammon(&["replay", "-"], game)
            .code(status)
            .stdout(ends_with(format!("games 1, {summary}\n")));
    }
}

#[test]
fn unsupported_format_gets_one_line() {
    for (file, name) in [
        ("(;FF[4]GM[6]\n;W[31hefe])\n", "SGF files"),
        ("RGMH\x01\0\0\0\n12: 1/2\n", "eXtreme Gammon's binary files"),
        ("11ccccchhhjjjjj:66666888dddddoo:N0N:46:B:IB:0:0:3:0\n", "OpenGammon's OGIDs"),
    ] {
        let note = format!(
            "backgammon: stdin:1: {name} cannot be replayed: export the match as a .mat file\n"
        );
        run_backgammon(&["replay", "-"], file).code(2).stdout("").stderr(note);
    }
}

#[test]
fn corrupted_input_never_panics() {
    let corrupt_text = |text: &str| {
        let edits = text.char_indices().flat_map(|(index, _)| {
            ["", "9", ":", " ", "/", "\n", "(", "\u{e9}"].map(|added| (index, added))
        });
        edits
            .map(|(index, added)| format!("{}{added}{}", &text[..index], &text[index + 1..]))
            .collect::<String>()
    };
    run_backgammon(
        &["replay", "-"],
        corrupt_text(include_str!("../../fixtures/matches/illegal.mat")),
    )
    .code(2);
    run_backgammon(&["check", "--all", "backgammon/data.txt", "-"], corrupt_text(crate::util::OUT))
        .code(1);
}
