//! What a game supplies to the harness.

use super::{Input, Run};

/// The verdict on the output for one case, ignoring its presentation.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict<Cause> {
    Accepted,
    /// Failures with the same `cause` share an example.
    WrongAnswer {
        cause: Cause,
        message: String,
    },
    /// The output ends before the answer does. The message says what is expected next.
    Incomplete {
        message: String,
    },
    /// It is not known which part of a batch's output belongs to the case.
    Undetermined,
}

pub struct Judgement<Cause> {
    /// One for each case.
    pub verdicts: Vec<Verdict<Cause>>,
    /// The first departure from the exact format.
    pub presentation_error: Option<String>,
    /// Whether the output has anything of an answer, correct or not.
    pub has_answer: bool,
}

pub trait Judge {
    type Case: Clone;
    type Cause: Copy + PartialEq;

    /// Shrinking stops once the whole test has made this many runs.
    const RUN_BUDGET: usize;

    /// Cases with equal keys can share a run. A case with no key runs alone.
    fn get_batch_key(&self, case: &Self::Case) -> Option<u8>;

    fn build_input(&self, cases: &[Self::Case]) -> Input;

    /// A correct output, in the same form as the output of `run` if there is a choice.
    fn format_expected_output(&self, cases: &[Self::Case], run: Option<&Run>) -> String;

    /// The picture or listing that introduces an example.
    fn draw_case(&self, case: &Self::Case) -> String;

    fn judge_run(&self, cases: &[Self::Case], run: &Run) -> Judgement<Self::Cause>;

    /// Simpler cases that may fail too, the simplest first.
    fn generate_shrink_candidates(&self, case: &Self::Case) -> Vec<Self::Case>;

    fn is_clean_exit(&self, run: &Run) -> bool {
        run.has_exited_normally()
    }
}

/// What a row of the report demands.
#[derive(Clone, Copy, PartialEq)]
pub enum RowKind {
    /// Correct output for its cases. What the program does after that output is not judged.
    Output,
    /// Correct output for its cases, and then a clean exit. The text says why an exit is due.
    OutputAndExit(&'static str),
    /// As `OutputAndExit`, and also a clean exit after every correct output of an `Output` row.
    EveryExit(&'static str),
    /// The exact format in every run. It has no cases of its own.
    Format,
}

pub struct RowSpec<Case> {
    pub name: &'static str,
    pub kind: RowKind,
    /// The simplest first.
    pub cases: Vec<Case>,
}
