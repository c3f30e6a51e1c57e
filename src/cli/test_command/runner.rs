//! Running the commands of one submission.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, anyhow};
use indicatif::ProgressBar;
use tempfile::TempDir;

use super::options::{DEFAULT_MEMORY_LIMIT_MIB, TestOptions};
use super::process::{ProcessGuard, ProcessLimits, StopConditions};
use super::process_tree::ProcessTree;
use crate::harness::{End, Input, Limits, Program, Run};

/// A run that keeps printing is ended after this many times `--timeout`.
const TOTAL_TIMEOUT_FACTOR: u32 = 3;
const BUILD_TIMEOUT: Duration = Duration::from_secs(300);
const BUILD_OUTPUT_BYTES: usize = 16 << 20;
/// A failed build's report has this many lines of its output.
const BUILD_REPORT_LINES: usize = 30;
/// A sanitizer's error must end the run as a crash, and a leak must not.
const SANITIZER_OPTIONS: [(&str, &str); 3] = [
    ("ASAN_OPTIONS", "abort_on_error=1:detect_leaks=0"),
    ("MSAN_OPTIONS", "abort_on_error=1"),
    ("UBSAN_OPTIONS", "abort_on_error=1:halt_on_error=1"),
];
/// The exit statuses with which a shell or `runuser` reports that it cannot start a command.
const CANNOT_START_STATUSES: [End; 2] = [End::Exit(126), End::Exit(127)];

/// `ENOEXEC`, or `ERROR_BAD_EXE_FORMAT` on Windows: the file is not a program for this system.
const EXEC_FORMAT_ERROR: i32 = if cfg!(windows) { 193 } else { 8 };

pub enum RunError {
    /// The submission lacks the program. The text gives the reason.
    CannotStart(String),
    /// The fault is not the submission's, so no mark may be given.
    Internal(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for RunError {
    fn from(error: E) -> Self {
        Self::Internal(error.into())
    }
}

/// What a build command printed, and whether it succeeded.
pub struct BuildResult {
    pub is_success: bool,
    /// The start of its output. After a failure it begins with how the command ended.
    pub log: String,
}

/// A submission's directory, with a temporary directory for its files.
pub struct Workspace<'a> {
    options: &'a TestOptions,
    working_directory: Option<&'a Path>,
    temporary_directory: TempDir,
    process_tree: ProcessTree,
    is_cancelled: &'a dyn Fn() -> bool,
    progress: &'a ProgressBar,
}

impl<'a> Workspace<'a> {
    pub fn new(
        options: &'a TestOptions,
        working_directory: Option<&'a Path>,
        is_cancelled: &'a dyn Fn() -> bool,
        progress: &'a ProgressBar,
    ) -> anyhow::Result<Self> {
        let temporary_directory = TempDir::new().context("cannot create a temporary directory")?;
        set_unix_mode(temporary_directory.path(), 0o755)?;
        let process_tree = ProcessTree::new(temporary_directory.path().as_os_str())?;
        Ok(Self {
            options,
            working_directory,
            temporary_directory,
            process_tree,
            is_cancelled,
            progress,
        })
    }

    pub fn get_temporary_path(&self, name: &str) -> PathBuf {
        self.temporary_directory.path().join(name)
    }

    /// Writes a temporary file that a program run as another user can read, whatever the umask.
    pub fn write_temporary_file(&self, name: &str, text: &str) -> anyhow::Result<PathBuf> {
        let path = self.get_temporary_path(name);
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        set_unix_mode(&path, 0o644)?;
        Ok(path)
    }

    pub fn run_build(&mut self, words: &[OsString]) -> anyhow::Result<BuildResult> {
        let memory_bytes = u64::from(self.options.memory_limit.max(DEFAULT_MEMORY_LIMIT_MIB)) << 20;
        let limits = ProcessLimits {
            idle_timeout: BUILD_TIMEOUT,
            total_timeout: BUILD_TIMEOUT,
            output_bytes: BUILD_OUTPUT_BYTES,
            memory_bytes,
        };
        let run = match self.run_process(words, &Input::default(), limits, &|_| false) {
            Ok(run) => run,
            Err(RunError::CannotStart(log)) => return Ok(BuildResult { is_success: false, log }),
            Err(RunError::Internal(error)) => return Err(error),
        };
        let output =
            String::from_utf8_lossy(if run.stderr.is_empty() { &run.stdout } else { &run.stderr });
        // A compiler's complaint about a full disk is not the submission's fault.
        if output.contains("No space left on device") {
            return Err(anyhow!("{}: no space left on device", words[0].display()));
        }
        let heading = match run.end {
            End::Exit(0) => None,
            end if end.is_timeout() => Some(format!(
                "{} timed out after {} s",
                words[0].display(),
                BUILD_TIMEOUT.as_secs()
            )),
            end => Some(format!("{} {end}", words[0].display())),
        };
        let lines: Vec<_> =
            heading.as_deref().into_iter().chain(output.lines().take(BUILD_REPORT_LINES)).collect();
        Ok(BuildResult { is_success: heading.is_none(), log: lines.join("\n") })
    }

