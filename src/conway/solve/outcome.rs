//! The results of the solver.

use std::fmt;

use crate::conway::Jump;

/// The solver's answer. Every list of moves in it has been replayed through the rules.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// A solution, and none is shorter.
    Shortest(Vec<Jump>),
    /// The first solution found, as [`Solver::any`](super::Solver::any) asks.
    Found(Vec<Jump>),
    /// There is no solution.
    Impossible(Proof),
    /// The solver gave up.
    Unsettled {
        /// No solution has fewer moves.
        at_least: usize,
        /// The shortest solution found.
        best: Option<Vec<Jump>>,
        /// What stopped it.
        limit: Limit,
    },
}

impl Outcome {
    /// The solution, shortest or not, if one was found.
    pub fn moves(&self) -> Option<&[Jump]> {
        match self {
            Self::Shortest(moves) | Self::Found(moves) => Some(moves),
            Self::Unsettled { best, .. } => best.as_deref(),
            Self::Impossible(_) => None,
        }
    }

    /// The bounds on the length of a shortest solution, if there is one.
    pub(crate) fn get_bounds(&self) -> Bounds {
        let at_least = match self {
            Self::Shortest(moves) => moves.len(),
            Self::Unsettled { at_least, .. } => *at_least,
            Self::Found(_) | Self::Impossible(_) => 0,
        };
        Bounds { at_least, at_most: self.moves().map(<[_]>::len) }
    }
}

/// Why the solver gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// The deadline passed.
    Time,
    /// The search outgrew its memory.
    Memory,
    /// The observer of [`Solver::solve_watched`](super::Solver::solve_watched) said to stop.
    Cancelled,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "the time limit",
            Self::Memory => "the memory limit",
            Self::Cancelled => "the caller's request",
        })
    }
}

/// Why a board has no solution. `Display` says it in a player's words.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Proof {
    /// Conway's argument: the army weighs less than a piece on the goal does.
    Weight {
        /// Its greatest weight from any goal square, rounded. A piece there weighs 1.
        weight: f64,
    },
    /// The same argument, with weights made for this board.
    Weighting,
    /// A search of every possibility that no weighting rules out.
    Search,
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Weight { weight } => {
                f.write_str(
                    "by Conway's weight argument, with powers of the golden ratio as weights, \
                     the army weighs ",
                )?;
                if weight < 0.9999 {
                    write!(f, "{weight:.4}")?;
                } else {
                    f.write_str("more than 0.9999 but less than 1")?;
                }
                f.write_str(", a piece on the goal weighs 1, and no jump adds weight")
            }
            Self::Weighting => f.write_str(
                "the army passes Conway's test, but under a stronger weighting (a pagoda function) \
                 it weighs less than a piece on the goal, and no jump that could help adds weight",
            ),
            Self::Search => {
                f.write_str("the search finished, and no sequence of jumps reaches the goal")
            }
        }
    }
}

/// What is known of the length of a shortest solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// No solution has fewer moves.
    pub at_least: usize,
    /// The length of the best solution found.
    pub at_most: Option<usize>,
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at least {} move{}", self.at_least, if self.at_least == 1 { "" } else { "s" })?;
        match self.at_most {
            Some(at_most) => write!(f, ", at most {at_most}"),
            None => f.write_str(", if there is a solution at all"),
        }
    }
}
