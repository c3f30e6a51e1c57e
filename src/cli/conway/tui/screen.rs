//! Drawing a view, and translating keys and clicks to actions.

use std::ops::Range;

use ratatui::Frame;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::app::{Action, Edge, View};
use super::background_solver::SolverStatus;
use crate::conway::picture::measure_text_widths;
use crate::conway::{Goal, Outcome, Square};
use crate::text::format_count;

const GOAL_LABEL: &str = " ◄ goal";
const PAGE_SQUARES: isize = 10;

/// The part of the board that is in view, and where.
#[derive(Default)]
pub struct Screen {
    rows: Range<usize>,
    columns: Range<usize>,
    /// The top left corner of the first square.
    corner: Position,
    cell_width: usize,
}

impl Screen {
    pub fn draw_view(&mut self, view: &View<'_>, frame: &mut Frame<'_>) {
        let keys_height =
            if usize::from(frame.area().width) < view.key_help.chars().count() { 2 } else { 1 };
        let heights = [
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length(1),
            Constraint::Length(keys_height),
        ];
        let [title, board, message, status, keys] = Layout::vertical(heights).areas(frame.area());
        self.draw_board(view, frame, board);
        frame.render_widget(self.build_title(view).centered(), title);
        frame.render_widget(Line::from(view.message).yellow().centered(), message);
        frame.render_widget(build_status_line(view).centered(), status);
        frame.render_widget(
            Paragraph::new(view.key_help).dim().centered().wrap(Wrap { trim: true }),
            keys,
        );
    }

    pub fn translate_event(&self, event: &Event) -> Option<Action> {
        if let Some(key) = event.as_key_press_event() {
            return translate_key(key);
        }
        let mouse = event.as_mouse_event()?;
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                let row = self.rows.clone().nth(mouse.row.checked_sub(self.corner.y)?.into())?;
                let x_offset = usize::from(mouse.column.checked_sub(self.corner.x)?);
                Some(Action::Click(Square::new(
                    row,
                    self.columns.clone().nth(x_offset.checked_div(self.cell_width)?)?,
                )))
            }
            MouseEventKind::ScrollUp => Some(Action::MoveCursor(-3, 0)),
            MouseEventKind::ScrollDown => Some(Action::MoveCursor(3, 0)),
            MouseEventKind::ScrollLeft => Some(Action::MoveCursor(0, -3)),
            MouseEventKind::ScrollRight => Some(Action::MoveCursor(0, 3)),
            _ => None,
        }
    }

    fn build_title(&self, view: &View<'_>) -> Line<'static> {
        let (width, height) = (view.game.board().width(), view.game.board().height());
        let is_fully_visible = (self.columns.len(), self.rows.len()) == (width, height);
        let subtitle = match view.game.goal() {
            _ if let Some(origin) = view.weight_origin => {
                format!("a piece on n weighs 1/φ^n, from {origin}")
            }
            _ if !is_fully_visible => format!("part of {width} by {height}; it scrolls"),
            Goal::Target(square) => format!("bring a piece to {square}"),
            Goal::TopRow => "bring a piece to row 0".into(),
        };
        Line::from(vec!["Conway's Soldiers: ".bold(), subtitle.into()])
    }

    fn draw_board(&mut self, view: &View<'_>, frame: &mut Frame<'_>, area: Rect) {
        let board = view.game.board();
        let (digits, cell) = measure_text_widths(board, view.weight_origin);
        let cell = cell + usize::from(view.weight_origin.is_some());
        let margin = digits + 1;
        let side_width = margin + GOAL_LABEL.chars().count();
        scroll_to_cursor(
            &mut self.rows,
            view.cursor.row,
            usize::from(area.height).saturating_sub(1),
            board.height(),
        );
        scroll_to_cursor(
            &mut self.columns,
            view.cursor.column,
            usize::from(area.width).saturating_sub(side_width) / cell,
            board.width(),
        );
        let size = [side_width + cell * self.columns.len(), self.rows.len() + 1]
            .map(|size| Constraint::Length(size as u16));
        let area = area.centered(size[0], size[1]);
        self.corner = Position::new(area.x + margin as u16, area.y + 1);
        self.cell_width = cell;

        let numbers = self.columns.clone().map(|column| format!("{column:>0$} ", cell - 1));
        let mut lines = vec![Line::from(" ".repeat(margin) + &numbers.collect::<String>()).dim()];
        let (goal_row, _) = view.game.goal().get_row_and_columns(board);
        for row in self.rows.clone() {
            let squares = self
                .columns
                .clone()
                .map(|column| draw_square(view, Square::new(row, column), cell));
            let number = format!("{row:>0$} ", margin - 1).dim();
            lines.push(
                [number]
                    .into_iter()
                    .chain(squares)
                    .chain((row == goal_row).then(|| GOAL_LABEL.green()))
                    .collect(),
            );
        }
        frame.render_widget(Paragraph::new(lines), area);
    }
}

