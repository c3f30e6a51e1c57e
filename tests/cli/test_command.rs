//! `test`, in both programs, on real processes. The library's tests cover the judging.
#![cfg(unix)]

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, ends_with};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::util::{BACKGAMMON, CONWAY, build_command, get_stdout, run_backgammon, run_conway};

/// A directory of submissions. `cp` makes each script executable as `./solution`, since a file that
/// this process has had open can be busy while its other threads start programs.
fn create_class(submissions: &[(&str, &str)]) -> TempDir {
    let class = TempDir::new().unwrap();
    for (name, script) in submissions {
        let directory = class.path().join(name);
        fs::create_dir_all(&directory).unwrap();
        if !script.is_empty() {
            fs::write(directory.join("script"), format!("#!/bin/sh\n{script}\n")).unwrap();
            Command::new("sh")
                .args(["-c", "cp script solution && chmod +x solution"])
                .current_dir(directory)
                .status()
                .unwrap();
        }
    }
    class
}

fn test_class(class: &TempDir, args: &[&str]) -> Assert {
    build_command(BACKGAMMON).current_dir(class).arg("test").args(args).assert()
}

fn test_script(script: &str) -> Assert {
    run_backgammon(&["test", "--timeout", "0.3", "--", "sh", "-c", script], "")
}

#[test]
fn own_programs_pass() {
    run_backgammon(&["test", "--", BACKGAMMON], "")
        .success()
        .stdout(ends_with("score: 30 of 30\n"));
    run_conway(&format!("test --seed 5 -- {CONWAY}"), "")
        .success()
        .stdout(ends_with("score: 24 of 24\n"));
    let args =
        ["test", "--notation", "any", "--send", "gnubg", "--", BACKGAMMON, "--format", "standard"];
    run_backgammon(&args, "").success().stdout(ends_with("score: 29 of 29\n"));
}

#[test]
fn class_is_reported_in_order_and_examples_are_reproducible() {
    let (buggy, correct, name) =
        (format!("{BACKGAMMON} | tr -d x"), format!("exec {BACKGAMMON}"), "-a 'b'\t\n$c");
    let class = create_class(&[(name, &buggy), ("missing", ""), ("correct", &correct)]);
    fs::write(class.path().join("notes.txt"), "").unwrap();
    let run_format = |format| {
        let run = test_class(
            &class,
            &[
                format,
                &format!("--each={name}"),
                "--each",
                "missing",
                "notes.txt",
                "correct",
                "--",
                "./solution",
                "x\ny",
            ],
        );
        get_stdout(
            &run.code(1).stderr("backgammon: notes.txt: skipped, since it is not a directory\n"),
        )
    };
    let results: Vec<Value> =
        run_format("--json").lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(results.iter().map(|result| &result["score"]).collect::<Vec<_>>(), [21, 0, 30]);
    let failed_test = &results[0]["tests"][4];
    assert!(
        failed_test["status"] == "failed"
            && failed_test["output"].as_str().unwrap().contains("is not marked")
    );
    let repeat_command = failed_test["extra_data"]["command"].as_str().unwrap();
    let repeated =
        Command::new("sh").args(["-c", repeat_command]).current_dir(&class).output().unwrap();
    let expected =
        get_stdout(&run_backgammon(&[], failed_test["extra_data"]["input"].as_str().unwrap()));
    assert!(
        expected.contains('x') && repeated.stdout == expected.replace('x', "").as_bytes(),
        "{repeat_command}"
    );

    let table = run_format("--csv");
    assert!(
        table.starts_with("folder,score,plain moves,")
            && table.contains("everything mixed,max_score,status\n")
    );
    assert!(table.ends_with(&format!(
        "missing,0{},30,cannot start\ncorrect,30{},30,graded\n",
        ",0".repeat(30),
        ",1".repeat(30)
    )));
}

#[test]
fn internal_error_gives_status_2_and_no_marks() {
    let class = create_class(&[("a", ""), ("b", "")]);
    for command in [&["jaav"][..], &["./mistyped"], &["sh", "-c", "jaav"]] {
        test_class(&class, &[&["--csv", "--each", "a", "b", "--"], command].concat())
            .code(2)
            .stdout("");
    }
    test_class(&class, &["--csv", "--build", "maek", "--each", "a", "--", BACKGAMMON])
        .code(2)
        .stdout("");
    build_command(CONWAY)
        .args(["test", "--csv", "--", CONWAY])
        .env("TMPDIR", "/nonexistent")
        .assert()
        .code(2)
        .stdout("");
    run_conway("test", "").code(2);
}

#[test]
fn json_has_score_0_and_the_reason_if_the_program_cannot_start() {
    run_backgammon(&["test", "--", "./missing"], "")
        .code(2)
        .stdout("")
        .stderr(contains("cannot start ./missing"));
    let result: Value =
        get_stdout(&run_backgammon(&["test", "--json", "--", "./missing"], "").code(2))
            .parse()
            .unwrap();
    assert!(
        result["score"] == 0
            && result["tests"][0]["output"].as_str().unwrap().contains("cannot start ./missing")
    );
}

