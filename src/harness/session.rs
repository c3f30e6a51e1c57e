//! Finding a failure for each row, in few runs of a program that may crash or hang.

use std::slice;

use super::{End, Example, Input, Judge, Limits, Program, Report, RowKind, RowSpec, Run, Verdict};
use crate::text::format_count;

/// The output limit is this many bytes, for banners and debug output, plus
/// [`OUTPUT_LIMIT_FACTOR`] times the expected output, for duplicates and longer notations.
const OUTPUT_LIMIT_BASE_BYTES: usize = 256 << 10;
const OUTPUT_LIMIT_FACTOR: usize = 100;

/// One run of the program on a batch of cases, with its verdicts.
pub struct BatchResult<J: Judge> {
    pub cases: Vec<J::Case>,
    input: Input,
    limits: Limits,
    run: Run,
    verdicts: Vec<Verdict<J::Cause>>,
    presentation_error: Option<String>,
}

impl<J: Judge> BatchResult<J> {
    fn find_last_unaccepted(&self) -> Option<usize> {
        self.verdicts.iter().rposition(|verdict| *verdict != Verdict::Accepted)
    }

    fn find_first_unaccepted(&self) -> Option<usize> {
        self.verdicts.iter().position(|verdict| *verdict != Verdict::Accepted)
    }
}

/// Failures with the same cause share an example.
#[derive(Clone, Copy, PartialEq)]
pub enum FailureCause<Cause> {
    WrongAnswer(Cause),
    /// The run ended in this way before its output did.
    Incomplete(End),
    /// The output is correct, but the exit that the text demands did not follow.
    NoCleanExit(&'static str),
    /// The cases pass in smaller batches.
    EarlierCases,
    Presentation,
}

pub struct Failure<J: Judge> {
    pub cause: FailureCause<J::Cause>,
    pub cases: Vec<J::Case>,
    pub example: Example,
}

/// The result of running the cases of all rows together.
struct CombinedResult<J: Judge> {
    /// By row.
    is_passed: Vec<bool>,
    failure: Option<Failure<J>>,
}

pub struct TestSession<'a, J: Judge, P> {
    pub judge: &'a J,
    program: &'a mut P,
    pub run_count: usize,
    pub timeout_count: usize,
    has_answered: bool,
    /// The first runs that show these faults.
    presentation_failure: Option<BatchResult<J>>,
    exit_failure: Option<BatchResult<J>>,
    /// A failure of cases that pass alone. It is one bug, so it costs one row.
    order_failure: Option<Failure<J>>,
    /// An output was complete and then timed out, so later runs need not wait for an exit.
    hangs_after_output: bool,
}

/// Tests `program` on `rows`. It fails every row if it never answers, or if each of `smoke_cases`
/// reaches a limit without an answer. Those are the simplest cases.
pub fn run_suite<J: Judge, P: Program>(
    judge: &J,
    program: &mut P,
    smoke_cases: &[J::Case],
    rows: &[RowSpec<J::Case>],
) -> Result<Report, P::Error> {
    let mut session = TestSession {
        judge,
        program,
        run_count: 0,
        timeout_count: 0,
        has_answered: false,
        presentation_failure: None,
        exit_failure: None,
        order_failure: None,
        hangs_after_output: false,
    };
    let (mut smoke_example, mut always_reaches_limit) = (None, !smoke_cases.is_empty());
    for case in smoke_cases {
        let result = session.run_batch(slice::from_ref(case), RowKind::Output)?;
        always_reaches_limit &= !matches!(result.run.end, End::Exit(_) | End::Signal(_));
        smoke_example = smoke_example
            .or(session.to_failure(&result, RowKind::Output).map(|failure| failure.example));
    }
    let failures = if always_reaches_limit && !session.has_answered {
        Vec::new()
    } else {
        session.test_rows(rows)?
    };
    let examples = match session.has_answered {
        true => session.shrink_failures(rows, failures)?,
        false => vec![smoke_example; rows.len()],
    };
    Ok(Report::from_examples(rows.iter().map(|row| row.name).zip(examples)))
}

