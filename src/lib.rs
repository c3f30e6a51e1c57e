#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations)]
// Some crate-private items serve only the programs. The default build checks for dead code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod backgammon;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod conway;
mod file_kind;
mod harness;
mod sampling;
mod svg;
mod text;

pub mod testing {
    //! What the tests of both games share: the interface to a program, and the report on it.
    //!
    //! Nothing here starts a process. The caller passes a [`Program`] to
    //! [`backgammon::test::Suite`](crate::backgammon::test::Suite) or
    //! [`conway::test::Suite`](crate::conway::test::Suite).

    pub use crate::harness::{End, Example, Input, Limits, Program, Report, Row, Run};
}

pub use file_kind::FileKind;
/// The version of `rand` that [`backgammon::Roll::random`] takes its generator from.
pub use rand;
pub use text::{Excerpt, LineTooLong, UnknownName};
