//! Running the programs, and texts that many tests use.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::Duration;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use tempfile::TempDir;

pub const CONWAY: &str = env!("CARGO_BIN_EXE_conway");
pub const BACKGAMMON: &str = env!("CARGO_BIN_EXE_backgammon");
pub const OPENING: &str = "0,0, 2,0,0,0,0,-5, 0,-3,0,0,0,5, -5,0,0,0,3,0, 5,0,0,0,0,-2";
pub const DATA: &str = include_str!("../../fixtures/backgammon/data.txt");
pub const OUT: &str = include_str!("../../fixtures/backgammon/out.txt");

pub fn build_command(program: &str) -> Command {
    let mut command = Command::new(program);
    command
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures"))
        .env_remove("CLICOLOR_FORCE");
    command.timeout(Duration::from_secs(120));
    command
}

/// Runs in `fixtures`, with the words of `line` as arguments.
pub fn run_conway(line: &str, input: impl Into<Vec<u8>>) -> Assert {
    build_command(CONWAY).args(line.split_whitespace()).write_stdin(input).assert()
}

pub fn run_backgammon(args: &[&str], input: impl Into<Vec<u8>>) -> Assert {
    build_command(BACKGAMMON).args(args).write_stdin(input).assert()
}

/// Runs in a new directory that holds `files`.
pub fn run_backgammon_with_files(files: &[(&str, &str)], args: &[&str], input: &str) -> Assert {
    let directory = TempDir::new().unwrap();
    for (name, text) in files {
        std::fs::write(directory.path().join(name), text).unwrap();
    }
    build_command(BACKGAMMON).current_dir(&directory).args(args).write_stdin(input).assert()
}

pub fn get_stdout(run: &Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

/// Sends `line` through a pipe that stays open, and reads `count` lines. It hangs if they wait.
pub fn send_line_and_read(program: &str, args: &[&str], line: &str, count: usize) -> Vec<String> {
    let mut command = std::process::Command::new(program);
    let mut child =
        command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "{line}").unwrap();
    let lines = BufReader::new(child.stdout.as_mut().unwrap())
        .lines()
        .take(count)
        .map(Result::unwrap)
        .collect();
    assert!(child.wait().unwrap().success());
    lines
}
