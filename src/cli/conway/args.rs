//! The command line of `conway`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use clap::{Parser, Subcommand, value_parser};

use crate::cli::application::parse_seconds;
use crate::cli::input::InputFile;
use crate::cli::manuals::ManualCommand;
use crate::cli::test_command::{CommandWords, TestOptions, split_command};
use crate::conway::notation::moves::{self, WrittenJump};
use crate::conway::{Board, Game, MOST_MOVES, Square, Verdict, full_army, smallest_army};
use crate::text;

const EXAMPLES: &str = "\
Examples:
  conway 3 3 1 3  2 1 2 3  2 3 0 3
  conway -i -f board.in
  conway solve -f board.in
  conway play --level 3 --full --save moves.txt
  conway test -- ./Conway

Exit status: 0 done, 1 the answer is no, 2 bad input or a failed read or write, 3 gave up at a limit.";

/// Play, check and solve Conway's Soldiers
///
/// A piece jumps along a row or a column over a neighbour, which is removed, into an empty
/// square. The goal is to bring a piece to the top row. Without -i or a subcommand, the moves
/// given are checked.
#[derive(Parser)]
#[command(name = "conway", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Args {
    /// Read moves from standard input, one a line, and print the board after each
    #[arg(short, long, conflicts_with = "moves")]
    pub interactive: bool,
    #[command(flatten)]
    pub board: BoardArgs,
    #[command(flatten)]
    pub moves: MoveArgs,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print a shortest solution, or prove that there is none
    #[command(after_help = "Example:\n  conway solve -f board.in | conway -i -f board.in")]
    Solve(SolveArgs),
    /// Print a smallest army that can advance so many rows, as a board file
    #[command(after_help = "Example:\n  conway army 4 > board.in")]
    Army {
        /// The number of rows
        #[arg(value_parser = parse_count)]
        level: usize,
        /// Print a full army so many rows from the goal, which may then be 5 or more
        #[arg(long)]
        full: bool,
    },
    /// Print a new puzzle, as a board file
    #[command(after_help = "Example:\n  conway generate --moves 12 --seed 7 > board.in")]
    Generate {
        #[arg(long, value_name = "N", help = format!("The length of its shortest solution, at most {MOST_MOVES}"))]
        moves: usize,
        /// A number or any text; the same seed always gives the same puzzle [default: a new one]
        #[arg(long, value_name = "S")]
        seed: Option<String>,
    },
    /// Play on the full screen, with hints
    #[command(after_help = "Example:\n  conway play --level 3 --full --save moves.txt")]
    Play {
        #[command(flatten)]
        puzzle: PuzzleArgs,
        /// Resume the moves in this file if it exists, and save after each move [default: print the moves on leaving]
        #[arg(long, value_name = "FILE")]
        save: Option<PathBuf>,
        #[command(flatten)]
        moves: MoveArgs,
    },
    /// Build an army on the full screen
    #[command(after_help = "Examples:\n  conway edit board.in\n  conway edit --level 3 new.in")]
    Edit {
        #[command(flatten)]
        puzzle: PuzzleArgs,
        /// The board file to open or to start, saved after each change [default: print the board on leaving]
        #[arg(value_name = "FILE")]
        path: Option<PathBuf>,
    },
    /// Draw the board, with row and column numbers, at the start and after each move
    #[command(
        after_help = "Examples:\n  conway show --svg $(conway solve) > solution.svg\n  conway show --weights --level 5 --full"
    )]
    Show(ShowArgs),
    /// Test a solution of the assignment, rule by rule
    #[command(
        after_help = "Examples:\n  conway test -- ./Conway\n  conway test --class --build make --csv --each submissions/* -- ./Conway",
        mut_arg("command", |command| command.required(false).required_unless_present("class"))
    )]
    Test {
        /// Also test the C++ class in conway.h and conway.cpp; COMMAND may then be left out
        #[arg(long)]
        class: bool,
        /// Run the class's code under this command, such as 'runuser -u student --'
        #[arg(long, value_name = "COMMAND", requires = "class", value_parser = split_command)]
        class_wrapper: Option<CommandWords>,
        #[command(flatten)]
        options: TestOptions,
    },
    #[command(flatten)]
    Manual(ManualCommand),
}

