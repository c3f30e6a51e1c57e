//! Pseudocost branching. The choice affects only speed, never correctness.
//!
//! A good branching variable raises the bound in both children, so the past increases of each are
//! recorded.

use crate::conway::solve::lp::simplex::{BasicVariable, INTEGRALITY_TOLERANCE};
use crate::conway::solve::model::Model;
use crate::conway::solve::partial_solution::PartialSolution;

/// One side of a branch.
#[derive(Clone, Copy)]
pub struct BranchDecision {
    pub jump: usize,
    pub is_up_branch: bool,
    /// The jump's value and the objective in the parent's relaxation.
    pub count: f64,
    pub objective: f64,
}

#[derive(Clone, Copy, Default)]
struct RunningMean {
    sum: f32,
    samples: f32,
}

/// By jump, for its down and its up branch: the mean increase of the objective per unit of change.
pub struct Pseudocosts(Vec<[RunningMean; 2]>);

impl Pseudocosts {
    pub fn new(model: &Model) -> Self {
        Self(vec![Default::default(); model.jumps.len()])
    }

    /// Records that the relaxation had `objective` after `decision`.
    pub fn update_pseudocost(&mut self, decision: BranchDecision, objective: f64) {
        let change = measure_change(decision.count, decision.is_up_branch);
        if change > INTEGRALITY_TOLERANCE {
            let mean = &mut self.0[decision.jump][usize::from(decision.is_up_branch)];
            mean.sum += ((objective - decision.objective).max(0.0) / change) as f32;
            mean.samples += 1.0;
        }
    }

    /// Chooses among the `positive_variables` that repair a violated row, preferring those near the
    /// target. `gap` is the distance from the objective to the cutoff.
    pub fn choose_variable<'a>(
        &self,
        model: &Model,
        partial_solution: &PartialSolution,
        positive_variables: impl Iterator<Item = &'a BasicVariable>,
        gap: f64,
    ) -> Option<&'a BasicVariable> {
        let scored = positive_variables
            .filter(|basic| {
                model.is_board_jump(basic.jump)
                    && partial_solution.piece_balance[model.get_row_indices(basic.jump)[2]] < 0
            })
            .map(|basic| {
                let [.., to] = model.get_row_indices(basic.jump);
                let [down_gain, up_gain] = [false, true].map(|is_up_branch| {
                    let RunningMean { sum, samples } =
                        self.0[basic.jump][usize::from(is_up_branch)];
                    // A variable with no samples gets the optimistic pseudocost `gap *
                    // sqrt(weight)`, so that it is branched on early.
                    let pseudocost = if samples > 0.0 {
                        f64::from(sum / samples)
                    } else {
                        gap * model.weights[to].sqrt()
                    };
                    gap.min(pseudocost * measure_change(basic.count, is_up_branch))
                });
                (basic, (down_gain + 1.0) * (up_gain + 1.0) * model.weights[to])
            });
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(basic, _)| basic)
    }
}

/// How far a branch changes a variable whose value is `count`.
fn measure_change(count: f64, is_up_branch: bool) -> f64 {
    if is_up_branch { (1.0 - count).max(0.0) } else { count }
}
