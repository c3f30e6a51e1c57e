//! A game as numbered boards of text, with or without colour.

use std::fmt::{self, Formatter};

use anstyle::{AnsiColor, Style};

use super::{Picture, format_game_status, measure_text_widths};
use crate::conway::{Board, Goal, Jump, Square};

/// For numbers, for moves, for the goal and for the piece that has just landed.
const STYLES: [Style; 4] = [
    Style::new().dimmed(),
    Style::new().bold(),
    AnsiColor::Green.on_default(),
    AnsiColor::Yellow.on_default().bold(),
];

/// The board at the start, and after each move.
impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (game, mut board, [_, strong, ..]) = (self.game, self.game.start(), self.get_styles());
        if let Some(legend) = self.format_weight_legend() {
            writeln!(f, "{legend}")?;
        }
        self.write_board(&board, None, f)?;
        for (number, &jump) in (1..).zip(game.moves()) {
            board.toggle_jump(jump);
            writeln!(f, "\n{strong}move {number}: {jump}{strong:#}")?;
            self.write_board(&board, Some(jump), f)?;
        }
        if game.is_solved() {
            writeln!(f, "\n{strong}{}{strong:#}", format_game_status(game))
        } else {
            Ok(())
        }
    }
}

impl Picture<'_> {
    fn get_styles(&self) -> [Style; 4] {
        if self.is_coloured { STYLES } else { [Style::new(); 4] }
    }

    fn write_board(
        &self,
        board: &Board,
        last_jump: Option<Jump>,
        f: &mut Formatter<'_>,
    ) -> fmt::Result {
        let ((margin, cell), [faint, _, green, yellow]) =
            (measure_text_widths(board, self.weight_origin), self.get_styles());
        write!(f, "{:margin$}{faint}", "")?;
        (0..board.width()).try_for_each(|column| write!(f, "{column:cell$}"))?;
        writeln!(f, "{faint:#}")?;

        for (row, pieces) in board.rows().enumerate() {
            write!(f, "{faint}{row:margin$}{faint:#}")?;
            match last_jump.map(|jump| jump.to).filter(|square| square.row == row) {
                landing if let Some(origin) = self.weight_origin => {
                    for (column, &has_piece) in pieces.iter().enumerate() {
                        let square = Square::new(row, column);
                        let text = format!(
                            "{}{}",
                            if has_piece { "X" } else { "" },
                            square.measure_distance(origin)
                        );
                        let style = if landing == Some(square) {
                            yellow
                        } else if has_piece {
                            Style::new()
                        } else {
                            faint
                        };
                        write!(f, "{style}{text:>cell$}{style:#}")?;
                    }
                }
                Some(Square { column, .. }) => {
                    write_squares(&pieces[..column], cell, 0, f)?;
                    write!(f, "{:1$}{yellow}[X]{yellow:#}", "", cell - 2)?;
                    write_squares(&pieces[column + 1..], cell, 1, f)?;
                }
                None => write_squares(pieces, cell, 0, f)?,
            }
            match self.game.goal() {
                Goal::TopRow if row == 0 => writeln!(f, "  {green}goal{green:#}"),
                Goal::Target(square) if square.row == row => {
                    writeln!(f, "  {green}goal: column {}{green:#}", square.column)
                }
                _ => writeln!(f),
            }?;
        }
        self.format_total_weight(board, last_jump).map_or(Ok(()), |total| writeln!(f, "{total}"))
    }
}

/// Writes each square right-aligned in `cell` characters, omitting the first `skipped_length`.
fn write_squares(
    pieces: &[bool],
    cell: usize,
    mut skipped_length: usize,
    f: &mut Formatter<'_>,
) -> fmt::Result {
    // A row can have millions of squares.
    pieces.chunks(4096).try_for_each(|pieces| {
        let mut text = vec![b' '; cell * pieces.len()];
        for (text, &piece) in text.chunks_exact_mut(cell).zip(pieces) {
            text[cell - 1] = if piece { b'X' } else { b'.' };
        }
        f.write_str(&String::from_utf8_lossy(&text[std::mem::take(&mut skipped_length)..]))
    })
}
