//! The dual simplex method, for the linear relaxation of completing a partial solution.
//!
//! No proof depends on it. Its primal values are replayed by the rules, and its dual values are
//! verified in integers by [`pagoda`](crate::conway::solve::bounds::pagoda).
//!
//! Each row has a slack variable, its pieces at the end. Most rows are untouched by a solution, so
//! the basis inverse is kept only for the basic jumps and the *tight* rows, whose slack is
//! non-basic. That makes pivots and copies cheap, however large the model is.

use fearless_simd::{Level, Simd, dispatch};

use super::inverse::{BasisInverse, add_multiple};
use crate::conway::solve::model::{COEFFICIENTS, Model, RowIndices};
use crate::conway::solve::partial_solution::PartialSolution;

/// A value this close to an integer is treated as that integer.
pub const INTEGRALITY_TOLERANCE: f64 = 1e-5;
const FEASIBILITY_TOLERANCE: f64 = 1e-7;
const PIVOT_TOLERANCE: f64 = 1e-7;
const DUAL_TOLERANCE: f64 = 1e-9;
const ZERO_TOLERANCE: f64 = 1e-12;
/// Equal costs would make the method stall on degenerate pivots, so each is lowered by a few times
/// this.
const COST_PERTURBATION: f64 = 5e-5;
/// A multiplicative hash that varies the perturbation by jump.
const PERTURBATION_MULTIPLIER: u32 = 0x9ec7_79b9;
/// How far past the cutoff the objective must be, to leave room for rounding.
const CUTOFF_MARGIN: f64 = 0.01;
/// If the relaxation is infeasible, the dual ray is followed until the objective reaches this.
const UNBOUNDED_OBJECTIVE: f64 = 1e4;
const MAX_POOLED_MATRICES: usize = 8;
const NOT_TIGHT: u16 = u16::MAX;

/// How a run of pivots ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LpStatus {
    Optimal,
    /// The buffers' `row_duals` should prove that the cutoff cannot be met.
    CutOff,
    Unfinished,
}

/// A jump in the basis.
#[derive(Clone, Copy)]
pub struct BasicVariable {
    pub jump: usize,
    /// Its value, excluding the jumps of the partial solution.
    pub count: f64,
    row_indices: RowIndices,
    /// An estimate of the squared length of its row of the inverse, for Devex pricing.
    norm: f64,
}

/// A jump at its lower bound of 0.
#[derive(Clone, Copy)]
struct NonBasicVariable {
    jump: u32,
    row_indices: RowIndices,
}

#[derive(Clone, Copy)]
enum LeavingVariable {
    Basic(usize),
    Slack(usize),
}

#[derive(Clone, Copy)]
enum EnteringVariable {
    NonBasic(usize),
    Tight(usize),
}

/// Vectors that every pivot needs, kept out of [`Simplex`] so that they are not copied with it.
#[derive(Default)]
pub struct SimplexBuffers {
    /// By row: the dual value, after [`Simplex::solve`].
    pub row_duals: Vec<f64>,
    /// A measure of work that is the same on every machine.
    pub pivot_count: u64,
    /// The leaving row of the inverse, by tight row and by model row.
    row: Vec<f64>,
    expanded_row: Vec<f64>,
    /// That row times the column of each non-basic jump.
    pivot_row: Vec<f64>,
    /// The inverse times the entering column: its non-zero entries by basic jump, and all by model
    /// row.
    basic_entries: Vec<(usize, f64)>,
    entering_column: Vec<f64>,
    /// Allocating a matrix costs as much as the pivots that are made in it, so matrices are reused.
    matrix_pool: Vec<BasisInverse>,
}

#[derive(Clone)]
pub struct Simplex {
    objective: f64,
    basic: Vec<BasicVariable>,
    non_basic: Vec<NonBasicVariable>,
    reduced_costs: Vec<f64>,
    tight_rows: Vec<u16>,
    dual_values: Vec<f64>,
    /// A row for each basic jump, and a column for each tight row.
    inverse: BasisInverse,
    // By model row:
    slack_values: Vec<f64>,
    norms: Vec<f64>,
    tight_index: Vec<u16>,
}

