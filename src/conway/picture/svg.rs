//! A board as SVG, and a game as a sheet of small boards.

use std::io::{self, Write};

use super::{BadPicture, Picture, format_game_status};
use crate::conway::{Board, Goal, Jump, Square};
use crate::svg::{Attributes, Point, SvgWriter, format_point};

pub const BACKGROUND_COLOUR: &str = "#f7f2e7";
pub const PIECE_COLOURS: [&str; 2] = ["#27496d", "#142a41"];
const TEXT_COLOUR: &str = "#5b5346";
const CELL_SIZE: f64 = 56.0;
const MARGIN: f64 = 36.0;
/// The height of a line of text under a small board.
const CAPTION_HEIGHT: f64 = 50.0;
pub const LINE_HEIGHT: f64 = 20.0;
const SHEET_SCALE: f64 = 0.36;
/// The sheet's height divided by its width, which is about that of a page.
const PAGE_ASPECT_RATIO: f64 = 1.3;

impl Picture<'_> {
    /// Writes an SVG sheet for printing, with a small board for each move and one for the end.
    ///
    /// # Errors
    /// If they have over 250,000 squares in all, or writing fails.
    pub fn write_steps_svg(&self, mut out: impl Write) -> Result<(), BadPicture> {
        let (game, mut board) = (self.game, self.game.start());
        let board_count = game.total_moves() + 1;
        self.check_size(board_count)?;
        let (width, board_height) = measure_board(&board);
        let caption_count = if self.weight_origin.is_some() { 2.0 } else { 1.0 };
        let height = board_height + caption_count * CAPTION_HEIGHT;
        let column_count = ((board_count as f64 * height / width / PAGE_ASPECT_RATIO).sqrt().ceil()
            as usize)
            .min(board_count);
        let get_corner = |column: usize, row: usize| (column as f64 * width, row as f64 * height);
        let (right, bottom) = get_corner(column_count, board_count.div_ceil(column_count));
        let title = format!("Conway's Soldiers: {}", format_game_status(game));
        let legend = self.format_weight_legend().zip(self.format_total_weight(&board, None));
        let legend = legend.map(|(legend, total)| format!("{legend}; at the start, {total}"));
        let legend_height = if legend.is_some() { LINE_HEIGHT } else { 0.0 };
        let sheet_size =
            ((SHEET_SCALE * right).ceil(), (SHEET_SCALE * bottom).ceil() + legend_height);
        Ok(SvgWriter::write_document(&mut out, (&title, sheet_size, "#fff"), |svg| {
            for index in 0..board_count {
                let jump = game.moves().get(index).copied();
                let move_caption = jump
                    .map_or(format_game_status(game), |jump| format!("move {}: {jump}", index + 1));
                let transform = format!(
                    "scale({SHEET_SCALE})translate({})",
                    format_point(get_corner(index % column_count, index / column_count))
                );
                svg.write_element("g", &[("transform", &transform)], |svg| {
                    self.draw_step(svg, &board, jump, 22.0)?;
                    let x = width.midpoint(MARGIN - 22.0);
                    draw_fitted_label(svg, (x, board_height), (width, 30.0), &move_caption)?;
                    let Some(jump) = jump else { return Ok(()) };
                    board.toggle_jump(jump);
                    let Some(total) = self.format_total_weight(&board, Some(jump)) else {
                        return Ok(());
                    };
                    draw_fitted_label(
                        svg,
                        (x, board_height + 0.7 * CAPTION_HEIGHT),
                        (width, 22.0),
                        &total,
                    )
                })?;
            }
            let legend_centre = (sheet_size.0 / 2.0, sheet_size.1 - legend_height);
            legend.map_or(Ok(()), |legend| {
                draw_fitted_label(svg, legend_centre, (sheet_size.0, 11.0), &legend)
            })
        })?)
    }

    /// Draws a board that is not animated, and the arrow of `jump`.
    pub(super) fn draw_step(
        &self,
        svg: &mut SvgWriter<'_>,
        board: &Board,
        jump: Option<Jump>,
        margin_font_size: f64,
    ) -> io::Result<()> {
        draw_board(svg, board, self.game.goal(), margin_font_size, self.weight_origin.is_none())?;
        for square in board.pieces() {
            svg.draw_circle(get_centre(square), 17.0, PIECE_COLOURS)?;
        }
        if let Some(jump) = jump {
            // Drawn at half size and scaled up, the arrow stays bold on a small board.
            let halve = |square| (get_centre(square).0 / 2.0, get_centre(square).1 / 2.0);
            let bend = if must_curve_left(jump).unwrap_or(true) { 13.0 } else { -13.0 };
            svg.write_element("g", &[("transform", &"scale(2)")], |svg| {
                svg.draw_arrow(halve(jump.from), halve(jump.to), bend).map(drop)
            })?;
        }
        let get_colour = |square| if board.has_piece(square) { "#fff" } else { TEXT_COLOUR };
        self.weight_origin
            .map_or(Ok(()), |origin| draw_exponents(svg, board, origin, (0.0, 22.0), get_colour))
    }
}

