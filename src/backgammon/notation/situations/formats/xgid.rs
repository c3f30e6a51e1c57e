//! eXtreme Gammon's XGID: `XGID=-b----E-C---eE---c-e----B-:0:0:1:61:0:0:0:0:10`.

use super::fields::{convert_dice, parse_integer, parse_match_points, split_fields};
use super::match_state::{MatchState, Offer};
use super::{BadId, Record, Score};
use crate::backgammon::rules::{Player, Position};
use crate::text::{InlineString, OutputBuffer};

pub const NAME: &str = "XGID";

/// The letter for each count from -15 to 15.
const LETTERS: &[u8; 31] = b"onmlkjihgfedcba-ABCDEFGHIJKLMNO";
const OFFERS: [(Offer, u8); 3] =
    [(Offer::Double, b'D'), (Offer::Beaver, b'B'), (Offer::Raccoon, b'R')];

/// The count for each letter, and `i8::MIN` for other bytes.
const COUNTS: [i8; 256] = {
    let mut counts = [i8::MIN; 256];
    let mut index = 0;
    while index < LETTERS.len() {
        counts[LETTERS[index] as usize] = index as i8 - 15;
        index += 1;
    }
    counts
};

/// Whether `word` starts with the board field of an XGID, valid or not.
pub fn starts_with_board(word: &[u8]) -> bool {
    let board = word.split(|&byte| byte == b':').next().unwrap_or_default();
    let count_dashes = || board.iter().filter(|&&byte| byte == b'-').count();
    let is_letter = |byte: &u8| COUNTS[usize::from(*byte)] != i8::MIN;
    board.len() >= 20 && board.iter().all(is_letter) && (1..board.len()).contains(&count_dashes())
}

/// Parses the 26 letters of `board` as a track, in which capitals are positive.
pub fn parse_track(board: &[u8]) -> Result<[i8; 26], BadId> {
    let letters: [u8; 26] = board
        .try_into()
        .map_err(|_| BadId::from_size("characters in the board", 26, board.len()))?;
    let track = letters.map(|letter| COUNTS[usize::from(letter)]);
    if track.contains(&i8::MIN) { Err(BadId::from_field("board", board)) } else { Ok(track) }
}

pub fn parse_record(text: &[u8]) -> Result<Record, BadId> {
    let [board, cube, owner, turn, dice, score_one, score_zero, flags, length, limit] =
        split_fields(text)?;
    let track = parse_track(board)?;
    let on_roll = Player::from_sign(parse_integer("turn", turn, -1..=1)?);
    let on_roll = on_roll.ok_or_else(|| BadId::from_field("turn", turn))?;
    let offer = OFFERS.iter().find(|(_, letter)| dice.eq_ignore_ascii_case(&[*letter]));
    let roll = match *dice {
        [first @ b'0'..=b'9', second @ b'0'..=b'9'] => {
            convert_dice((first - b'0').into(), (second - b'0').into())?
        }
        _ if offer.is_some() => None,
        _ => return Err(BadId::from_field("dice", dice)),
    };
    let (length, flags) =
        (parse_match_points("match length", length)?, parse_integer("flags", flags, 0..=3)?);
    let state = MatchState {
        on_roll,
        cube_log: parse_integer("cube", cube, 0..=15)? as u8,
        cube_limit_log: parse_integer("cube limit", limit, 0..=99)? as u8,
        cube_owner: Player::from_sign(parse_integer("cube owner", owner, -1..=1)?),
        offer: offer.map(|&(offer, _)| offer),
        score: Score {
            points: [
                parse_match_points("score", score_zero)?,
                parse_match_points("score", score_one)?,
            ],
            length,
            crawford: length > 0 && flags & 1 != 0,
        },
        jacoby: length == 0 && flags & 1 != 0,
        beavers: length == 0 && flags & 2 != 0,
        ..MatchState::MONEY
    };
    Ok(Record { position: on_roll.convert_view(&Position::from_track(track)?), roll, state })
}

pub fn write_record(record: &Record, out: &mut OutputBuffer) {
    let (state, Score { points, length, crawford }) = (&record.state, record.score());
    let money_flags = u16::from(state.jacoby) + 2 * u16::from(state.beavers);
    let flags = if length > 0 { crawford.into() } else { money_flags };
    out.write_with_cursor(|cursor| {
        cursor.push_string(InlineString::new("XGID="));
        for count in state.on_roll.convert_view(&record.position).to_track() {
            cursor.push_byte(LETTERS[(count + 15) as usize]);
        }
        let owner = state.cube_owner.map_or(0, Player::to_sign);
        cursor.push_separated_i8s(b':', &[state.cube_log as i8, owner, state.on_roll.to_sign()]);
        cursor.push_byte(b':');
        match OFFERS.iter().find(|(offer, _)| state.offer == Some(*offer)) {
            Some(&(_, letter)) if record.roll.is_none() => cursor.push_byte(letter),
            _ => record.get_sorted_dice().into_iter().for_each(|die| cursor.push_byte(b'0' + die)),
        }
        for field in [points[1], points[0], flags, length, state.cube_limit_log.into()] {
            cursor.push_byte(b':');
            cursor.push_number(field);
        }
    });
}
