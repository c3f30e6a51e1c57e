//! A partial solution, built backwards from the target in exact arithmetic.
//!
//! Four pieces in a 2 by 2 block reach a diagonal neighbour in three moves in two ways: two
//! horizontal jumps and a vertical one, or the reverse. The search needs only one shortest
//! solution, so it looks for one with the fewest horizontal jumps, in which the first way is
//! dominated.

use std::collections::hash_map::Entry;

use arrayvec::ArrayVec;
use foldhash::HashMap;

use super::model::{COEFFICIENTS, HORIZONTAL, Model, VERTICAL};
use super::symmetry::Reflection;

#[derive(Clone)]
pub struct PartialSolution {
    /// The jumps that are fixed, in no particular order.
    pub jumps: Vec<usize>,
    /// By jump: whether the solution may make it, or make it again.
    pub is_allowed: Vec<bool>,
    /// By row: the pieces left after those jumps. A negative balance is a violated row.
    pub piece_balance: Vec<i32>,
    /// The reflections that preserve the board and this partial solution.
    reflections: ArrayVec<Reflection, 3>,
}

impl PartialSolution {
    pub fn new(model: &Model) -> Self {
        let mut is_allowed = vec![true; model.jumps.len()];
        if model.symmetry.has_axis_swap_symmetry {
            for jump in VERTICAL.iter().filter_map(|&side| model.landing_jumps[0][side]) {
                is_allowed[jump] = false;
            }
        }
        Self {
            jumps: Vec::new(),
            is_allowed,
            piece_balance: model.piece_balance.clone(),
            reflections: model.symmetry.reflections.clone(),
        }
    }

    /// Adds each jump that is the only way to repair a violated row, which keeps a long forced line
    /// out of the relaxation. The loop is bounded, since an infeasible model could force jumps
    /// forever.
    pub fn with_forced_jumps(mut self, model: &Model) -> Self {
        for _ in 0..model.piece_balance.len() {
            let mut violated_rows = (0..model.landing_jumps.len())
                .filter(|&row_index| self.piece_balance[row_index] < 0);
            let find_forced_jump = |row_index| {
                let mut jumps = self.iter_repairing_jumps(model, row_index);
                jumps.next().filter(|&jump| model.is_board_jump(jump) && jumps.next().is_none())
            };
            let Some(jump) = violated_rows.find_map(find_forced_jump) else { break };
            self.add_jump(model, jump);
        }
        self
    }

    /// The allowed jumps that land on `row_index`.
    pub fn iter_repairing_jumps(
        &self,
        model: &Model,
        row_index: usize,
    ) -> impl Iterator<Item = usize> {
        model.landing_jumps[row_index].into_iter().flatten().filter(|&jump| self.is_allowed[jump])
    }

    /// A row with a negative balance, which is always a near one.
    pub fn find_violated_row(&self) -> Option<usize> {
        self.piece_balance.iter().position(|&piece_balance| piece_balance < 0)
    }

    /// Forbids a board jump, once the solutions that make it have been searched. Its reflections
    /// are forbidden too, since their solutions are reflections of those.
    pub fn forbid_jump(&mut self, model: &Model, jump: usize) {
        self.is_allowed[jump] = false;
        for image in
            self.reflections.iter().filter_map(|&reflection| model.reflect_jump(jump, reflection))
        {
            self.is_allowed[image] = false;
        }
    }

    /// Adds a board jump, and forbids the jumps that it makes dominated.
    pub fn add_jump(&mut self, model: &Model, jump: usize) {
        self.jumps.push(jump);
        // A jump and its reverse together only lose two pieces.
        let [from, over, to] = model.get_row_indices(jump);
        for other in model.landing_jumps[from].into_iter().flatten() {
            self.is_allowed[other] &= model.get_row_indices(other) != [to, over, from];
        }
        self.reflections
            .retain(|&mut reflection| model.reflect_jump(jump, reflection) == Some(jump));
        for (row_index, coefficient) in model.get_row_indices(jump).into_iter().zip(COEFFICIENTS) {
            self.piece_balance[row_index] -= i32::from(coefficient);
        }
        for block in iter_dominated_blocks(model, jump) {
            let mut missing = block.into_iter().filter(|jump| !self.jumps.contains(jump));
            if let (Some(last), None) = (missing.next(), missing.next()) {
                self.is_allowed[last] = false;
            }
        }
    }
}

/// The dominated block moves that `jump` is part of.
fn iter_dominated_blocks(model: &Model, jump: usize) -> impl Iterator<Item = [usize; 3]> {
    let [.., to] = model.get_row_indices(jump);
    let column = VERTICAL.into_iter().filter_map(move |side| model.get_board_landing(to, side));
    let ends = column.flat_map(|vertical| model.get_row_indices(vertical));
    let sides = VERTICAL
        .into_iter()
        .flat_map(|vertical| HORIZONTAL.map(|horizontal| (vertical, horizontal)));
    let blocks = ends
        .flat_map(move |end| sides.clone().filter_map(move |sides| find_block(model, end, sides)));
    blocks.filter(move |block| block.contains(&jump))
}

/// A vertical jump onto `end` and the horizontal ones that feed it, if the other way is open too.
fn find_block(
    model: &Model,
    end: usize,
    (vertical, horizontal): (usize, usize),
) -> Option<[usize; 3]> {
    let last =
        model.get_board_landing(end, horizontal).and(model.get_board_landing(end, vertical))?;
    let [from, over, _] = model.get_row_indices(last);
    Some([
        last,
        model.get_board_landing(from, horizontal)?,
        model.get_board_landing(over, horizontal)?,
    ])
}

/// The piece balances that the search has visited, each with the fewest horizontal jumps that led
/// to it.
///
/// The search explores the branch with a jump before the one without, so all completions of an
/// earlier partial solution have been searched. A later one with the same balance has the same
/// completions.
#[derive(Default)]
pub struct TranspositionTable {
    horizontal_counts: HashMap<Box<[(u16, i16)]>, usize>,
    bytes: usize,
}

impl TranspositionTable {
    const MAX_BYTES: usize = 48 << 20;

    /// Records `partial_solution`. Returns `false` if an earlier one dominates it.
    pub fn insert_if_better(&mut self, model: &Model, partial_solution: &PartialSolution) -> bool {
        if self.bytes > Self::MAX_BYTES {
            *self = Self::default();
        }
        let changes = (0..)
            .zip(partial_solution.piece_balance.iter().zip(&model.piece_balance))
            .filter(|(_, (current, start))| current != start);
        let changes = changes
            .map(|(row_index, (current, start))| (row_index, (current - start) as i16))
            .collect();
        let horizontal =
            partial_solution.jumps.iter().filter(|&&jump| model.is_horizontal(jump)).count();
        match self.horizontal_counts.entry(changes) {
            Entry::Occupied(earlier) if *earlier.get() <= horizontal => return false,
            Entry::Occupied(mut earlier) => *earlier.get_mut() = horizontal,
            Entry::Vacant(new) => {
                self.bytes += 80 + size_of_val(&**new.key());
                new.insert(horizontal);
            }
        }
        true
    }
}
