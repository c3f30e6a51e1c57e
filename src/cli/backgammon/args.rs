//! The command line of `backgammon`.

use anyhow::{Result, ensure};
use clap::{Parser, Subcommand, ValueEnum, value_parser};

use crate::backgammon::check::AnswerNotation;
use crate::backgammon::{Format, Kind, Roll};
use crate::cli::input::InputFile;
use crate::cli::manuals::ManualCommand;
use crate::cli::test_command::TestOptions;

const EXAMPLES: &str = "\
Examples:
  backgammon < data.txt > out.txt
  echo '0,0, 2,0,0,0,0,-5, 0,-3,0,0,0,5, -5,0,0,0,3,0, 5,0,0,0,0,-2; 6,1' | backgammon
  echo 4HPwATDgc/ABMA | backgammon --dice 3,1 --format standard
  backgammon test -- java lab4.Test
  backgammon check data.txt my-out.txt

Exit status: 0 done, 1 the answer is no, 2 bad input or a failed read or write.";

/// List every legal backgammon play, one line for each situation read
///
/// A situation is 26 numbers (the opponent's bar, your bar, points 24 down to 1, with the
/// opponent's checkers negative), a semicolon and two dice. GNU Backgammon IDs, XGIDs and FIBS
/// board lines are read too.
#[derive(Parser)]
#[command(name = "backgammon", version, after_help = EXAMPLES)]
pub struct Args {
    /// Files of situations; none, or -, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<InputFile>,
    /// How to write the plays [default: lab]
    #[arg(long)]
    pub format: Option<PlaysFormat>,
    #[command(flatten)]
    pub read_options: ReadOptions,
    #[command(subcommand)]
    command: Option<Command>,
}

impl Args {
    /// Returns the subcommand, unless an option before it is one that it does not use.
    pub fn get_subcommand(&self) -> Result<Option<&Command>> {
        let Some(command) = &self.command else { return Ok(None) };
        let reads_files = matches!(command, Command::Check(_) | Command::Convert { .. });
        let uses_dice =
            reads_files || matches!(command, Command::Apply { .. } | Command::Show { .. });
        ensure!(
            self.format.is_none() && self.files.is_empty(),
            "--format and FILE cannot come before a subcommand"
        );
        ensure!(
            uses_dice || self.read_options.dice.roll.is_none(),
            "this subcommand does not use --dice"
        );
        ensure!(
            reads_files || !self.read_options.extract,
            "this subcommand does not use --extract"
        );
        Ok(Some(command))
    }
}

// How files of situations are read. These options may come before a subcommand or after it.
#[derive(Clone, Copy, clap::Args)]
pub struct ReadOptions {
    #[command(flatten)]
    pub dice: DiceOption,
    /// Pick the situations out of any text, as is done for text that draws a board
    #[arg(long)]
    pub extract: bool,
}

impl ReadOptions {
    pub fn merge(self, other: Self) -> Result<Self> {
        Ok(Self { dice: self.dice.merge(other.dice)?, extract: self.extract || other.extract })
    }
}

impl DiceOption {
    pub fn merge(self, other: Self) -> Result<Self> {
        ensure!(self.roll.is_none() || other.roll.is_none(), "--dice is given twice");
        Ok(Self { roll: self.roll.or(other.roll) })
    }
}

