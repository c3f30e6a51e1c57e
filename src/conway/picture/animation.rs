//! A game as one SVG picture. As a still image, it is the starting board with a numbered arrow for
//! each move. The animation shows that first, and then plays the moves.

use std::collections::BTreeMap;
use std::io::{self, Write};

use foldhash::HashMap;

use super::svg::{
    BACKGROUND_COLOUR, LINE_HEIGHT, PIECE_COLOURS, draw_board, draw_exponents, draw_fitted_label,
    get_centre, measure_board, must_curve_left,
};
use super::{BadPicture, Picture, format_game_status};
use crate::conway::{Jump, Square};
use crate::svg::{Attributes, SvgWriter, format_point};

const MARGIN_FONT_SIZE: f64 = 13.0;
/// The width that the legend of the weights needs.
const MIN_CAPTIONED_WIDTH: f64 = 480.0;

/// The moves that one piece makes, and the one that captures it, by index.
#[derive(Default)]
struct PieceTimeline {
    jumps: Vec<(usize, Jump)>,
    captured: Option<usize>,
}

/// The animation's time, counted in moves: a pause, one unit for each move, and another pause.
#[derive(Clone, Copy)]
struct AnimationTiming {
    moves: usize,
}

impl AnimationTiming {
    const PAUSE_MOVES: f64 = 3.0;
    const SECONDS_PER_MOVE: f64 = 0.8;

    /// Animates `attribute` through `keyframes` of time and value, from and to the outer values.
    fn animate(
        self,
        svg: &mut SvgWriter<'_>,
        attribute: &str,
        keyframes: &[(f64, String)],
    ) -> io::Result<()> {
        let (Some(first), Some(last)) = (keyframes.first(), keyframes.last()) else {
            return Ok(());
        };
        let length = self.moves as f64 + 2.0 * Self::PAUSE_MOVES;
        let ends =
            [(-Self::PAUSE_MOVES, first.1.clone()), (length - Self::PAUSE_MOVES, last.1.clone())];
        let (times, values): (Vec<_>, Vec<_>) = [&ends[0]]
            .into_iter()
            .chain(keyframes)
            .chain([&ends[1]])
            .map(|(time, value)| {
                (format!("{:.7}", (time + Self::PAUSE_MOVES) / length), value.as_str())
            })
            .unzip();
        let (times, values) = (times.join(";"), values.join(";"));
        let duration = format!("{:.1}s", length * Self::SECONDS_PER_MOVE);
        let attributes: Attributes<'_> = &[
            ("type", &"translate"),
            ("attributeName", &attribute),
            ("keyTimes", &times),
            ("values", &values),
            ("dur", &duration),
            ("repeatCount", &"indefinite"),
        ];
        if attribute == "transform" {
            svg.write_empty_element("animateTransform", attributes)
        } else {
            svg.write_empty_element("animate", &attributes[1..])
        }
    }

    fn animate_opacity(self, svg: &mut SvgWriter<'_>, keyframes: &[(f64, u8)]) -> io::Result<()> {
        let keyframes: Vec<_> =
            keyframes.iter().map(|(time, opacity)| (*time, opacity.to_string())).collect();
        self.animate(svg, "opacity", &keyframes)
    }
}

impl Picture<'_> {
    /// Writes one SVG board that plays the moves in a loop. Still, it has a numbered arrow for each.
    ///
    /// # Errors
    /// If the board has over 250,000 squares, or writing fails.
    pub fn write_svg(&self, mut out: impl Write) -> Result<(), BadPicture> {
        self.check_size(1)?;
        let (game, board) = (self.game, self.game.start());
        let (title, timing) = (
            format!("Conway's Soldiers: {}", format_game_status(game)),
            AnimationTiming { moves: game.total_moves() },
        );
        let ((board_width, board_height), captions) =
            (measure_board(&board), self.list_weight_captions());
        let width =
            if captions.is_empty() { board_width } else { board_width.max(MIN_CAPTIONED_WIDTH) };
        let size = (width, board_height + LINE_HEIGHT * captions.len() as f64);
        Ok(SvgWriter::write_document(&mut out, (&title, size, BACKGROUND_COLOUR), |svg| {
            for (line, caption) in (0..).zip(&captions) {
                draw_fitted_label(
                    svg,
                    (width / 2.0, board_height + LINE_HEIGHT * f64::from(line)),
                    (width, 13.0),
                    caption,
                )?;
            }
            if game.moves().is_empty() {
                return self.draw_step(svg, &board, None, MARGIN_FONT_SIZE);
            }
            draw_board(svg, &board, game.goal(), MARGIN_FONT_SIZE, true)?;
            if let Some(origin) = self.weight_origin {
                // In the corner of its square, a number is not covered by a moving piece.
                draw_exponents(svg, &board, origin, (19.0, 12.0), |_| "#000")?;
            }
            let mut timelines = build_timelines(game.moves());
            for square in board.pieces() {
                match timelines.remove(&square) {
                    Some(timeline) => draw_moving_piece(svg, square, &timeline, timing),
                    None => svg.draw_circle(get_centre(square), 17.0, PIECE_COLOURS),
                }?;
            }
            draw_arrows(svg, game.moves(), timing)
        })?)
    }

    /// The legend, and the total weight at the start and after each move, if weights are shown.
    fn list_weight_captions(&self) -> Vec<String> {
        let mut board = self.game.start();
        let mut captions: Vec<_> = self
            .format_weight_legend()
            .into_iter()
            .chain(self.format_total_weight(&board, None))
            .collect();
        for (number, &jump) in (1..).zip(self.game.moves()) {
            board.toggle_jump(jump);
            captions.extend(
                self.format_total_weight(&board, Some(jump))
                    .map(|total| format!("move {number}: {total}")),
            );
        }
        captions
    }
}

