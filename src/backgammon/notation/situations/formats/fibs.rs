//! The board line of the First Internet Backgammon Server: `board:You:other:7:4:2:...`.

use super::fields::{convert_dice, parse_integer, parse_match_points, split_fields};
use super::match_state::{MatchState, Offer};
use super::{BadId, Record, Score};
use crate::backgammon::rules::{BAR, Player, Position, Roll};
use crate::text::{self, OutputBuffer};

pub const NAME: &str = "FIBS board line";

// The field indices. A pair has the first-named player's value, then the other's.
const FIELD_COUNT: usize = 53;
const LENGTH: usize = 3;
const SCORES: usize = 4;
const SLOTS: usize = 6;
const TURN: usize = 32;
const DICE: usize = 33;
const CUBE: usize = 37;
const MAY_DOUBLE: usize = 38;
const DOUBLED: usize = 40;
const COLOUR: usize = 41;
const DIRECTION: usize = 42;
const NO_CRAWFORD_RULE: usize = 50;
const AFTER_CRAWFORD: usize = 51;
const REDOUBLES: usize = 52;

/// A server's match length for money play.
const UNLIMITED: u16 = 9999;

pub fn parse_record(text: &[u8]) -> Result<Record, BadId> {
    let fields = split_fields::<FIELD_COUNT>(text)?;
    parse_integer("redoubles", fields[REDOUBLES], 0..=i16::MAX)?;
    if !fields[0].eq_ignore_ascii_case(b"board") {
        return Err(BadId::from_field("first word", fields[0]));
    }
    let first_player = parse_required_player("colour", fields[COLOUR])?;
    let mut track = [0; 26];
    for (count, slot) in track.iter_mut().zip(&fields[SLOTS..]) {
        *count = parse_integer("board slot", slot, -99..=99)? as i8;
    }
    // Direction -1 runs down the slots, which is how player one sees a track.
    if parse_required_player("direction", fields[DIRECTION])? == first_player {
        track.reverse();
    }
    let turn = parse_player("turn", fields[TURN])?.unwrap_or(first_player);
    let dice = DICE + if turn == first_player { 0 } else { 2 };
    let roll = convert_dice(
        parse_integer("die", fields[dice], 0..=99)?,
        parse_integer("die", fields[dice + 1], 0..=99)?,
    )?;

    let cube =
        text::parse_decimal(fields[CUBE]).filter(|cube| cube.is_power_of_two() && *cube < 1 << 16);
    let cube = cube.ok_or_else(|| BadId::from_field("cube", fields[CUBE]))?;
    let may_double = (
        parse_flag("may-double flag", fields[MAY_DOUBLE])?,
        parse_flag("may-double flag", fields[MAY_DOUBLE + 1])?,
    );
    let has_doubled = may_double == (false, false) && roll.is_none();
    let is_offered = has_doubled || parse_player("was-doubled flag", fields[DOUBLED])?.is_some();
    let on_roll = if has_doubled { first_player } else { turn };
    let state = MatchState {
        on_roll,
        cube_log: cube.ilog2() as u8,
        cube_owner: match may_double {
            (true, false) => Some(first_player),
            (false, true) => Some(first_player.other()),
            // Only its owner can offer a cube that has been turned.
            _ => (has_doubled && cube > 1).then_some(first_player),
        },
        offer: is_offered.then_some(Offer::Double),
        score: parse_score(&fields, first_player)?,
        ..MatchState::MONEY
    };
    Ok(Record { position: on_roll.convert_view(&Position::from_track(track)?), roll, state })
}

fn parse_score(fields: &[&[u8]; FIELD_COUNT], first_player: Player) -> Result<Score, BadId> {
    let length = parse_match_points("match length", fields[LENGTH])?;
    let mut score =
        Score { length: if length == UNLIMITED { 0 } else { length }, ..Score::default() };
    score.points[first_player as usize] = parse_match_points("score", fields[SCORES])?;
    score.points[first_player.other() as usize] = parse_match_points("score", fields[SCORES + 1])?;
    // With both players a point away, as in a 1-point match, the Crawford game is not this one.
    score.crawford = score.count_players_at_match_point() == 1
        && fields[NO_CRAWFORD_RULE] == b"0"
        && fields[AFTER_CRAWFORD] == b"0";
    Ok(score)
}

fn parse_player(name: &'static str, text: &[u8]) -> Result<Option<Player>, BadId> {
    parse_integer(name, text, -1..=1).map(Player::from_sign)
}

fn parse_required_player(name: &'static str, text: &[u8]) -> Result<Player, BadId> {
    parse_player(name, text)?.ok_or_else(|| BadId::from_field(name, text))
}

fn parse_flag(name: &'static str, text: &[u8]) -> Result<bool, BadId> {
    parse_integer(name, text, 0..=1).map(|value| value == 1)
}

/// Writes the line as GNU Backgammon does, with player one first and the roll in both pairs of
/// dice. Unlike GNU Backgammon, it fills in the bar counts and the number of checkers that can
/// move.
pub fn write_record(record: &Record, out: &mut OutputBuffer) {
    let (state, score) = (&record.state, record.score());
    let is_after_crawford = score.count_players_at_match_point() > 0 && !score.crawford;
    let board = state.on_roll.convert_view(&record.position);
    let [first_die, second_die] = record.roll.map_or([0, 0], Roll::dice).map(|die| die as i8);
    let may_double = |player: Player| i8::from(state.cube_owner != Some(player.other()));
    let movable_count = record.situation().map_or(0, |situation| situation.count_required_steps());
    let trailing_fields = [
        [may_double(Player::One), may_double(Player::Zero), state.offer.is_some().into()],
        [Player::One.to_sign(), -1, 0],
        [25, board.borne_off() as i8, board.flipped().borne_off() as i8],
        [board.at(BAR), board.opponent_bar() as i8, movable_count as i8],
        [0, is_after_crawford.into(), (!score.crawford).into()],
    ];
    out.extend(b"board:black:white");
    out.write_with_cursor(|cursor| {
        for value in [score.length, score.points[1], score.points[0]] {
            cursor.push_byte(b':');
            cursor.push_number(value);
        }
        cursor.push_separated_i8s(b':', &board.to_track());
        cursor.push_separated_i8s(
            b':',
            &[state.on_roll.to_sign(), first_die, second_die, first_die, second_die],
        );
        cursor.push_byte(b':');
        cursor.push_number(1 << state.cube_log);
        cursor.push_separated_i8s(b':', trailing_fields.as_flattened());
    });
}
