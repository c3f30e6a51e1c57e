//! The interface to a program under test.

use std::fmt;

/// The signals that mean a crash, with their numbers on this platform.
const CRASH_SIGNALS: [(i32, &str); 5] = [
    (4, "SIGILL"),
    (6, "SIGABRT"),
    (if cfg!(target_os = "linux") { 7 } else { 10 }, "SIGBUS"),
    (8, "SIGFPE"),
    (11, "SIGSEGV"),
];
/// A shell reports death by a signal as this exit status plus the signal's number.
const SHELL_SIGNAL_OFFSET: i32 = 128;

/// The input of one run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Input {
    /// The arguments. [`Input::FILE`] stands for the path of a file that holds `file`.
    pub args: Vec<String>,
    /// The standard input.
    pub stdin: String,
    /// Whether standard input stays open after `stdin`, as a terminal does.
    pub keeps_stdin_open: bool,
    /// The content of the file that the program is to read, if any.
    pub file: Option<String>,
}

impl Input {
    /// The argument to replace by the file's path.
    pub const FILE: &str = "failing-board.in";
}

/// The limits that the harness sets for a run. Those on time and memory are the [`Program`]'s own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Limits {
    /// The maximum length of standard output, in bytes.
    pub output: usize,
}

/// How a run ended. `Display` completes a sentence that starts with "the program".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum End {
    /// It exited with this status.
    Exit(i32),
    /// It was killed by this signal.
    Signal(i32),
    /// It was stopped because it printed nothing for too long.
    Hang,
    /// It was stopped because it ran for too long in total.
    TimeLimit,
    /// It was stopped because it exceeded [`Limits::output`].
    Flood,
    /// It was stopped because it held too much memory.
    MemoryLimit,
}

impl End {
    pub(crate) fn is_timeout(self) -> bool {
        matches!(self, Self::Hang | Self::TimeLimit)
    }

    /// The name of the crash that this is, directly or as a shell or Windows reports it.
    fn get_crash_name(self) -> Option<&'static str> {
        let signal = match self {
            Self::Signal(signal) => signal,
            Self::Exit(status) if status.cast_unsigned() >> 28 == 0xc => {
                return Some("a Windows exception");
            }
            Self::Exit(status) => status.saturating_sub(SHELL_SIGNAL_OFFSET),
            _ => return None,
        };
        CRASH_SIGNALS.iter().find(|(number, _)| *number == signal).map(|(_, name)| *name)
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, self.get_crash_name()) {
            (Self::Exit(status), Some(name)) => {
                write!(f, "crashed with {name} (exit status {status})")
            }
            (Self::Exit(status), None) => write!(f, "exited with status {status}"),
            (Self::Signal(signal), Some(name)) => {
                write!(f, "crashed with {name} (signal {signal})")
            }
            (Self::Signal(signal), None) => write!(f, "was killed by signal {signal}"),
            (Self::Hang | Self::TimeLimit, _) => f.write_str("timed out"),
            (Self::Flood, _) => f.write_str("exceeded the output limit"),
            (Self::MemoryLimit, _) => f.write_str("exceeded the memory limit"),
        }
    }
}

/// The result of one run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// The standard output.
    pub stdout: Vec<u8>,
    /// The standard error, or its start and its end.
    pub stderr: Vec<u8>,
    /// How the run ended.
    pub end: End,
}

impl Run {
    /// Whether the program exited by itself, with no crash and no sanitizer error.
    pub(crate) fn has_exited_normally(&self) -> bool {
        matches!(self.end, End::Exit(_))
            && self.end.get_crash_name().is_none()
            && !self.has_sanitizer_error()
    }

    /// A wrapper can drop the options that make a sanitizer abort, so its report counts too.
    pub(crate) fn has_sanitizer_error(&self) -> bool {
        let stderr = String::from_utf8_lossy(&self.stderr);
        let follows_source_location =
            |(index, _)| stderr[..index].ends_with(|last: char| last.is_ascii_digit());
        stderr.contains("ERROR: AddressSanitizer")
            || stderr.match_indices(": runtime error: ").any(follows_source_location)
    }

    /// The standard output, without a last line that a crash or a limit has cut short.
    pub(crate) fn get_complete_output(&self) -> &[u8] {
        if self.has_exited_normally() {
            return &self.stdout;
        }
        &self.stdout[..memchr::memrchr(b'\n', &self.stdout).map_or(0, |index| index + 1)]
    }
}

/// A program under test.
pub trait Program {
    /// Why it could not be run at all, which ends the test.
    type Error;

    /// Runs the program once.
    ///
    /// # Errors
    /// If it cannot be started.
    fn run(&mut self, input: &Input, limits: Limits) -> Result<Run, Self::Error>;

    /// Like [`run`](Self::run), but may stop the program with [`End::Hang`] once `is_complete`
    /// holds for the run so far. It is used only for a program that has already failed to exit.
    ///
    /// # Errors
    /// If it cannot be started.
    fn run_until(
        &mut self,
        input: &Input,
        limits: Limits,
        is_complete: &dyn Fn(&Run) -> bool,
    ) -> Result<Run, Self::Error> {
        let _ = is_complete;
        self.run(input, limits)
    }

    /// Formats `end` for a report. An implementation can add the values of its own limits.
    fn describe_end(&self, end: End) -> String {
        end.to_string()
    }
}
