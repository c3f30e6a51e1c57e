//! What every command of both programs must do alike.

use std::process::{Command, Output, Stdio};

use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use crate::util::{BACKGAMMON, CONWAY, run_backgammon, run_conway};

const COMMANDS: [(&str, &str); 19] = [
    (CONWAY, ""),
    (CONWAY, "-i"),
    (CONWAY, "--help"),
    (CONWAY, "solve"),
    (CONWAY, "army 2"),
    (CONWAY, "generate --moves 3 --seed 1"),
    (CONWAY, "show"),
    (CONWAY, "show --svg"),
    (CONWAY, "man"),
    (BACKGAMMON, "backgammon/data.txt"),
    (BACKGAMMON, "check backgammon/data.txt backgammon/out.txt"),
    (BACKGAMMON, "apply 4HPwATDgc/ABMA:cAkHAAAAAAAE 13/6"),
    (BACKGAMMON, "show 4HPwATDgc/ABMA"),
    (BACKGAMMON, "show --svg 4HPwATDgc/ABMA"),
    (BACKGAMMON, "generate -n 1000000000"),
    (BACKGAMMON, "perft 1"),
    (BACKGAMMON, "convert --to xgid backgammon/data.txt"),
    (BACKGAMMON, "replay matches/plain.mat"),
    (BACKGAMMON, "completions bash"),
];

fn run_with_stdout((program, line): (&str, &str), out: impl Into<Stdio>) -> Output {
    let mut command = Command::new(program);
    command
        .args(line.split_whitespace())
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures"));
    command.stdout(out).output().unwrap()
}

#[test]
fn broken_pipe_is_not_an_error() {
    for command in COMMANDS {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = run_with_stdout(command, writer);
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{command:?}");
    }
}

#[test]
fn broken_pipe_preserves_exit_status_1() {
    for command in [
        (BACKGAMMON, "check backgammon/data.txt backgammon/out.txt -"),
        (BACKGAMMON, "replay matches/plain.mat matches/illegal.mat"),
        (CONWAY, "show 0 0 0 2"),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(run_with_stdout(command, writer).status.code(), Some(1), "{command:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn full_disk_is_an_error() {
    for command in COMMANDS {
        let output = run_with_stdout(command, std::fs::File::create("/dev/full").unwrap());
        assert_eq!(output.status.code(), Some(2), "{command:?}");
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(": standard output: "),
            "{command:?}"
        );
    }
}

#[test]
fn broken_pipe_preserves_exit_status_2() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(
        run_with_stdout((BACKGAMMON, "missing backgammon/data.txt"), writer).status.code(),
        Some(2)
    );
}

#[test]
fn input_that_is_also_stdout_is_rejected() {
    for (program, command) in [
        (BACKGAMMON, ""),
        (BACKGAMMON, "convert --to xgid"),
        (BACKGAMMON, "check backgammon/data.txt"),
        (BACKGAMMON, "replay"),
        (CONWAY, "-f"),
        (CONWAY, "edit"),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let output = run_with_stdout(
            (program, &format!("{command} {}", file.path().display())),
            file.reopen().unwrap(),
        );
        assert!(
            output.status.code() == Some(2)
                && output.stderr.ends_with(b"the input file is also standard output\n"),
            "{command}"
        );
    }
}

#[test]
fn wrong_file_kind_gets_one_line() {
    for (file, name) in [
        ("(;FF[4]GM[6]\n;W[31hefe])\n", "SGF"),
        ("RGMH\x01\0\0\0\n1,2,3\n", "eXtreme Gammon"),
        ("PK\x03\x04\n", "binary"),
        (&format!("0;0;0;1;0;Ann;Bo;{}", "1;".repeat(33)), "Snowie"),
    ] {
        let runs = [
            &[][..],
            &["check", "-", "backgammon/out.txt"],
            &["check", "backgammon/data.txt", "-"],
            &["replay", "-"],
        ]
        .map(|args| run_backgammon(args, file));
        for run in runs.into_iter().chain([run_conway("-f -", file)]) {
            run.code(2).stderr(contains(name).and(contains("\n").count(1)));
        }
    }
    run_backgammon(&["matches/plain.mat"], "")
        .code(2)
        .stderr(contains("replay --situations").and(contains("\n").count(1)));
}

#[test]
fn unused_options_are_rejected() {
    for line in [
        "--dice 6,1 perft 1",
        "--dice 6,1 generate",
        "--extract replay matches/plain.mat",
        "replay --to xgid matches/plain.mat",
    ] {
        run_backgammon(&line.split(' ').collect::<Vec<_>>(), "").code(2).stdout("");
    }
}

#[test]
fn man_synopsis_has_option_values_and_the_separator() {
    run_conway("man test", "")
        .stdout(contains(r"[\-\-timeout SECONDS]").and(contains(r"\-\- COMMAND...")));
}

#[test]
fn help_has_examples_and_manuals_have_the_subcommands() {
    run_conway("--help", "").success().stdout(contains("Examples:"));
    run_conway("--version", "").success().stdout(concat!(
        "conway ",
        env!("CARGO_PKG_VERSION"),
        "\n"
    ));
    run_conway("completions zsh", "").success().stdout(starts_with("#compdef conway"));
    run_conway("man solve", "").success().stdout(contains(".TH").and(contains("timeout")));
    run_backgammon(&["--help"], "").success().stdout(contains("Examples:"));
    run_backgammon(&["man"], "").success().stdout(contains("perft"));
    run_backgammon(&["man", "nothing"], "").code(2).stdout("");
}

#[test]
fn diagnostics_escape_control_characters() {
    let escape = "1\x1b[2J";
    for run in [
        run_conway(escape, ""),
        run_conway("-f -", escape),
        run_conway(&format!("-f {escape}"), ""),
        run_backgammon(&[], escape),
        run_backgammon(&["--format", escape], ""),
    ] {
        run.code(2).stderr(contains("\x1b").not());
    }
}
