//! Following the headings of a match file, and passing each game's cells to its [`GameState`].

use super::game_state::{GameState, Perspective};
use crate::FileKind;
use crate::backgammon::notation::matches::{
    BadMatchLine, Cell, Cells, MatchLine, parse_bare_names,
};
use crate::backgammon::notation::situations::Score;
use crate::backgammon::rules::{Player, Position};
use crate::text::{self, Excerpt, Line};

/// The settings that a match's tags give.
#[derive(Clone, Copy)]
struct MatchRules {
    /// `None` in an unknown variation.
    start: Option<Position>,
    has_crawford_rule: bool,
}

impl MatchRules {
    const STANDARD: Self = Self { start: Some(Position::OPENING), has_crawford_rule: true };
}

pub struct MatchReader {
    pub game: GameState,
    pub is_finished: bool,
    rules: MatchRules,
    /// Tags apply from the next game on, since they may be above or below their match's heading.
    pending_rules: Option<MatchRules>,
    match_length: u16,
    has_had_crawford_game: bool,
    is_new_match: bool,
    is_in_game: bool,
    expects_players: bool,
    move_number: Option<usize>,
    /// Above the first game: the names on the last text line, and the first line that could hold a
    /// play. That is reported only once the input is known not to be another kind of file.
    bare_names: Option<[Excerpt; 2]>,
    orphan_line: Option<u64>,
}

impl MatchReader {
    pub fn new() -> Self {
        Self {
            game: GameState::new(),
            is_finished: false,
            rules: MatchRules::STANDARD,
            pending_rules: None,
            match_length: 0,
            has_had_crawford_game: false,
            is_new_match: true,
            is_in_game: false,
            expects_players: false,
            move_number: None,
            bare_names: None,
            orphan_line: None,
        }
    }

    pub fn finish(&mut self) {
        self.is_finished = true;
        self.report_orphan_line();
        self.game.end_game(None);
    }

    pub fn read_line(&mut self, Line { number: line, text }: Line<'_>) {
        let text = match text {
            Ok(text) => text::normalize_to_ascii(text),
            Err(error) => return self.game.invalidate_board(line, error.into()),
        };
        if self.game.summary.games == 0
            && let Some(kind) = FileKind::detect(line, &text)
            && kind != FileKind::Match
        {
            self.is_finished = true;
            return self.game.report_error(line, BadMatchLine::Unsupported(kind.get_plural_name()));
        }
        match MatchLine::parse(&text, self.expects_players) {
            MatchLine::Ignored => {}
            MatchLine::Variation(start) => {
                self.pending_rules.get_or_insert(MatchRules::STANDARD).start =
                    start.as_ref().ok().copied();
                if let Err(error) = start {
                    self.game.report_error(line, error);
                }
            }
            MatchLine::NoCrawfordRule => {
                self.pending_rules.get_or_insert(MatchRules::STANDARD).has_crawford_rule = false
            }
            MatchLine::Match { length } => {
                self.game.end_game(None);
                self.match_length = length;
                self.is_new_match = true;
                self.is_in_game = false;
            }
            MatchLine::Game(number) => self.start_game(number),
            MatchLine::Players { names, points } => self.set_players(names, points),
            MatchLine::SetPosition(position) => {
                self.game.set_position(line, position, Perspective::Player(Player::Zero))
            }
            MatchLine::SetForRoller(position) => {
                self.game.set_position(line, position, Perspective::NextRoller)
            }
            MatchLine::Cells(None, cells) if self.game.summary.games == 0 => {
                self.bare_names = parse_bare_names(&text);
                self.orphan_line = self.orphan_line.or(cells.could_hold_play().then_some(line));
            }
            // Remarks can stand between games.
            MatchLine::Cells(None, cells) if !self.is_in_game && !cells.could_hold_play() => {}
            MatchLine::Cells(number, cells) => self.read_row(line, number, cells),
        }
    }

    fn report_orphan_line(&mut self) {
        if let Some(line) = self.orphan_line.take() {
            self.game.report_error(line, BadMatchLine::NoGame);
        }
    }

    fn start_game(&mut self, number: usize) {
        self.report_orphan_line();
        if std::mem::take(&mut self.is_new_match) || number == 1 {
            self.rules = MatchRules::STANDARD;
            self.has_had_crawford_game = false;
        }
        self.rules = self.pending_rules.take().unwrap_or(self.rules);
        self.game.start_game(number, self.rules.start);
        self.game.set_score(Score { length: self.match_length, ..Score::default() });
        self.is_in_game = true;
        self.expects_players = true;
        self.move_number = None;
    }

    fn set_players(&mut self, names: [Excerpt; 2], points: [u16; 2]) {
        let mut score = Score { points, length: self.match_length, crawford: false };
        score.crawford = score.count_players_at_match_point() == 1
            && self.rules.has_crawford_rule
            && !self.has_had_crawford_game;
        self.has_had_crawford_game |= score.crawford;
        self.game.set_score(score);
        self.game.player_names = names;
        self.expects_players = false;
    }

    fn read_row(&mut self, line: u64, move_number: Option<usize>, cells: Cells<'_>) {
        if !self.is_in_game && cells.could_hold_play() {
            // GNU Backgammon exports a single game with no heading.
            if self.game.summary.games == 0 && move_number == Some(1) {
                self.start_game(1);
                if let Some(names) = self.bare_names.take() {
                    self.game.player_names = names;
                }
            } else {
                self.game.invalidate_board(line, BadMatchLine::NoGame);
                self.is_in_game = true;
            }
        }
        if let Some(number) = move_number {
            self.expects_players = false;
            if self
                .move_number
                .replace(number)
                .is_some_and(|previous| number > previous.saturating_add(1))
                && self.is_in_game
            {
                self.game.report_missing_turn(line);
            }
        }
        let mut roll_count = 0;
        for (player, cell, text) in cells.clone() {
            roll_count += usize::from(matches!(cell, Cell::Turn(..) | Cell::DamagedTurn(_)));
            match cell {
                _ if roll_count > 2 => {
                    return self.game.invalidate_turn(line, BadMatchLine::ThreeRolls);
                }
                Cell::Turn(roll, content) => self.game.add_turn(line, player, roll, content, text),
                Cell::DamagedTurn(error) => self.game.invalidate_turn(line, error),
                Cell::Unparsed(error) => self.game.report_unparsed_cell(
                    line,
                    error,
                    move_number.is_some() && !cells.could_hold_play(),
                ),
                Cell::Cube(action) => self.game.apply_cube_action(line, player, action),
                Cell::Loses(points) => self.game.add_result(line, player.other(), points),
                Cell::Wins(points) => {
                    self.game.add_result(line, player, points);
                    self.is_in_game = false;
                }
            }
        }
    }
}
