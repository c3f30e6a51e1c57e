//! Depth-first branch and bound for one target. Each branch adds a jump, or forbids it.

use super::monitor::SearchMonitor;
use super::node::Node;
use super::pseudocost::{BranchDecision, Pseudocosts};
use crate::conway::solve::Limit;
use crate::conway::solve::bounds::pagoda::DualBound;
use crate::conway::solve::lp::simplex::{
    BasicVariable, INTEGRALITY_TOLERANCE, LpStatus, Simplex, SimplexBuffers,
};
use crate::conway::solve::model::Model;
use crate::conway::solve::order::order_jumps;
use crate::conway::solve::partial_solution::{PartialSolution, TranspositionTable};
use crate::conway::{Board, Jump};

const PIVOTS_BETWEEN_CHECKS: usize = 16;
/// A node costs about as much as this many pivots, besides its own.
const NODE_COST_IN_PIVOTS: u64 = 2;
/// Beyond this, open nodes drop their bases. At twice this, the search stops.
const MAX_STACK_BYTES: usize = 96 << 20;
const MAX_SIMPLEX_BYTES: usize = 32 << 20;

/// What the searches for one target share from one cutoff to the next.
pub struct RootNode {
    model: Model,
    node: Node,
    pseudocosts: Pseudocosts,
}

impl RootNode {
    pub fn new(model: Model) -> Self {
        Self {
            node: Node::new(&model, PartialSolution::new(&model).with_forced_jumps(&model)),
            pseudocosts: Pseudocosts::new(&model),
            model,
        }
    }

    pub fn estimate_bytes(&self) -> usize {
        2 * self.node.estimate_bytes()
    }
}

/// Why [`BranchAndBound::run`] ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SearchStatus {
    /// There is no solution within the cutoff, other than the incumbent.
    Finished,
    /// The pivot budget is exhausted.
    BudgetExhausted,
    /// The search needs a square that the model has pooled.
    ModelTooSmall,
}

/// The result of choosing a branching variable.
enum BranchOutcome {
    Branch(usize),
    Infeasible,
    ModelTooSmall,
}

/// The state that the searches of all targets share.
pub struct BranchAndBound<'a, 'm> {
    pub monitor: &'a mut SearchMonitor<'m>,
    /// The maximum length of a solution to look for.
    pub cutoff: u32,
    /// The number of pivots that branching may still make.
    pub pivot_budget: u64,
    pub incumbent: Option<Vec<Jump>>,
    pub has_branched: bool,
    board: &'a Board,
    stops_at_first_solution: bool,
    pub buffers: SimplexBuffers,
    dual_bound: DualBound,
}

impl<'a, 'm> BranchAndBound<'a, 'm> {
    pub fn new(
        board: &'a Board,
        monitor: &'a mut SearchMonitor<'m>,
        stops_at_first_solution: bool,
    ) -> Self {
        Self {
            monitor,
            cutoff: 0,
            pivot_budget: 0,
            incumbent: None,
            has_branched: false,
            board,
            stops_at_first_solution,
            buffers: SimplexBuffers::default(),
            dual_bound: DualBound::default(),
        }
    }

    pub fn get_pivot_count(&self) -> u64 {
        self.buffers.pivot_count
    }

    /// If there is an incumbent, the maximum length of a solution that improves on it.
    pub fn get_improving_cutoff(&self) -> Option<u32> {
        self.incumbent
            .as_ref()
            .map(|moves| if self.stops_at_first_solution { 0 } else { moves.len() as u32 - 1 })
    }

    /// Searches for solutions within the cutoff, and raises `lower_bound` on their length.
    pub fn search_root(
        &mut self,
        RootNode { model, node, pseudocosts }: &mut RootNode,
        lower_bound: &mut u32,
    ) -> Result<SearchStatus, Limit> {
        *lower_bound = self.solve_relaxation(model, node)?.max(*lower_bound);
        if *lower_bound > self.cutoff {
            return Ok(SearchStatus::Finished);
        }
        self.has_branched = true;
        let (mut stack, mut transpositions) = (vec![node.clone()], TranspositionTable::default());
        while let Some(mut node) = stack.pop().filter(|_| *lower_bound <= self.cutoff) {
            if self.pivot_budget == 0 {
                return Ok(SearchStatus::BudgetExhausted);
            }
            if !self.process_node(model, &mut node, pseudocosts)? {
                node.simplex.return_to_pool(&mut self.buffers);
                continue;
            }
            let jump = match self.choose_branch(model, &mut node, pseudocosts) {
                BranchOutcome::Branch(jump) => jump,
                BranchOutcome::Infeasible => continue,
                BranchOutcome::ModelTooSmall => return Ok(SearchStatus::ModelTooSmall),
            };
            let mut partial_solution = node.partial_solution.clone();
            partial_solution.add_jump(model, jump);
            node.partial_solution.forbid_jump(model, jump);
            let up_child = transpositions
                .insert_if_better(model, &partial_solution)
                .then(|| node.create_child(model, partial_solution, jump, &mut self.buffers));
            match stack.iter().map(Node::estimate_bytes).sum::<usize>() / MAX_STACK_BYTES {
                0 => stack.push(node),
                1 => stack.push(Node::new(model, node.partial_solution)),
                _ => return Err(Limit::Memory),
            }
            stack.extend(up_child);
        }
        *lower_bound = (self.cutoff + 1).max(*lower_bound);
        Ok(SearchStatus::Finished)
    }

