//! GNU Backgammon's Position ID and Match ID: `4HPwATDgc/ABMA:cAkHAAAAAAAE`.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::fields::convert_dice;
use super::match_state::{GnubgCodes, MatchState, Offer};
use super::{BadId, Record, Score};
use crate::backgammon::rules::{BAR, CHECKERS, Player, Position};
use crate::text::OutputBuffer;

pub const NAME: &str = "GNU Backgammon ID";
pub const POSITION_ID_LENGTH: usize = 14;
pub const MATCH_ID_LENGTH: usize = 12;
/// The widths of a Match ID's fields, from its lowest bit up.
const MATCH_FIELD_WIDTHS: [u32; 15] = [4, 2, 1, 1, 3, 1, 1, 2, 3, 3, 15, 15, 15, 1, 5];

impl Position {
    /// GNU Backgammon's position key: ten bytes that identify this position.
    ///
    /// ```
    /// use pegs_and_pips::backgammon::Position;
    ///
    /// assert_eq!(Position::from_key(Position::OPENING.key()), Ok(Position::OPENING));
    /// assert_eq!(Position::OPENING.id(), "4HPwATDgc/ABMA");
    /// ```
    pub fn key(&self) -> [u8; 10] {
        let bytes = pack_position(self).to_le_bytes();
        std::array::from_fn(|index| bytes[index])
    }

    /// The position that has this [`key`](Self::key).
    ///
    /// # Errors
    /// If none has.
    pub fn from_key(key: [u8; 10]) -> Result<Self, BadId> {
        unpack_position(key.into_iter().rev().fold(0, |bits, byte| bits << 8 | u128::from(byte)))
    }

    /// GNU Backgammon's Position ID, which is the key in base64. `parse` reads it.
    pub fn id(&self) -> String {
        OutputBuffer::build_string(|out| encode_bits(pack_position(self), POSITION_ID_LENGTH, out))
    }
}

/// Whether `word` looks like an ID, valid or not. Base64 of a sparse bit string has far more
/// capitals than a word does.
pub fn has_id_shape(word: &[u8]) -> bool {
    let capital_count = word.iter().filter(|byte| byte.is_ascii_uppercase()).count();
    let is_mixed =
        capital_count >= 4.max(word.len() / 3) && word.iter().any(u8::is_ascii_lowercase);
    let looks_encoded = is_mixed || word.windows(2).any(|pair| pair == b"AA");
    let is_name = word.contains(&b'_') || word.contains(&b'-');
    word.len() >= 8 && ((looks_encoded && !is_name) || parse_position_id(word).is_ok())
}

pub fn parse_record(position_id: &[u8], match_id: Option<&[u8]>) -> Result<Record, BadId> {
    let position = parse_position_id(position_id)?;
    match_id.map_or(Ok(Record::new(position, None)), |match_id| parse_match_id(position, match_id))
}

/// The bits of an ID of `length` characters, lowest first.
fn decode_bits(
    name: &'static str,
    what: &'static str,
    length: usize,
    id: &[u8],
) -> Result<u128, BadId> {
    if id.len() != length {
        return Err(BadId::from_size(what, length, id.len()));
    }
    let mut bytes = [0; 16];
    STANDARD_NO_PAD.decode_slice(id, &mut bytes).map_err(|_| BadId::from_field(name, id))?;
    Ok(u128::from_le_bytes(bytes))
}

fn encode_bits(bits: u128, length: usize, out: &mut OutputBuffer) {
    let mut id = [0; POSITION_ID_LENGTH];
    let written = STANDARD_NO_PAD.encode_slice(&bits.to_le_bytes()[..length * 6 / 8], &mut id);
    out.extend(&id[..written.expect("no ID is longer than a Position ID")]);
}

fn parse_position_id(id: &[u8]) -> Result<Position, BadId> {
    unpack_position(decode_bits(
        "Position ID",
        "characters in the Position ID",
        POSITION_ID_LENGTH,
        id,
    )?)
}

