//! `conway play` and `conway edit`: loading, running the terminal UI, and saving.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::APPLICATION;
use super::args::{MoveArgs, PuzzleArgs, parse_move_words, play_moves};
use super::save_file::SaveFile;
use super::tui::{Editor, Player, has_terminal, run_app};
use crate::cli::output;
use crate::conway::notation::board_file::{extract_annotations, read_file_text};
use crate::conway::{Board, Game, Goal};
use crate::text::{self, MAX_LINE_BYTES};

/// Without a `save_path`, the moves are printed on leaving.
pub fn play_game(puzzle: &PuzzleArgs, moves: &MoveArgs, save_path: Option<&Path>) -> Result<()> {
    let (moves, mut game) = (moves.parse_moves()?, puzzle.load_game()?);
    let save_file = save_path.map(SaveFile::new).transpose()?;
    if let Some(file) = &save_file {
        resume_game(&mut game, file)
            .with_context(|| format!("{}: cannot resume", file.get_name()))?;
    }
    if let Some(message) = play_moves(&mut game, &moves) {
        bail!(message);
    }
    ensure!(has_terminal(), "play needs a terminal; `conway -i` reads moves from a file or a pipe");
    let format_moves =
        |game: &Game| game.moves().iter().map(|jump| format!("{jump}\n")).collect::<String>();
    let save_game =
        |game: &Game| save_file.as_ref().map_or(Ok(()), |file| file.save(format_moves(game)));
    save_game(&game)?;
    let mut player = Player::new(game);
    let result = run_app(&mut player, save_game);
    // After a failed save, only stdout can preserve the work.
    if save_file.is_none() || result.is_err() {
        output::print_text(format_moves(&player.game))?;
    }
    result
}

fn resume_game(game: &mut Game, file: &SaveFile) -> Result<()> {
    let Some(source) = file.open_existing()? else { return Ok(()) };
    let mut text = Vec::new();
    text::decode_stream(source).take(MAX_LINE_BYTES as u64 + 1).read_to_end(&mut text)?;
    ensure!(text.len() <= MAX_LINE_BYTES, "the file exceeds the 16 MiB limit");
    let words = [String::from_utf8_lossy(&text::normalize_to_ascii(&text)).into_owned()];
    let moves = parse_move_words(&words)?;
    if let Some(message) = play_moves(game, &moves) {
        bail!("the moves do not fit this board: {message}");
    }
    ensure!(
        game.total_moves() == moves.len(),
        "the moves do not fit this board, which is solved after {} of the {}",
        game.total_moves(),
        moves.len()
    );
    Ok(())
}

/// Without a `path`, the board is printed on leaving.
pub fn edit_board(puzzle: &PuzzleArgs, path: Option<&Path>) -> Result<()> {
    let save_file = path.map(SaveFile::new).transpose()?;
    let saved_board =
        save_file.as_ref().map(|file| load_saved_board(file, puzzle)).transpose()?.flatten();
    let is_new = saved_board.is_none();
    let (game, annotations) = match saved_board {
        Some((board, annotations)) => (puzzle.start_game(board)?, annotations),
        None => (puzzle.load_game()?, String::new()),
    };
    ensure!(
        has_terminal(),
        "edit needs a terminal; a board file is plain text, so any editor will do"
    );
    let initial_goal = game.goal();
    let mut editor = Editor::new(game, annotations.len())?;
    let save_game = |game: &Game| {
        save_file
            .as_ref()
            .map_or(Ok(()), |file| file.save(format_args!("{annotations}{}", game.board().file())))
    };
    if is_new {
        save_game(&editor.game)?;
    }
    let result = run_app(&mut editor, save_game);
    if save_file.is_none() || result.is_err() {
        output::print_text(editor.game.board().file())?;
    }
    if let goal @ Goal::Target(square) = editor.game.goal()
        && goal != initial_goal
    {
        APPLICATION.print_diagnostic(format_args!(
            "the target has moved with the army: use --target {square}"
        ));
    }
    result
}

/// Returns the board in `file` with its title and comments, if the file exists and is not empty.
fn load_saved_board(file: &SaveFile, puzzle: &PuzzleArgs) -> Result<Option<(Board, String)>> {
    let Some(source) = file.open_existing()? else { return Ok(None) };
    let text = read_file_text(source).with_context(|| file.get_name())?;
    if text.is_empty() {
        return Ok(None);
    }
    ensure!(
        puzzle.has_default_board(),
        "{} exists, so -f and --level would overwrite it; leave them out, or name a new file",
        file.get_name()
    );
    Ok(Some((
        Board::from_file_text(&text).with_context(|| file.get_name())?,
        extract_annotations(&text),
    )))
}
