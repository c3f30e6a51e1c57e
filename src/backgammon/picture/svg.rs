//! The picture as SVG. The mover is White.

use std::io::{self, Write};

use super::{MAX_STACK_HEIGHT, Picture, SideSummary};
use crate::backgammon::{BAR, OFF};
use crate::svg::{Point, SvgWriter, format_point};

/// The width of a point, of the bar and of the tray.
const POINT_WIDTH: f64 = 42.0;
const CHECKER_DIAMETER: f64 = 36.0;
const LEFT: f64 = 20.0;
const TOP: f64 = 58.0;
const BOTTOM: f64 = TOP + 11.5 * CHECKER_DIAMETER;
const MIDDLE: f64 = TOP.midpoint(BOTTOM);
const TRAY_LEFT: f64 = LEFT + 13.0 * POINT_WIDTH + 12.0;
const SIZE: Point = (TRAY_LEFT + POINT_WIDTH + LEFT, BOTTOM + TOP);

const BOARD_COLOUR: &str = "#f1e3c3";
const TEXT_COLOUR: &str = "#f7edd6";
/// Fill and rim, for the mover and the opponent.
const CHECKER_COLOURS: [[&str; 2]; 2] = [["#fffdf7", "#6d6252"], ["#26262b", "#9a948a"]];

impl Picture {
    /// Writes the picture as an SVG document, in which the mover is White.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write_svg(&self, mut out: impl Write) -> io::Result<()> {
        let caption = self.format_caption("White");
        SvgWriter::write_document(
            &mut out,
            (&format!("Backgammon: {caption}"), SIZE, "#5c3a24"),
            |svg| {
                draw_board(svg)?;
                for point in 1..BAR {
                    let count = self.record.position.at(point);
                    draw_stack(svg, usize::from(count < 0), count.unsigned_abs(), |height| {
                        get_checker_centre(point, height)
                    })?;
                }
                self.summarize_sides()
                    .iter()
                    .enumerate()
                    .try_for_each(|(side, summary)| draw_side_summary(svg, side, summary))?;
                for (order, die) in self.record.roll.iter().flat_map(|roll| roll.dice()).enumerate()
                {
                    draw_die(svg, (LEFT + (9.5 + order as f64) * POINT_WIDTH, MIDDLE), die)?;
                }
                svg.draw_label(
                    (LEFT + 9.0 * POINT_WIDTH + 22.0, SIZE.1 - 19.0),
                    14.0,
                    TEXT_COLOUR,
                    &caption,
                )?;
                if let Some(standing) = self.format_match_state(["White", "Black"]) {
                    svg.draw_label(
                        (LEFT + 9.0 * POINT_WIDTH + 22.0, 19.0),
                        11.0,
                        TEXT_COLOUR,
                        standing,
                    )?;
                }
                self.draw_play(svg)
            },
        )
    }

    /// An arrow for each step, from the top of one stack to where the checker comes to stand.
    fn draw_play(&self, svg: &mut SvgWriter<'_>) -> io::Result<()> {
        let mut own: [u8; 26] =
            std::array::from_fn(|point| self.record.position.at(point as u8).max(0) as u8);
        let mut arrows = Vec::new();
        for step in self.get_steps() {
            let [from, to] = [step.from(), step.to()].map(usize::from);
            arrows.push((
                get_checker_centre(step.from(), own[from]),
                get_checker_centre(step.to(), own[to] + 1),
                step,
            ));
            own[from] -= 1;
            own[to] += 1;
        }
        for &(_, (x, y), _) in arrows.iter().filter(|(.., step)| step.to() != OFF && !step.hits()) {
            svg.write_empty_element(
                "circle",
                &[
                    ("cx", &x),
                    ("cy", &y),
                    ("r", &17),
                    ("fill", &"#fff"),
                    ("fill-opacity", &0.55),
                    ("stroke", &CHECKER_COLOURS[0][1]),
                    ("stroke-dasharray", &"4 3"),
                ],
            )?;
        }
        for (index, &(from, to, step)) in arrows.iter().enumerate() {
            // Two arrows between the same coordinates must not overlap.
            let overlap_count =
                arrows[..index].iter().filter(|other| (other.0, other.1) == (from, to)).count();
            svg.draw_arrow(from, to, 12.0 + 12.0 * overlap_count as f64)?;
            if step.hits() {
                svg.draw_badge(
                    (to.0 + 14.0, to.1 + if to.1 < MIDDLE { 16.0 } else { -16.0 }),
                    '×',
                )?;
            }
        }
        Ok(())
    }
}

/// The centre of the checker at `height`, from 1, on a point, the mover's bar or in the tray.
fn get_checker_centre(point: u8, height: u8) -> Point {
    let depth = (f64::from(height.min(MAX_STACK_HEIGHT)) - 0.5) * CHECKER_DIAMETER;
    let column = match point {
        OFF => return (TRAY_LEFT + POINT_WIDTH / 2.0, MIDDLE + 16.0 + depth / 2.0),
        BAR => return (LEFT + 6.5 * POINT_WIDTH, MIDDLE - 12.0 - depth),
        1..=6 => 13 - point,
        7..=12 => 12 - point,
        13..=18 => point - 13,
        _ => point - 12,
    };
    (
        LEFT + (f64::from(column) + 0.5) * POINT_WIDTH,
        if point <= 12 { BOTTOM - depth } else { TOP + depth },
    )
}