    /// Bounds `node`, and updates the incumbent from it. Returns whether it must be branched on.
    fn process_node(
        &mut self,
        model: &Model,
        node: &mut Node,
        pseudocosts: &mut Pseudocosts,
    ) -> Result<bool, Limit> {
        node.simplex.remove_forbidden_variables(&node.partial_solution);
        loop {
            let initial_pivot_count = self.get_pivot_count();
            let is_open = self.solve_relaxation(model, node)? <= self.cutoff;
            self.pivot_budget = self
                .pivot_budget
                .saturating_sub(self.get_pivot_count() - initial_pivot_count + NODE_COST_IN_PIVOTS);
            if let Some(decision) = node.decision.take() {
                pseudocosts.update_pseudocost(
                    decision,
                    if is_open {
                        node.simplex.get_objective()
                    } else {
                        self.get_cutoff_objective()
                    },
                );
            }
            if !is_open {
                return Ok(false);
            }
            if !self.try_update_incumbent(model, node) {
                self.dual_bound.fix_by_reduced_cost(&mut node.partial_solution, self.cutoff);
                return Ok(true);
            }
        }
    }

    /// The objective that is assumed for a relaxation that is cut off.
    fn get_cutoff_objective(&self) -> f64 {
        f64::from(self.cutoff) + 0.5
    }

    /// A proven lower bound on the moves of every solution that completes `node`.
    fn solve_relaxation(&mut self, model: &Model, node: &mut Node) -> Result<u32, Limit> {
        let mut lower_bound = 0;
        // Rounding errors accumulate over many pivots. If they invalidate the bound, restart from
        // the slack basis.
        for is_retry in [false, true] {
            if is_retry {
                node.simplex = Simplex::new(model, &node.partial_solution);
            }
            let status = self.optimize(model, node, self.cutoff.into())?;
            self.dual_bound.evaluate(model, &node.partial_solution, &self.buffers.row_duals);
            lower_bound = self
                .dual_bound
                .get_min_moves()
                .saturating_add(node.partial_solution.jumps.len() as u32);
            if status == LpStatus::Optimal || lower_bound > self.cutoff {
                break;
            }
        }
        Ok(lower_bound)
    }

    /// Runs the simplex method on `node`, and stops once its objective exceeds `cutoff`.
    pub fn optimize(
        &mut self,
        model: &Model,
        Node { partial_solution, simplex, .. }: &mut Node,
        cutoff: f64,
    ) -> Result<LpStatus, Limit> {
        // Many more pivots than there are rows mean that the method is cycling.
        for _ in 0..model.piece_balance.len() + 100 {
            self.monitor.check_limits()?;
            match simplex.solve(partial_solution, cutoff, PIVOTS_BETWEEN_CHECKS, &mut self.buffers)
            {
                LpStatus::Unfinished if simplex.estimate_bytes() > MAX_SIMPLEX_BYTES => {
                    return Err(Limit::Memory);
                }
                LpStatus::Unfinished => {}
                status => return Ok(status),
            }
        }
        Ok(LpStatus::Unfinished)
    }

    /// Makes the node's solution the incumbent, if it is integral and within the cutoff.
    pub fn try_update_incumbent(
        &mut self,
        model: &Model,
        Node { partial_solution, simplex, .. }: &Node,
    ) -> bool {
        // A partial solution with no violated row is complete, whatever rounding has left in the
        // simplex.
        let relaxed_jumps = if partial_solution.find_violated_row().is_some() {
            simplex.get_basic_variables()
        } else {
            &[]
        };
        let is_integral = |basic: &BasicVariable| {
            basic.count < INTEGRALITY_TOLERANCE
                || (basic.count - basic.count.round()).abs() < INTEGRALITY_TOLERANCE
                    && model.is_board_jump(basic.jump)
        };
        if !relaxed_jumps.iter().all(is_integral) {
            return false;
        }
        let relaxed_jumps = relaxed_jumps
            .iter()
            .flat_map(|basic| std::iter::repeat_n(basic.jump, basic.count.round() as usize));
        let jumps = partial_solution
            .jumps
            .iter()
            .copied()
            .chain(relaxed_jumps)
            .filter_map(|jump| model.get_board_jump(jump));
        let Some(moves) = order_jumps(self.board, model.target, jumps)
            .filter(|moves| moves.len() <= self.cutoff as usize)
        else {
            return false;
        };
        self.monitor.bounds.at_most = Some(moves.len());
        self.incumbent = Some(moves);
        self.cutoff = self.get_improving_cutoff().unwrap_or(self.cutoff);
        true
    }

    fn choose_branch(
        &self,
        model: &Model,
        Node { partial_solution, simplex, decision }: &mut Node,
        pseudocosts: &Pseudocosts,
    ) -> BranchOutcome {
        let positive_variables = simplex.get_basic_variables().iter().filter(|basic| {
            basic.count > INTEGRALITY_TOLERANCE && partial_solution.is_allowed[basic.jump]
        });
        let (objective, gap) =
            (simplex.get_objective(), self.get_cutoff_objective() - simplex.get_objective());
        if let Some(&BasicVariable { jump, count, .. }) =
            pseudocosts.choose_variable(model, partial_solution, positive_variables.clone(), gap)
        {
            *decision = Some(BranchDecision { jump, is_up_branch: false, count, objective });
            return BranchOutcome::Branch(jump);
        }
        if positive_variables.clone().any(|basic| !model.is_board_jump(basic.jump)) {
            return BranchOutcome::ModelTooSmall;
        }
        // The relaxation failed numerically, so branch on any violated row.
        match partial_solution
            .find_violated_row()
            .and_then(|row_index| partial_solution.iter_repairing_jumps(model, row_index).next())
        {
            Some(jump) if model.is_board_jump(jump) => BranchOutcome::Branch(jump),
            Some(_) => BranchOutcome::ModelTooSmall,
            None => BranchOutcome::Infeasible,
        }
    }
}
