//! What both programs do alike: parsing arguments, diagnostics and exit statuses.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};

use super::output;
use crate::text::escape_control_characters;

/// Work that ends sooner than this shows no progress bar.
pub const PROGRESS_DELAY: Duration = Duration::from_millis(500);

/// Of several exit statuses, the greatest is the one to report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum ExitStatus {
    #[default]
    Success = 0,
    /// A subcommand's answer is negative.
    Failure = 1,
    /// Bad input or usage, or a failed read or write.
    Error = 2,
    LimitExceeded = 3,
}

/// One of the two programs.
#[derive(Clone, Copy)]
pub struct Application {
    pub name: &'static str,
}

impl Application {
    /// Parses the arguments, calls `run_command`, and reports its error.
    pub fn run_main<A: Parser>(
        self,
        run_command: impl FnOnce(A) -> Result<ExitStatus>,
    ) -> ExitCode {
        let result = A::try_parse().map_or_else(|usage| self.print_usage(&usage), run_command);
        ExitCode::from(result.unwrap_or_else(|error| self.report_error(&error)) as u8)
    }

    /// Formats a line for stderr. Messages quote input, so control characters are escaped.
    pub fn format_diagnostic(self, message: impl Display) -> String {
        format!("{}: {}\n", self.name, escape_control_characters(&message.to_string()))
    }

    pub fn print_diagnostic(self, message: impl Display) {
        write_stderr(&self.format_diagnostic(message));
    }

    pub fn report_failure(self, reason: impl Display) -> ExitStatus {
        self.print_diagnostic(reason);
        ExitStatus::Failure
    }

    pub fn report_error(self, error: &anyhow::Error) -> ExitStatus {
        self.print_diagnostic(format_args!("{error:#}"));
        ExitStatus::Error
    }

    /// The bar is drawn only if stderr is a terminal, and is erased when dropped.
    pub fn create_progress_bar(self, template: &str) -> Result<ProgressBar> {
        let style = ProgressStyle::with_template(&format!("{}: {template}", self.name))?;
        Ok(ProgressBar::no_length().with_style(style))
    }

    fn print_usage(self, usage: &clap::Error) -> Result<ExitStatus> {
        let message = usage.render().to_string();
        if !usage.use_stderr() {
            output::print_text(message)?;
            return Ok(ExitStatus::Success);
        }
        let lines: Vec<_> =
            message.trim_prefix("error: ").lines().map(escape_control_characters).collect();
        write_stderr(&format!("{}: {}\n", self.name, lines.join("\n")));
        Ok(ExitStatus::Error)
    }
}

pub fn parse_seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds >= 0.0);
    let seconds = seconds.context("expected a number of seconds, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

pub fn write_stderr(text: &str) {
    // There is nowhere to report a failure of stderr.
    let _ = io::stderr().write_all(text.as_bytes());
}