#[derive(Clone, Copy, clap::Args)]
pub struct DiceOption {
    /// The roll for positions that have none, such as 6,1
    #[arg(long = "dice", value_name = "ROLL")]
    pub roll: Option<Roll>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Test someone's move generator, rule by rule, and show small examples of its failures
    #[command(
        after_help = "Examples:\n  backgammon test -- java lab4.Test\n  backgammon test --csv --each submissions/* -- java lab4.Test"
    )]
    Test {
        /// How answers may be written; any drops the row for the output format
        #[arg(long, value_name = "NOTATION", default_value = "lab")]
        notation: AnswerNotation,
        /// How situations are sent
        #[arg(long, value_name = "FORMAT", default_value = "lab")]
        send: Format,
        #[command(flatten)]
        options: TestOptions,
    },
    /// Grade files of answers by the rules, whatever their order and spelling
    #[command(after_help = "Example:\n  backgammon check data.txt class/*.txt")]
    Check(CheckArgs),
    /// Print the board after a play, or the rule that the play breaks
    #[command(after_help = "Example:\n  backgammon apply 4HPwATDgc/ABMA:cAkHAAAAAAAE '13/7 8/7'")]
    Apply {
        /// A situation in any format
        #[arg(allow_hyphen_values = true)]
        situation: String,
        /// Such as 13-7,8-7 or 13/7 8/7; a pass is "no play" or a period
        #[arg(required = true)]
        play: Vec<String>,
        #[command(flatten)]
        dice: DiceOption,
    },
    /// Draw the board, and a play on it
    #[command(
        after_help = "Example:\n  backgammon show --svg 4HPwATDgc/ABMA:cAkHAAAAAAAE '13/7 8/7' > play.svg"
    )]
    Show {
        /// Write an SVG picture in place of text
        #[arg(long)]
        svg: bool,
        /// A situation, or a position without a roll, in any format
        #[arg(allow_hyphen_values = true)]
        situation: String,
        /// Such as 13-7,8-7 or 13/7 8/7
        play: Vec<String>,
        #[command(flatten)]
        dice: DiceOption,
    },
    /// Print situations that put a move generator to the test
    #[command(after_help = "Example:\n  backgammon generate -n 200 --seed 7 --kind bearoff")]
    Generate {
        /// How many
        #[arg(short = 'n', long, default_value_t = 100)]
        count: usize,
        /// The same seed always gives the same situations
        #[arg(long, default_value_t = 0)]
        seed: u64,
        /// What they test
        #[arg(long, default_value = "mix")]
        kind: Kind,
    },
    /// Count the play sequences to a depth, with all 21 rolls at each turn
    #[command(after_help = "Example:\n  backgammon perft 2 --divide")]
    Perft {
        /// The number of turns
        #[arg(value_parser = value_parser!(u8).range(..=64))]
        depth: u8,
        /// Where to start, in any format; its roll is ignored [default: the opening position]
        #[arg(allow_hyphen_values = true)]
        situation: Option<String>,
        /// Give the count for each first roll, then the total
        #[arg(long)]
        divide: bool,
    },
    /// Rewrite situations in another format, line by line
    #[command(after_help = "Example:\n  backgammon convert --to xgid data.txt")]
    Convert {
        /// The format to write
        #[arg(long, value_name = "FORMAT")]
        to: Format,
        /// Files of situations; none, or -, is standard input
        #[arg(value_name = "FILE")]
        files: Vec<InputFile>,
        #[command(flatten)]
        read_options: ReadOptions,
    },
    /// Replay .mat match files, and report each illegal play
    #[command(after_help = "Example:\n  backgammon replay --situations final.mat | backgammon")]
    Replay {
        /// Print every situation of the match in place of the report
        #[arg(long)]
        situations: bool,
        /// With --situations: their format; all but lab have the cube and the score [default: lab]
        #[arg(long, value_name = "FORMAT", requires = "situations")]
        to: Option<Format>,
        /// Match files; - is standard input
        #[arg(value_name = "MATCH", required = true)]
        matches: Vec<InputFile>,
    },
    #[command(flatten)]
    Manual(ManualCommand),
}

#[derive(clap::Args)]
pub struct CheckArgs {
    /// The situations; - is standard input
    pub data: InputFile,
    /// Files with one answer for each situation; - is standard input
    #[arg(required = true)]
    pub answers: Vec<InputFile>,
    /// Show every finding, not just the smallest few of each kind
    #[arg(long)]
    pub all: bool,
    /// Write the report as JSON Lines
    #[arg(long)]
    pub json: bool,
    /// Write a table with a row for each file
    #[arg(long, conflicts_with_all = ["json", "all"])]
    pub csv: bool,
    /// How answers may be written
    #[arg(long, default_value = "any")]
    pub notation: AnswerNotation,
    #[command(flatten)]
    pub read_options: ReadOptions,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum PlaysFormat {
    /// The assignment's: 13-7,8-7;13-7-6.
    #[default]
    Lab,
    /// GNU Backgammon's: 13/7 8/7; 13/6
    Standard,
    /// The resulting positions, as `check` reads them: 26 numbers each, with ; between them
    Positions,
    /// An object with each play's steps, spellings and resulting position
    Json,
    /// The number of plays
    Count,
}
