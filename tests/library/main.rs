//! The library, against slow and obvious references. Every random test is seeded.

mod check;
mod conway;
mod conway_reference;
mod edge_cases;
mod game;
mod generator;
mod harness;
mod notation;
mod plays;
mod reference;
mod solver;

use proptest::test_runner::{Config, RngSeed};

fn build_seeded_config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() }
}

macro_rules! bugs {
    ($($bug:ident)*) => {
        /// Each breaks one rule, and no other.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Bug { $($bug),* }
        pub const BUGS: &[Bug] = &[$(Bug::$bug),*];
    };
}

use bugs;
