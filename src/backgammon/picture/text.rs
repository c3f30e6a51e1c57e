//! The picture as text, with or without colour. The mover is X.

use std::fmt;

use anstyle::{AnsiColor, Style};

use super::{MAX_STACK_HEIGHT, Picture, SideSummary};
use crate::backgammon::{BAR, OFF};

const MOVER: Style = AnsiColor::Cyan.on_default().bold();
const OPPONENT: Style = AnsiColor::Red.on_default().bold();
const MARK: Style = AnsiColor::Yellow.on_default().bold();
const FAINT: Style = Style::new().dimmed();
const EDGE: &str = "+------------------------+----+------------------------+";

/// The points of half the board, from left to right. The bar is in the middle of both.
const TOP: [u8; 13] = [13, 14, 15, 16, 17, 18, BAR, 19, 20, 21, 22, 23, 24];
const BOTTOM: [u8; 13] = [12, 11, 10, 9, 8, 7, OPPONENT_BAR, 6, 5, 4, 3, 2, 1];
const OPPONENT_BAR: u8 = BAR + 1;

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [mover, opponent] = self.summarize_sides();
        let count = |point| {
            if point == OPPONENT_BAR {
                -(opponent.bar as i8)
            } else {
                self.record.position.at(point)
            }
        };
        let checkers = |points, height| {
            self.format_row(points, '|', |point| format_checker(count(point), height))
        };
        let numbers = |points| {
            self.format_row(points, ' ', |point| {
                (FAINT, if point < BAR { point.to_string() } else { "bar".into() })
            })
        };
        let marks = |points| self.format_row(points, ' ', |point| (MARK, self.format_mark(point)));

        let mut lines = vec![
            marks(TOP),
            numbers(TOP),
            format!("{EDGE}  {}", self.format_summary(OPPONENT, "O", &opponent)),
        ];
        lines.extend((1..=MAX_STACK_HEIGHT).map(|height| checkers(TOP, height)));
        lines.push(checkers([OFF; 13], MAX_STACK_HEIGHT));
        lines.extend((1..=MAX_STACK_HEIGHT).rev().map(|height| checkers(BOTTOM, height)));
        lines.push(format!(
            "{EDGE}  {} {}",
            self.format_summary(MOVER, "X", &mover),
            self.apply_style(MARK, &self.format_mark(OFF))
        ));
        lines.extend([numbers(BOTTOM), marks(BOTTOM), self.format_caption("X")]);
        lines.extend(self.format_match_state(["X", "O"]));
        if !self.get_steps().is_empty() {
            lines.push(self.apply_style(FAINT, "marks: - leaves, + arrives, * hits, > passes by"));
        }
        lines
            .iter()
            .map(|line| line.trim_end())
            .filter(|line| !line.is_empty())
            .try_for_each(|line| writeln!(f, "{line}"))
    }
}

impl Picture {
    /// What the play does on `point`.
    fn format_mark(&self, point: u8) -> String {
        let arrivals = self.get_steps().iter().filter(|step| step.to() == point);
        let departures = self.get_steps().iter().filter(|step| step.from() == point).count();
        let hit = if arrivals.clone().any(|step| step.hits()) { "*" } else { "" };
        match arrivals.count() as isize - departures as isize {
            0 if departures == 0 => String::new(),
            0 => format!(">{hit}"),
            change => format!("{change:+}{hit}"),
        }
    }

    fn format_row(
        &self,
        points: [u8; 13],
        border: char,
        cell: impl Fn(u8) -> (Style, String),
    ) -> String {
        let padded = |(style, text): (Style, String)| {
            format!("{:1$}{2} ", "", 3 - text.len(), self.apply_style(style, &text))
        };
        let cells = points.map(cell).map(padded);
        format!(
            "{border}{}{border}{}{border}{}{border}",
            cells[..6].concat(),
            cells[6],
            cells[7..].concat()
        )
    }

    fn format_summary(
        &self,
        style: Style,
        letter: &str,
        SideSummary { pips, off, .. }: &SideSummary,
    ) -> String {
        format!("{}: {pips} pips, {off} off", self.apply_style(style, letter))
    }

    /// Empty text gets no codes, so that the ends of lines can be trimmed.
    fn apply_style(&self, style: Style, text: &str) -> String {
        if self.is_coloured && !text.is_empty() {
            format!("{style}{text}{style:#}")
        } else {
            text.into()
        }
    }
}

/// What a stack of `count` shows at `height`, which is 1 at the edge of the board.
fn format_checker(count: i8, height: u8) -> (Style, String) {
    let (style, letter) = if count > 0 { (MOVER, "X") } else { (OPPONENT, "O") };
    match count.unsigned_abs() {
        size if size < height => (style, String::new()),
        size if size > MAX_STACK_HEIGHT && height == MAX_STACK_HEIGHT => (style, size.to_string()),
        _ => (style, letter.into()),
    }
}
