//! Testing a solution of the assignment rule by rule, with a small example of each failure.
//!
//! It demands nothing that the assignment leaves open: no exit status, nothing of stderr, and of
//! bad input only that it causes no crash and no hang.

mod case;
mod cases;
pub(crate) mod class;
mod judge;
mod output;

use self::cases::{CaseGenerator, build_smoke_cases};
use self::judge::ProgramJudge;
use crate::harness::{Program, Report, run_suite};

/// A test of programs that play and check as the assignment specifies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Suite {
    /// Chooses the cases.
    pub seed: u64,
}

impl Suite {
    /// The names of the report's rows.
    pub fn rows(&self) -> Vec<&'static str> {
        CaseGenerator::new(self.seed).build_rows().iter().map(|row| row.name).collect()
    }

    /// Tests `program`.
    ///
    /// # Errors
    /// If it cannot be run.
    pub fn run<P: Program>(&self, program: &mut P) -> Result<Report, P::Error> {
        run_suite(
            &ProgramJudge,
            program,
            &build_smoke_cases(),
            &CaseGenerator::new(self.seed).build_rows(),
        )
    }
}
