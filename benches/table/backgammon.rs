//! The backgammon sections.

use std::collections::HashSet;
use std::fmt::Write;
use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};

use pegs_and_pips::backgammon::{
    Format, Game, Kind, Play, Plays, Position, Record, Roll, Situation, Situations, Turn,
    WrittenPlay, perft,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use crate::measure::{
    BenchContext, Invocation, find_min_times, print_cost_row, print_speedup_row, print_text_row,
    print_time_row, time_best_call, time_call,
};
use crate::peer;

const USUAL_COUNT: usize = 100_000;
const MAX_PLAYS_SITUATION: &str = "-15,0, 1,1,0,1,0,1, 1,0,1,1,0,1, 1,0,1,1,0,1, 1,0,1,1,0,0; 1,1";
const FRONT_END: &str = "bkgm front end";

pub fn build_invocation() -> Invocation {
    Invocation::new(env!("CARGO_BIN_EXE_backgammon"))
}

fn build_peer_invocation() -> Invocation {
    Invocation::new(std::env::current_exe().unwrap()).args([peer::FRONT_END_ARGUMENT])
}

/// Situations from random games, or those of the file that `SITUATIONS` names, cyclically.
fn load_situations(bench: &BenchContext, count: usize) -> Vec<Situation> {
    let Some(path) = std::env::var_os("SITUATIONS") else {
        return Situations::new(Kind::Game, bench.seed).take(count).collect();
    };
    fs::read_to_string(path)
        .unwrap()
        .lines()
        .cycle()
        .take(count)
        .map(|line| line.parse().unwrap())
        .collect()
}

fn write_data_file(bench: &BenchContext, situations: &[Situation]) -> PathBuf {
    bench.write_file(
        "data.txt",
        situations.iter().map(|item| format!("{item}\n")).collect::<String>(),
    )
}

fn divide_times(count: usize, times: [f64; 2]) -> [f64; 2] {
    times.map(|seconds| seconds / count as f64)
}

fn time_per_item<T, R>(items: &[T], mut work: impl FnMut(&T) -> R) -> f64 {
    time_call(|| items.iter().for_each(|item| drop(black_box(work(item))))).0 / items.len() as f64
}

pub fn bench_library(bench: &BenchContext) {
    let situations = load_situations(bench, USUAL_COUNT);
    let convert_for_peer = |item: &Situation| {
        let [first, second] = item.roll.dice().map(usize::from);
        (peer::convert_position(&item.position.numbers()), bkgm::Dice::new(first, second))
    };
    let peer_situations: Vec<_> = situations.iter().map(convert_for_peer).collect();
    for (situation, (position, dice)) in situations.iter().zip(&peer_situations) {
        // The peer lists a pass as a play, and some bear-offs twice.
        let distinct: HashSet<_> = peer::list_positions(*position, dice).into_iter().collect();
        assert_eq!(situation.count_plays().max(1), distinct.len(), "{situation}");
    }
    let (mut plays, mut positions) = (Plays::new(), Vec::new());
    let [peer, steps, reached, successors, count] = find_min_times(|| {
        let peer = time_per_item(&peer_situations, |(position, dice)| {
            peer::list_positions(*position, dice)
        });
        let steps = time_per_item(&situations, |situation| black_box(&mut plays).fill(situation));
        let reached = time_per_item(&situations, |situation| {
            plays.fill(situation);
            positions.clear();
            black_box(&mut positions).extend(plays.positions());
        });
        let successors = time_per_item(&situations, |situation| {
            plays.fill(situation);
            positions.clear();
            black_box(&mut positions).extend(plays.successors());
        });
        [peer, steps, reached, successors, time_per_item(&situations, Situation::count_plays)]
    });
    print_speedup_row("library: all plays as steps", [steps, peer], "bkgm");
    print_speedup_row("library: all resulting positions", [reached, peer], "bkgm");
    print_speedup_row("library: `fill` and `successors`", [successors, peer], "bkgm");
    print_speedup_row("library: the number of plays", [count, peer], "bkgm");

    let opening = peer::convert_position(&Position::OPENING.numbers());
    let times = find_min_times(|| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(bench.seed);
        let games = [(); 2000];
        [
            time_per_item(&games, |()| play_random_game(&mut rng)),
            time_per_item(&games, |()| peer::play_random_game(opening, &mut rng)),
        ]
    });
    print_speedup_row("library: a whole game of random plays", times, "bkgm");

    let max_plays: Situation = MAX_PLAYS_SITUATION.parse().unwrap();
    let (position, dice) = convert_for_peer(&max_plays);
    let times = find_min_times(|| {
        [
            time_call(|| plays.fill(&max_plays)).0,
            time_call(|| peer::list_positions(position, &dice)).0,
        ]
    });
    print_speedup_row("library: the 2,226-play position", times, "bkgm");

    let records: Vec<_> =
        situations.iter().map(|item| Record::new(item.position, Some(item.roll))).collect();
    for format in [Format::Lab, Format::Gnubg, Format::Xgid, Format::Fibs] {
        let lines: Vec<_> = records.iter().map(|record| record.spell(format)).collect();
        let [write, read] = find_min_times(|| {
            [
                time_per_item(&records, |record| record.spell(format)),
                time_per_item(&lines, |line| line.parse::<Record>()),
            ]
        });
        print_time_row(&format!("library: write a `Record` as {format:?}"), write);
        print_time_row(&format!("library: parse a `Record` from {format:?}"), read);
    }
    let written = |situation: &Situation| {
        Some((*situation, situation.plays().last()?.standard().to_string()))
    };
    let written: Vec<_> = situations.iter().filter_map(written).collect();
    let resolve = |(situation, text): &(Situation, String)| {
        Turn::resolve(situation, &text.parse::<WrittenPlay>().unwrap()).unwrap()
    };
    print_time_row(
        "library: parse and resolve a play",
        find_min_times(|| [time_per_item(&written, resolve)])[0],
    );
    print_time_row(
        "library: next steps of a turn",
        find_min_times(|| {
            [time_per_item(&situations, |item| Turn::new(item).next_steps().count())]
        })[0],
    );
    print_time_row(
        "library: `perft` to depth 3",
        time_best_call(|| perft(black_box(&Position::OPENING), 3)),
    );
}