#[test]
fn failed_build_scores_0_and_feedback_files_are_distinct() {
    let class = create_class(&[
        ("ann/src", "echo compiled"),
        ("bo/src", "echo 'error: expected ;' >&2; exit 1"),
    ]);
    let args = [
        "--csv",
        "--build",
        "sh 'script'",
        "--feedback",
        "out",
        "--each",
        "ann/src",
        "bo/src",
        "bo/src",
        "--",
        BACKGAMMON,
    ];
    test_class(&class, &args)
        .code(1)
        .stdout(contains(",30,graded\n").and(ends_with(",30,build failed\n")));
    let read_feedback = |name| fs::read_to_string(class.path().join("out").join(name)).unwrap();
    assert!(read_feedback("ann_src.txt").ends_with("score: 30 of 30\n"));
    assert!(
        read_feedback("src.txt").contains("error: expected ;")
            && read_feedback("src-2.txt").contains("score: 0 of 30")
    );
}

#[test]
fn weights_set_the_points_in_any_csv_dialect() {
    let class = create_class(&[("a", &format!("{BACKGAMMON} | cat -n"))]);
    let test_with_weights = |weights: &str| {
        fs::write(class.path().join("weights.csv"), weights).unwrap();
        test_class(
            &class,
            &["--json", "--weights", "weights.csv", "--each", "a", "--", "./solution"],
        )
    };
    for weights in [
        "row,points\nplain moves,2.5\nthe output format,0\n",
        "\u{feff}Row;Points\r\n\"Plain moves\";2,5;\r\n;;\r\nthe output format;0",
        "plain moves\t2.5\n# free\nthe output format\t0\n",
        "2.5,plain moves\n0,the output format\n",
        "plain moves,2.5,a remark\nthe output format,0,\n",
    ] {
        let result: Value =
            get_stdout(&test_with_weights(weights).success().stderr("")).parse().unwrap();
        assert_eq!(
            json!([
                result["score"],
                result["tests"][0]["max_score"],
                result["tests"][27]["max_score"]
            ]),
            json!([30.5, 2.5, 0])
        );
    }
    for (weights, message) in [
        ("plain mvoes,2", "did you mean \"plain moves\""),
        ("doubles,two", "expected points"),
        ("doubles,-1", "expected points"),
        ("doubles,1,5", "expected one number"),
        ("doubles&nbsp;,2\nplain moves,1", "weights.csv:1"),
        ("doubles,1\ndoubles,2", "twice"),
        ("Title", "found none"),
    ] {
        test_with_weights(weights).code(2).stdout("").stderr(contains(message));
    }
}

#[test]
fn reports_name_the_limit_and_escape_control_codes() {
    test_script("yes '\x1b[2J' >&2 & yes '\x1b[2J'").code(1).stdout(
        contains("output limit of").and(contains("score: 0 of")).and(contains("\x1b").not()),
    );
    test_script("sleep 20").code(1).stdout(contains("no output for 0.3 s (--timeout 0.3)"));
    test_script("while :; do printf ' '; sleep 0.05; done")
        .code(1)
        .stdout(contains("after 3 times 0.3 s"));
    run_backgammon(
        &["test", "--memory-limit", "30", "--", "sh", "-c", "yes | tail -n 99999999"],
        "",
    )
    .code(1)
    .stdout(contains("memory limit of 30 MiB"));
}

#[test]
#[cfg(target_os = "linux")]
fn descendants_are_killed_on_timeout_and_exit() {
    for ending in ["wait", "sleep 0.05"] {
        let directory = TempDir::new().unwrap();
        let pids = directory.path().join("pids");
        test_script(&format!(
            "setsid sleep 100 >/dev/null 2>&1 & echo $! >> {}; {ending}",
            pids.display()
        ))
        .code(1);
        let is_running = |pid: &str| {
            fs::read(Path::new("/proc").join(pid).join("cmdline"))
                .is_ok_and(|command| !command.is_empty())
        };
        assert!(!fs::read_to_string(pids).unwrap().lines().any(is_running));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn signals_keep_their_inherited_effect() {
    let run_signalled = |prefix: &str, signal: &str| {
        let script = format!(
            "umask 077; {prefix} exec {BACKGAMMON} test -- sh -c 'kill -{signal} $PPID; sleep 0.1; exec {BACKGAMMON}'"
        );
        Command::new("sh").args(["-c", &script]).output().unwrap().status
    };
    assert_eq!(run_signalled("", "TERM").signal(), Some(15));
    assert!(run_signalled("trap '' HUP;", "HUP").success());
}

#[test]
#[cfg(target_os = "linux")]
fn board_files_are_readable_by_other_users() {
    let check_modes = r#"for a; do [ -f "$a" ] && [ "$(stat -c %a "$a" "${a%/*}" | xargs)" != "644 755" ] && exit; done"#;
    let script = format!("umask 077; exec {CONWAY} test -- sh -c \"$0\" sh");
    assert!(
        Command::new("sh")
            .args(["-c", &script, &format!("{check_modes}; exec {CONWAY} \"$@\"")])
            .output()
            .unwrap()
            .status
            .success()
    );
}