    fn run_process(
        &mut self,
        words: &[OsString],
        input: &Input,
        limits: ProcessLimits,
        is_output_complete: &dyn Fn(&Run) -> bool,
    ) -> Result<Run, RunError> {
        self.progress.inc(1);
        let (program, command) = (Path::new(&words[0]), self.build_command(words, input)?);
        let process = ProcessGuard::spawn(command, &mut self.process_tree)
            .map_err(|error| classify_spawn_error(program, &error))?;
        Ok(process.collect_output(
            input,
            &StopConditions { limits, is_cancelled: self.is_cancelled, is_output_complete },
        )?)
    }

    fn build_command(&self, words: &[OsString], input: &Input) -> anyhow::Result<Command> {
        let program = Path::new(&words[0]);
        // Platforms differ in whether a relative path is resolved before the directory changes.
        let mut command = match self.working_directory {
            Some(directory) if program.components().count() > 1 => {
                Command::new(std::path::absolute(directory.join(program))?)
            }
            _ => Command::new(program),
        };
        if let Some(directory) = self.working_directory {
            command.current_dir(directory);
        }
        if let Some(text) = &input.file {
            self.write_temporary_file(Input::FILE, text)?;
        }
        command.args(&words[1..]);
        for argument in &input.args {
            command.arg(if argument == Input::FILE {
                self.get_temporary_path(argument)
            } else {
                argument.into()
            });
        }
        for (name, options) in SANITIZER_OPTIONS {
            command.env(
                name,
                env::var(name).map_or(options.into(), |inherited| format!("{inherited}:{options}")),
            );
        }
        Ok(command)
    }
}

/// Only a program that is named by a path can be the submission's own.
fn classify_spawn_error(program: &Path, error: &std::io::Error) -> RunError {
    let message = format!("cannot start {}: {error}", program.display());
    let is_missing = matches!(
        error.kind(),
        ErrorKind::NotFound | ErrorKind::PermissionDenied | ErrorKind::NotADirectory
    );
    if program.components().count() == 1 {
        RunError::Internal(anyhow!(
            "{message}; it is looked up on PATH, so write ./{} for a file of the submission",
            program.display()
        ))
    } else if is_missing || error.raw_os_error() == Some(EXEC_FORMAT_ERROR) {
        RunError::CannotStart(message)
    } else {
        RunError::Internal(anyhow!(message))
    }
}

pub fn set_unix_mode(path: &Path, mode: u32) -> std::io::Result<()> {
    cfg_select! {
        unix => fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode)),
        _ => {{
            let _ = (path, mode);
            Ok(())
        }}
    }
}

/// A command in a [`Workspace`], as the harness runs it.
pub struct Runner<'a, 'w> {
    workspace: &'a mut Workspace<'w>,
    words: &'a [OsString],
    has_started: bool,
}

impl<'a, 'w> Runner<'a, 'w> {
    pub fn new(workspace: &'a mut Workspace<'w>, words: &'a [OsString]) -> Self {
        Self { workspace, words, has_started: false }
    }
}

impl Program for Runner<'_, '_> {
    type Error = RunError;

    fn run(&mut self, input: &Input, limits: Limits) -> Result<Run, RunError> {
        self.run_until(input, limits, &|_| false)
    }

    fn run_until(
        &mut self,
        input: &Input,
        limits: Limits,
        is_complete: &dyn Fn(&Run) -> bool,
    ) -> Result<Run, RunError> {
        let options = self.workspace.options;
        let limits = ProcessLimits {
            idle_timeout: options.timeout,
            total_timeout: options.timeout.saturating_mul(TOTAL_TIMEOUT_FACTOR),
            output_bytes: limits.output,
            memory_bytes: u64::from(options.memory_limit) << 20,
        };
        let run = self.workspace.run_process(self.words, input, limits, is_complete)?;
        if !self.has_started && run.stdout.is_empty() && CANNOT_START_STATUSES.contains(&run.end) {
            let reason = String::from_utf8_lossy(run.stderr.trim_ascii());
            return Err(RunError::CannotStart(format!(
                "cannot start the program: {} {}: {reason}",
                self.words[0].display(),
                run.end
            )));
        }
        self.has_started = true;
        Ok(run)
    }

    fn describe_end(&self, end: End) -> String {
        let TestOptions { timeout, memory_limit, .. } = self.workspace.options;
        let seconds = timeout.as_secs_f64();
        match end {
            End::Hang => format!("{end}: no output for {seconds} s (--timeout {seconds})"),
            End::TimeLimit => format!(
                "{end}: still running after {TOTAL_TIMEOUT_FACTOR} times {seconds} s (--timeout {seconds})"
            ),
            End::MemoryLimit => {
                format!("{end} of {memory_limit} MiB (--memory-limit {memory_limit})")
            }
            _ => end.to_string(),
        }
    }
}
