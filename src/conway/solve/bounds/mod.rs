//! The arguments that rule out targets, squares and subproblems. All are exact or conservative.

pub mod pagoda;
pub mod reach;
pub mod weight;