/// The timelines of the pieces that `moves` involve, by starting square.
fn build_timelines(moves: &[Jump]) -> BTreeMap<Square, PieceTimeline> {
    let (mut timelines, mut origins) = (BTreeMap::<_, PieceTimeline>::new(), HashMap::default());
    for (index, &jump) in moves.iter().enumerate() {
        let [mover, captured] =
            [jump.from, jump.over()].map(|square| origins.remove(&square).unwrap_or(square));
        origins.insert(jump.to, mover);
        timelines.entry(mover).or_default().jumps.push((index, jump));
        timelines.entry(captured).or_default().captured = Some(index);
    }
    timelines
}

fn draw_moving_piece(
    svg: &mut SvgWriter<'_>,
    start: Square,
    timeline: &PieceTimeline,
    timing: AnimationTiming,
) -> io::Result<()> {
    let origin = get_centre(start);
    let shift =
        |square| format_point((get_centre(square).0 - origin.0, get_centre(square).1 - origin.1));
    let get_jump_keyframes = |&(index, jump): &(usize, Jump)| {
        [(index as f64 + 0.25, shift(jump.from)), (index as f64 + 0.75, shift(jump.to))]
    };
    svg.write_element("g", &[], |svg| {
        svg.draw_circle(origin, 17.0, PIECE_COLOURS)?;
        timing.animate(
            svg,
            "transform",
            &timeline.jumps.iter().flat_map(get_jump_keyframes).collect::<Vec<_>>(),
        )?;
        timeline.captured.map_or(Ok(()), |index| {
            timing.animate_opacity(svg, &[(index as f64 + 0.5, 1), (index as f64 + 0.8, 0)])
        })
    })
}

fn draw_arrows(svg: &mut SvgWriter<'_>, moves: &[Jump], timing: AnimationTiming) -> io::Result<()> {
    let show_during_move = |svg: &mut SvgWriter<'_>, index: usize| {
        let at = index as f64;
        timing.animate_opacity(
            svg,
            &[(-0.6, 1), (-0.3, 0), (at, 0), (at + 0.1, 1), (at + 0.8, 1), (at + 0.95, 0)],
        )
    };
    let (mut crossing_counts, mut middles) = (HashMap::default(), Vec::new());
    for (index, &jump) in moves.iter().enumerate() {
        // Adjacent arrows curve to opposite sides, and a second arrow on one side curves further.
        let (Jump { from, to }, over) = (jump, jump.over());
        let crossing_count: &mut u32 =
            crossing_counts.entry((over, jump.is_horizontal())).or_default();
        let along = if jump.is_horizontal() { over.column } else { over.row };
        let (is_left, layer) = match must_curve_left(jump) {
            Some(is_left) => (is_left, *crossing_count),
            None => (
                (along + *crossing_count as usize).is_multiple_of(2) == (from < to),
                *crossing_count / 2,
            ),
        };
        let bend = (20.0 + 16.0 * f64::from(layer)) * if is_left { 1.0 } else { -1.0 };
        *crossing_count += 1;
        svg.write_element("g", &[], |svg| {
            middles.push(svg.draw_arrow(get_centre(from), get_centre(to), bend)?);
            show_during_move(svg, index)
        })?;
    }
    // The numbers come last, so that no arrow covers one.
    middles.into_iter().enumerate().try_for_each(|(index, middle)| {
        svg.write_element("g", &[], |svg| {
            svg.draw_badge(middle, index + 1).and_then(|()| show_during_move(svg, index))
        })
    })
}
