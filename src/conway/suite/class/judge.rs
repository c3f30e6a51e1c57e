//! Judging the driver's output for a batch of scripts.

use super::operation::{Interpreter, InvalidScript, Member, Operation, Statement};
use super::scripts::Script;
use crate::harness::{Input, Judge, Judgement, Run, Verdict};

const RESULT_MARKER: &str = "=> ";
/// An example shows the end of a longer script.
const MAX_SHOWN_STATEMENTS: usize = 30;
/// Shrinking removes single statements once a script is this short.
const MAX_SHRINK_PARTS: usize = 16;

/// What is judged of a script.
#[derive(Clone, Copy, PartialEq)]
pub enum Check {
    /// The results, with boards compared by their squares only. Objects are not destroyed at the
    /// end, so that a fault in the destructor does not fail every row.
    Results,
    ExactResults,
    /// That it runs to its end, and every object can be destroyed.
    Memory,
    /// That a second run of it frees all that it allocates. The first run fills static buffers.
    Leak,
}

#[derive(Clone)]
pub struct ScriptCase {
    pub script: Script,
    pub check: Check,
}

/// A line that the driver is to print, and the statement that it is the result of.
struct ExpectedResult<'a> {
    text: String,
    statement: Option<&'a Statement>,
}

impl ScriptCase {
    /// Returns the results of the script, and the statements that destroy its remaining objects.
    fn compute_expected_results(&self) -> Result<(Vec<ExpectedResult<'_>>, Script), InvalidScript> {
        let (mut interpreter, mut results) = (Interpreter::default(), Vec::new());
        for statement in &self.script {
            if let Some(text) = interpreter.execute(statement)? {
                results.push(ExpectedResult { text, statement: Some(statement) });
            }
        }
        let destroyed = if matches!(self.check, Check::Memory | Check::Leak) {
            interpreter.list_live_variables()
        } else {
            Vec::new()
        };
        Ok((
            results,
            destroyed.into_iter().map(|variable| Statement(variable, Operation::Destroy)).collect(),
        ))
    }

    fn list_statements(&self) -> Script {
        [
            self.script.clone(),
            self.compute_expected_results().map_or_default(|(_, cleanup)| cleanup),
        ]
        .concat()
    }

    fn list_expected_results(&self) -> Vec<ExpectedResult<'_>> {
        let interpret = || self.compute_expected_results().map_or_default(|(results, _)| results);
        let mut results = interpret();
        if self.check == Check::Leak {
            results.extend(interpret());
            results.push(ExpectedResult { text: "no leak".into(), statement: None });
        }
        results.push(ExpectedResult { text: "done".into(), statement: None });
        results
    }

    fn is_matching(&self, expected: &ExpectedResult<'_>, actual: &str) -> bool {
        let list_rows = |text: &str| -> Vec<String> {
            let rows = text
                .split("\\n")
                .map(|row| row.split_whitespace().collect::<String>().to_ascii_uppercase());
            rows.filter(|row| !row.is_empty() && row.chars().all(|square| "X.".contains(square)))
                .collect()
        };
        match (self.check, expected.statement) {
            (Check::Memory | Check::Leak, Some(_)) => true,
            (
                Check::Results,
                Some(Statement(_, Operation::ToString | Operation::InsertIntoStream)),
            ) => list_rows(actual) == list_rows(&expected.text),
            _ => actual == expected.text,
        }
    }

    /// Consumes this case's lines of `results`.
    fn judge_results<'a>(
        &self,
        results: &mut impl Iterator<Item = &'a str>,
    ) -> Verdict<Option<Member>> {
        let mut verdict = Verdict::Accepted;
        for expected in self.list_expected_results() {
            let Some(actual) = results.next() else {
                return if verdict == Verdict::Accepted {
                    Verdict::Incomplete { message: "the code above must run to its end".into() }
                } else {
                    verdict
                };
            };
            if verdict == Verdict::Accepted && !self.is_matching(&expected, actual) {
                let message = match expected.statement {
                    Some(Statement(_, Operation::MoveConstruct(_))) => {
                        "the move constructor must take constant time, but it copies the board"
                            .into()
                    }
                    Some(statement) => format!(
                        "{} must give {}, not {actual:.300}",
                        statement.format_cpp().trim_end_matches(';'),
                        expected.text
                    ),
                    None => "the code above must free all the memory that it allocates".into(),
                };
                verdict = Verdict::WrongAnswer {
                    cause: expected.statement.and_then(Statement::get_member),
                    message,
                };
            }
        }
        verdict
    }
}

