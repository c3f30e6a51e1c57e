//! The Conway sections, apart from the solver's.

use std::path::Path;

use pegs_and_pips::conway::{Board, Game, Jump, MOST_MOVES, generate};

use crate::measure::{
    BenchContext, Invocation, print_text_row, print_time_row, time_best_call, time_call,
};

pub fn build_invocation() -> Invocation {
    Invocation::new(env!("CARGO_BIN_EXE_conway"))
}

/// A square board that is full from row `level` down.
fn format_army(side: usize, level: usize) -> String {
    let row = |row| if row < level { "." } else { "X" }.repeat(side) + "\n";
    format!("{side} {side}\n") + &(0..side).map(row).collect::<String>()
}

/// A square board with pairs of pieces, and `count` moves that each use one pair.
fn generate_pairs(side: usize, count: usize) -> (String, Vec<Jump>) {
    let row = |row| if row == 0 { "..." } else { "XX." }.repeat(side / 3) + "\n";
    let jump = |index| {
        let (row, column) = (1 + index / (side / 3), 3 * (index % (side / 3)));
        Jump::new([row, column, row, column + 2])
    };
    ((0..side).map(row).collect(), (0..count).map(jump).collect())
}

pub fn bench_boards(bench: &BenchContext) {
    for side in [500, 5000] {
        let text = format_army(side, 4);
        let file = bench.write_file("board.in", &text);
        let build_with_board =
            |arguments: &[&str]| build_invocation().args(arguments).args([Path::new("-f"), &file]);
        let name = |label: &str| format!("{label}, {side} by {side}");
        let board: Board = text.parse().unwrap();
        print_time_row(&name("library: parse a `Board`"), time_best_call(|| text.parse::<Board>()));
        print_time_row(&name("library: print a `Board`"), time_best_call(|| board.to_string()));
        let check = build_with_board(&[]).args(["5", "0", "3", "0"]);
        print_time_row(&name("`conway -f`: load, check and print"), check.time_best());
        print_text_row(
            &name("`conway -f`, memory"),
            &format!("{:.1} MiB", check.measure_peak_memory(bench)),
        );
        print_time_row(
            &name("`conway -f -`, pipe to pipe"),
            build_invocation().args(["-f", "-"]).stdin(&file).use_pipes().time_best(),
        );
        print_time_row(&name("`conway show`"), build_with_board(&["show"]).time_best());
        if side == 500 {
            print_time_row(
                &name("`conway show --svg`"),
                build_with_board(&["show", "--svg"]).time_best(),
            );
        }
        print_time_row(&name("`conway solve`, level 4"), build_with_board(&["solve"]).time_best());
        print_text_row(
            &name("`conway solve`, memory"),
            &format!("{:.1} MiB", build_with_board(&["solve"]).measure_peak_memory(bench)),
        );
        bench.write_file("board.in", format_army(side, 5));
        print_time_row(
            &name("`conway solve`, level 5"),
            build_with_board(&["solve"]).expect_status(1).time_best(),
        );
    }
}

pub fn bench_moves(bench: &BenchContext) {
    for count in [10_000, 100_000] {
        let (text, jumps) = generate_pairs(600, count);
        let (file, game) = (bench.write_file("board.in", &text), text.parse::<Game>().unwrap());
        print_time_row(
            &format!("library: a move of {count}"),
            time_best_call(|| game.clone().play(jumps.iter().copied())) / count as f64,
        );
        // Several moves share an argument, or the system would refuse the command line.
        let arguments = jumps
            .chunks(1000)
            .map(|jumps| jumps.iter().map(|jump| format!("{jump} ")).collect::<String>());
        let check = build_invocation().args([Path::new("-f"), &file]).args(arguments);
        print_time_row(&format!("`conway`, {count} moves as arguments"), check.time_best());
        let lines = bench.write_file(
            "moves.txt",
            (0..count).map(|index| format!("{index} 0 {index} 2\n")).collect::<String>(),
        );
        let play = build_invocation().args(["-i"]).stdin(&lines);
        print_time_row(
            &format!("`conway -i`, {count} illegal moves from a file"),
            play.time_best(),
        );
        print_time_row(
            &format!("`conway -i`, {count} illegal moves, pipe to pipe"),
            play.use_pipes().time_best(),
        );
    }
    let (text, jumps) = generate_pairs(60, 1000);
    let build_with_board = |arguments: &[&str]| {
        build_invocation()
            .args(arguments)
            .args([Path::new("-f"), &bench.write_file("board.in", &text)])
    };
    let lines = bench
        .write_file("moves.txt", jumps.iter().map(|jump| format!("{jump}\n")).collect::<String>());
    print_time_row(
        "`conway -i`, 1000 legal moves on 60 by 60",
        build_with_board(&["-i"]).stdin(&lines).time_best(),
    );
    for arguments in [&["show"][..], &["show", "--svg"]] {
        let show = build_with_board(arguments).args(jumps.iter().map(Jump::to_string));
        print_time_row(
            &format!("`conway {}`, 1000 moves on 60 by 60", arguments.join(" ")),
            show.time_best(),
        );
    }
}

pub fn bench_puzzles(bench: &BenchContext) {
    let own = env!("CARGO_BIN_EXE_conway");
    print_time_row(
        "`conway test` of itself",
        Invocation::new(own).args(["test", "--", own]).time_best(),
    );
    print_time_row("`conway army 4`", build_invocation().args(["army", "4"]).time_best());
    for moves in [10, 30, MOST_MOVES] {
        let mut times: Vec<_> =
            (0..200).map(|index| time_call(|| generate(moves, bench.seed + index)).0).collect();
        times.sort_by(f64::total_cmp);
        print_time_row(&format!("`generate`, {moves} moves, median of 200 seeds"), times[100]);
        print_time_row(&format!("`generate`, {moves} moves, slowest of 200 seeds"), times[199]);
    }
}
