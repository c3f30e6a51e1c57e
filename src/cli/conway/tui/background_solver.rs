//! The solver, on its own thread.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, TrySendError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::conway::{Bounds, Game, Outcome, Solver};

const SOLVER_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Clone, PartialEq)]
pub enum SolverStatus {
    Running(Option<Bounds>),
    Finished(Outcome),
}

/// Solves one position at a time. Dropping the receiver cancels the search.
pub struct BackgroundSolver {
    pub status: SolverStatus,
    task: Option<(Receiver<SolverStatus>, JoinHandle<()>)>,
}

impl BackgroundSolver {
    pub fn start(game: &Game) -> Self {
        let ((sender, status_receiver), game) = (mpsc::sync_channel(1), game.clone());
        let thread = thread::spawn(move || {
            let outcome = Solver::from(&game).timeout(SOLVER_TIMEOUT).solve_watched(|bounds| {
                match sender.try_send(SolverStatus::Running(Some(bounds))) {
                    Err(TrySendError::Disconnected(_)) => ControlFlow::Break(()),
                    _ => ControlFlow::Continue(()),
                }
            });
            // The receiver is gone if the search was cancelled.
            let _ = sender.send(SolverStatus::Finished(outcome));
        });
        Self { status: SolverStatus::Running(None), task: Some((status_receiver, thread)) }
    }

    /// Cancels the search and waits for it, so that its copies of the board are freed.
    pub fn stop(&mut self) {
        if let Some((status_receiver, thread)) = self.task.take() {
            drop(status_receiver);
            let _ = thread.join();
        }
    }

    pub fn restart(&mut self, game: &Game) {
        self.stop();
        *self = Self::start(game);
    }

    /// Receives the latest status without blocking. Returns whether it has changed.
    pub fn poll_status(&mut self) -> bool {
        let latest = self
            .task
            .as_ref()
            .and_then(|(status_receiver, _)| status_receiver.try_iter().take(2).last());
        let Some(status) = latest.filter(|status| *status != self.status) else { return false };
        self.status = status;
        true
    }
}
