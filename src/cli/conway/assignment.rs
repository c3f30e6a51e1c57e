//! The assignment's two modes: checking a list of moves, and playing line by line.

use std::io::{self, Write};

use anyhow::{Context, Result};

use super::APPLICATION;
use super::args::{BoardArgs, MoveArgs};
use crate::cli::input::InputFile;
use crate::cli::output::{self, ignore_broken_pipe};
use crate::conway::notation::moves::parse_line;
use crate::conway::{Board, Game, Reply};
use crate::text::{Line, LineReader};

pub fn check_moves(board: &BoardArgs, moves: &MoveArgs) -> Result<()> {
    let moves = moves.parse_moves()?;
    output::print_text(Reply::to_list(&mut Game::new(board.load_board()?), &moves))
}

pub fn play_lines(board: Board) -> Result<()> {
    let (mut game, input) = (Game::new(board), InputFile::from_stdin());
    let (mut lines, mut out) = (LineReader::new(input.open_text()?), output::lock_stdout());
    let mut write_result = write!(out, "{game}").and_then(|()| out.flush());
    while write_result.is_ok()
        && !game.is_solved()
        && let Some(line) = lines.read_line().with_context(|| input.clone())?
    {
        write_result = reply_to_line(&mut game, line, &mut out);
        // The next read may block on a program that is waiting for this output.
        if lines.is_drained() || game.is_solved() {
            write_result = write_result.and_then(|()| out.flush());
        }
    }
    ignore_broken_pipe(write_result)
}

fn reply_to_line(game: &mut Game, line: Line<'_>, out: &mut impl Write) -> io::Result<()> {
    match line.text.map_err(anyhow::Error::from).and_then(|text| Ok(parse_line(text)?)) {
        Ok(None) => {}
        Ok(Some(jump)) => write!(out, "{}", Reply::to_move(game, jump))?,
        Err(error) => {
            out.flush()?;
            APPLICATION.print_diagnostic(format_args!("stdin:{}: {error}", line.number));
        }
    }
    Ok(())
}