/// Each side in turn, the opponent first, gives its points and its bar: a 1 a checker, then a 0.
fn unpack_position(bits: u128) -> Result<Position, BadId> {
    let checker_count = bits.count_ones();
    if checker_count > 2 * u32::from(CHECKERS) {
        return Err(BadId::TooManyCheckers);
    }
    // Two 64-bit words are scanned twice as fast as one `u128`.
    let (mut sides, mut placed_count) = ([[0_i8; 25]; 2], 0);
    for (offset, mut word) in [(0, bits as u64), (64, (bits >> 64) as u64)] {
        while word != 0 {
            // The number of zeros before a checker's bit is the index of its slot.
            let slot = (offset + word.trailing_zeros() - placed_count) as usize;
            *sides.as_flattened_mut().get_mut(slot).ok_or(BadId::OffBoard)? += 1;
            word &= word - 1;
            placed_count += 1;
        }
    }
    let [mut opposing, own] = sides;
    opposing.reverse();
    let mut track = [0; 26];
    track[1..].copy_from_slice(&own);
    let is_shared = |&point: &u8| track[usize::from(point)].min(opposing[usize::from(point)]) > 0;
    if let Some(point) = (1..BAR).find(is_shared) {
        return Err(BadId::Shared(point));
    }
    for (count, opposing_count) in track.iter_mut().zip(opposing) {
        *count -= opposing_count;
    }
    Ok(Position::from_track(track)?)
}

fn parse_match_id(position: Position, id: &[u8]) -> Result<Record, BadId> {
    let mut bits = decode_bits("Match ID", "characters in the Match ID", MATCH_ID_LENGTH, id)?;
    let mut fields = [0; MATCH_FIELD_WIDTHS.len()];
    for (field, width) in fields.iter_mut().zip(MATCH_FIELD_WIDTHS) {
        *field = bits as u16 & ((1 << width) - 1);
        bits >>= width;
    }
    let [cube_log, owner, on_roll, crawford, game_state, to_act, doubled, resignation, ..] = fields;
    let [.., first_die, second_die, length, score_zero, score_one, no_jacoby, unused_bits] = fields;
    let player = |number| if number == 1 { Player::One } else { Player::Zero };
    let state = MatchState {
        on_roll: player(on_roll),
        cube_log: cube_log as u8,
        cube_owner: (owner < 2).then(|| player(owner)),
        offer: (doubled == 1).then_some(Offer::Double),
        score: Score { points: [score_zero, score_one], length, crawford: crawford == 1 },
        jacoby: no_jacoby == 0,
        gnubg: GnubgCodes {
            game_state: game_state as u8,
            resignation: resignation as u8,
            other_acts: (to_act != on_roll) != (doubled + resignation > 0),
            smaller_die_first: first_die < second_die,
            centred: if owner == 2 { 2 } else { 3 },
            unused_bits: unused_bits as u8,
        },
        ..MatchState::MONEY
    };
    Ok(Record { position, roll: convert_dice(first_die as i16, second_die as i16)?, state })
}

fn pack_position(position: &Position) -> u128 {
    let pack_side = |position: &Position| {
        let append_point = |(bits, length), &count: &i8| {
            let checkers = count.max(0) as u32;
            (bits | ((1_u64 << checkers) - 1) << length, length + checkers + 1)
        };
        position.to_track()[1..].iter().fold((0, 0), append_point)
    };
    let ((opposing, length), (own, _)) = (pack_side(&position.flipped()), pack_side(position));
    u128::from(opposing) | u128::from(own) << length
}

pub fn write_record(record: &Record, out: &mut OutputBuffer) {
    encode_bits(pack_position(&record.position), POSITION_ID_LENGTH, out);
    out.extend(b":");

    let (state, score, codes) = (&record.state, record.score(), record.state.gnubg);
    let awaits_answer = state.offer.is_some() || codes.resignation != 0;
    let to_act =
        if awaits_answer != codes.other_acts { state.on_roll.other() } else { state.on_roll };
    let mut dice = record.get_sorted_dice();
    dice.rotate_left(codes.smaller_die_first.into());
    let fields = [
        state.cube_log.into(),
        state.cube_owner.map_or(codes.centred.into(), |owner| owner as u16),
        state.on_roll as u16,
        score.crawford.into(),
        codes.game_state.into(),
        to_act as u16,
        state.offer.is_some().into(),
        codes.resignation.into(),
        dice[0].into(),
        dice[1].into(),
        score.length,
        score.points[0],
        score.points[1],
        (!state.jacoby).into(),
        codes.unused_bits.into(),
    ];
    let pack = |bits: u128, (field, width): (u16, u32)| bits << width | u128::from(field);
    encode_bits(
        fields.into_iter().zip(MATCH_FIELD_WIDTHS).rev().fold(0, pack),
        MATCH_ID_LENGTH,
        out,
    );
}