pub struct ClassJudge;

impl Judge for ClassJudge {
    type Case = ScriptCase;
    /// The member whose result is wrong, or `None` for a leak.
    type Cause = Option<Member>;

    const RUN_BUDGET: usize = 60;

    fn get_batch_key(&self, _: &ScriptCase) -> Option<u8> {
        Some(0)
    }

    fn build_input(&self, cases: &[ScriptCase]) -> Input {
        let mut stdin = String::new();
        for case in cases {
            let commands: String = case
                .list_statements()
                .iter()
                .map(|statement| statement.format_command() + "\n")
                .collect();
            stdin += &match case.check {
                Check::Leak => format!("{commands}set-baseline\n{commands}count-leaked\ndone\n"),
                _ => format!("{commands}done\n"),
            };
        }
        Input { stdin, ..Input::default() }
    }

    fn format_expected_output(&self, cases: &[ScriptCase], _: Option<&Run>) -> String {
        cases
            .iter()
            .flat_map(ScriptCase::list_expected_results)
            .map(|result| format!("{RESULT_MARKER}{}\n", result.text))
            .collect()
    }

    fn draw_case(&self, case: &ScriptCase) -> String {
        let statements = case.list_statements();
        let omitted_count = statements.len().saturating_sub(MAX_SHOWN_STATEMENTS);
        let heading =
            (omitted_count > 0).then(|| format!("// after {omitted_count} earlier statements\n"));
        heading
            .into_iter()
            .chain(
                statements[omitted_count..].iter().map(|statement| statement.format_cpp() + "\n"),
            )
            .collect()
    }

    fn judge_run(&self, cases: &[ScriptCase], run: &Run) -> Judgement<Option<Member>> {
        let output = String::from_utf8_lossy(run.get_complete_output());
        // The class may print too.
        let mut results = output.lines().filter_map(|line| Some(line.split_once(RESULT_MARKER)?.1));
        let verdicts = cases.iter().map(|case| case.judge_results(&mut results)).collect();
        Judgement { verdicts, presentation_error: None, has_answer: true }
    }

    /// Removes each of up to [`MAX_SHRINK_PARTS`] parts of the script, and keeps each part alone
    /// after the first statement, which constructs the object.
    fn generate_shrink_candidates(&self, case: &ScriptCase) -> Vec<ScriptCase> {
        let script = &case.script;
        let part_length = script.len().div_ceil(MAX_SHRINK_PARTS).max(1);
        let parts = (0..script.len())
            .step_by(part_length)
            .map(|start| start..script.len().min(start + part_length));
        let mut scripts: Vec<Script> = (1..script.len())
            .map(|length| script[..length].to_vec())
            .take(MAX_SHRINK_PARTS)
            .collect();
        for part in parts {
            scripts.push([&script[..part.start.min(1)], &script[part.clone()]].concat());
            scripts.push([&script[..part.start], &script[part.end..]].concat());
        }
        scripts.retain(|candidate| (1..script.len()).contains(&candidate.len()));
        scripts.sort_by_key(Vec::len);
        scripts
            .into_iter()
            .map(|script| ScriptCase { script, check: case.check })
            .filter(|candidate| candidate.compute_expected_results().is_ok())
            .collect()
    }
}
