//! `test`, in both programs: building and running submissions, and reporting on them.

mod options;
mod process;
mod process_tree;
mod report;
mod runner;
mod shell;
mod submissions;
mod weights;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};

use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;

pub use self::options::{CommandWords, TestOptions, split_command};
use self::report::ResultWriter;
pub use self::runner::{BuildResult, RunError, Runner, Workspace, set_unix_mode};
use self::submissions::list_submissions;
use self::weights::read_weights;
use super::signals::TerminationSignals;
use super::{Application, ExitStatus};
use crate::harness::{Example, Report};
use crate::text::escape_control_characters;

type RunSuite<'a> = dyn Fn(&mut Workspace<'_>) -> Result<Report, RunError> + Sync + 'a;

/// Rows that are tested together.
pub struct TestStage<'a> {
    pub rows: Vec<&'static str>,
    pub run_suite: Box<RunSuite<'a>>,
}

enum SubmissionStatus {
    Graded,
    BuildFailed(String),
    CannotStart(String),
}

impl SubmissionStatus {
    fn get_name(&self) -> &'static str {
        match self {
            Self::Graded => "graded",
            Self::BuildFailed(_) => "build failed",
            Self::CannotStart(_) => "cannot start",
        }
    }

    fn get_reason(&self) -> String {
        match self {
            Self::Graded => String::new(),
            Self::BuildFailed(reason) | Self::CannotStart(reason) => {
                reason.lines().map(escape_control_characters).collect::<Vec<_>>().join("\n")
            }
        }
    }
}

struct SubmissionResult {
    report: Report,
    status: SubmissionStatus,
}

/// Tests each submission with `stages`, several submissions at once, and reports in order.
pub fn run_tests(
    application: Application,
    options: &TestOptions,
    stages: &[TestStage<'_>],
) -> Result<ExitStatus> {
    ensure!(!options.timeout.is_zero(), "--timeout must be more than 0");
    let rows: Vec<_> = stages.iter().flat_map(|stage| stage.rows.iter().copied()).collect();
    let points = options
        .weights
        .as_ref()
        .map_or(Ok(vec![1.0; rows.len()]), |file| read_weights(application, file, &rows))?;
    let submissions = list_submissions(application, options)?;
    if let Some(directory) = &options.feedback {
        std::fs::create_dir_all(directory)
            .with_context(|| format!("--feedback {}", directory.display()))?;
    }
    let progress = application.create_progress_bar("testing: {msg} done, {pos} runs {elapsed}")?;
    let (signals, has_failed) = (TerminationSignals::register()?, AtomicBool::new(false));
    let is_cancelled = || signals.is_termination_requested() || has_failed.load(Ordering::Relaxed);
    let test_directory = |directory| {
        ensure!(!is_cancelled(), "interrupted");
        test_submission(
            &mut Workspace::new(options, directory, &is_cancelled, &progress)?,
            options,
            stages,
        )
    };
    let results = rayon::ThreadPoolBuilder::new().build()?.in_place_scope_fifo(|scope| {
        let mut receivers = Vec::new();
        for submission in &submissions {
            let ((sender, receiver), test_directory) = (mpsc::channel(), &test_directory);
            scope.spawn_fifo(move |_| {
                // The receiver is gone only after an internal error.
                let _ = sender.send(test_directory(submission.directory));
            });
            receivers.push(receiver);
        }
        let results = collect_results(receivers, &progress);
        has_failed.store(results.is_err(), Ordering::Relaxed);
        results
    });
    progress.finish_and_clear();
    signals.raise_received_signal()?;
    let results = results?;

    // Nothing is written before this point, so that an internal error leaves no marks.
    let start_error = find_common_start_error(&results)
        .filter(|_| submissions.len() > 1 || options.each.is_empty());
    if start_error.is_none() || (options.each.is_empty() && (options.json || options.csv)) {
        let mut writer = ResultWriter::new(options, &rows, &points);
        for (submission, result) in submissions.iter().zip(&results) {
            writer.write_result(submission, result)?;
        }
    }
    match start_error {
        Some(reason) if options.each.is_empty() => bail!("{reason}"),
        Some(reason) => bail!("no submission starts, so check the command and --build: {reason}"),
        None => {
            let has_full_marks = |result: &SubmissionResult| {
                result
                    .report
                    .rows
                    .iter()
                    .zip(&points)
                    .all(|(row, &points)| row.example.is_none() || points == 0.0)
            };
            Ok(if results.iter().all(has_full_marks) {
                ExitStatus::Success
            } else {
                ExitStatus::Failure
            })
        }
    }
}

fn collect_results(
    receivers: Vec<Receiver<Result<SubmissionResult>>>,
    progress: &ProgressBar,
) -> Result<Vec<SubmissionResult>> {
    let mut results = Vec::new();
    for receiver in &receivers {
        progress.set_message(format!("{} of {}", results.len(), receivers.len()));
        results.push(receiver.recv()??);
    }
    Ok(results)
}

/// If no submission starts, the fault is probably the command's.
fn find_common_start_error(results: &[SubmissionResult]) -> Option<String> {
    let has_failed_to_start = |result: &SubmissionResult| {
        matches!(result.status, SubmissionStatus::CannotStart(_))
            && (results.len() > 1 || result.report.score() == 0)
    };
    results.iter().all(has_failed_to_start).then(|| results[0].status.get_reason())
}

fn test_submission(
    workspace: &mut Workspace<'_>,
    options: &TestOptions,
    stages: &[TestStage<'_>],
) -> Result<SubmissionResult> {
    if let Some(command) = &options.build
        && let build = workspace.run_build(&command.0)?
        && !build.is_success
    {
        let reason = format!("the build failed: {}", build.log);
        let report = Report::all_failed(
            stages.iter().flat_map(|stage| stage.rows.iter().copied()),
            reason.clone(),
        );
        return Ok(SubmissionResult { report, status: SubmissionStatus::BuildFailed(reason) });
    }
    let mut status = SubmissionStatus::Graded;
    let mut rows: Vec<(&'static str, Option<Example>)> = Vec::new();
    for stage in stages {
        let report = match (stage.run_suite)(workspace) {
            Ok(report) => report,
            Err(RunError::Internal(error)) => return Err(error),
            Err(RunError::CannotStart(reason)) => {
                status = SubmissionStatus::CannotStart(reason.clone());
                Report::all_failed(stage.rows.iter().copied(), reason)
            }
        };
        rows.extend(report.iter_examples());
    }
    Ok(SubmissionResult { report: Report::from_examples(rows), status })
}
