//! Answers that list the resulting positions instead of the plays.

use crate::backgammon::notation::situations::{BadSituation, Tokenizer};
use crate::backgammon::rules::{
    BAR, IllegalPlay, OFF, PlayValidator, Position, Situation, WrittenMove, WrittenPlay,
};

/// The most checkers that a play can move.
const MAX_MOVED_CHECKERS: usize = 4;

/// Parses positions separated by semicolons. Each result comes with its text.
pub fn parse_positions<'a>(
    text: &'a [u8],
    tokenizer: &mut Tokenizer,
) -> impl Iterator<Item = (&'a [u8], Result<Position, BadSituation>)> {
    let fields = text.split(|&byte| byte == b';').map(<[u8]>::trim_ascii);
    fields.filter(|field| !field.is_empty()).map(|field| {
        let position = tokenizer.tokenize_line(field).and_then(|numbers| {
            let numbers =
                numbers.try_into().map_err(|_| BadSituation::BoardCount(numbers.len()))?;
            Ok(Position::new(numbers)?)
        });
        (field, position)
    })
}

/// Infers the moves from `situation` to `result`, and returns the rule that they break. Returns
/// `None` if the dice match no moves between the points whose counts differ.
pub fn explain_unreachable_position(
    situation: &Situation,
    result: &Position,
) -> Option<IllegalPlay> {
    let (mut sources, mut destinations) = (Vec::new(), Vec::new());
    for point in (1..=BAR).rev() {
        let (before, after) = (situation.position.at(point), result.at(point));
        // A program that lands on a closed point either adds to its count or replaces it.
        let change =
            if before < -1 && after <= 0 { after - before } else { after.max(0) - before.max(0) };
        let points = if change < 0 { &mut sources } else { &mut destinations };
        points.extend(std::iter::repeat_n(point, change.unsigned_abs().into()));
    }
    if sources.len() > MAX_MOVED_CHECKERS || destinations.len() > sources.len() {
        return None;
    }
    destinations.resize(sources.len(), OFF);
    let validator = PlayValidator::new(situation);
    (0..sources.len().max(1)).find_map(|rotation| {
        let pairs = sources.iter().zip(destinations.iter().cycle().skip(rotation));
        let moves =
            pairs.map(|(&from, &to)| WrittenMove { from, to, has_hit_mark: false }).collect();
        let written = WrittenPlay { moves, may_join_steps: true, ..WrittenPlay::default() };
        match validator.validate_moves(&written).err()? {
            IllegalPlay::NotRolled(..)
            | IllegalPlay::Backwards(..)
            | IllegalPlay::TooManyMoves
            | IllegalPlay::HitOnTheWay(_) => None,
            rule => Some(rule),
        }
    })
}
