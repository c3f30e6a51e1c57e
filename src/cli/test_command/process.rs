//! Running one process tree under limits, so that it cannot hang us, fill memory or outlive its run.

use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::process_tree::ProcessTree;
use crate::harness::{End, Input, Run};

/// This much is kept of the start of stderr, and as much of its end.
const STDERR_PART_BYTES: usize = 4 << 10;
/// How often the exit status, the limits and cancellation are checked.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
const MEMORY_POLL_INTERVAL: Duration = Duration::from_millis(50);
/// The pipes close as soon as the tree is killed, unless a process has escaped from it.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub struct ProcessLimits {
    /// The longest time without new output on stdout.
    pub idle_timeout: Duration,
    pub total_timeout: Duration,
    pub output_bytes: usize,
    pub memory_bytes: u64,
}

/// The conditions under which a run is stopped before it exits.
pub struct StopConditions<'a> {
    pub limits: ProcessLimits,
    pub is_cancelled: &'a dyn Fn() -> bool,
    pub is_output_complete: &'a dyn Fn(&Run) -> bool,
}

enum OutputChunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

/// A running process. It and its descendants are killed when this is dropped.
pub struct ProcessGuard<'a> {
    child: Box<dyn ChildWrapper>,
    tree: &'a mut ProcessTree,
}

impl<'a> ProcessGuard<'a> {
    pub fn spawn(mut command: Command, tree: &'a mut ProcessTree) -> io::Result<Self> {
        tree.add_marker(&mut command);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        Ok(Self { child: command.spawn()?, tree })
    }

    /// Sends `input` to the process, and collects its output until it ends or is stopped.
    pub fn collect_output(mut self, input: &Input, conditions: &StopConditions<'_>) -> Result<Run> {
        let (sender, chunks) = mpsc::sync_channel(16);
        let _stdin_writer = self.write_stdin(input)?;
        forward_output(
            self.child.stdout().take().context("stdout is not piped")?,
            OutputChunk::Stdout,
            sender.clone(),
        )?;
        forward_output(
            self.child.stderr().take().context("stderr is not piped")?,
            OutputChunk::Stderr,
            sender,
        )?;

        let mut run = Run { stdout: Vec::new(), stderr: Vec::new(), end: End::Hang };
        run.end = self.wait_for_exit(&chunks, conditions, &mut run)?;
        drop(self);
        let deadline = Instant::now() + DRAIN_TIMEOUT;
        while run.stdout.len() <= conditions.limits.output_bytes
            && let Some(timeout) = deadline.checked_duration_since(Instant::now())
            && let Ok(chunk) = chunks.recv_timeout(timeout)
        {
            append_output(chunk, &mut run);
        }
        Ok(run)
    }

    /// If stdin is to stay open, the returned handle owns the pipe.
    fn write_stdin(&mut self, input: &Input) -> Result<JoinHandle<Option<impl Send + use<>>>> {
        let mut pipe = self.child.stdin().take().context("stdin is not piped")?;
        let (text, keeps_open) = (input.stdin.clone(), input.keeps_stdin_open);
        Ok(thread::Builder::new().spawn(move || {
            // A program need not read all of its input.
            let _ = pipe.write_all(text.as_bytes());
            keeps_open.then_some(pipe)
        })?)
    }

    fn wait_for_exit(
        &mut self,
        chunks: &Receiver<OutputChunk>,
        conditions: &StopConditions<'_>,
        run: &mut Run,
    ) -> Result<End> {
        let (limits, start_time) = (conditions.limits, Instant::now());
        let (mut last_output_time, mut last_poll_time, mut last_memory_poll_time) =
            (start_time, start_time, start_time);
        let (mut exit_delay, mut was_complete) = (POLL_INTERVAL / 128, false);
        loop {
            ensure!(!(conditions.is_cancelled)(), "interrupted");
            match chunks.recv_timeout(POLL_INTERVAL) {
                Ok(chunk) => {
                    if matches!(chunk, OutputChunk::Stdout(_)) {
                        last_output_time = Instant::now();
                    }
                    append_output(chunk, run);
                }
                // Both pipes are closed, so the exit is probably imminent.
                Err(RecvTimeoutError::Disconnected) => {
                    thread::sleep(exit_delay);
                    exit_delay = POLL_INTERVAL.min(2 * exit_delay);
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            if run.stdout.len() > limits.output_bytes {
                return Ok(End::Flood);
            } else if let Some(status) = self.child.try_wait()? {
                return Ok(convert_exit_status(status));
            } else if last_output_time.elapsed() > limits.idle_timeout {
                return Ok(End::Hang);
            } else if start_time.elapsed() > limits.total_timeout {
                return Ok(End::TimeLimit);
            }
            if last_poll_time.elapsed() >= POLL_INTERVAL {
                // One more interval lets output that should not be there arrive.
                if was_complete {
                    return Ok(End::Hang);
                }
                was_complete = (conditions.is_output_complete)(run);
                last_poll_time = Instant::now();
            }
            if last_memory_poll_time.elapsed() >= MEMORY_POLL_INTERVAL {
                if self.tree.measure_memory(self.child.id()) > limits.memory_bytes {
                    return Ok(End::MemoryLimit);
                }
                last_memory_poll_time = Instant::now();
            }
        }
    }
}

impl Drop for ProcessGuard<'_> {
    fn drop(&mut self) {
        self.tree.kill_all(self.child.id());
        // These fail only if the process group is already empty.
        let _ = self.child.start_kill();
        let _ = self.child.wait();
    }
}

fn forward_output(
    mut pipe: impl Read + Send + 'static,
    wrap_chunk: fn(Vec<u8>) -> OutputChunk,
    sender: SyncSender<OutputChunk>,
) -> io::Result<()> {
    thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send(wrap_chunk(buffer[..length].to_vec())).is_ok()
        {}
    })?;
    Ok(())
}

fn append_output(chunk: OutputChunk, run: &mut Run) {
    match chunk {
        OutputChunk::Stdout(bytes) => run.stdout.extend(bytes),
        OutputChunk::Stderr(bytes) => {
            run.stderr.extend(bytes);
            if run.stderr.len() > 2 * STDERR_PART_BYTES {
                run.stderr.drain(STDERR_PART_BYTES..run.stderr.len() - STDERR_PART_BYTES);
            }
        }
    }
}

fn convert_exit_status(status: ExitStatus) -> End {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return End::Signal(signal);
    }
    End::Exit(status.code().unwrap_or(-1))
}
