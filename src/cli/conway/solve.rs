//! `conway solve`.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::APPLICATION;
use super::args::SolveArgs;
use crate::cli::application::PROGRESS_DELAY;
use crate::cli::{ExitStatus, output};
use crate::conway::{Goal, Outcome, Proof, Solver, TooFar};

const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

pub fn solve_puzzle(args: &SolveArgs) -> Result<ExitStatus> {
    let start_time = Instant::now();
    let game = args.puzzle.load_game()?;
    let solver = Solver::from(&game)
        .any(args.any)
        .timeout(args.timeout.saturating_sub(start_time.elapsed()));
    let outcome = solve_with_progress(solver, start_time)?;
    output::print_lines(outcome.moves().unwrap_or_default())?;
    let is_too_far = game.goal() == Goal::TopRow
        && game.board().pieces().next().is_some_and(|front| front.row >= TooFar::MIN_LEVEL);
    Ok(match outcome {
        Outcome::Shortest(_) | Outcome::Found(_) => ExitStatus::Success,
        Outcome::Impossible(proof @ Proof::Weight { .. }) if is_too_far => APPLICATION
            .report_failure(format_args!(
                "no solution: {proof}; from five rows away, even an endless army only reaches a \
                 weight of 1"
            )),
        Outcome::Impossible(proof) => {
            APPLICATION.report_failure(format_args!("no solution: {proof}"))
        }
        Outcome::Unsettled { limit, .. } => {
            let bounds = outcome.get_bounds();
            APPLICATION.print_diagnostic(format_args!("gave up at {limit}: {bounds}"));
            ExitStatus::LimitExceeded
        }
    })
}

fn solve_with_progress(solver: Solver<'_>, start_time: Instant) -> Result<Outcome> {
    let progress = APPLICATION.create_progress_bar("searching: {wide_msg} {elapsed}")?;
    let mut next_redraw_time = start_time + PROGRESS_DELAY;
    Ok(solver.solve_watched(|bounds| {
        if Instant::now() >= next_redraw_time {
            next_redraw_time = Instant::now() + REDRAW_INTERVAL;
            progress.set_message(bounds.to_string());
        }
        ControlFlow::Continue(())
    }))
}
