//! The board and the cube of one game, as far as the file determines them.

use std::collections::VecDeque;

use super::{BadMatchLine, Event, Offence, Summary};
use crate::backgammon::notation::matches::{CubeAction, TurnContent};
use crate::backgammon::notation::situations::{BadId, Cube, Record, Score};
use crate::backgammon::rules::{
    IllegalPlay, Play, PlayValidator, Player, Position, Roll, Situation, WrittenPlay,
};
use crate::text::Excerpt;

/// Whose view a position is in.
#[derive(Clone, Copy, PartialEq)]
pub enum Perspective {
    Player(Player),
    NextRoller,
}

/// The location of a turn.
#[derive(Clone, Copy)]
struct TurnContext {
    line: u64,
    player: Player,
    situation: Situation,
}

/// A roll that is not played in full. If the game ends here, the player resigned.
struct PendingTurn {
    context: TurnContext,
    content: TurnContent,
    text: Excerpt,
}

pub struct GameState {
    pub events: VecDeque<Event>,
    pub summary: Summary,
    pub player_names: [Excerpt; 2],
    /// Holds the score and the cube.
    match_record: Record,
    /// The player whose double awaits an answer.
    doubler: Option<Player>,
    game_number: usize,
    has_result: bool,
    board: Option<(Position, Perspective)>,
    /// A turn or a move was lost, so a play that does not fit the board may be legal.
    is_board_uncertain: bool,
    /// The last line with a cell that could not be parsed, until a later line has had a turn.
    unparsed_cell_line: Option<u64>,
    last_player: Option<Player>,
    pending_turn: Option<PendingTurn>,
}

impl GameState {
    pub fn new() -> Self {
        Self {
            events: VecDeque::new(),
            summary: Summary::default(),
            player_names: ["the left player", "the right player"]
                .map(|name| Excerpt::new(name.as_bytes())),
            match_record: Record::new(Position::OPENING, None),
            doubler: None,
            game_number: 0,
            has_result: false,
            board: None,
            is_board_uncertain: false,
            unparsed_cell_line: None,
            last_player: None,
            pending_turn: None,
        }
    }

    pub fn start_game(&mut self, game_number: usize, start: Option<Position>) {
        self.end_game(None);
        let board = start.map(|position| (position, Perspective::NextRoller));
        let events = std::mem::take(&mut self.events);
        *self = Self { events, summary: self.summary, game_number, board, ..Self::new() };
        self.summary.games += 1;
    }

    /// Scores are not validated, so one that no ID can hold is ignored.
    pub fn set_score(&mut self, score: Score) {
        let _ = self.match_record.set_score(score);
    }

    /// A last roll that has a legal play and is left blank is a resignation. So is one that is
    /// played in part, if the opponent wins.
    pub fn end_game(&mut self, winner: Option<Player>) {
        let is_resignation = self.pending_turn.as_ref().is_some_and(|turn| match turn.content {
            TurnContent::Blank => turn.context.situation.count_plays() > 0,
            TurnContent::Play(_) => winner == Some(turn.context.player.other()),
            TurnContent::Hidden | TurnContent::MarkedIllegal(_) => true,
        });
        if is_resignation {
            self.pending_turn = None;
        }
        self.resolve_pending_turn();
    }

    pub fn add_result(&mut self, line: u64, winner: Player, points: Option<usize>) {
        self.end_game(Some(winner));
        if let Some(points) = points
            && !self.has_result
            && self.summary.games > 0
        {
            self.has_result = true;
            let player = self.player_names[winner as usize].clone();
            self.events.push_back(Event::GameWon {
                line,
                game: self.game_number,
                winner,
                player,
                points,
            });
        }
    }

    pub fn apply_cube_action(&mut self, line: u64, player: Player, action: CubeAction) {
        self.resolve_pending_turn();
        let Cube { value, owner } = self.match_record.cube();
        let doubled_value = value.saturating_mul(2);
        let cube = match (action, self.doubler.take()) {
            (CubeAction::Double, None) => {
                // Only the player on roll can double.
                if self.last_player == Some(player) {
                    self.report_missing_turn(line);
                }
                self.doubler = Some(player);
                return;
            }
            (CubeAction::Take, Some(doubler)) => {
                Cube { value: doubled_value, owner: Some(doubler.other()) }
            }
            (CubeAction::Beaver, Some(doubler)) => {
                Cube { value: value.saturating_mul(4), owner: Some(doubler.other()) }
            }
            (CubeAction::Beaver | CubeAction::Raccoon, None) => {
                Cube { value: doubled_value, owner }
            }
            _ => return,
        };
        // Cube actions are not validated, so a value that no ID can hold is ignored.
        let _ = self.match_record.set_cube(cube);
    }

    /// Validates the pending turn, now that the game has continued after it.
    fn resolve_pending_turn(&mut self) {
        let Some(PendingTurn { context, content, text }) = self.pending_turn.take() else { return };
        let written = match (content, context.situation.plays().or_pass()) {
            (TurnContent::Play(written), _) => written,
            (_, &[only_play]) => only_play.into(),
            (TurnContent::Blank, _) => WrittenPlay::default(),
            _ => return self.invalidate_turn(context.line, BadMatchLine::UnknownBoard(text)),
        };
        let result = PlayValidator::new(&context.situation).validate_moves(&written);
        self.apply_play(context, &written, result, || text);
    }

