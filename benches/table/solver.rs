//! The solver, against the best of three general solvers if `PYTHON` names an interpreter with them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use pegs_and_pips::conway::{Board, Outcome, Solver, Square};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use crate::families::FAMILIES;
use crate::measure::{BenchContext, print_speedup_row, print_text_row, print_time_row, time_call};

const TIMEOUT: Duration = Duration::from_secs(30);
const BOARDS_PER_FAMILY: usize = 6;
/// A baseline's time on easier boards is mostly that of its initialization.
const HARD_SECONDS: f64 = 0.02;
/// In a board file, this comment gives the target.
const TARGET_COMMENT: &str = "# target ";

pub fn bench_solver(bench: &BenchContext) {
    let (mut ratios, mut slowest) = (Vec::new(), 0.0_f64);
    for path in list_board_files(bench) {
        let text = fs::read_to_string(&path).unwrap();
        let target = text.lines().find_map(|line| line.strip_prefix(TARGET_COMMENT));
        let (first, outcome) = time_call(|| solve_board(&text, target));
        let seconds_taken =
            if first < 1.0 { first.min(time_call(|| solve_board(&text, target)).0) } else { first };
        slowest = slowest.max(seconds_taken);
        let name = format!("solve {}: {outcome}", path.file_stem().unwrap().display());
        match run_baseline(&path, target) {
            Some((solver, verdict, seconds)) => {
                assert!(
                    outcome == verdict || outcome == "unknown",
                    "{name}, but {solver} says {verdict}"
                );
                print_speedup_row(&name, [seconds_taken, seconds], &solver);
                ratios.extend(
                    (seconds.max(seconds_taken) >= HARD_SECONDS)
                        .then_some(seconds.max(HARD_SECONDS) / seconds_taken),
                );
            }
            None => print_time_row(&name, seconds_taken),
        }
    }
    print_time_row("solve, the slowest board", slowest);
    if let Some(min_ratio) = ratios.iter().copied().reduce(f64::min) {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        print_text_row(
            &format!("solve, {} hard boards: geometric mean and least ratio", ratios.len()),
            &format!("{mean:.0}x, {min_ratio:.1}x"),
        );
    }
}

/// The verdict, in the baseline's format.
fn solve_board(text: &str, target: Option<&str>) -> String {
    let board: Board = text.parse().unwrap();
    let solver = Solver::new(&board).timeout(TIMEOUT);
    match target.map_or(solver, |square| solver.target(square.parse().unwrap()).unwrap()).solve() {
        Outcome::Shortest(moves) => moves.len().to_string(),
        Outcome::Impossible(_) => "none".into(),
        _ => "unknown".into(),
    }
}

/// The fastest solver that decides the board, its verdict, and the CPU seconds that it reports.
fn run_baseline(board: &Path, target: Option<&str>) -> Option<(String, String, f64)> {
    let mut command = Command::new(std::env::var_os("PYTHON")?);
    command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/baseline.py"));
    let output =
        command.arg(board).arg(TIMEOUT.as_secs().to_string()).args(target).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let arguments: Vec<_> = str::from_utf8(&output.stdout).unwrap().split_whitespace().collect();
    let results = arguments.as_chunks().0.iter().filter(|[_, verdict, _]| *verdict != "unknown");
    let results = results.map(|&[solver, verdict, seconds]| {
        (solver.into(), verdict.into(), seconds.parse::<f64>().unwrap())
    });
    results.min_by(|a, b| a.2.total_cmp(&b.2))
}

/// The files in the directory that `BOARDS` names, or else generated boards.
fn list_board_files(bench: &BenchContext) -> Vec<PathBuf> {
    if let Some(directory) = std::env::var_os("BOARDS") {
        let mut paths: Vec<_> =
            fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        return paths;
    }
    let mut random = ChaCha8Rng::seed_from_u64(bench.seed);
    let generated =
        FAMILIES.iter().flat_map(|family| (0..BOARDS_PER_FAMILY).map(move |index| (family, index)));
    let generated = generated.map(|((name, generate_puzzle), index)| {
        let (board, target) = generate_puzzle(&mut random);
        let comment =
            target.map(|square: Square| format!("{TARGET_COMMENT}{square}\n")).unwrap_or_default();
        bench.write_file(&format!("{name}_{index}.in"), comment + &board.file().to_string())
    });
    generated.collect()
}