impl<J: Judge, P: Program> TestSession<'_, J, P> {
    fn test_rows(
        &mut self,
        rows: &[RowSpec<J::Case>],
    ) -> Result<Vec<Option<Failure<J>>>, P::Error> {
        let CombinedResult { is_passed, failure: combined_failure } =
            self.run_combined_batches(rows)?;
        let mut failures = Vec::new();
        for (row, is_passed) in rows.iter().zip(is_passed) {
            let is_decided = is_passed
                || (matches!(row.kind, RowKind::EveryExit(_)) && self.exit_failure.is_some());
            failures.push(if is_decided { None } else { self.find_failure(&row.cases, row.kind)? });
        }
        // A failure that only a batch shows goes to the last row that has output.
        let combined_failure = combined_failure.filter(|_| failures.iter().all(Option::is_none));
        if let Some(index) = rows.iter().rposition(|row| row.kind == RowKind::Output)
            && failures[index].is_none()
        {
            failures[index] = self.order_failure.take().or(combined_failure);
        }
        for (row, failure) in
            rows.iter().zip(&mut failures).filter(|(_, failure)| failure.is_none())
        {
            *failure = match row.kind {
                RowKind::Format => self.minimize_presentation_failure()?,
                RowKind::EveryExit(_) => self.minimize_exit_failure(row.kind)?,
                _ => None,
            };
        }
        Ok(failures)
    }

    /// Runs the cases of all output rows together, which passes most rows in a few runs.
    fn run_combined_batches(
        &mut self,
        rows: &[RowSpec<J::Case>],
    ) -> Result<CombinedResult<J>, P::Error> {
        let is_batched = |row: &RowSpec<J::Case>| {
            row.kind == RowKind::Output
                && row.cases.iter().all(|case| self.judge.get_batch_key(case).is_some())
        };
        let mut is_passed: Vec<_> = rows.iter().map(is_batched).collect();
        let batched_rows = rows.iter().enumerate().filter(|&(index, _)| is_passed[index]);
        let mut entries: Vec<_> = batched_rows
            .flat_map(|(index, row)| row.cases.iter().map(move |case| (index, case)))
            .collect();
        let judge = self.judge;
        entries.sort_by_key(|(_, case)| judge.get_batch_key(case));
        let mut failure = None;
        for batch in entries.chunk_by(|a, b| judge.get_batch_key(a.1) == judge.get_batch_key(b.1)) {
            let cases: Vec<_> = batch.iter().map(|&(_, case)| case.clone()).collect();
            let result = self.run_batch(&cases, RowKind::Output)?;
            for (&(row_index, _), verdict) in batch.iter().zip(&result.verdicts) {
                is_passed[row_index] &= *verdict == Verdict::Accepted;
            }
            failure = failure.or_else(|| self.to_failure(&result, RowKind::Output));
        }
        Ok(CombinedResult { is_passed, failure })
    }

    /// Finds the first of `cases` that fails, running as many together as the judge allows.
    pub fn find_failure(
        &mut self,
        cases: &[J::Case],
        kind: RowKind,
    ) -> Result<Option<Failure<J>>, P::Error> {
        let (judge, mut cases) = (self.judge, cases.to_vec());
        cases.sort_by_key(|case| judge.get_batch_key(case));
        for batch in cases.chunk_by(|a, b| {
            judge.get_batch_key(a).is_some_and(|key| Some(key) == judge.get_batch_key(b))
        }) {
            let result = self.run_batch(batch, kind)?;
            match self.isolate_failure(&result, kind)? {
                Some(failure) if failure.cause == FailureCause::EarlierCases => {
                    self.order_failure = Some(failure);
                }
                Some(failure) => return Ok(Some(failure)),
                None => {}
            }
        }
        Ok(None)
    }

    /// Reruns parts of a batch, to find the smallest that fails.
    fn isolate_failure(
        &mut self,
        result: &BatchResult<J>,
        kind: RowKind,
    ) -> Result<Option<Failure<J>>, P::Error> {
        let is_order_dependent = self.order_failure.is_some();
        if let (Some(index), [_, _, ..]) = (result.find_first_unaccepted(), &result.cases[..]) {
            // That case usually fails alone, or after its predecessor.
            let second_suspect = if is_order_dependent {
                let last_index = result.find_last_unaccepted().unwrap_or(index);
                last_index..=last_index
            } else {
                index.saturating_sub(1)..=index
            };
            let mut suspects = vec![index..=index, second_suspect];
            suspects.dedup();
            for suspect in suspects {
                let suspect_result = self.run_batch(&result.cases[suspect], kind)?;
                if let Some(failure) = self.to_failure(&suspect_result, kind) {
                    return Ok(Some(failure));
                }
            }
            // Bisecting would run every case of such a program alone.
            if is_order_dependent {
                return Ok(None);
            }
        }
        self.bisect_batch(result, kind)
    }

    /// Reruns the parts of a batch that did not pass. If they all do, the batch is the failure.
    fn bisect_batch(
        &mut self,
        result: &BatchResult<J>,
        kind: RowKind,
    ) -> Result<Option<Failure<J>>, P::Error> {
        let failure = self.to_failure(result, kind);
        if result.cases.len() == 1
            || (failure.is_none() && result.find_first_unaccepted().is_none())
        {
            return Ok(failure);
        }
        // Answers that cannot be told apart in a batch cannot in its halves either.
        let is_unsplittable = failure.is_none() && !result.run.end.is_timeout();
        let part_length = if is_unsplittable { 1 } else { result.cases.len().div_ceil(2) };
        for part in result.cases.chunks(part_length) {
            let part_result = self.run_batch(part, kind)?;
            if let Some(failure) = self.bisect_batch(&part_result, kind)? {
                return Ok(Some(failure));
            }
        }
        Ok(failure)
    }

    fn minimize_presentation_failure(&mut self) -> Result<Option<Failure<J>>, P::Error> {
        let Some(result) = self.presentation_failure.take() else { return Ok(None) };
        let result = self.minimize_batch(result, |result| result.presentation_error.is_some())?;
        Ok(result
            .presentation_error
            .clone()
            .map(|message| self.build_failure(&result, FailureCause::Presentation, message, 0)))
    }

    fn minimize_exit_failure(&mut self, kind: RowKind) -> Result<Option<Failure<J>>, P::Error> {
        let (judge, Some(result)) = (self.judge, self.exit_failure.take()) else { return Ok(None) };
        self.hangs_after_output = false;
        let result = self.minimize_batch(result, |result| {
            result.find_first_unaccepted().is_none() && !judge.is_clean_exit(&result.run)
        })?;
        self.hangs_after_output |= result.run.end.is_timeout();
        Ok(self.to_failure(&result, kind))
    }

    /// Reduces a batch to its first case or to a half, for as long as that still `has_fault`.
    fn minimize_batch(
        &mut self,
        mut result: BatchResult<J>,
        has_fault: impl Fn(&BatchResult<J>) -> bool,
    ) -> Result<BatchResult<J>, P::Error> {
        'minimize: while result.cases.len() > 1 {
            let cases = result.cases.clone();
            let (front, back) = cases.split_at(cases.len() / 2);
            for part in [&cases[..1], front, back] {
                let part_result = self.run_batch(part, RowKind::Output)?;
                if has_fault(&part_result) {
                    result = part_result;
                    continue 'minimize;
                }
            }
            break;
        }
        Ok(result)
    }

    fn run_batch(&mut self, cases: &[J::Case], kind: RowKind) -> Result<BatchResult<J>, P::Error> {
        let (judge, input) = (self.judge, self.judge.build_input(cases));
        let limits = Limits {
            output: OUTPUT_LIMIT_BASE_BYTES
                + OUTPUT_LIMIT_FACTOR * judge.format_expected_output(cases, None).len(),
        };
        let is_accepted = |verdicts: &[Verdict<J::Cause>]| {
            verdicts.iter().all(|verdict| *verdict == Verdict::Accepted)
        };
        let stops_early = self.hangs_after_output && kind == RowKind::Output;
        let run = match stops_early {
            true => self.program.run_until(&input, limits, &|run| {
                is_accepted(&judge.judge_run(cases, run).verdicts)
            })?,
            false => self.program.run(&input, limits)?,
        };
        let judgement = judge.judge_run(cases, &run);
        let is_accepted = is_accepted(&judgement.verdicts);
        self.run_count += 1;
        self.timeout_count += usize::from(run.end.is_timeout() && !(stops_early && is_accepted));
        self.has_answered |= judgement.has_answer;

        let copy_result = || BatchResult {
            cases: cases.to_vec(),
            input: input.clone(),
            limits,
            run: run.clone(),
            verdicts: judgement.verdicts.clone(),
            presentation_error: judgement.presentation_error.clone(),
        };
        if judgement.presentation_error.is_some() {
            self.presentation_failure.get_or_insert_with(copy_result);
        }
        if kind == RowKind::Output && is_accepted && !judge.is_clean_exit(&run) {
            self.exit_failure.get_or_insert_with(copy_result);
            self.hangs_after_output |= run.end.is_timeout();
        }
        Ok(copy_result())
    }

    /// The failure that `result` proves by itself. A batch that times out may only be slow.
    fn to_failure(&self, result: &BatchResult<J>, kind: RowKind) -> Option<Failure<J>> {
        let describe_end = || match result.run.end {
            End::Flood => format!("the program {} of {} bytes", End::Flood, result.limits.output),
            End::Exit(_) if result.run.has_sanitizer_error() => {
                "a sanitizer reported an error in the program".into()
            }
            end => format!("the program {}", self.program.describe_end(end)),
        };
        let Some(index) = result.find_first_unaccepted() else {
            let (RowKind::OutputAndExit(rule) | RowKind::EveryExit(rule)) = kind else {
                return None;
            };
            let build_failure = || {
                self.build_failure(
                    result,
                    FailureCause::NoCleanExit(rule),
                    format!("{rule}, but {}", describe_end()),
                    0,
                )
            };
            return (!self.judge.is_clean_exit(&result.run)).then(build_failure);
        };
        let (cause, message) = match &result.verdicts[index] {
            Verdict::WrongAnswer { cause, message } => {
                (FailureCause::WrongAnswer(*cause), message.clone())
            }
            Verdict::Incomplete { message }
                if result.cases.len() == 1 || !result.run.end.is_timeout() =>
            {
                (
                    FailureCause::Incomplete(result.run.end),
                    format!("{message}\nBefore that was printed, {}", describe_end()),
                )
            }
            _ => return None,
        };
        if result.cases.len() == 1 {
            return Some(self.build_failure(result, cause, message, index));
        }
        let message = format!(
            "{message}\nThis is case {} of {}, which pass when they are run separately",
            index + 1,
            format_count(result.cases.len(), "case")
        );
        Some(self.build_failure(result, FailureCause::EarlierCases, message, index))
    }

    fn build_failure(
        &self,
        result: &BatchResult<J>,
        cause: FailureCause<J::Cause>,
        message: String,
        case_index: usize,
    ) -> Failure<J> {
        let expected = self.judge.format_expected_output(&result.cases, Some(&result.run));
        let board = self.judge.draw_case(&result.cases[case_index]);
        Failure {
            cause,
            cases: result.cases.clone(),
            example: Example::new(message, result.input.clone(), board, &expected, &result.run),
        }
    }
}
