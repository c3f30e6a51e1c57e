//! `conway test --class` on a class of correct submissions, against only compiling them.

use std::fs;
use std::path::Path;

use crate::conway::build_invocation;
use crate::measure::{BenchContext, Invocation, print_cost_row, print_time_row};

const SUBMISSION_COUNT: usize = 30;
/// As `conway test --class` compiles its driver, with every member enabled.
const COMPILER_FLAGS: &str = "-std=c++11 -g1 -fsanitize=address,undefined -DMEMBERS=-1";

pub fn bench_class(bench: &BenchContext) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let fixture = root.join("fixtures/class");
    let directories: Vec<_> =
        (0..SUBMISSION_COUNT).map(|index| bench.get_path(&format!("submission{index}"))).collect();
    for directory in &directories {
        fs::create_dir(directory).unwrap();
        for name in ["conway.h", "conway.cpp"] {
            fs::copy(fixture.join(name), directory.join(name)).unwrap();
        }
    }
    let compile = Invocation::new("c++")
        .args(COMPILER_FLAGS.split(' '))
        .args([root.join("src/conway/suite/class/driver.cpp"), fixture.join("conway.cpp")])
        .args([Path::new("-I"), &fixture, Path::new("-o"), &bench.get_path("driver")]);
    let test = build_invocation().args(["test", "--csv", "--each"]).args(&directories);
    let command = ["--", env!("CARGO_BIN_EXE_conway")];
    print_time_row("`conway test`, 30 submissions", test.clone().args(command).time_once());
    print_cost_row(
        "`conway test --class`, 30 submissions, with the command",
        [
            test.args(["--class"]).args(command).time_once(),
            SUBMISSION_COUNT as f64 * compile.time_best(),
        ],
        "compiling each in turn",
    );
}
