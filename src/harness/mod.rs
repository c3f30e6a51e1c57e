//! The test harness of both games: verdicts, limits, shrinking, and one example for each cause.
//!
//! A game supplies cases, a [`Judge`] and shrink candidates. Nothing here starts a process.

mod judge;
mod program;
mod report;
mod session;
mod shrink;

pub(crate) use judge::{Judge, Judgement, RowKind, RowSpec, Verdict};
pub use program::{End, Input, Limits, Program, Run};
pub(crate) use report::ReportFormatter;
pub use report::{Example, Report, Row};
pub(crate) use session::run_suite;
