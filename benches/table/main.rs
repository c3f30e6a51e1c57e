//! `cargo bench` times every command, format and library call, and prints one table.
//!
//! Arguments after `--` choose sections. `docs/performance.md` has the method and the settings.

mod backgammon;
mod class;
mod conway;
mod families;
mod measure;
mod peer;
mod solver;
mod startup;

use measure::BenchContext;

type Section = (&'static str, fn(&BenchContext));

const SECTIONS: &[Section] = &[
    ("library", backgammon::bench_library),
    ("listing", backgammon::bench_listing),
    ("formats", backgammon::bench_formats),
    ("tools", backgammon::bench_tools),
    ("startup", startup::bench_startup),
    ("boards", conway::bench_boards),
    ("moves", conway::bench_moves),
    ("puzzles", conway::bench_puzzles),
    ("solver", solver::bench_solver),
    ("class", class::bench_class),
];

fn main() {
    let arguments: Vec<_> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if arguments == [peer::FRONT_END_ARGUMENT] {
        return peer::run_front_end();
    }
    let bench = BenchContext::new();
    for (name, section) in SECTIONS {
        if arguments.is_empty() || arguments.iter().any(|argument| argument == name) {
            section(&bench);
        }
    }
}