/// In row 0 and column 0, an arrow must curve away from the numbers in the margin.
pub fn must_curve_left(jump: Jump) -> Option<bool> {
    let is_forward = jump.from < jump.to;
    match jump.is_horizontal() {
        true => (jump.from.row == 0).then_some(!is_forward),
        false => (jump.from.column == 0).then_some(is_forward),
    }
}

/// Draws `text` at the largest font size up to `max_font_size` at which it fits in `width`.
pub fn draw_fitted_label(
    svg: &mut SvgWriter<'_>,
    centre: Point,
    (width, max_font_size): (f64, f64),
    text: &str,
) -> io::Result<()> {
    let font_size = max_font_size.min((16.0 * width / text.chars().count() as f64).floor() / 10.0);
    svg.draw_label(centre, font_size, "#000", text)
}

/// Labels each square with its distance from `origin`, `offset` up and left of its centre.
pub fn draw_exponents(
    svg: &mut SvgWriter<'_>,
    board: &Board,
    origin: Square,
    (offset, font_size): (f64, f64),
    get_colour: impl Fn(Square) -> &'static str,
) -> io::Result<()> {
    for square in (0..board.height())
        .flat_map(|row| (0..board.width()).map(move |column| Square::new(row, column)))
    {
        let (x, y) = get_centre(square);
        svg.draw_label(
            (x - offset, y - offset),
            font_size,
            get_colour(square),
            square.measure_distance(origin),
        )?;
    }
    Ok(())
}

pub fn get_centre(square: Square) -> Point {
    let along = |index: usize| MARGIN + CELL_SIZE * (index as f64 + 0.5);
    (along(square.column), along(square.row))
}

pub fn measure_board(board: &Board) -> Point {
    let corner = get_centre(Square::new(board.height(), board.width()));
    (corner.0 - 6.0, corner.1 - 6.0)
}

/// Draws the empty board, with its row and column numbers in `font_size`.
pub fn draw_board(
    svg: &mut SvgWriter<'_>,
    board: &Board,
    goal: Goal,
    font_size: f64,
    has_holes: bool,
) -> io::Result<()> {
    let (width, height) = (CELL_SIZE * board.width() as f64, CELL_SIZE * board.height() as f64);
    svg.draw_rect((MARGIN, MARGIN), (width, height), 8.0, "#e6dabe")?;
    let (first, goal_width) = match goal {
        Goal::TopRow => (get_centre(Square::new(0, 0)), width),
        Goal::Target(square) => (get_centre(square), CELL_SIZE),
    };
    svg.draw_rect(
        (first.0 - CELL_SIZE / 2.0, first.1 - CELL_SIZE / 2.0),
        (goal_width, CELL_SIZE),
        8.0,
        "#8cc47c",
    )?;
    for column in 0..board.width() {
        svg.draw_label(
            (get_centre(Square::new(0, column)).0, MARGIN / 2.0),
            font_size,
            TEXT_COLOUR,
            column,
        )?;
    }
    for row in 0..board.height() {
        svg.draw_label(
            (MARGIN / 2.0, get_centre(Square::new(row, 0)).1),
            font_size,
            TEXT_COLOUR,
            row,
        )?;
        // A line of round dashes with no length is a row of holes.
        let holes: Attributes<'_> = &[
            (
                "d",
                &format!(
                    "M{}h{}",
                    format_point(get_centre(Square::new(row, 0))),
                    width - CELL_SIZE / 2.0
                ),
            ),
            ("stroke", &TEXT_COLOUR),
            ("stroke-opacity", &0.3),
            ("stroke-width", &10),
            ("stroke-dasharray", &format!("0 {CELL_SIZE}")),
            ("stroke-linecap", &"round"),
        ];
        if has_holes {
            svg.write_empty_element("path", holes)?;
        }
    }
    Ok(())
}
