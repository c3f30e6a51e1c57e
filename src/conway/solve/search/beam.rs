//! Beam search, the primal heuristic. It only supplies an incumbent, so no proof depends on it.
//!
//! Like relax-and-fix, it fixes jumps ring by ring outward from the target and leaves the rest to
//! the relaxation. Of the partial solutions with equally many jumps, it keeps those whose
//! relaxations are shortest.

use super::branch_and_bound::BranchAndBound;
use super::node::Node;
use crate::conway::solve::Limit;
use crate::conway::solve::lp::simplex::{BasicVariable, INTEGRALITY_TOLERANCE, LpStatus};
use crate::conway::solve::model::Model;
use crate::conway::solve::partial_solution::{PartialSolution, TranspositionTable};

/// The number of squares nearest to the target on which the heuristic makes jumps.
pub const BEAM_MODEL_SQUARES: usize = 1100;
/// A node enters a full beam only if it is this much better than the worst one there.
const MIN_IMPROVEMENT: f64 = 0.1;
const MAX_BEAM_BYTES: usize = 32 << 20;

/// Solved nodes with equally many jumps, by descending objective.
struct Beam {
    nodes: Vec<Node>,
    width: usize,
}

impl Beam {
    /// The objective above which a node would not be kept.
    fn get_max_objective(&self) -> f64 {
        if self.nodes.len() < self.width {
            return f64::INFINITY;
        }
        self.nodes[0].simplex.get_objective() - MIN_IMPROVEMENT
    }

    fn insert_node(&mut self, node: Node) {
        let objective = node.simplex.get_objective();
        let index = self.nodes.partition_point(|other| other.simplex.get_objective() > objective);
        self.nodes.insert(index, node);
        let byte_count: usize = self.nodes.iter().map(Node::estimate_bytes).sum();
        if self.nodes.len() > self.width || byte_count > MAX_BEAM_BYTES {
            self.nodes.remove(0);
        }
    }
}

impl BranchAndBound<'_, '_> {
    /// Searches with a beam of `width` nodes, until there is an incumbent or the beam is empty.
    pub fn run_beam_search(&mut self, model: &Model, width: usize) -> Result<(), Limit> {
        let mut root = PartialSolution::new(model).with_forced_jumps(model);
        for (jump, is_allowed) in root.is_allowed.iter_mut().enumerate() {
            *is_allowed &= model.is_board_jump(jump);
        }
        let mut beam = Beam { nodes: Vec::new(), width };
        beam.nodes.extend(self.solve_node(model, Node::new(model, root), f64::INFINITY)?);
        while !beam.nodes.is_empty() && self.incumbent.is_none() {
            beam = self.expand_beam(model, beam)?;
        }
        Ok(())
    }

    /// Returns the best nodes that have one jump more than those of `beam`.
    fn expand_beam(&mut self, model: &Model, mut beam: Beam) -> Result<Beam, Limit> {
        let mut next_beam = Beam { nodes: Vec::new(), width: beam.width };
        let mut transpositions = TranspositionTable::default();
        while let Some(mut node) = beam.nodes.pop() {
            if node.simplex.get_objective() > next_beam.get_max_objective()
                || self.try_update_incumbent(model, &node)
            {
                break;
            }
            let Some(jump) = choose_jump(model, &node) else { continue };
            let mut partial_solution = node.partial_solution.clone();
            partial_solution.add_jump(model, jump);
            if transpositions.insert_if_better(model, &partial_solution) {
                let child = node.create_child(model, partial_solution, jump, &mut self.buffers);
                if let Some(child) = self.solve_node(model, child, next_beam.get_max_objective())? {
                    next_beam.insert_node(child);
                }
            }
            node.partial_solution.forbid_jump(model, jump);
            if let Some(node) = self.solve_node(model, node, next_beam.get_max_objective())? {
                beam.insert_node(node);
            }
        }
        Ok(next_beam)
    }

    /// Returns `node` with its relaxation solved, unless that exceeds `max_objective` or the cutoff.
    fn solve_node(
        &mut self,
        model: &Model,
        mut node: Node,
        max_objective: f64,
    ) -> Result<Option<Node>, Limit> {
        let cutoff = max_objective.min(self.cutoff.into());
        if node.simplex.get_objective() > cutoff {
            return Ok(None);
        }
        node.simplex.remove_forbidden_variables(&node.partial_solution);
        Ok((self.optimize(model, &mut node, cutoff)? == LpStatus::Optimal).then_some(node))
    }
}

/// Of the jumps that repair a violated row on the innermost ring, returns the most fractional.
fn choose_jump(model: &Model, Node { partial_solution, simplex, .. }: &Node) -> Option<usize> {
    let get_landing_row = |basic: &BasicVariable| model.get_row_indices(basic.jump)[2];
    let get_weight = |basic| model.weights[get_landing_row(basic)];
    let measure_integrality = |basic: &BasicVariable| (basic.count - 0.5).abs();
    let candidates = simplex.get_basic_variables().iter().filter(|basic| {
        basic.count > INTEGRALITY_TOLERANCE
            && partial_solution.is_allowed[basic.jump]
            && partial_solution.piece_balance[get_landing_row(basic)] < 0
    });
    let best = candidates.max_by(|a, b| {
        let ring_order = get_weight(a).total_cmp(&get_weight(b));
        ring_order.then(measure_integrality(b).total_cmp(&measure_integrality(a)))
    });
    best.map(|basic| basic.jump)
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow::Continue;

    use super::super::monitor::SearchMonitor;
    use super::*;
    use crate::conway::solve::bounds::reach::{ReachableBoard, find_reachable_squares};
    use crate::conway::{Board, Game, Goal, Square};

    /// Returns the game after the moves that the beam search alone finds.
    fn play_beam_solution(board: &Board, target: Square, width: usize) -> Option<Game> {
        let goal = Goal::Target(target);
        let squares = find_reachable_squares(board, goal);
        let reachable_board = ReachableBoard::new(board, board.count_pieces(), &squares, goal);
        let model = Model::new(reachable_board, target, BEAM_MODEL_SQUARES)?;
        let mut observer = |_| Continue(());
        let mut monitor = SearchMonitor::new(None, &mut observer);
        let mut search = BranchAndBound::new(board, &mut monitor, true);
        search.cutoff = board.count_pieces() as u32 - 1;
        search.run_beam_search(&model, width).unwrap();
        let mut game = Game::new(board.clone()).with_target(target).unwrap();
        for jump in search.incumbent? {
            game.make_move(jump).unwrap();
        }
        Some(game)
    }

    fn build_desert(side: usize, is_empty: fn(usize, usize) -> bool) -> (Board, Square) {
        let centre = side / 2;
        let has_piece =
            |square: Square| !is_empty(square.row.abs_diff(centre), square.column.abs_diff(centre));
        (Board::from_fn(side, side, has_piece), Square::new(centre, centre))
    }

    #[test]
    fn beam_search_crosses_a_solvable_desert() {
        let (board, target) = build_desert(21, |rows, columns| rows.max(columns) <= 4);
        assert!(play_beam_solution(&board, target, 4).unwrap().is_solved());
    }

    #[test]
    fn beam_search_ends_without_an_incumbent_on_an_unsolvable_desert() {
        let (board, target) = build_desert(15, |rows, columns| rows + columns <= 6);
        assert!(play_beam_solution(&board, target, 2).is_none());
    }
}