    pub fn set_position(
        &mut self,
        line: u64,
        position: Result<Position, BadId>,
        perspective: Perspective,
    ) {
        self.resolve_pending_turn();
        match position {
            Ok(position) => {
                self.board = Some((position, perspective));
                self.is_board_uncertain = false;
                self.last_player = None;
            }
            Err(error) => self.invalidate_board(line, error.into()),
        }
    }

    pub fn add_turn(
        &mut self,
        line: u64,
        player: Player,
        roll: Roll,
        content: TurnContent,
        text: &[u8],
    ) {
        self.resolve_pending_turn();
        let is_first_turn = self.last_player.is_none() && self.board.is_some();
        if self.last_player == Some(player) {
            self.report_missing_turn(line);
        }
        self.unparsed_cell_line.take_if(|unparsed_line| *unparsed_line < line);
        self.last_player = Some(player);
        self.doubler = None;
        let context = self.board.map(|(position, perspective)| {
            let position = if perspective == Perspective::Player(player.other()) {
                position.flipped()
            } else {
                position
            };
            TurnContext { line, player, situation: Situation { position, roll } }
        });
        self.summary.unchecked += u64::from(context.is_none());
        if let TurnContent::MarkedIllegal(result) = content {
            // As the first cell of a game, the marker only sets up the board.
            let is_setup = is_first_turn && result.is_some();
            if let Some(context) = context
                && !is_setup
            {
                self.record_play(context, Err(Offence { text: Excerpt::new(text), rule: None }));
            }
            self.board = result.map(|position| (position, Perspective::NextRoller));
            self.is_board_uncertain = false;
            self.last_player = (!is_setup).then_some(player);
        } else if let Some(context) = context {
            if let TurnContent::Play(written) = &content {
                let result = PlayValidator::new(&context.situation).validate_moves(written);
                let is_partial =
                    matches!(result, Err(IllegalPlay::BothDice | IllegalPlay::WholeDouble(_)));
                if !is_partial || written.moves.is_empty() {
                    return self.apply_play(context, written, result, || Excerpt::new(text));
                }
            }
            self.pending_turn = Some(PendingTurn { context, content, text: Excerpt::new(text) });
        }
    }

    /// Reports that the opponent of the last player has no turn before `line`. After a cell that
    /// could not be parsed, the turn may be in that cell, so the board is only unknown.
    pub fn report_missing_turn(&mut self, line: u64) {
        self.resolve_pending_turn();
        if self.unparsed_cell_line.is_some() {
            self.board = None;
        } else if self.board.is_some() {
            let player = self.player_names
                [self.last_player.map_or(Player::Zero, Player::other) as usize]
                .clone();
            self.events.push_back(Event::MissingTurn { line, game: self.game_number, player });
            self.summary.illegal += 1;
            self.is_board_uncertain = true;
        }
        self.last_player = None;
    }

    /// After an illegal play the game continues as written. Hit marks are not validated.
    fn apply_play(
        &mut self,
        context: TurnContext,
        written: &WrittenPlay,
        result: Result<Play, IllegalPlay>,
        get_text: impl FnOnce() -> Excerpt,
    ) {
        let start = context.situation.position;
        let (position, result) = match result {
            Ok(play) => (start.apply_unchecked(play), Ok(play)),
            Err(rule) => {
                let depends_on_board = !matches!(
                    rule,
                    IllegalPlay::Backwards(..)
                        | IllegalPlay::NotRolled(..)
                        | IllegalPlay::TooManyMoves
                );
                if self.is_board_uncertain && depends_on_board {
                    return self
                        .invalidate_turn(context.line, BadMatchLine::UnknownBoard(get_text()));
                }
                let (position, skipped_count) = written.force_moves(start);
                // An illegal pass may stand for a play that was not recorded.
                self.is_board_uncertain |= skipped_count > 0 || written.moves.is_empty();
                (position, Err(Offence { text: get_text(), rule: Some(rule) }))
            }
        };
        self.board = Some((position, Perspective::Player(context.player)));
        self.record_play(context, result);
    }

    fn record_play(
        &mut self,
        TurnContext { line, player, situation }: TurnContext,
        result: Result<Play, Offence>,
    ) {
        self.summary.plays += 1;
        self.summary.illegal += u64::from(result.is_err());
        let mut record = self.match_record;
        record.set_on_roll(player);
        record.position = situation.position;
        record.roll = Some(situation.roll);
        self.events.push_back(Event::Played {
            line,
            game: self.game_number,
            player: self.player_names[player as usize].clone(),
            situation,
            record,
            play: result.as_ref().ok().copied(),
            offence: result.err(),
        });
    }

    /// Reports a cell that cannot hold a play. If it `replaces_turns`, its line lacks them.
    pub fn report_unparsed_cell(&mut self, line: u64, error: BadMatchLine, replaces_turns: bool) {
        self.is_board_uncertain |= replaces_turns;
        if self.unparsed_cell_line.replace(line) != Some(line) {
            self.report_error(line, error);
        }
    }

    /// Like [`Self::invalidate_board`], and counts the turn as unchecked.
    pub fn invalidate_turn(&mut self, line: u64, error: BadMatchLine) {
        self.invalidate_board(line, error);
        self.summary.unchecked += 1;
    }

    /// Reports `error`, after which the board is unknown.
    pub fn invalidate_board(&mut self, line: u64, error: BadMatchLine) {
        self.resolve_pending_turn();
        self.board = None;
        self.report_error(line, error);
    }

    pub fn report_error(&mut self, line: u64, cause: BadMatchLine) {
        self.events.push_back(Event::Unreadable { line, cause });
    }
}