impl Simplex {
    /// Starts from the all-slack basis.
    pub fn new(model: &Model, partial_solution: &PartialSolution) -> Self {
        let is_allowed =
            (0..).zip(&model.jumps).filter(|&(jump, _)| partial_solution.is_allowed[jump as usize]);
        let non_basic: Vec<_> =
            is_allowed.map(|(jump, &row_indices)| NonBasicVariable { jump, row_indices }).collect();
        // Vertical jumps are made the cheaper ones, since transpositions prefer them too.
        let cost = |non_basic: &NonBasicVariable| {
            let perturbation = f64::from(non_basic.jump.wrapping_mul(PERTURBATION_MULTIPLIER))
                / f64::from(u32::MAX);
            1.0 - COST_PERTURBATION
                * (perturbation
                    + if model.is_horizontal(non_basic.jump as usize) { 0.0 } else { 3.0 })
        };
        Self {
            objective: partial_solution.jumps.len() as f64,
            basic: Vec::new(),
            reduced_costs: non_basic.iter().map(cost).collect(),
            non_basic,
            tight_rows: Vec::new(),
            dual_values: Vec::new(),
            inverse: BasisInverse::default(),
            slack_values: partial_solution
                .piece_balance
                .iter()
                .map(|&piece_balance| f64::from(piece_balance))
                .collect(),
            norms: vec![1.0; partial_solution.piece_balance.len()],
            tight_index: vec![NOT_TIGHT; partial_solution.piece_balance.len()],
        }
    }

    /// A copy that reuses a pooled matrix.
    pub fn clone_from_pool(&mut self, buffers: &mut SimplexBuffers) -> Self {
        let inverse = std::mem::take(&mut self.inverse);
        let copy = Self {
            inverse: inverse.copy_into(buffers.matrix_pool.pop().unwrap_or_default()),
            ..self.clone()
        };
        self.inverse = inverse;
        copy
    }

    pub fn return_to_pool(self, buffers: &mut SimplexBuffers) {
        if buffers.matrix_pool.len() < MAX_POOLED_MATRICES {
            buffers.matrix_pool.push(self.inverse);
        }
    }

    pub fn estimate_bytes(&self) -> usize {
        self.inverse.estimate_bytes() + 32 * (self.non_basic.capacity() + self.slack_values.len())
    }

    /// The objective, including the jumps of the partial solution.
    pub fn get_objective(&self) -> f64 {
        self.objective
    }

    pub fn get_basic_variables(&self) -> &[BasicVariable] {
        &self.basic
    }

    /// Accounts for a basic jump having been added once to the partial solution.
    pub fn decrement_basic_variable(&mut self, basic: usize) {
        self.basic[basic].count -= 1.0;
    }

    /// Removes the non-basic jumps that `partial_solution` no longer allows.
    pub fn remove_forbidden_variables(&mut self, partial_solution: &PartialSolution) {
        let mut kept_count = 0;
        for index in 0..self.non_basic.len() {
            self.non_basic[kept_count] = self.non_basic[index];
            self.reduced_costs[kept_count] = self.reduced_costs[index];
            kept_count +=
                usize::from(partial_solution.is_allowed[self.non_basic[kept_count].jump as usize]);
        }
        self.non_basic.truncate(kept_count);
        self.reduced_costs.truncate(kept_count);
    }

    /// Makes at most `max_pivots` pivots, and stops once the objective exceeds `cutoff`.
    pub fn solve(
        &mut self,
        partial_solution: &PartialSolution,
        cutoff: f64,
        max_pivots: usize,
        buffers: &mut SimplexBuffers,
    ) -> LpStatus {
        // Wider vectors add the same numbers in the same order, so every processor agrees.
        dispatch!(Level::new(), simd => self.run_pivots(simd, partial_solution, cutoff, max_pivots, buffers))
    }

