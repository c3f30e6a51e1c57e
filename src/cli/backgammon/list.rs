//! The listing and `convert`: reading each file in blocks, on several threads if it is large.

use std::io;
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, anyhow};

use super::args::ReadOptions;
use super::diagnostics::NO_SITUATION_MESSAGE;
use super::listing_writer::{ListingWriter, OutputMode};
use super::ordered_writer::{Sequencer, Ticket};
use super::{APPLICATION, get_thread_count};
use crate::backgammon::notation::situations::reader::{BlockParser, ReaderState};
use crate::cli::ExitStatus;
use crate::cli::input::{InputFile, Source};
use crate::cli::output::ignore_broken_pipe;
use crate::text::{LineBlock, LineBlockReader};

/// Threads start once a block has this many bytes.
const PARALLEL_THRESHOLD_BYTES: usize = 32 << 10;
/// A block with this many bytes has a very long line.
const OVERSIZED_BLOCK_BYTES: usize = 1 << 20;

pub fn list_files(
    files: &[InputFile],
    options: ReadOptions,
    mode: OutputMode,
) -> Result<ExitStatus> {
    let stdin = [InputFile::from_stdin()];
    let mut status = ExitStatus::Success;
    for input in if files.is_empty() { &stdin } else { files } {
        if input.is_terminal() {
            APPLICATION.print_diagnostic(
                "waiting for situations on standard input, one a line (see --help; Ctrl-D ends)",
            );
        }
        let (file_status, write_result) = match input.open_text() {
            Ok(source) => list_file(input, source, options, mode)?,
            Err(error) => (APPLICATION.report_error(&error), Ok(())),
        };
        status = status.max(file_status);
        if write_result.is_err() {
            ignore_broken_pipe(write_result)?;
            break;
        }
    }
    Ok(status)
}

/// Returns the status so far, and the write error that ended the listing, if any.
fn list_file(
    input: &InputFile,
    source: Source,
    options: ReadOptions,
    mode: OutputMode,
) -> Result<(ExitStatus, io::Result<()>)> {
    let source = Mutex::new(BlockSource {
        blocks: LineBlockReader::new(source),
        reader_states: Sequencer::new(ReaderState::new(options.extract)),
        write_turns: Sequencer::new(()),
        is_finished: false,
        read_error: None,
    });
    let create_worker = || Worker {
        block: LineBlock::default(),
        parser: BlockParser::default(),
        writer: ListingWriter::new(input, mode, options.dice.roll),
    };
    let mut first_worker = create_worker();
    let mut result = first_worker.process_blocks(&source, PARALLEL_THRESHOLD_BYTES);
    let mut status = first_worker.writer.out.status;
    if let Ok(true) = result {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(get_thread_count().get()).build()?;
        let run_worker = |_: rayon::BroadcastContext<'_>| {
            let mut worker = create_worker();
            (worker.process_blocks(&source, usize::MAX), worker.writer.out.status)
        };
        for (worker_result, worker_status) in pool.broadcast(run_worker) {
            result = result.and(worker_result);
            status = status.max(worker_status);
        }
    }
    let mut source = source.into_inner().unwrap_or_else(PoisonError::into_inner);
    let state = source.reader_states.issue_ticket().wait_for_value().unwrap_or_default();
    if let Some(error) = source.read_error {
        status = APPLICATION.report_error(&anyhow!("{input}: {error}"));
    } else if result.is_ok() && state.has_text && !state.has_situation {
        status = APPLICATION.report_error(&anyhow!("{input}: {NO_SITUATION_MESSAGE}"));
    }
    Ok((status, result.map(drop)))
}

/// The input that the workers share.
struct BlockSource {
    blocks: LineBlockReader<Source>,
    reader_states: Sequencer<ReaderState>,
    write_turns: Sequencer<()>,
    is_finished: bool,
    read_error: Option<io::Error>,
}

impl BlockSource {
    /// Fills `block` and returns its tickets. The last block is empty.
    fn read_block(&mut self, block: &mut LineBlock) -> Option<(Ticket<ReaderState>, Ticket<()>)> {
        if self.is_finished {
            return None;
        }
        match self.blocks.read_block(block) {
            Ok(has_lines) => self.is_finished = !has_lines,
            Err(error) => {
                *block = LineBlock::default();
                self.is_finished = true;
                self.read_error = Some(error);
            }
        }
        Some((self.reader_states.issue_ticket(), self.write_turns.issue_ticket()))
    }
}

struct Worker<'a> {
    block: LineBlock,
    parser: BlockParser,
    writer: ListingWriter<'a>,
}

impl Worker<'_> {
    /// Returns `true` if it stopped early, after a block of over `max_block_bytes`.
    fn process_blocks(
        &mut self,
        source: &Mutex<BlockSource>,
        max_block_bytes: usize,
    ) -> io::Result<bool> {
        while self.process_block(source)? {
            if self.block.get_text().len() > max_block_bytes {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns whether to continue. The block's output is written before this worker reads again.
    fn process_block(&mut self, source: &Mutex<BlockSource>) -> io::Result<bool> {
        let mut source = source.lock().unwrap_or_else(PoisonError::into_inner);
        let Some((state_ticket, write_ticket)) = source.read_block(&mut self.block) else {
            return Ok(false);
        };
        // Keeping the lock limits all threads together to the memory for one very long line.
        let retained_lock = (self.block.get_text().len() > OVERSIZED_BLOCK_BYTES).then_some(source);
        self.parser.parse_block(&self.block);
        let mut state = state_ticket.wait_for_value().unwrap_or_default();
        self.parser.resolve_lines(&mut state, self.block.get_text().is_empty());
        let is_rejected = state.is_rejected;
        state_ticket.pass_value(state);

        self.writer.out.start_block(write_ticket);
        self.writer.write_items(self.parser.get_items());
        if retained_lock.is_some() {
            self.block = LineBlock::default();
            self.parser = BlockParser::default();
        }
        Ok(self.writer.out.finish_block()? && !is_rejected)
    }
}
