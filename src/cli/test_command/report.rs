//! Writing a submission's result as text, as Gradescope's JSON, as a row of CSV, and as feedback.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::shell::format_repeat_command;
use super::submissions::Submission;
use super::{SubmissionResult, TestOptions};
use crate::cli::output::{Printer, format_csv_row};
use crate::harness::{Input, ReportFormatter};

pub struct ResultWriter<'a> {
    options: &'a TestOptions,
    rows: &'a [&'static str],
    points: &'a [f64],
    out: Printer,
    has_written: bool,
}

impl<'a> ResultWriter<'a> {
    pub fn new(options: &'a TestOptions, rows: &'a [&'static str], points: &'a [f64]) -> Self {
        Self { options, rows, points, out: Printer::new(), has_written: false }
    }

    pub fn write_result(
        &mut self,
        submission: &Submission<'_>,
        result: &SubmissionResult,
    ) -> Result<()> {
        let (command, directory) = (&self.options.command, submission.directory);
        let describe_input =
            |input: &Input| ("repeat", format_repeat_command(command, input, directory));
        let formatter = ReportFormatter {
            report: &result.report,
            points: self.points,
            describe_input: &describe_input,
        };
        if let Some(feedback_directory) = &self.options.feedback {
            // The student does not have the teacher's directories.
            let describe_input =
                |input: &Input| ("repeat", format_repeat_command(command, input, None));
            let path = feedback_directory.join(format!("{}.txt", submission.feedback_name));
            let text = ReportFormatter { describe_input: &describe_input, ..formatter }.to_string();
            fs::write(&path, text).with_context(|| path.display().to_string())?;
        }
        let name = directory.unwrap_or(Path::new(".")).display().to_string();
        if self.options.csv {
            self.write_csv_row(name, result, &formatter)?;
        } else if self.options.json {
            self.out.print_line(build_json(&name, result, &formatter));
        } else if directory.is_some() {
            self.out.print_escaped_line(format_args!("== {name}"));
            self.out.print_line(formatter);
        } else {
            self.out.print_line(formatter.to_string().trim_end());
        }
        self.has_written = true;
        self.out.flush()
    }

    fn write_csv_row(
        &mut self,
        name: String,
        result: &SubmissionResult,
        formatter: &ReportFormatter<'_>,
    ) -> Result<()> {
        if !self.has_written {
            let header = [&["folder", "score"], self.rows, &["max_score", "status"]].concat();
            self.out.print_line(format_csv_row(header.into_iter().map(Into::into))?);
        }
        let [score, max_score] = formatter.sum_points();
        let numbers = [score].into_iter().chain(formatter.iter_earned_points()).chain([max_score]);
        let cells = [name]
            .into_iter()
            .chain(numbers.map(|number| number.to_string()))
            .chain([result.status.get_name().into()]);
        self.out.print_line(format_csv_row(cells)?);
        Ok(())
    }
}

fn build_json(name: &str, result: &SubmissionResult, formatter: &ReportFormatter<'_>) -> Value {
    let mut tests = Vec::new();
    for ((row, &points), earned) in
        result.report.rows.iter().zip(formatter.points).zip(formatter.iter_earned_points())
    {
        let mut test = json!({
            "name": row.name,
            "score": convert_points(earned),
            "max_score": convert_points(points),
            "status": "passed",
            "output": "",
        });
        if let Some(example) = row.example.map(|index| &result.report.examples[index]) {
            let Input { args, stdin, file, .. } = &example.input;
            test["status"] = "failed".into();
            test["output"] = formatter.format_example(example).into();
            if example.is_reproducible() {
                let (_, command) = (formatter.describe_input)(&example.input);
                test["extra_data"] = json!({
                    "input": stdin,
                    "args": args,
                    "stdin": stdin,
                    "file": file,
                    "command": command,
                });
            }
        }
        tests.push(test);
    }
    let [score, max_score] = formatter.sum_points().map(convert_points);
    let extra_data =
        json!({"folder": name, "max_score": max_score, "status": result.status.get_name()});
    json!({"score": score, "output": result.status.get_reason(), "tests": tests, "extra_data": extra_data})
}

/// Whole points are written as integers.
fn convert_points(points: f64) -> Value {
    if points.fract() == 0.0 { (points as u64).into() } else { points.into() }
}