    #[inline(always)]
    fn run_pivots(
        &mut self,
        simd: impl Simd,
        partial_solution: &PartialSolution,
        cutoff: f64,
        max_pivots: usize,
        buffers: &mut SimplexBuffers,
    ) -> LpStatus {
        let (mut status, mut ray_step) = (LpStatus::Unfinished, 0.0);
        for _ in 0..max_pivots {
            let Some((leaving, infeasibility)) = self.choose_leaving(partial_solution) else {
                status = LpStatus::Optimal;
                break;
            };
            self.load_leaving_row(leaving, infeasibility.signum(), buffers);
            // A step this long already passes the cutoff, so the pivot itself can be saved.
            let cutoff_step = (cutoff + CUTOFF_MARGIN - self.objective) / infeasibility.abs();
            match self.choose_entering(buffers) {
                Some((entering, step)) if step < cutoff_step => {
                    self.pivot(simd, partial_solution, leaving, entering, infeasibility, buffers)
                }
                other => {
                    let max_step = 2.0 * cutoff_step + UNBOUNDED_OBJECTIVE / infeasibility.abs();
                    status = LpStatus::CutOff;
                    ray_step = other.map_or(max_step, |(_, step)| step.min(max_step));
                    break;
                }
            }
        }
        buffers.row_duals.clear();
        buffers.row_duals.resize(self.slack_values.len(), 0.0);
        for (&row_index, &weight) in self.tight_rows.iter().zip(&self.dual_values) {
            buffers.row_duals[usize::from(row_index)] = weight;
        }
        add_multiple(&mut buffers.row_duals, -ray_step, &buffers.expanded_row);
        status
    }

    /// Devex pricing: the basic variable with the greatest scaled infeasibility, and its value.
    #[inline(always)]
    fn choose_leaving(&self, partial_solution: &PartialSolution) -> Option<(LeavingVariable, f64)> {
        let compute_devex_score = |distance: f64, norm: f64| {
            if distance > FEASIBILITY_TOLERANCE { distance * distance / norm } else { 0.0 }
        };
        let (index, basic_score) = find_max(self.basic.iter().map(|basic| {
            let distance = if partial_solution.is_allowed[basic.jump] {
                -basic.count
            } else {
                basic.count.abs()
            };
            compute_devex_score(distance, basic.norm)
        }));
        let (row_index, slack_score) = find_max(
            self.slack_values
                .iter()
                .zip(&self.norms)
                .map(|(slack, &norm)| compute_devex_score(-slack, norm)),
        );
        if slack_score > basic_score {
            Some((LeavingVariable::Slack(row_index), self.slack_values[row_index]))
        } else {
            (basic_score > 0.0).then(|| (LeavingVariable::Basic(index), self.basic[index].count))
        }
    }

    /// Loads the leaving row times `sign`, so that a positive pivot element reduces the
    /// infeasibility.
    #[inline(always)]
    fn load_leaving_row(&self, leaving: LeavingVariable, sign: f64, buffers: &mut SimplexBuffers) {
        let SimplexBuffers { row, expanded_row, .. } = buffers;
        row.clear();
        row.resize(self.tight_rows.len(), 0.0);
        expanded_row.clear();
        expanded_row.resize(self.slack_values.len(), 0.0);
        match leaving {
            LeavingVariable::Basic(index) => self.inverse.add_row_to(row, sign, index),
            LeavingVariable::Slack(row_index) => {
                let touching = self
                    .basic
                    .iter()
                    .enumerate()
                    .filter(|(_, basic)| basic.row_indices.contains(&(row_index as u16)));
                for (index, basic) in touching {
                    let parts = basic.row_indices.into_iter().zip(COEFFICIENTS);
                    let coefficient: i8 = parts
                        .filter(|&(used, _)| usize::from(used) == row_index)
                        .map(|(_, coefficient)| coefficient)
                        .sum();
                    self.inverse.add_row_to(row, -sign * f64::from(coefficient), index);
                }
                expanded_row[row_index] = sign;
            }
        }
        for (&row_index, &entry) in self.tight_rows.iter().zip(&*row) {
            expanded_row[usize::from(row_index)] = entry;
        }
    }