fn play_random_game(rng: &mut impl Rng) -> Game {
    let mut game = Game::default();
    while let Some(&play) = game.roll(Roll::random(rng)).choose(rng) {
        game.play(play).unwrap();
    }
    game
}

pub fn bench_listing(bench: &BenchContext) {
    let out = bench.get_path("out.txt");
    for count in [USUAL_COUNT, 10 * USUAL_COUNT] {
        let data = write_data_file(bench, &load_situations(bench, count));
        let (invocation, peer_invocation) = (
            build_invocation().stdin(&data),
            build_peer_invocation().stdin(&data).pin_to_one_core(),
        );
        let compare = |label: &str, invocation: Invocation, peer_invocation: Invocation| {
            print_speedup_row(
                &format!("listing, a line of {count}, {label}"),
                divide_times(count, invocation.time_against(&peer_invocation)),
                FRONT_END,
            );
        };
        compare(
            "output discarded, one core",
            invocation.clone().pin_to_one_core(),
            peer_invocation.clone(),
        );
        compare("output discarded, all cores", invocation.clone(), peer_invocation.clone());
        compare(
            "file to file, one core",
            invocation.clone().stdout(&out).pin_to_one_core(),
            peer_invocation.clone().stdout(&out),
        );
        compare(
            "file to file, all cores",
            invocation.clone().stdout(&out),
            peer_invocation.clone().stdout(&out),
        );
        compare("pipe to pipe, all cores", invocation.use_pipes(), peer_invocation.use_pipes());
    }
    let ten_million = build_invocation().args(vec![bench.get_path("data.txt"); 10]);
    print_text_row(
        "listing, memory on 10 million lines",
        &format!("{:.1} MiB", ten_million.measure_peak_memory(bench)),
    );
    let max_plays = build_invocation()
        .stdin(&bench.write_file("max_plays.txt", format!("{MAX_PLAYS_SITUATION}\n").repeat(1000)));
    print_time_row(
        "listing, the 2,226-play position, one core",
        max_plays.clone().pin_to_one_core().time_best() / 1000.0,
    );
    print_text_row(
        "listing, memory on that position as JSON",
        &format!("{:.1} MiB", max_plays.args(["--format", "json"]).measure_peak_memory(bench)),
    );
}

