//! Iterative deepening over all targets, interleaved with the forward search.
//!
//! A search with no limit on length wastes its time on long solutions. So all targets are searched
//! under one cutoff, which rises until a solution is found or no solution could be longer.

use std::ops::ControlFlow::Break;
use std::ops::Range;

use foldhash::HashMap;

use super::beam::BEAM_MODEL_SQUARES;
use super::branch_and_bound::{BranchAndBound, RootNode, SearchStatus};
use super::forward::ForwardSearch;
use super::monitor::SearchMonitor;
use super::schedule::DeepeningSchedule;
use crate::conway::army::get_level_lower_bound;
use crate::conway::solve::bounds::reach::{ReachableBoard, find_reachable_squares};
use crate::conway::solve::bounds::weight::RingSweep;
use crate::conway::solve::model::Model;
use crate::conway::solve::{Limit, Outcome, Problem, Proof};
use crate::conway::{Board, Goal, Jump, Square};

/// With fewer reachable squares than this, the model has a row for each.
const MAX_UNPOOLED_SQUARES: usize = 700;
/// Otherwise it starts with this many, until the search needs more.
const INITIAL_MODEL_SQUARES: u32 = 330;
/// Targets are sorted this many at a time, so that a very wide board meets the deadline.
const SORT_BATCH_LENGTH: usize = 1 << 14;
/// The memory for root nodes that wait for the next cutoff.
const MAX_ROOT_BYTES: usize = 24 << 20;
/// The weights and the targets take about 32 bytes for each row or column.
const MAX_WIDTH_PLUS_HEIGHT: usize = 1 << 20;
/// An army up to this size goes to the relaxation first, whose proofs are more informative.
const SMALL_ARMY_PIECES: usize = 24;

/// The beam search starts once the exact search has made this many pivots without a solution.
const BEAM_START_PIVOTS: u64 = 50_000;
/// After each of its runs, the exact search gets this many times as many pivots.
const EXACT_PIVOTS_PER_BEAM_PIVOT: u64 = 2;

/// A goal square that Conway's weight does not rule out.
struct Target {
    column: u32,
    /// No solution for it has fewer moves, other than the incumbent.
    lower_bound: u32,
    weight: f32,
    /// The number of squares that have their own row in its model.
    model_squares: u32,
}

struct IterativeDeepening<'a, 'm> {
    search: BranchAndBound<'a, 'm>,
    forward_search: Option<ForwardSearch>,
    reachable_board: ReachableBoard<'a>,
    goal_row: usize,
    /// By column, each solved up to the last cutoff.
    roots: HashMap<u32, RootNode>,
    root_bytes: usize,
    /// A lower bound for all targets. It is used only to prove an incumbent optimal.
    level_lower_bound: u32,
    /// The width of the next beam search, and the pivot count at which it is due.
    beam_width: usize,
    beam_start: u64,
}

pub fn solve_problem(problem: Problem<'_>, monitor: &mut SearchMonitor<'_>) -> Outcome {
    let Problem { board, goal, stops_at_first_solution, max_moves } = problem;
    let (goal_row, columns) = goal.get_row_and_columns(board);
    let mut targets = match rank_targets(board, goal_row, columns, monitor) {
        Ok((targets, weight)) if targets.is_empty() => {
            return Outcome::Impossible(Proof::Weight { weight });
        }
        Ok((targets, _)) => targets,
        Err(Limit::Memory) if board.jumps().next().is_none() => {
            return Outcome::Impossible(Proof::Search);
        }
        Err(limit) => return Outcome::Unsettled { at_least: 1, best: None, limit },
    };
    let piece_count = board.count_pieces();
    // Each move removes a piece.
    let max_moves = max_moves.min(piece_count as u32 - 1);
    let build_outcome = |moves: Option<Vec<Jump>>, proof| match moves {
        Some(moves) if stops_at_first_solution => Outcome::Found(moves),
        Some(moves) => Outcome::Shortest(moves),
        None => Outcome::Impossible(proof),
    };

    // This many steps are enough to follow a forced line to its end.
    let mut forward_search = ForwardSearch::new(problem, max_moves as usize);
    if let Break(moves) = ForwardSearch::advance(
        &mut forward_search,
        8 * piece_count.saturating_sub(SMALL_ARMY_PIECES),
    ) {
        return build_outcome(moves, Proof::Search);
    }

    let reachable_squares = &find_reachable_squares(board, goal);
    targets.retain(|target| {
        reachable_squares.has_piece(Square::new(goal_row, target.column as usize))
    });
    let reachable_board = ReachableBoard::new(board, piece_count, reachable_squares, goal);
    if reachable_board.usable_count < MAX_UNPOOLED_SQUARES {
        for target in &mut targets {
            target.model_squares = MAX_UNPOOLED_SQUARES as u32;
        }
    }
    let mut deepening = IterativeDeepening {
        search: BranchAndBound::new(board, monitor, stops_at_first_solution),
        forward_search,
        reachable_board,
        goal_row,
        roots: HashMap::default(),
        root_bytes: 0,
        level_lower_bound: if goal == Goal::TopRow { get_level_lower_bound(board) } else { 0 },
        beam_width: 1,
        beam_start: BEAM_START_PIVOTS,
    };
    let result = deepening.run_iterations(&mut targets, max_moves);
    let at_least = deepening.compute_lower_bound(&targets) as usize;
    let BranchAndBound { incumbent, has_branched, .. } = deepening.search;
    match result {
        Err(limit) if incumbent.as_ref().is_none_or(|moves| at_least < moves.len()) => {
            Outcome::Unsettled { at_least, best: incumbent, limit }
        }
        _ => build_outcome(
            incumbent,
            if has_branched || targets.is_empty() { Proof::Search } else { Proof::Weighting },
        ),
    }
}