    /// Harris's ratio test: of the variables that nearly limit the dual step, returns the one with
    /// the largest pivot element, and its step.
    #[inline(always)]
    fn choose_entering(&self, buffers: &mut SimplexBuffers) -> Option<(EnteringVariable, f64)> {
        let SimplexBuffers { row, expanded_row, pivot_row, .. } = buffers;
        pivot_row.resize(self.non_basic.len(), 0.0);
        for (pivot_element, NonBasicVariable { row_indices: [from, over, to], .. }) in
            pivot_row.iter_mut().zip(&self.non_basic)
        {
            let entry =
                |row_index: &u16| expanded_row.get(usize::from(*row_index)).copied().unwrap_or(0.0);
            *pivot_element = entry(from) + entry(over) - entry(to);
        }
        let (non_basic, tight_rows) =
            (self.reduced_costs.iter().zip(&*pivot_row), self.dual_values.iter().zip(&*row));
        let compute_inverse_ratio = |(&cost, &pivot_element): (&f64, &f64)| {
            if pivot_element > PIVOT_TOLERANCE {
                pivot_element / (max_ignoring_nan(cost, 0.0) + DUAL_TOLERANCE)
            } else {
                0.0
            }
        };
        let max_inverse_ratio = max_ignoring_nan(
            find_max(non_basic.clone().map(compute_inverse_ratio)).1,
            find_max(tight_rows.clone().map(compute_inverse_ratio)).1,
        );
        let get_candidate_pivot = |(&cost, &pivot_element): (&f64, &f64)| {
            if (pivot_element > PIVOT_TOLERANCE) & (cost * max_inverse_ratio <= pivot_element) {
                pivot_element
            } else {
                0.0
            }
        };
        let ((index, non_basic_pivot), (row_index, tight_pivot)) = (
            find_max(non_basic.map(get_candidate_pivot)),
            find_max(tight_rows.map(get_candidate_pivot)),
        );
        if tight_pivot > non_basic_pivot {
            Some((
                EnteringVariable::Tight(row_index),
                max_ignoring_nan(self.dual_values[row_index], 0.0) / row[row_index],
            ))
        } else {
            (non_basic_pivot > 0.0).then(|| {
                (
                    EnteringVariable::NonBasic(index),
                    max_ignoring_nan(self.reduced_costs[index], 0.0) / pivot_row[index],
                )
            })
        }
    }

    #[inline(always)]
    fn pivot(
        &mut self,
        simd: impl Simd,
        partial_solution: &PartialSolution,
        leaving: LeavingVariable,
        entering: EnteringVariable,
        infeasibility: f64,
        buffers: &mut SimplexBuffers,
    ) {
        buffers.pivot_count += 1;
        let (pivot_element, cost) = match entering {
            EnteringVariable::NonBasic(index) => {
                (buffers.pivot_row[index], self.reduced_costs[index])
            }
            EnteringVariable::Tight(index) => (buffers.row[index], self.dual_values[index]),
        };
        let (dual_step, step) = (cost / pivot_element, infeasibility.abs() / pivot_element);
        self.objective += cost * step;
        add_multiple(&mut self.reduced_costs, -dual_step, &buffers.pivot_row);
        add_multiple(&mut self.dual_values, -dual_step, &buffers.row);

        let norm = self.update_primal_values(leaving, entering, pivot_element, step, buffers);
        if let LeavingVariable::Slack(row_index) = leaving {
            self.tight_index[row_index] = self.tight_rows.len() as u16;
            self.tight_rows.push(row_index as u16);
            self.dual_values.push(dual_step);
            self.inverse.push_column();
            buffers.row.push(-1.0);
        }
        if let EnteringVariable::NonBasic(_) = entering {
            self.inverse.push_row();
            buffers.basic_entries.push((self.basic.len(), -1.0));
        }
        let changed =
            buffers.basic_entries.iter().map(|&(index, entry)| (index, -entry / pivot_element));
        self.inverse.add_to_rows(simd, changed, &mut buffers.row);
        self.add_to_basis(entering, step, norm);
        if let LeavingVariable::Basic(index) = leaving {
            let BasicVariable { jump, row_indices, .. } = self.basic.swap_remove(index);
            self.inverse.remove_row(index);
            if partial_solution.is_allowed[jump] {
                self.non_basic.push(NonBasicVariable { jump: jump as u32, row_indices });
                self.reduced_costs.push(dual_step);
            }
        }
    }

