//! The dual bound that prunes the search, verified in integers.
//!
//! Give each row a weight of 0 or more. A solution leaves no balance negative, so its balances
//! weigh at least 0. If they now weigh `-deficit`, and no allowed jump adds more than `gain`, at
//! least `deficit / gain` moves remain. If no jump adds weight, the weights are a *pagoda function*
//! like Conway's, and there is no solution.
//!
//! The weights may come from floating point. They are rounded first, and the argument holds for
//! whatever integers result.

use crate::conway::solve::model::Model;
use crate::conway::solve::partial_solution::PartialSolution;

/// The largest weight after rounding, which leaves room to add three in an `i64`.
const MAX_WEIGHT: f64 = (1_u64 << 60) as f64;

/// What one set of dual values proves about a partial solution.
#[derive(Default)]
pub struct DualBound {
    deficit: i128,
    /// At least 0, and at least the gain of each allowed jump.
    gain: i64,
    weights: Vec<i64>,
    gains: Vec<i64>,
}

impl DualBound {
    pub fn evaluate(
        &mut self,
        model: &Model,
        partial_solution: &PartialSolution,
        dual_values: &[f64],
    ) {
        let scale = MAX_WEIGHT
            / dual_values.iter().fold(1.0, |max_weight: f64, &weight| max_weight.max(weight));
        self.weights.clear();
        self.weights.extend(
            dual_values.iter().map(|weight| (weight * scale).clamp(0.0, MAX_WEIGHT) as i64),
        );
        let weighted_balances = self.weights.iter().zip(&partial_solution.piece_balance);
        self.deficit = weighted_balances
            .map(|(&weight, &piece_balance)| -i128::from(weight) * i128::from(piece_balance))
            .sum();

        self.gains.clear();
        self.gains.extend(model.jumps.iter().zip(&partial_solution.is_allowed).map(
            |(row_indices, &is_allowed)| {
                let [from, over, to] =
                    row_indices.map(|row_index| self.weights[usize::from(row_index)]);
                if is_allowed { to - from - over } else { 0 }
            },
        ));
        self.gain = self.gains.iter().fold(0, |max_gain, &gain| max_gain.max(gain));
    }

    /// A lower bound on the moves that complete the partial solution, or `u32::MAX` if none do.
    pub fn get_min_moves(&self) -> u32 {
        match (u128::try_from(self.deficit), u128::from(self.gain.unsigned_abs())) {
            (Err(_) | Ok(0), _) => 0,
            (Ok(_), 0) => u32::MAX,
            (Ok(deficit), gain) => deficit.div_ceil(gain).try_into().unwrap_or(u32::MAX),
        }
    }

    /// Forbids each jump after which the deficit cannot be covered within `cutoff` moves in total.
    pub fn fix_by_reduced_cost(&self, partial_solution: &mut PartialSolution, cutoff: u32) {
        let remaining_moves = i128::from(cutoff) - partial_solution.jumps.len() as i128 - 1;
        let min_gain = self.deficit - remaining_moves * i128::from(self.gain);
        let min_gain = min_gain.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        for (is_allowed, &gain) in partial_solution.is_allowed.iter_mut().zip(&self.gains) {
            *is_allowed &= gain >= min_gain;
        }
    }
}
