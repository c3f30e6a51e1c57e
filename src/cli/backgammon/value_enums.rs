//! The library's enums as values of command-line options, with their help texts.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::backgammon::check::AnswerNotation;
use crate::backgammon::{Format, Kind};

impl ValueEnum for AnswerNotation {
    fn value_variants<'a>() -> &'a [Self] {
        Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.as_str()).help(match self {
            Self::Lab => "Only as the assignment specifies, with no other text",
            Self::Any => {
                "Also in standard notation or as the resulting positions, and among other text"
            }
        }))
    }
}

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.as_str()).help(match self {
            Self::Lab => "The assignment's 26 numbers and two dice",
            Self::Gnubg => "GNU Backgammon's Position ID and Match ID",
            Self::Xgid => "eXtreme Gammon's XGID",
            Self::Fibs => "A FIBS board line",
        }))
    }
}

impl ValueEnum for Kind {
    fn value_variants<'a>() -> &'a [Self] {
        Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.as_str()).help(match self {
            Self::Game => "From games of random plays",
            Self::Bar => "The mover is on the bar",
            Self::Bearoff => "Some play bears off",
            Self::Blocked => "There is no play",
            Self::Partial => "Some of the dice can be played, but not all",
            Self::LargerDie => "Either die can be played but not both, so the larger must be",
            Self::Mix => {
                "A case for each rule that `test` has a row for, then a few of all rules at once"
            }
        }))
    }
}