#[derive(clap::Args)]
pub struct SolveArgs {
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
    /// Stop at the first solution, shortest or not
    #[arg(long)]
    pub any: bool,
    /// Give up after this long, with exit status 3
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    pub timeout: Duration,
}

#[derive(clap::Args)]
pub struct ShowArgs {
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
    /// Write one SVG picture, animated if there are moves
    #[arg(long)]
    pub svg: bool,
    /// With --svg: draw a small board for each move, for printing
    #[arg(long, requires = "svg")]
    pub steps: bool,
    /// Show each square's weight in Conway's proof, and the army's total after each move
    #[arg(long)]
    pub weights: bool,
    #[command(flatten)]
    pub moves: MoveArgs,
}

fn parse_count(digits: &str) -> Result<usize> {
    text::parse_decimal(digits.as_bytes()).context("expected a whole number of 0 or more")
}

#[derive(clap::Args)]
pub struct BoardArgs {
    /// The board: width and height, then rows of X and . [default: the four-piece puzzle]
    #[arg(short, long)]
    file: Option<InputFile>,
    /// In place of a file: the smallest army that can advance this many rows, from 1 to 4
    #[arg(long, value_name = "N", conflicts_with = "file", value_parser = value_parser!(u32).range(1..))]
    level: Option<u32>,
    /// With --level: a full army N rows from the goal, where N may be 5 or more
    #[arg(long, requires = "level")]
    full: bool,
}

impl BoardArgs {
    pub fn load_board(&self) -> Result<Board> {
        match (&self.file, self.level) {
            (Some(file), _) => Board::read(file.open_bytes()?).with_context(|| file.clone()),
            (None, Some(level)) if self.full => full_army(level as usize).context("--level"),
            (None, Some(level)) => smallest_army(level as usize)
                .map_err(|reason| anyhow!("--level is 1 to 4 without --full, since {reason}")),
            (None, None) => Ok(Board::default()),
        }
    }
}

#[derive(clap::Args)]
pub struct PuzzleArgs {
    #[command(flatten)]
    board: BoardArgs,
    /// Reach this square in place of the top row
    #[arg(long, value_name = "R,C")]
    target: Option<Square>,
}

impl PuzzleArgs {
    pub fn has_default_board(&self) -> bool {
        self.board.file.is_none() && self.board.level.is_none()
    }

    pub fn load_game(&self) -> Result<Game> {
        self.start_game(self.board.load_board()?)
    }

    pub fn start_game(&self, board: Board) -> Result<Game> {
        match self.target {
            Some(square) => Game::new(board).with_target(square).context("--target"),
            None => Ok(Game::new(board)),
        }
    }
}

#[derive(clap::Args)]
pub struct MoveArgs {
    /// Four numbers a move: row and column from, row and column to, counted from 0
    #[arg(value_name = "R C R C", allow_negative_numbers = true)]
    moves: Vec<String>,
}

impl MoveArgs {
    pub fn parse_moves(&self) -> Result<Vec<WrittenJump<'_>>> {
        parse_move_words(&self.moves)
    }
}

pub fn parse_move_words(words: &[String]) -> Result<Vec<WrittenJump<'_>>> {
    moves::parse_moves(words).map_err(|(number, error)| anyhow!("move {number}: {error}"))
}

/// Makes `moves` up to the first illegal one, and returns the message about that.
pub fn play_moves(game: &mut Game, moves: &[WrittenJump<'_>]) -> Option<String> {
    match game.play(moves.iter().map(|&written| written.into())) {
        Verdict::Illegal { index, reason } => {
            Some(format!("illegal move {} in position {}: {reason}", moves[index], index + 1))
        }
        Verdict::Solved | Verdict::Unfinished => None,
    }
}
