//! The options of `test` that both programs share.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;

use crate::cli::application::parse_seconds;
use crate::cli::input::InputFile;

pub const DEFAULT_MEMORY_LIMIT_MIB: u32 = 2048;

#[derive(clap::Args)]
pub struct TestOptions {
    /// Test the submission in each of these directories, several at once
    #[arg(long, value_name = "DIR", num_args = 1..)]
    pub(super) each: Vec<PathBuf>,
    /// Run this first in each directory, with no shell, for at most 300 s; if it fails the score is 0
    #[arg(long, value_name = "COMMAND", value_parser = split_command)]
    pub(super) build: Option<CommandWords>,
    /// A CSV file of row,points; other rows are worth 1
    #[arg(long, value_name = "FILE")]
    pub(super) weights: Option<InputFile>,
    /// Write each submission's report to DIR/NAME.txt
    #[arg(long, value_name = "DIR")]
    pub(super) feedback: Option<PathBuf>,
    /// Write a line for each submission, which is a Gradescope results.json
    #[arg(long)]
    pub(super) json: bool,
    /// Write a table with a row for each submission
    #[arg(long, conflicts_with = "json")]
    pub(super) csv: bool,
    /// Another seed gives other cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// End a run that prints nothing for this long, or that takes three times this long in all
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    pub(super) timeout: Duration,
    /// End a run whose processes hold more resident memory than this
    #[arg(long, value_name = "MIB", default_value_t = DEFAULT_MEMORY_LIMIT_MIB)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub(super) memory_limit: u32,
    /// The program to test, and its arguments; it is run with no shell
    #[arg(last = true, required = true, value_name = "COMMAND")]
    pub command: Vec<OsString>,
}

/// A program and its arguments. It is never empty.
#[derive(Clone)]
pub struct CommandWords(pub Vec<OsString>);

pub fn split_command(text: &str) -> Result<CommandWords> {
    let words = shlex::split(text).filter(|words| !words.is_empty());
    Ok(CommandWords(
        words
            .context("expected a command, with every quote closed")?
            .into_iter()
            .map(Into::into)
            .collect(),
    ))
}
