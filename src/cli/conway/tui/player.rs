//! `conway play`: selecting pieces, jumping, and showing hints.

use super::app::{Action, App, View, move_cursor};
use super::background_solver::{BackgroundSolver, SolverStatus};
use crate::conway::picture::{format_game_status, format_weight_change};
use crate::conway::solve::ArmyWeight;
use crate::conway::{Game, Jump, Outcome, Square};

const KEY_HELP: &str =
    "Enter pick, jump · ? hint · s solvable? · w weights · u undo · r redo · q quit";

pub struct Player {
    pub game: Game,
    cursor: Square,
    selected: Option<Square>,
    message: String,
    solver: BackgroundSolver,
    is_hint_pending: bool,
    shows_solver_status: bool,
    /// If weights are shown: the square that they are measured from.
    weight_origin: Option<Square>,
    redo_stack: Vec<Jump>,
}

impl App for Player {
    fn handle_action(&mut self, action: Action) -> bool {
        let move_count = self.game.total_moves();
        self.message.clear();
        self.is_hint_pending = false;
        match action {
            Action::MoveCursor(rows, columns) => self.move_selection(rows, columns),
            Action::Select => self.select_square(),
            Action::Click(square) if self.game.board().contains(square) => {
                self.cursor = square;
                self.select_square();
            }
            Action::Deselect => self.cursor = self.selected.take().unwrap_or(self.cursor),
            Action::Undo => self.undo_move(),
            Action::Redo => match self.redo_stack.last() {
                Some(&jump) => self.make_jump(jump),
                None => self.message = "There is nothing to redo.".into(),
            },
            Action::Hint => self.show_hint(),
            Action::ToggleSolverStatus => self.shows_solver_status = !self.shows_solver_status,
            Action::ToggleWeights => self.toggle_weights(),
            _ => {}
        }
        self.game.total_moves() != move_count
    }

    fn poll_solver(&mut self) -> bool {
        let has_changed = self.solver.poll_status();
        if has_changed && self.is_hint_pending {
            self.show_hint();
        }
        has_changed
    }

    fn build_view(&self) -> View<'_> {
        let is_solved = self.game.is_solved();
        View {
            game: &self.game,
            cursor: self.cursor,
            selected: self.selected,
            landings: self.list_landings(),
            message: &self.message,
            weight_origin: self.weight_origin,
            status: format!(
                "{}{}{}",
                format_game_status(&self.game),
                if is_solved { "!" } else { "" },
                self.format_weight()
            ),
            solver_status: (self.shows_solver_status && !is_solved).then_some(&self.solver.status),
            key_help: KEY_HELP,
        }
    }
}

impl Player {
    pub fn new(game: Game) -> Self {
        let last_landing = game.moves().last().map(|jump| jump.to);
        let first_movable = game.board().jumps().next().map(|jump| jump.from);
        Self {
            cursor: last_landing.or(first_movable).unwrap_or(Square::new(0, 0)),
            selected: None,
            message: String::new(),
            solver: BackgroundSolver::start(&game),
            is_hint_pending: false,
            shows_solver_status: false,
            weight_origin: None,
            redo_stack: Vec::new(),
            game,
        }
    }

    /// The origin is chosen at the start of the game, so that totals before and after a move compare.
    fn toggle_weights(&mut self) {
        self.weight_origin = match self.weight_origin {
            Some(_) => None,
            None => {
                Some(ArmyWeight::from_best_goal_square(&self.game.start(), self.game.goal()).origin)
            }
        };
    }

    fn format_weight(&self) -> String {
        let Some(origin) = self.weight_origin else { return String::new() };
        let change = self
            .game
            .moves()
            .last()
            .map_or_default(|&jump| format!(", {}", format_weight_change(jump, origin)));
        format!(" · weight {}{change}", ArmyWeight::from_origin(self.game.board(), origin))
    }

    /// Where the selected piece can land, or else the one under the cursor.
    fn list_landings(&self) -> Vec<Square> {
        let jumps = self.game.board().jumps_from(self.selected.unwrap_or(self.cursor));
        jumps.filter(|_| !self.game.is_solved()).map(|jump| jump.to).collect()
    }

    /// With a piece selected, the cursor goes straight to the landing square on that side, if there
    /// is one.
    fn move_selection(&mut self, rows: isize, columns: isize) {
        let landing = self.selected.and_then(|piece| piece.checked_offset(2 * rows, 2 * columns));
        if let Some(landing) = landing.filter(|square| self.list_landings().contains(square)) {
            self.cursor = landing;
            return;
        }
        let from = self.selected.take().unwrap_or(self.cursor);
        self.cursor = move_cursor(self.game.board(), from, rows, columns);
    }

    fn select_square(&mut self) {
        let selected = self.selected.take();
        match selected {
            _ if self.game.is_solved() => self.message = "The puzzle is solved.".into(),
            Some(from) if from == self.cursor => {}
            Some(from) if !self.game.board().has_piece(self.cursor) => {
                self.make_jump(Jump { from, to: self.cursor })
            }
            _ if !self.game.board().has_piece(self.cursor) => {
                self.message = "Pick a piece first.".into()
            }
            _ => self.select_piece(),
        }
    }

    fn select_piece(&mut self) {
        let (cursor, message) = match self.list_landings()[..] {
            [] => return self.message = "That piece cannot jump.".into(),
            [only] => (only, "Enter jumps."),
            _ => (self.cursor, "Choose a landing, then Enter jumps."),
        };
        self.selected = Some(self.cursor);
        self.cursor = cursor;
        self.message = message.into();
    }

    fn make_jump(&mut self, jump: Jump) {
        if let Err(rule) = self.game.make_move(jump) {
            self.message = format!("No: {rule}.");
            return;
        }
        if self.redo_stack.pop() != Some(jump) {
            self.redo_stack.clear();
        }
        self.cursor = jump.to;
        self.selected = None;
        match &mut self.solver.status {
            // The rest of a shortest solution is one too, so the hints follow a single solution.
            SolverStatus::Finished(Outcome::Shortest(moves)) if moves.first() == Some(&jump) => {
                moves.remove(0);
            }
            _ => self.solver.restart(&self.game),
        }
    }

    fn undo_move(&mut self) {
        let Some(jump) = self.game.undo() else {
            return self.message = "There is nothing to undo.".into();
        };
        self.redo_stack.push(jump);
        self.cursor = jump.from;
        self.selected = None;
        self.solver.restart(&self.game);
    }

    fn show_hint(&mut self) {
        self.is_hint_pending = matches!(self.solver.status, SolverStatus::Running(_));
        self.message = match &self.solver.status {
            _ if self.game.is_solved() => "The puzzle is solved.".into(),
            SolverStatus::Running(_) => "Looking for a hint...".into(),
            SolverStatus::Finished(Outcome::Impossible(_)) => {
                "No move leads to the goal from here.".into()
            }
            SolverStatus::Finished(outcome) => match outcome.moves().and_then(<[_]>::first) {
                Some(jump) => {
                    self.selected = Some(jump.from);
                    self.cursor = jump.to;
                    format!("Hint: {} to {}. Enter plays it.", jump.from, jump.to)
                }
                None => "The solver found no solution in time.".into(),
            },
        };
    }
}