fn draw_board(svg: &mut SvgWriter<'_>) -> io::Result<()> {
    for left in [LEFT, LEFT + 7.0 * POINT_WIDTH] {
        svg.draw_rect((left, TOP), (6.0 * POINT_WIDTH, BOTTOM - TOP), 0.0, BOARD_COLOUR)?;
    }
    for top in [TOP, MIDDLE + 10.0] {
        svg.draw_rect((TRAY_LEFT, top), (POINT_WIDTH, MIDDLE - TOP - 10.0), 4.0, "#3f2717")?;
    }
    for point in 1..BAR {
        let (x, (edge, inward)) =
            (get_checker_centre(point, 1).0, if point <= 12 { (BOTTOM, -1.0) } else { (TOP, 1.0) });
        let corners = [
            (x - POINT_WIDTH / 2.0, edge),
            (x + POINT_WIDTH / 2.0, edge),
            (x, edge + inward * 4.9 * CHECKER_DIAMETER),
        ];
        let fill = if point % 2 == 0 { "#3f7d6b" } else { "#cfa35f" };
        svg.write_empty_element(
            "polygon",
            &[("points", &corners.map(format_point).join(" ")), ("fill", &fill)],
        )?;
        svg.draw_label((x, edge - inward * 12.0), 12.0, TEXT_COLOUR, point)?;
    }
    Ok(())
}

fn draw_stack(
    svg: &mut SvgWriter<'_>,
    side: usize,
    count: u8,
    get_checker_centre: impl Fn(u8) -> Point,
) -> io::Result<()> {
    (1..=count.min(MAX_STACK_HEIGHT)).try_for_each(|height| {
        svg.draw_circle(get_checker_centre(height), 17.0, CHECKER_COLOURS[side])
    })?;
    if count > MAX_STACK_HEIGHT {
        svg.draw_label(
            get_checker_centre(MAX_STACK_HEIGHT),
            16.0,
            CHECKER_COLOURS[1 - side][0],
            count,
        )
    } else {
        Ok(())
    }
}

/// A side's bar, tray and pip count. The opponent's mirror the mover's.
fn draw_side_summary(
    svg: &mut SvgWriter<'_>,
    side: usize,
    &SideSummary { pips, bar, off }: &SideSummary,
) -> io::Result<()> {
    let mirror_for_side = |(x, y): Point| (x, if side == 0 { y } else { SIZE.1 - y });
    draw_stack(svg, side, bar, |height| mirror_for_side(get_checker_centre(BAR, height)))?;
    for index in 0..off {
        let (x, y) = mirror_for_side((TRAY_LEFT + 4.0, BOTTOM - 8.0 - 11.0 * f64::from(index)));
        svg.draw_rect(
            (x - 0.5, y - 5.0),
            (POINT_WIDTH - 7.0, 10.0),
            3.0,
            CHECKER_COLOURS[side][1],
        )?;
        svg.draw_rect((x + 0.5, y - 4.0), (POINT_WIDTH - 9.0, 8.0), 2.0, CHECKER_COLOURS[side][0])?;
    }
    svg.draw_label(
        mirror_for_side((TRAY_LEFT + POINT_WIDTH / 2.0, BOTTOM + 12.0)),
        12.0,
        TEXT_COLOUR,
        format_args!("{off} off"),
    )?;
    svg.draw_circle(mirror_for_side((LEFT + 9.0, SIZE.1 - 19.0)), 8.0, CHECKER_COLOURS[side])?;
    svg.draw_label(
        mirror_for_side((LEFT + 80.0, SIZE.1 - 19.0)),
        14.0,
        TEXT_COLOUR,
        format_args!("{}: {pips} pips", ["White", "Black"][side]),
    )
}

fn draw_die(svg: &mut SvgWriter<'_>, (x, y): Point, die: u8) -> io::Result<()> {
    svg.draw_rect((x - 17.0, y - 17.0), (34.0, 34.0), 7.0, CHECKER_COLOURS[0][1])?;
    svg.draw_rect((x - 15.5, y - 15.5), (31.0, 31.0), 6.0, CHECKER_COLOURS[0][0])?;
    let pairs = [(8.0, -8.0), (8.0, 8.0), (8.0, 0.0)].into_iter().take(usize::from(die / 2));
    let pips = pairs.flat_map(|(across, down)| [(x + across, y + down), (x - across, y - down)]);
    pips.chain((die % 2 == 1).then_some((x, y)))
        .try_for_each(|pip| svg.draw_circle(pip, 2.3, [CHECKER_COLOURS[1][0]; 2]))
}
