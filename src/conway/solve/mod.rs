//! The shortest solution of a board, or a proof that it has none. `docs/solver.md` has the method.

mod bounds;
mod lp;
mod model;
mod order;
mod outcome;
mod partial_solution;
mod search;
mod symmetry;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

pub(crate) use self::bounds::weight::ArmyWeight;
pub use self::outcome::{Bounds, Limit, Outcome, Proof};
use self::search::deepening::solve_problem;
use self::search::monitor::SearchMonitor;
use super::{Board, Game, Goal, OffBoard, Square};

/// What the searches are asked to find.
#[derive(Clone, Copy, Debug)]
struct Problem<'a> {
    board: &'a Board,
    goal: Goal,
    stops_at_first_solution: bool,
    /// Longer solutions do not count.
    max_moves: u32,
}

/// A solver for one board. By default it finds the fewest moves that reach the top row.
///
/// ```
/// use std::time::Duration;
/// use pegs_and_pips::conway::{Board, Outcome, Solver, Square};
///
/// let board = Board::default();
/// let outcome = Solver::new(&board).timeout(Duration::from_secs(5)).solve();
/// assert!(matches!(outcome, Outcome::Shortest(moves) if moves.len() == 3));
///
/// let corner = Solver::new(&board).target(Square::new(0, 0))?.solve();
/// assert!(matches!(corner, Outcome::Impossible(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Solver<'a> {
    problem: Problem<'a>,
    deadline: Option<Instant>,
    timeout: Option<Duration>,
}

impl<'a> Solver<'a> {
    /// A solver for `board`, with no time limit.
    pub fn new(board: &'a Board) -> Self {
        let problem = Problem {
            board,
            goal: Goal::TopRow,
            stops_at_first_solution: false,
            max_moves: u32::MAX,
        };
        Self { problem, deadline: None, timeout: None }
    }

    /// Makes `square` the goal. The top row is then a row like any other.
    ///
    /// # Errors
    /// If the square is off the board.
    pub fn target(mut self, square: Square) -> Result<Self, OffBoard> {
        self.problem.goal = Goal::Target(self.problem.board.validate_square(square)?);
        Ok(self)
    }

    /// Sets whether to stop at the first solution.
    pub fn any(mut self, any: bool) -> Self {
        self.problem.stops_at_first_solution = any;
        self
    }

    /// Stops at `deadline`, in place of any earlier [`timeout`](Self::timeout).
    pub fn deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), timeout: None, ..self }
    }

    /// Stops `timeout` after [`solve`](Self::solve) is called, in place of any earlier deadline.
    ///
    /// A time limit needs a clock, which `wasm32-unknown-unknown` lacks, so `solve` panics there.
    /// Without a limit no clock is read, and [`solve_watched`](Self::solve_watched) can cancel.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { deadline: None, timeout: Some(timeout), ..self }
    }

    /// Conway's weight of the army, from the goal square where it is greatest. A piece on the goal
    /// weighs 1 and no jump adds weight, so an army that weighs less cannot reach it.
    pub fn weight(self) -> f64 {
        ArmyWeight::from_best_goal_square(self.problem.board, self.problem.goal).value
    }

    /// Runs the search. One that finishes always gives the same outcome.
    pub fn solve(self) -> Outcome {
        self.solve_watched(|_| ControlFlow::Continue(()))
    }

    /// Whether every solution is proven to take more than `move_count` moves.
    pub(crate) fn needs_more_than(mut self, move_count: u32) -> bool {
        self.problem.max_moves = move_count;
        matches!(self.any(true).solve(), Outcome::Impossible(_))
    }

    /// Like [`solve`](Self::solve), but calls `observer` often with the current bounds, and stops
    /// when it breaks.
    pub fn solve_watched(self, mut observer: impl FnMut(Bounds) -> ControlFlow<()>) -> Outcome {
        if self.problem.goal.is_reached(self.problem.board) {
            return Outcome::Shortest(Vec::new());
        }
        let deadline = self
            .deadline
            .or_else(|| self.timeout.and_then(|timeout| Instant::now().checked_add(timeout)));
        solve_problem(self.problem, &mut SearchMonitor::new(deadline, &mut observer))
    }
}

/// A solver for the game's current board and its goal.
impl<'a> From<&'a Game> for Solver<'a> {
    fn from(game: &'a Game) -> Self {
        let mut solver = Self::new(game.board());
        solver.problem.goal = game.goal();
        solver
    }
}
