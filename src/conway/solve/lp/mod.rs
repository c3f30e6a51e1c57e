//! The linear relaxation of the model, solved in floating point. No proof depends on it.

mod inverse;
pub mod simplex;