/// Returns the targets, the heaviest first, and the army's greatest weight from any goal square.
fn rank_targets(
    board: &Board,
    row: usize,
    columns: Range<usize>,
    monitor: &mut SearchMonitor<'_>,
) -> Result<(Vec<Target>, f64), Limit> {
    if board.width() + board.height() > MAX_WIDTH_PLUS_HEIGHT {
        return Err(Limit::Memory);
    }
    let mut sweep = RingSweep::new(board, row);
    let (mut targets, mut max_weight) = (Vec::new(), 0.0_f64);
    for column in columns {
        if column % 256 == 255 {
            monitor.check_limits()?;
        }
        sweep.advance_to(column);
        let weight = sweep.estimate_weight();
        max_weight = max_weight.max(weight);
        if let Some(piece_count) = sweep.count_required_pieces() {
            targets.push(Target {
                column: column as u32,
                lower_bound: piece_count - 1,
                weight: weight as f32,
                model_squares: INITIAL_MODEL_SQUARES,
            });
        }
    }
    for batch in targets.chunks_mut(SORT_BATCH_LENGTH) {
        monitor.check_limits()?;
        batch.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    }
    Ok((targets, max_weight))
}

impl IterativeDeepening<'_, '_> {
    fn run_iterations(&mut self, targets: &mut [Target], max_moves: u32) -> Result<(), Limit> {
        let (mut schedule, mut previous_pivot_count) = (DeepeningSchedule::new(), 0);
        loop {
            self.run_heuristic_if_due(targets, max_moves)?;
            let lower_bound = self.compute_lower_bound(targets);
            let max_cutoff = self.search.get_improving_cutoff().unwrap_or(max_moves);
            if lower_bound > max_cutoff {
                return Ok(());
            }
            self.search.monitor.bounds.at_least = lower_bound as usize;

            // The forward search gets its share by work and not by time, so results are repeatable.
            let new_pivot_count = self.search.get_pivot_count() - previous_pivot_count;
            previous_pivot_count = self.search.get_pivot_count();
            if let Break(moves) =
                ForwardSearch::advance(&mut self.forward_search, 2 * new_pivot_count as usize)
            {
                self.search.incumbent = moves;
                self.search.has_branched = true;
                return Ok(());
            }

            self.search.cutoff = max_cutoff.min(schedule.get_next_cutoff(lower_bound));
            self.search.pivot_budget = schedule.get_pivot_budget();
            if self.search_all_targets(targets)? {
                schedule.record_finished_iteration(
                    schedule.get_pivot_budget() - self.search.pivot_budget,
                );
            } else {
                schedule.record_abandoned_iteration(lower_bound, self.search.cutoff);
            }
        }
    }

    /// Runs the beam search on the heaviest open target, twice as wide each time.
    fn run_heuristic_if_due(&mut self, targets: &[Target], max_moves: u32) -> Result<(), Limit> {
        let initial_pivot_count = self.search.get_pivot_count();
        if self.search.incumbent.is_some() || initial_pivot_count < self.beam_start {
            return Ok(());
        }
        let Some(target) = targets.iter().find(|target| target.lower_bound <= max_moves) else {
            return Ok(());
        };
        let square = Square::new(self.goal_row, target.column as usize);
        let Some(model) = Model::new(self.reachable_board, square, BEAM_MODEL_SQUARES) else {
            return Ok(());
        };
        self.search.cutoff = max_moves;
        self.search.run_beam_search(&model, self.beam_width)?;
        let pivot_count = self.search.get_pivot_count();
        self.beam_start =
            pivot_count + EXACT_PIVOTS_PER_BEAM_PIVOT * (pivot_count - initial_pivot_count);
        self.beam_width = self.beam_width.saturating_mul(2);
        Ok(())
    }

    fn get_shared_lower_bound(&self) -> u32 {
        if self.search.incumbent.is_some() { self.level_lower_bound } else { 0 }
    }

    fn compute_lower_bound(&self, targets: &[Target]) -> u32 {
        targets
            .iter()
            .map(|target| target.lower_bound)
            .min()
            .unwrap_or(u32::MAX)
            .max(self.get_shared_lower_bound())
    }

    /// Raises each target's lower bound above the cutoff. Returns `false` if the budget runs out.
    fn search_all_targets(&mut self, targets: &mut [Target]) -> Result<bool, Limit> {
        for target in targets {
            if !self.search_target(target)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn search_target(&mut self, target: &mut Target) -> Result<bool, Limit> {
        target.lower_bound = target.lower_bound.max(self.get_shared_lower_bound());
        while target.lower_bound <= self.search.cutoff {
            let mut root = self.take_root(target)?;
            let status = self.search.search_root(&mut root, &mut target.lower_bound)?;
            if status == SearchStatus::ModelTooSmall {
                target.model_squares *= 2;
                continue;
            }
            let max_cutoff = self
                .search
                .get_improving_cutoff()
                .unwrap_or(self.reachable_board.piece_count as u32 - 1);
            if target.lower_bound <= max_cutoff && self.root_bytes < MAX_ROOT_BYTES {
                self.root_bytes += root.estimate_bytes();
                self.roots.insert(target.column, root);
            }
            return Ok(status == SearchStatus::Finished);
        }
        Ok(true)
    }

    fn take_root(&mut self, target: &Target) -> Result<RootNode, Limit> {
        if let Some(root) = self.roots.remove(&target.column) {
            self.root_bytes -= root.estimate_bytes();
            return Ok(root);
        }
        let square = Square::new(self.goal_row, target.column as usize);
        Model::new(self.reachable_board, square, target.model_squares as usize)
            .map(RootNode::new)
            .ok_or(Limit::Memory)
    }
}
