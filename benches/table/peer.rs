//! The peer for backgammon: the `bkgm` crate, and a front end on it that only counts.

use std::io::{self, BufRead, BufWriter, Write};

use bkgm::{ClassicRules, Dice, GameState, State, legal_positions_with};
use pegs_and_pips::backgammon::Roll;
use rand::Rng;
use rand::seq::IndexedRandom;

pub type Position = bkgm::Position<15>;

/// With this argument, the benchmark's own executable is the front end.
pub const FRONT_END_ARGUMENT: &str = "bkgm-front-end";

pub fn convert_position(numbers: &[i8]) -> Position {
    let track: [i8; 26] = std::array::from_fn(|point| numbers[(26 - point) % 26]);
    Position::try_from(track).unwrap()
}

pub fn list_positions(position: Position, dice: &Dice) -> Vec<Position> {
    legal_positions_with::<ClassicRules, 15>(position, dice)
}

/// Reads clean lines with a bare byte loop that checks nothing, and prints a count for each.
pub fn run_front_end() {
    let (mut input, mut out) = (io::stdin().lock(), BufWriter::new(io::stdout().lock()));
    let mut line = Vec::new();
    while input.read_until(b'\n', &mut line).unwrap() > 0 {
        let (mut numbers, mut index, mut sign) = ([0_i8; 28], 0, 1);
        for byte in line.drain(..) {
            match byte {
                b'0'..=b'9' => numbers[index] = 10 * numbers[index] + sign * (byte - b'0') as i8,
                b'-' => sign = -1,
                b',' | b';' => (index, sign) = (index + 1, 1),
                _ => {}
            }
        }
        let dice = Dice::new(numbers[26] as usize, numbers[27] as usize);
        writeln!(out, "{}", list_positions(convert_position(&numbers), &dice).len()).unwrap();
    }
    out.flush().unwrap();
}

pub fn perft(position: Position, depth: u8) -> u64 {
    if position.game_state() != GameState::Ongoing {
        return 0;
    }
    let count = |(dice, _): &(Dice, usize)| match list_positions(position, dice) {
        next if depth == 1 => next.len() as u64,
        next => next.into_iter().map(|next| perft(next, depth - 1)).sum(),
    };
    bkgm::dice::ALL_21.iter().map(count).sum()
}

/// Plays random moves from `position` to the end, and returns their number.
pub fn play_random_game(mut position: Position, random: &mut impl Rng) -> usize {
    let mut turn_count = 0;
    while position.game_state() == GameState::Ongoing {
        let [first, second] = Roll::random(random).dice().map(usize::from);
        position = *list_positions(position, &Dice::new(first, second)).choose(random).unwrap();
        turn_count += 1;
    }
    turn_count
}