    /// Moves the basic values by `step` of the entering variable, and updates their norms. Returns
    /// the entering variable's norm.
    #[inline(always)]
    fn update_primal_values(
        &mut self,
        leaving: LeavingVariable,
        entering: EnteringVariable,
        pivot_element: f64,
        step: f64,
        buffers: &mut SimplexBuffers,
    ) -> f64 {
        let SimplexBuffers { row, basic_entries, entering_column, .. } = buffers;
        entering_column.clear();
        entering_column.resize(self.slack_values.len(), 0.0);
        let (row_indices, coefficient) = match entering {
            EnteringVariable::NonBasic(index) => (self.non_basic[index].row_indices, COEFFICIENTS),
            EnteringVariable::Tight(index) => ([self.tight_rows[index]; 3], [1, 0, 0]),
        };
        let tight_entries: [_; 3] = std::array::from_fn(|part| {
            (
                usize::from(self.tight_index[usize::from(row_indices[part])]),
                f64::from(coefficient[part]),
            )
        });
        for (row_index, coefficient) in row_indices.into_iter().zip(coefficient) {
            entering_column[usize::from(row_index)] += f64::from(coefficient);
        }
        let slack_norm = if matches!(leaving, LeavingVariable::Slack(_)) { 1.0 } else { 0.0 };
        let entering_norm = row.iter().fold(slack_norm, |sum, entry| sum + entry * entry)
            / (pivot_element * pivot_element);

        basic_entries.resize(self.basic.len(), (0, 0.0));
        let mut entry_count = 0;
        for index in 0..self.basic.len() {
            let entry: f64 = tight_entries
                .iter()
                .map(|&(tight_rows, coefficient)| coefficient * self.inverse.get(index, tight_rows))
                .sum();
            basic_entries[entry_count] = (index, entry);
            entry_count += usize::from(entry.abs() > ZERO_TOLERANCE);
        }
        basic_entries.truncate(entry_count);
        for &(index, entry) in &*basic_entries {
            let basic = &mut self.basic[index];
            basic.count -= step * entry;
            basic.norm = max_ignoring_nan(basic.norm, entry * entry * entering_norm);
            for (row_index, coefficient) in basic.row_indices.into_iter().zip(COEFFICIENTS) {
                entering_column[usize::from(row_index)] -= f64::from(coefficient) * entry;
            }
        }
        for &row_index in &self.tight_rows {
            entering_column[usize::from(row_index)] = 0.0;
        }
        for ((slack, norm), &entry) in
            self.slack_values.iter_mut().zip(&mut self.norms).zip(&*entering_column)
        {
            *slack -= step * entry;
            *norm = max_ignoring_nan(*norm, entry * entry * entering_norm);
        }
        if let LeavingVariable::Slack(row_index) = leaving {
            self.slack_values[row_index] = 0.0;
        }
        entering_norm
    }

    /// Takes the entering variable into the basis.
    #[inline(always)]
    fn add_to_basis(&mut self, entering: EnteringVariable, step: f64, norm: f64) {
        match entering {
            EnteringVariable::NonBasic(index) => {
                let NonBasicVariable { jump, row_indices } = self.non_basic.swap_remove(index);
                self.reduced_costs.swap_remove(index);
                self.basic.push(BasicVariable {
                    jump: jump as usize,
                    count: step,
                    row_indices,
                    norm,
                });
            }
            EnteringVariable::Tight(index) => {
                let row_index = usize::from(self.tight_rows.swap_remove(index));
                self.dual_values.swap_remove(index);
                self.inverse.remove_column(index);
                if let Some(&moved) = self.tight_rows.get(index) {
                    self.tight_index[usize::from(moved)] = index as u16;
                }
                self.tight_index[row_index] = NOT_TIGHT;
                self.slack_values[row_index] = step;
                self.norms[row_index] = norm;
            }
        }
    }
}

/// The index of the largest of `numbers`, and its value to 32 bits. None is negative, so they order
/// as their bit patterns do, which can be compared in vector registers.
#[inline(always)]
fn find_max(numbers: impl Iterator<Item = f64>) -> (usize, f64) {
    const INDEX_MASK: u64 = (1 << 20) - 1;
    let mut best = 0;
    for (index, number) in numbers.enumerate() {
        best = best.max(number.to_bits() & !INDEX_MASK | index as u64);
    }
    ((best & INDEX_MASK) as usize, f64::from_bits(best & !INDEX_MASK))
}

/// Unlike `f64::max`, which must look out for NaN, this is one instruction.
fn max_ignoring_nan(one: f64, other: f64) -> f64 {
    if one > other { one } else { other }
}
