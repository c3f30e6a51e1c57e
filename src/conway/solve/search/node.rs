//! A node of a search tree.

use super::pseudocost::BranchDecision;
use crate::conway::solve::lp::simplex::{Simplex, SimplexBuffers};
use crate::conway::solve::model::Model;
use crate::conway::solve::partial_solution::PartialSolution;

/// A partial solution with its linear relaxation.
#[derive(Clone)]
pub struct Node {
    pub partial_solution: PartialSolution,
    pub simplex: Simplex,
    /// The branch that created this node, until the pseudocosts are updated from it.
    pub decision: Option<BranchDecision>,
}

impl Node {
    pub fn new(model: &Model, partial_solution: PartialSolution) -> Self {
        Self { simplex: Simplex::new(model, &partial_solution), partial_solution, decision: None }
    }

    pub fn estimate_bytes(&self) -> usize {
        self.simplex.estimate_bytes() + self.partial_solution.is_allowed.len()
    }

    /// The node for `partial_solution`, which is this one's with `jump` added.
    pub fn create_child(
        &mut self,
        model: &Model,
        partial_solution: PartialSolution,
        jump: usize,
        buffers: &mut SimplexBuffers,
    ) -> Self {
        let Some(index) =
            self.simplex.get_basic_variables().iter().position(|basic| basic.jump == jump)
        else {
            return Self::new(model, partial_solution);
        };
        let mut simplex = self.simplex.clone_from_pool(buffers);
        simplex.decrement_basic_variable(index);
        Self {
            partial_solution,
            simplex,
            decision: self
                .decision
                .map(|decision| BranchDecision { is_up_branch: true, ..decision }),
        }
    }
}
