//! `backgammon perft`: the count, spread over all cores.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::APPLICATION;
use crate::backgammon::{Position, Roll, Situation, perft};
use crate::cli::application::PROGRESS_DELAY;
use crate::cli::output;

pub fn print_counts(start: Position, depth: u8, divide: bool) -> Result<()> {
    ensure!(depth > 0 || !divide, "--divide needs a depth of at least 1");

    let (counts_by_roll, total) = match depth.checked_sub(1) {
        Some(remaining_depth) if !start.is_finished() => {
            let counts_by_roll = count_by_roll(start, remaining_depth)?;
            (counts_by_roll, counts_by_roll.iter().sum())
        }
        _ => (Default::default(), perft(&start, depth)),
    };
    if divide {
        let lines =
            Roll::ALL.iter().zip(counts_by_roll).map(|(roll, count)| format!("{roll}: {count}"));
        output::print_lines(lines.chain([format!("total: {total}")]))?;
    } else {
        output::print_lines([total])?;
    }
    Ok(())
}

fn count_by_roll(position: Position, remaining_depth: u8) -> Result<[u64; Roll::ALL.len()]> {
    let mut jobs = Vec::new();
    for (index, roll) in Roll::ALL.into_iter().enumerate() {
        jobs.extend(Situation { position, roll }.plays().successors().map(|next| (index, next)));
    }
    let progress =
        APPLICATION.create_progress_bar("{wide_bar} {pos} of {len} first plays, {eta} left")?;
    let (start_time, finished_job_count) = (Instant::now(), AtomicU64::new(0));
    let run_job = |(index, next): &(usize, Position)| {
        let count = perft(next, remaining_depth);
        let finished_job_count = finished_job_count.fetch_add(1, Ordering::Relaxed) + 1;
        if start_time.elapsed() > PROGRESS_DELAY {
            progress.update(|state| {
                state.set_len(jobs.len() as u64);
                state.set_pos(finished_job_count);
            });
        }
        (*index, count)
    };
    let pool = rayon::ThreadPoolBuilder::new().build()?;
    let mut counts_by_roll = [0; Roll::ALL.len()];
    for (index, count) in
        pool.install(|| jobs.par_iter().with_max_len(1).map(run_job).collect::<Vec<_>>())
    {
        counts_by_roll[index] += count;
    }
    Ok(counts_by_roll)
}
