//! `conway test --class`. A test that needs a C++ compiler runs with `cargo test -- --ignored`.

use std::fs;
use std::path::Path;

use predicates::str::contains;
use serde_json::Value;
use tempfile::TempDir;

use crate::util::{CONWAY, build_command, get_stdout};

/// Each macro of `fixtures/class`, with the rows that it must fail.
const VARIANTS: [(&str, &[&str]); 17] = [
    ("CORRECT", &[]),
    ("THROWS_ON_ILLEGAL_MOVE", &[]),
    ("BUG_SHALLOW_COPY", &["copying", "no memory error", "no leak"]),
    ("BUG_LEAK_ON_ASSIGNMENT", &["no leak"]),
    ("BUG_EMPTY_DESTRUCTOR", &["no leak"]),
    ("BUG_SELF_ASSIGNMENT", &["copying"]),
    ("BUG_COPY_LOSES_MOVE_COUNT", &["copying"]),
    ("BUG_DOUBLE_FREE_AFTER_MOVE", &["moving", "no memory error", "no leak"]),
    ("BUG_SCALAR_DELETE", &["moving", "no memory error", "no leak"]),
    ("BUG_READS_ROW_PAST_END", &["legal moves", "no memory error"]),
    ("BUG_NO_MOVE_CONSTRUCTOR", &["moving"]),
    ("BUG_UNDEFINED_MOVE_ASSIGNMENT", &["moving"]),
    ("BUG_NO_TOTAL_MOVES", &["making moves and counting them"]),
    ("BUG_COUNTS_ILLEGAL_MOVES", &["making moves and counting them"]),
    ("BUG_IGNORES_LAST_COLUMN", &["solved"]),
    ("BUG_NO_FINAL_LINE_END", &["printing"]),
    ("BUG_UNUSED_VARIABLE", &["compiles without warnings"]),
];

#[test]
#[ignore = "needs a C++ compiler with sanitizers"]
fn each_class_bug_fails_its_rows() {
    let (class, fixture) =
        (TempDir::new().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/class"));
    for (name, _) in VARIANTS {
        let directory = class.path().join(name);
        fs::create_dir(&directory).unwrap();
        fs::copy(fixture.join("conway.cpp"), directory.join("conway.cpp")).unwrap();
        fs::write(
            directory.join("conway.h"),
            format!("#define {name}\n{}", fs::read_to_string(fixture.join("conway.h")).unwrap()),
        )
        .unwrap();
    }
    fs::create_dir(class.path().join("empty")).unwrap();
    let mut command = build_command(CONWAY);
    command
        .current_dir(&class)
        .args(["test", "--class", "--json", "--each"])
        .args(VARIANTS.map(|(name, _)| name))
        .arg("empty");
    let run = command.timeout(std::time::Duration::from_secs(600)).assert().code(1);
    let results: Vec<Value> = get_stdout(&run).lines().map(|line| line.parse().unwrap()).collect();
    for ((name, expected_rows), result) in VARIANTS.iter().zip(&results) {
        let failed_tests =
            result["tests"].as_array().unwrap().iter().filter(|test| test["status"] == "failed");
        assert_eq!(
            failed_tests.map(|test| test["name"].as_str().unwrap()).collect::<Vec<_>>(),
            *expected_rows,
            "{name}: {result:#}"
        );
        assert_eq!(fs::read_dir(class.path().join(name)).unwrap().count(), 2);
    }
    let leak_example = results[3]["tests"][9]["output"].as_str().unwrap();
    assert!(
        leak_example.contains("(*b = *a)") && leak_example.lines().count() <= 8,
        "{leak_example}"
    );
    assert_eq!(results[VARIANTS.len()]["score"], 0);
}

#[test]
fn missing_compiler_is_an_internal_error() {
    for compiler in ["no-such-compiler", "/no/such/compiler"] {
        let mut command = build_command(CONWAY);
        command
            .args(["test", "--class", "--csv", "--each", "class"])
            .env("CXX", compiler)
            .assert()
            .code(2)
            .stdout("")
            .stderr(contains("C++ compiler"));
    }
}