/// Scrolls `visible`, which covers at most `max_length` of `total` indices, just enough to show
/// `cursor` and its landing squares.
fn scroll_to_cursor(visible: &mut Range<usize>, cursor: usize, max_length: usize, total: usize) {
    let length = max_length.min(total);
    let margin = 2.min(length.saturating_sub(1) / 2);
    let start = visible
        .start
        .max((cursor + margin + 1).saturating_sub(length))
        .min(cursor.saturating_sub(margin));
    let start = start.min(total - length);
    *visible = start..start + length;
}

/// Every state has its own symbol, so colour is never the only indication.
fn draw_square(view: &View<'_>, square: Square, width: usize) -> Span<'static> {
    let (symbol, style) =
        match (view.game.board().has_piece(square), view.game.goal().includes(square)) {
            (true, _) if view.selected == Some(square) => ('●', Style::new().yellow().bold()),
            (true, true) => ('●', Style::new().green().bold()),
            (true, _) => ('●', Style::new().cyan()),
            (false, _) if view.landings.contains(&square) => ('○', Style::new().yellow().bold()),
            (false, true) if view.game.goal() != Goal::TopRow => ('◇', Style::new().green().bold()),
            (false, true) => ('·', Style::new().green()),
            (false, _) => ('·', Style::new().dim()),
        };
    let exponent =
        view.weight_origin.map_or_default(|origin| square.measure_distance(origin).to_string());
    let symbol = format!("{symbol}{exponent}");
    let (text, style) = match view.selected {
        _ if view.cursor == square => (format!("[{symbol}]"), style.not_dim().bold()),
        Some(selected) if selected == square => (format!("({symbol})"), style),
        _ => (format!(" {symbol} "), style),
    };
    Span::styled(format!("{text:>width$}"), style)
}

fn build_status_line(view: &View<'_>) -> Line<'static> {
    let status = view.status.clone().bold();
    let Some(solver_status) = view.solver_status else {
        return if view.game.is_solved() { status.green() } else { status }.into();
    };
    let noun = if view.game.total_moves() > 0 { "more move" } else { "move" };
    let solver_summary = match solver_status {
        SolverStatus::Running(None) => "thinking...".into(),
        SolverStatus::Running(Some(bounds)) => format!("thinking: {bounds}").into(),
        SolverStatus::Finished(Outcome::Impossible(_)) => "cannot be solved".red(),
        SolverStatus::Finished(outcome @ Outcome::Unsettled { .. }) => {
            format!("not settled: {}", outcome.get_bounds()).into()
        }
        SolverStatus::Finished(Outcome::Shortest(moves) | Outcome::Found(moves)) => {
            format!("can be solved in {}", format_count(moves.len(), noun)).green()
        }
    };
    Line::from(vec![status, " · ".into(), solver_summary])
}

fn translate_key(key: KeyEvent) -> Option<Action> {
    Some(match key.code {
        KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => Action::Quit,
        KeyCode::Up => Action::MoveCursor(-1, 0),
        KeyCode::Down => Action::MoveCursor(1, 0),
        KeyCode::Left => Action::MoveCursor(0, -1),
        KeyCode::Right => Action::MoveCursor(0, 1),
        KeyCode::PageUp => Action::MoveCursor(-PAGE_SQUARES, 0),
        KeyCode::PageDown => Action::MoveCursor(PAGE_SQUARES, 0),
        KeyCode::Home => Action::MoveCursor(0, -PAGE_SQUARES),
        KeyCode::End => Action::MoveCursor(0, PAGE_SQUARES),
        KeyCode::Enter | KeyCode::Char(' ') => Action::Select,
        KeyCode::Esc => Action::Deselect,
        KeyCode::Char('?') => Action::Hint,
        KeyCode::Char('s' | 'S') => Action::ToggleSolverStatus,
        KeyCode::Char('w' | 'W') => Action::ToggleWeights,
        KeyCode::Char('+' | '=') => Action::Resize(Edge::Bottom, 1),
        KeyCode::Char('-') => Action::Resize(Edge::Bottom, -1),
        KeyCode::Char('>' | '.') => Action::Resize(Edge::Right, 1),
        KeyCode::Char('<' | ',') => Action::Resize(Edge::Right, -1),
        KeyCode::Char(']') => Action::Resize(Edge::Top, 1),
        KeyCode::Char('[') => Action::Resize(Edge::Top, -1),
        KeyCode::Char('u' | 'U') => Action::Undo,
        KeyCode::Char('r' | 'R') => Action::Redo,
        KeyCode::Char('q' | 'Q') => Action::Quit,
        _ => return None,
    })
}
