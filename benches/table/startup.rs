//! Small inputs, where starting the program is most of the work.

use std::path::Path;

use crate::measure::{BenchContext, Invocation, print_cost_row};
use crate::{backgammon, conway};

const OPENING: &str = "4HPwATDgc/ABMA:cAkHAAAAAAAE";

pub fn bench_startup(bench: &BenchContext) {
    let (source, empty) = (bench.write_file("empty.rs", "fn main() {}"), bench.get_path("empty"));
    Invocation::new("rustc").args([Path::new("-O"), &source, Path::new("-o"), &empty]).time_once();
    let fixture = |name: &str| Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name);
    let (data, out) = (fixture("backgammon/data.txt"), fixture("backgammon/out.txt"));
    let conway = |arguments: &str| conway::build_invocation().args(arguments.split(' '));
    let backgammon = |arguments: &[&str]| backgammon::build_invocation().args(arguments);
    let runs = [
        ("`conway`, the sample moves", conway("3 3 1 3 2 1 2 3 2 3 0 3")),
        (
            "`conway -i -f`, the sample game",
            conway("-i -f")
                .args([fixture("conway/conway_2.in")])
                .stdin(&bench.write_file("move", "2 1 0 1\n")),
        ),
        ("`conway solve`, the default board", conway("solve")),
        ("`backgammon`, the samples", backgammon(&[]).stdin(&data)),
        ("`backgammon check`, the samples", backgammon(&["check"]).args([&data, &out])),
        (
            "`backgammon convert`, the samples",
            backgammon(&["convert", "--to", "xgid"]).stdin(&data),
        ),
        (
            "`backgammon replay`, a short match",
            backgammon(&["replay"]).args([fixture("matches/plain.mat")]),
        ),
        ("`backgammon apply`", backgammon(&["apply", OPENING, "13/7 8/7"])),
        ("`backgammon show`", backgammon(&["show", OPENING, "13/7 8/7"])),
        ("`backgammon show --svg`", backgammon(&["show", "--svg", OPENING, "13/7 8/7"])),
        ("`backgammon generate`", backgammon(&["generate"])),
        ("`backgammon perft 1`", backgammon(&["perft", "1"])),
        ("`backgammon completions bash`", backgammon(&["completions", "bash"])),
        ("`backgammon man`", backgammon(&["man"])),
    ];
    for (label, run) in runs {
        print_cost_row(label, run.time_against(&Invocation::new(&empty)), "an empty program");
    }
}