pub fn bench_formats(bench: &BenchContext) {
    let out = bench.get_path("out.txt");
    for count in [USUAL_COUNT, 10 * USUAL_COUNT] {
        let data = write_data_file(bench, &load_situations(bench, count));
        let peer_invocation = build_peer_invocation().stdin(&data).pin_to_one_core();
        let compare = |label: &str, args: &[&str], input: &Path| {
            let times = build_invocation()
                .args(args)
                .stdin(input)
                .pin_to_one_core()
                .time_against(&peer_invocation);
            print_speedup_row(
                &format!("{label}, a line of {count}, one core"),
                divide_times(count, times),
                FRONT_END,
            );
        };
        for format in ["count", "standard"] {
            compare(&format!("`--format {format}`"), &["--format", format], &data);
        }
        compare("`convert` lab to lab", &["convert", "--to", "lab"], &data);
        for format in ["gnubg", "xgid", "fibs"] {
            compare(&format!("`convert` lab to {format}"), &["convert", "--to", format], &data);
            build_invocation()
                .args(["convert", "--to", format])
                .stdin(&data)
                .stdout(&out)
                .time_once();
            compare(&format!("`convert` {format} to lab"), &["convert", "--to", "lab"], &out);
        }
    }
    let data = write_data_file(bench, &load_situations(bench, USUAL_COUNT));
    let build_listing =
        |format| build_invocation().args(["--format", format]).stdin(&data).pin_to_one_core();
    let kilobytes = |run: &Invocation| {
        run.clone().stdout(&out).time_once();
        fs::metadata(&out).unwrap().len() as f64 / 1000.0
    };
    for format in ["json", "positions"] {
        let [invocation, lab] = [format, "lab"].map(build_listing);
        let [seconds, lab_seconds] = invocation.time_against(&lab);
        print_cost_row(
            &format!("`--format {format}`, a kB written, one core"),
            [seconds / kilobytes(&invocation), lab_seconds / kilobytes(&lab)],
            "listing",
        );
    }
}

