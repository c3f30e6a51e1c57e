//! Shrinking failures, and keeping one example for each cause.

use super::session::{Failure, FailureCause, TestSession};
use super::{Example, Judge, Program, RowKind, RowSpec};

/// Shrinking stops after this many runs have timed out, since each costs a whole timeout.
const MAX_SHRINK_TIMEOUTS: usize = 2;

impl<J: Judge, P: Program> TestSession<'_, J, P> {
    /// Returns the example for each of `rows`, whose first failures are `failures`.
    pub(super) fn shrink_failures(
        &mut self,
        rows: &[RowSpec<J::Case>],
        failures: Vec<Option<Failure<J>>>,
    ) -> Result<Vec<Option<Example>>, P::Error> {
        let max_timeout_count = self.timeout_count + MAX_SHRINK_TIMEOUTS;
        let mut example_by_cause: Vec<(FailureCause<J::Cause>, Example)> = Vec::new();
        let mut examples = Vec::new();
        for (row, failure) in rows.iter().zip(failures) {
            let Some(mut failure) = failure else {
                examples.push(None);
                continue;
            };
            let mut causes = Vec::new();
            let example = loop {
                if let Some((_, example)) =
                    example_by_cause.iter().find(|(cause, _)| *cause == failure.cause)
                {
                    break example.clone();
                }
                causes.push(failure.cause);
                let has_budget =
                    self.run_count < J::RUN_BUDGET && self.timeout_count < max_timeout_count;
                match if has_budget { self.find_simpler_failure(&failure, row.kind)? } else { None }
                {
                    Some(simpler_failure) => failure = simpler_failure,
                    None => break failure.example,
                }
            };
            example_by_cause.extend(causes.into_iter().map(|cause| (cause, example.clone())));
            examples.push(Some(example));
        }
        Ok(examples)
    }

    fn find_simpler_failure(
        &mut self,
        failure: &Failure<J>,
        kind: RowKind,
    ) -> Result<Option<Failure<J>>, P::Error> {
        let ([case], false) = (&failure.cases[..], kind == RowKind::Format) else {
            return Ok(None);
        };
        let candidates = self.judge.generate_shrink_candidates(case);
        Ok(self
            .find_failure(&candidates, kind)?
            .filter(|simpler_failure| simpler_failure.cases.len() == 1))
    }
}
