//! Output that several threads prepare at once, and write in input order.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};

use crate::cli::ExitStatus;
use crate::cli::application::write_stderr;
use crate::text::OutputBuffer;

/// An answer can be a thousand times longer than its line, so a block's output is written in parts.
const FLUSH_THRESHOLD_BYTES: usize = 1 << 20;

/// Passes a value from each block of input to the next, whichever threads process them.
pub struct Sequencer<T> {
    last_receiver: Receiver<T>,
}

/// A block's link to its predecessor and its successor.
pub struct Ticket<T> {
    predecessor: Receiver<T>,
    successor: Sender<T>,
}

impl<T> Sequencer<T> {
    pub fn new(initial_value: T) -> Self {
        let mut sequencer = Self { last_receiver: mpsc::channel().1 };
        sequencer.issue_ticket().pass_value(initial_value);
        sequencer
    }

    pub fn issue_ticket(&mut self) -> Ticket<T> {
        let (successor, receiver) = mpsc::channel();
        Ticket { predecessor: std::mem::replace(&mut self.last_receiver, receiver), successor }
    }
}

impl<T> Ticket<T> {
    /// Returns `None` if the predecessor was dropped without passing a value.
    pub fn wait_for_value(&self) -> Option<T> {
        self.predecessor.recv().ok()
    }

    pub fn pass_value(self, value: T) {
        // The last block has no successor.
        let _ = self.successor.send(value);
    }
}

/// One thread's buffers for stdout and stderr. A block passes its ticket on only if it has written
/// everything, so a failed write stops every later block.
#[derive(Default)]
pub struct OrderedWriter {
    pub stdout_buffer: OutputBuffer,
    pub stderr_buffer: String,
    /// The status that the buffered diagnostics imply.
    pub buffered_status: ExitStatus,
    /// The status that the written diagnostics imply.
    pub status: ExitStatus,
    ticket: Option<Ticket<()>>,
    has_turn: bool,
    write_error: Option<io::Error>,
}

impl OrderedWriter {
    pub fn start_block(&mut self, ticket: Ticket<()>) {
        self.ticket = Some(ticket);
        self.has_turn = false;
    }

    #[inline]
    pub fn flush_if_full(&mut self) {
        if self.stdout_buffer.len() + self.stderr_buffer.len() > FLUSH_THRESHOLD_BYTES {
            self.flush();
        }
    }

    /// Whether a write has failed, in this block or an earlier one.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.ticket.is_none()
    }

    /// Writes the rest of the block. Returns whether later blocks should be processed.
    pub fn finish_block(&mut self) -> io::Result<bool> {
        self.flush();
        match self.ticket.take() {
            Some(ticket) => {
                ticket.pass_value(());
                Ok(true)
            }
            None => self.write_error.take().map_or(Ok(false), Err),
        }
    }

    fn flush(&mut self) {
        self.has_turn = self
            .ticket
            .as_ref()
            .is_some_and(|ticket| self.has_turn || ticket.wait_for_value().is_some());
        if self.has_turn {
            write_stderr(&self.stderr_buffer);
            self.status = self.status.max(self.buffered_status);
            let mut stdout = io::stdout().lock();
            self.write_error =
                stdout.write_all(self.stdout_buffer.as_bytes()).and_then(|()| stdout.flush()).err();
        }
        if !self.has_turn || self.write_error.is_some() {
            self.ticket = None;
        }
        self.stdout_buffer.clear();
        self.stderr_buffer.clear();
    }
}