pub fn bench_tools(bench: &BenchContext) {
    for count in [USUAL_COUNT, 10 * USUAL_COUNT] {
        let situations = load_situations(bench, count);
        let data = write_data_file(bench, &situations);
        let listing = build_invocation().args([&data]);
        let answers = bench.get_path("answers.txt");
        let check = build_invocation().args([Path::new("check"), &data, &answers]);
        let compare = |label: &str, run: Invocation, listing: Invocation| {
            print_cost_row(
                &format!("{label}, a situation of {count}"),
                divide_times(count, run.time_against(&listing)),
                "listing",
            );
        };
        listing.clone().stdout(&answers).time_once();
        compare(
            "`check` of the listing, one core",
            check.clone().pin_to_one_core(),
            listing.clone().pin_to_one_core(),
        );
        compare("`check` of the listing, all cores", check.clone(), listing.clone());
        bench.write_file(
            "answers.txt",
            situations.iter().map(format_reordered_answer).collect::<String>(),
        );
        compare(
            "`check` of other spellings, one core",
            check.clone().pin_to_one_core(),
            listing.clone().pin_to_one_core(),
        );
        compare("`check` of other spellings, all cores", check.clone(), listing.clone());
        let piped = build_invocation()
            .args([Path::new("check"), &data, Path::new("-")])
            .stdin(&answers)
            .use_pipes();
        compare("`check` of those from a pipe", piped, build_invocation().stdin(&data).use_pipes());
        let corrupted_answers = situations.iter().enumerate().skip(1).map(|(index, item)| {
            if index % 10 == 0 { ".\n".into() } else { format_reordered_answer(item) }
        });
        bench.write_file("answers.txt", corrupted_answers.collect::<String>());
        compare(
            "`check` with a tenth wrong and one missing, one core",
            check.clone().expect_status(1).pin_to_one_core(),
            listing.clone().pin_to_one_core(),
        );
        print_text_row(
            &format!("`check`, memory on {count} situations"),
            &format!("{:.1} MiB", check.expect_status(1).measure_peak_memory(bench)),
        );
        for kind in ["mix", "game", "bar", "bearoff", "blocked", "partial", "larger-die"] {
            if count == USUAL_COUNT || kind == "mix" {
                let generate =
                    build_invocation().args(["generate", "--kind", kind, "-n", &count.to_string()]);
                compare(
                    &format!("`generate --kind {kind}`, one core"),
                    generate.pin_to_one_core(),
                    listing.clone().pin_to_one_core(),
                );
            }
        }

        let replay = build_invocation()
            .args(["replay"])
            .args([bench.write_file("match.mat", generate_match_file(bench, count))]);
        replay.clone().args(["--situations"]).stdout(&data).time_once();
        compare(
            "`replay`, one core",
            replay.clone().pin_to_one_core(),
            listing.clone().pin_to_one_core(),
        );
        compare(
            "`replay --situations`, one core",
            replay.args(["--situations"]).pin_to_one_core(),
            listing.pin_to_one_core(),
        );
    }
    print_time_row(
        "`backgammon test` of itself",
        build_invocation().args(["test", "--", env!("CARGO_BIN_EXE_backgammon")]).time_best(),
    );
    let perft_3 = build_invocation().args(["perft", "3"]);
    let (peer_seconds, total) =
        time_call(|| peer::perft(peer::convert_position(&Position::OPENING.numbers()), 3));
    assert_eq!(total, perft(&Position::OPENING, 3));
    print_speedup_row(
        "`perft 3`, one core",
        [perft_3.clone().pin_to_one_core().time_best(), peer_seconds],
        "bkgm",
    );
    print_speedup_row("`perft 3`, all cores", [perft_3.time_best(), peer_seconds], "bkgm");
}

/// The plays in reverse order, with no step chained.
fn format_reordered_answer(situation: &Situation) -> String {
    let format_play = |play: &Play| {
        let steps = play.steps().iter().map(|step| {
            format!("{}-{}{}", step.from(), step.to(), if step.hits() { "x" } else { "" })
        });
        steps.collect::<Vec<_>>().join(",")
    };
    situation.plays().iter().rev().map(format_play).collect::<Vec<_>>().join(";") + ".\n"
}

/// Games of `count` plays in all.
fn generate_match_file(bench: &BenchContext, count: usize) -> String {
    let (mut text, mut position, mut turn, mut game) = (String::new(), Position::OPENING, 0, 0);
    for (index, Situation { roll, .. }) in
        Situations::new(Kind::Game, bench.seed).take(count).enumerate()
    {
        if turn == 0 {
            game += 1;
            write!(text, "\n\n Game {game}\n left : 0   right : 0").unwrap();
        }
        if turn % 2 == 0 {
            write!(text, "\n{:3}) ", turn / 2 + 1).unwrap();
        }
        let plays = Situation { position, roll }.plays();
        let choice = plays.iter().zip(plays.positions()).nth(index % plays.len().max(1));
        let play = choice.map_or(String::new(), |(play, _)| play.standard().to_string());
        write!(text, "{}{}: {play:<26} ", roll.larger(), roll.smaller()).unwrap();
        (position, turn) = (choice.map_or(position, |(_, next)| next).flipped(), turn + 1);
        if position.is_finished() {
            (position, turn) = (Position::OPENING, 0);
        }
    }
    text
}
