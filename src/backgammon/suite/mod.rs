//! Testing a move generator rule by rule, with a small example of each failure.
//!
//! [`Suite::run_generator`] tests a function:
//!
//! ```
//! use pegs_and_pips::backgammon::test::Suite;
//!
//! let report = Suite::default().run_generator(|situation| situation.plays().positions().collect::<Vec<_>>());
//! assert!(report.examples.is_empty(), "{report}");
//! ```
//!
//! [`Suite::run`] tests anything that reads and writes text as the assignment's program does:
//!
//! ```
//! use pegs_and_pips::backgammon::test::Suite;
//! use pegs_and_pips::testing::{End, Input, Limits, Program, Run};
//!
//! struct NeverMoves;
//!
//! impl Program for NeverMoves {
//!     type Error = std::convert::Infallible;
//!
//!     fn run(&mut self, input: &Input, _: Limits) -> Result<Run, Self::Error> {
//!         let stdout = ".\n".repeat(input.stdin.lines().count()).into_bytes();
//!         Ok(Run { stdout, stderr: Vec::new(), end: End::Exit(0) })
//!     }
//! }
//!
//! let report = Suite::default().run(&mut NeverMoves)?;
//! let passed = report.rows.iter().filter(|row| row.example.is_none()).map(|row| row.name);
//! assert!(passed.eq(["no play", "the output format", "quitting at the end of input"]));
//! # Ok::<(), std::convert::Infallible>(())
//! ```

mod judge;
mod presentation;
mod shrink;

use std::convert::Infallible;

use self::judge::ListingJudge;
use super::generate::{ALL_RULES, RULE_SCENARIOS, SituationGenerator};
use super::grading::AnswerNotation;
use super::{Format, Position, Situation};
use crate::harness::{End, Input, Limits, Program, Report, RowKind, RowSpec, Run, run_suite};

const FORMAT_ROW: &str = "the output format";
const EXIT_ROW: &str = "quitting at the end of input";
const MIXED_ROW: &str = "everything mixed";
/// The mixed row has this many situations from games, and as many that combine all rules.
const MIXED_CASE_COUNT: usize = 100;

/// A test of programs that read situations and print their plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Suite {
    /// Chooses the cases.
    pub seed: u64,
    /// With [`AnswerNotation::Any`], there is no row for the output format.
    pub notation: AnswerNotation,
    /// The format in which situations are sent.
    pub format: Format,
}

/// The assignment's test.
impl Default for Suite {
    fn default() -> Self {
        Self { seed: 0, notation: AnswerNotation::Lab, format: Format::Lab }
    }
}

impl Suite {
    /// The names of the report's rows.
    pub fn rows(&self) -> Vec<&'static str> {
        self.build_rows().iter().map(|row| row.name).collect()
    }

    /// Tests `program`.
    ///
    /// # Errors
    /// If it cannot be run.
    pub fn run<P: Program>(&self, program: &mut P) -> Result<Report, P::Error> {
        let (rows, judge) =
            (self.build_rows(), ListingJudge { notation: self.notation, format: self.format });
        run_suite(&judge, program, &rows[0].cases[..1], &rows)
    }

    /// Tests a function that returns the position after each legal play, still seen from the
    /// mover's side. For a pass it returns nothing, or the unchanged position. Only `seed` applies.
    pub fn run_generator<I: IntoIterator<Item = Position>>(
        &self,
        generate_positions: impl FnMut(&Situation) -> I,
    ) -> Report {
        let suite = Self { notation: AnswerNotation::Any, format: Format::Lab, ..*self };
        let Ok(report) = suite.run(&mut GeneratorProgram(generate_positions));
        report
    }

    fn build_rows(&self) -> Vec<RowSpec<Situation>> {
        let mut generator = SituationGenerator::new(self.seed);
        let mut rows = Vec::new();
        for scenario in RULE_SCENARIOS {
            let cases =
                (0..scenario.case_count).map(|_| generator.generate_situation(scenario)).collect();
            rows.push(RowSpec { name: scenario.name, kind: RowKind::Output, cases });
        }
        let mut mixed_cases = Vec::new();
        for _ in 0..MIXED_CASE_COUNT {
            mixed_cases.extend([
                generator.generate_game_situation(),
                generator.generate_situation(&ALL_RULES),
            ]);
        }
        mixed_cases.extend(
            rows.iter().flat_map(|row: &RowSpec<Situation>| &row.cases[..row.cases.len() / 10]),
        );
        if self.notation == AnswerNotation::Lab {
            rows.push(RowSpec { name: FORMAT_ROW, kind: RowKind::Format, cases: Vec::new() });
        }
        let exit_kind = RowKind::EveryExit("the program must quit when its input ends");
        rows.push(RowSpec { name: EXIT_ROW, kind: exit_kind, cases: Vec::new() });
        rows.push(RowSpec { name: MIXED_ROW, kind: RowKind::Output, cases: mixed_cases });
        for row in &mut rows {
            row.cases.sort_by_key(|case| case.position.count_checkers());
        }
        rows
    }
}

/// Adapts a generator function to the text interface.
struct GeneratorProgram<F>(F);

impl<I: IntoIterator<Item = Position>, F: FnMut(&Situation) -> I> Program for GeneratorProgram<F> {
    type Error = Infallible;

    fn run(&mut self, input: &Input, _: Limits) -> Result<Run, Infallible> {
        let mut stdout = String::new();
        for situation in input.stdin.lines().filter_map(|line| line.parse().ok()) {
            let positions: Vec<_> =
                (self.0)(&situation).into_iter().map(|position| position.to_string()).collect();
            stdout += &if positions.is_empty() { ".".into() } else { positions.join("; ") };
            stdout.push('\n');
        }
        Ok(Run { stdout: stdout.into(), stderr: Vec::new(), end: End::Exit(0) })
    }
}
