//! Counting play sequences, so that two move generators can be compared by one number.

use super::rules::{MoverBitboards, Plays, Position, Roll, Situation, count_plays};

/// The number of sequences of `depth` plays from `position`.
///
/// Each turn takes all 21 rolls and every distinct play of each. A pass counts as one play. A
/// finished game is not played on, so it adds nothing at greater depths.
///
/// ```
/// use pegs_and_pips::backgammon::{Position, perft};
///
/// assert_eq!(perft(&Position::OPENING, 2), 202_782);
/// ```
pub fn perft(position: &Position, depth: u8) -> u64 {
    count_sequences(position, &mut vec![Plays::new(); depth.into()])
}

/// `play_lists` has one list to reuse for each turn that is left.
fn count_sequences(position: &Position, play_lists: &mut [Plays]) -> u64 {
    let Some((plays, remaining_lists)) = play_lists.split_first_mut() else { return 1 };
    if position.is_finished() {
        return 0;
    }
    if remaining_lists.is_empty() {
        let mover = MoverBitboards::new(position);
        return Roll::ALL.iter().map(|&roll| count_plays(&mover, roll).max(1) as u64).sum();
    }
    let mut total = 0;
    for roll in Roll::ALL {
        plays.fill(&Situation { position: *position, roll });
        total +=
            plays.successors().map(|next| count_sequences(&next, remaining_lists)).sum::<u64>();
    }
    total
}
