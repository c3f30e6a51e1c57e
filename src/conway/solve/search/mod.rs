//! The searches: branch and bound under iterative deepening, with a forward search and a beam
//! search beside it.

mod beam;
mod branch_and_bound;
pub mod deepening;
pub mod forward;
pub mod monitor;
mod node;
mod pseudocost;
mod schedule;
