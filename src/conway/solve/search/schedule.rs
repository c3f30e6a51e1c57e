//! How fast iterative deepening raises the cutoff.
//!
//! Each iteration repeats the work of the last, so it should take a few times as many pivots. One
//! that takes far more is abandoned, and the next has a lower cutoff.

/// A smaller difference in pivots is ignored.
const MIN_PIVOT_DIFFERENCE: u64 = 500;
const MIN_MARGIN: f64 = 0.03;

pub struct DeepeningSchedule {
    /// The distance from the lower bound to the cutoff, as a fraction of the bound.
    margin: f64,
    typical_pivot_count: u64,
}

impl DeepeningSchedule {
    pub fn new() -> Self {
        Self { margin: 0.1, typical_pivot_count: 0 }
    }

    pub fn get_next_cutoff(&self, lower_bound: u32) -> u32 {
        (f64::from(lower_bound) * (1.0 + self.margin)) as u32
    }

    /// The number of pivots after which the next iteration is abandoned.
    pub fn get_pivot_budget(&self) -> u64 {
        6 * self.typical_pivot_count + 4 * MIN_PIVOT_DIFFERENCE
    }

    pub fn record_finished_iteration(&mut self, pivot_count: u64) {
        if pivot_count > 4 * self.typical_pivot_count + MIN_PIVOT_DIFFERENCE {
            self.margin = (0.7 * self.margin).max(MIN_MARGIN);
        } else if pivot_count < 2 * self.typical_pivot_count + MIN_PIVOT_DIFFERENCE {
            self.margin *= 2.0;
        }
        self.typical_pivot_count = self.typical_pivot_count.max(pivot_count);
    }

    /// The iteration from `lower_bound` to `cutoff` exceeded its budget.
    pub fn record_abandoned_iteration(&mut self, lower_bound: u32, cutoff: u32) {
        let halved_margin =
            f64::from(cutoff.saturating_sub(lower_bound)) / f64::from(lower_bound) / 2.0;
        self.margin = halved_margin.max(MIN_MARGIN);
        self.typical_pivot_count = self.typical_pivot_count * 5 / 2 + MIN_PIVOT_DIFFERENCE;
    }
}
