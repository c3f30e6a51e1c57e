//! The report on a program, and its text form.

use std::fmt;

use super::{End, Input, Run};
use crate::text::{decode_chars, escape_control_characters, format_count, split_lines};

/// An example shows at most this many lines of an output, and this many characters of a line.
const MAX_OUTPUT_LINES: usize = 40;
const MAX_STDERR_LINES: usize = 16;
const MAX_LINE_CHARS: usize = 300;

/// The result of a test. `Display` gives the rows, the score and the examples.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// One for each rule.
    pub rows: Vec<Row>,
    /// One for each cause of failure.
    pub examples: Vec<Example>,
}

/// The result for one rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Row {
    /// The rule, in a few words.
    pub name: &'static str,
    /// If the program breaks the rule, an index into [`Report::examples`].
    pub example: Option<usize>,
}

/// The smallest input found on which a program fails in some way. Its texts are safe to print.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Example {
    /// What is wrong.
    pub rule: String,
    /// The input that reproduces the failure.
    pub input: Input,
    /// The board as text.
    pub board: String,
    /// A correct output, truncated if it is long.
    pub expected: String,
    /// The program's output, truncated likewise. A trailing space is shown as `␣`.
    pub got: String,
    /// The start and the end of its standard error, unless it exited with status 0.
    pub stderr: String,
}

impl Report {
    /// A report on a program that fails all `rows` for one reason.
    pub fn all_failed(rows: impl IntoIterator<Item = &'static str>, rule: String) -> Self {
        let example = Example { rule, ..Example::default() };
        Self::from_examples(rows.into_iter().map(|name| (name, Some(example.clone()))))
    }

    /// The number of rows passed.
    pub fn score(&self) -> usize {
        self.rows.iter().filter(|row| row.example.is_none()).count()
    }

    /// Each row's name, with its example if it fails.
    pub(crate) fn iter_examples(&self) -> impl Iterator<Item = (&'static str, Option<Example>)> {
        self.rows
            .iter()
            .map(|row| (row.name, row.example.map(|index| self.examples[index].clone())))
    }

    /// Builds a report from each row's name and example. Equal examples are stored once.
    pub(crate) fn from_examples(
        rows: impl IntoIterator<Item = (&'static str, Option<Example>)>,
    ) -> Self {
        let mut report = Self::default();
        for (name, example) in rows {
            if let Some(example) = &example
                && !report.examples.contains(example)
            {
                report.examples.push(example.clone());
            }
            let example =
                report.examples.iter().position(|stored| Some(stored) == example.as_ref());
            report.rows.push(Row { name, example });
        }
        report
    }
}

impl Example {
    /// Whether it is a run that `input` repeats, as opposed to a failure to build or start.
    pub(crate) fn is_reproducible(&self) -> bool {
        !self.expected.is_empty() || self.input != Input::default()
    }

    pub(crate) fn new(
        rule: String,
        input: Input,
        board: String,
        expected: &str,
        run: &Run,
    ) -> Self {
        let shows_stderr = run.end != End::Exit(0) || run.has_sanitizer_error();
        let stderr = if shows_stderr { run.stderr.trim_ascii() } else { &[] };
        Self {
            rule,
            input,
            board,
            expected: truncate_and_escape(expected.as_bytes(), MAX_OUTPUT_LINES, 0),
            got: truncate_and_escape(&run.stdout, MAX_OUTPUT_LINES, 0),
            // A sanitizer prints the cause first, and an interpreter prints it last.
            stderr: truncate_and_escape(stderr, MAX_STDERR_LINES / 2, MAX_STDERR_LINES / 2),
        }
    }
}

/// Keeps the first `head_count` and the last `tail_count` lines of `output`, escaped.
fn truncate_and_escape(output: &[u8], head_count: usize, tail_count: usize) -> String {
    let omitted_count = split_lines(output).count().saturating_sub(head_count + tail_count);
    let mut lines: Vec<_> = split_lines(output).take(head_count).map(escape_line).collect();
    if omitted_count > 0 {
        lines.push(format!("[{}]", format_count(omitted_count, "more line")));
    }
    lines.extend(split_lines(output).skip(head_count + omitted_count).map(escape_line));
    lines.join("\n")
}

fn escape_line(line: &[u8]) -> String {
    let mut characters = decode_chars(line.trim_suffix(b"\r"));
    let prefix: String = characters.by_ref().take(MAX_LINE_CHARS).collect();
    let escaped = escape_control_characters(&prefix);
    let visible = escaped.trim_end_matches(' ');
    match characters.next() {
        Some(_) => format!("{escaped} [...]"),
        None => format!("{visible}{}", "␣".repeat(escaped.len() - visible.len())),
    }
}

/// Formats a report as text.
pub struct ReportFormatter<'a> {
    pub report: &'a Report,
    /// What each row is worth.
    pub points: &'a [f64],
    /// Returns the name and the value of the field that says how to reproduce an example.
    pub describe_input: &'a dyn Fn(&Input) -> (&'static str, String),
}

impl ReportFormatter<'_> {
    /// The points that each row has earned.
    pub fn iter_earned_points(&self) -> impl Iterator<Item = f64> {
        self.report
            .rows
            .iter()
            .zip(self.points)
            .map(|(row, &points)| if row.example.is_none() { points } else { 0.0 })
    }

    /// The score and the maximum score, rounded so that tenths add up exactly.
    pub fn sum_points(&self) -> [f64; 2] {
        [self.iter_earned_points().sum(), self.points.iter().sum()]
            .map(|sum: f64| (sum * 1e6).round() / 1e6)
    }

    pub fn format_example(&self, example: &Example) -> String {
        let Example { rule, input, board, expected, got, stderr } = example;
        let mut fields = vec![(
            "rule",
            rule.lines().map(escape_control_characters).collect::<Vec<_>>().join("\n"),
        )];
        if !expected.is_empty() {
            fields.push(("expected", expected.clone()));
        }
        if !expected.is_empty() || !got.is_empty() {
            fields.push(("got", if got.is_empty() { "(nothing)".into() } else { got.clone() }));
        }
        if !stderr.is_empty() {
            fields.push(("stderr", stderr.clone()));
        }
        if example.is_reproducible() {
            fields.push((self.describe_input)(input));
        }
        let lines = fields.iter().map(|(name, value)| {
            format!("{:10}{}", format!("{name}:"), value.replace('\n', "\n          "))
        });
        format!("{board}{}", lines.collect::<Vec<_>>().join("\n"))
    }
}

impl fmt::Display for ReportFormatter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (Row { name, example }, &points) in self.report.rows.iter().zip(self.points) {
            let weight = match points {
                0.0 => " [not marked]".into(),
                1.0 => String::new(),
                _ => format!(" [{points} points]"),
            };
            match example {
                None => writeln!(f, "passed  {name}{weight}")?,
                Some(index) => writeln!(f, "FAILED  {name}{weight} (example {})", index + 1)?,
            }
        }
        let [score, max_score] = self.sum_points();
        writeln!(f, "score: {score} of {max_score}")?;
        for (number, example) in (1..).zip(&self.report.examples) {
            writeln!(f, "\nexample {number}\n{}", self.format_example(example))?;
        }
        Ok(())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let describe_input = |Input { args, stdin, file, .. }: &Input| {
            let args = args.join(" ");
            let parts =
                [args.as_str(), file.as_deref().unwrap_or_default(), stdin].map(str::trim_end);
            (
                "input",
                parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n"),
            )
        };
        ReportFormatter {
            report: self,
            points: &vec![1.0; self.rows.len()],
            describe_input: &describe_input,
        }
        .fmt(f)
    }
}
