//! Plays games of random moves to the end, and prints how they end: `rollout [GAMES] [POSITION]`.

use std::collections::BTreeMap;
use std::error::Error;

use pegs_and_pips::backgammon::{Game, Player, Position, Roll};
use pegs_and_pips::rand::SeedableRng;
use pegs_and_pips::rand::rngs::Xoshiro256PlusPlus;
use pegs_and_pips::rand::seq::IndexedRandom;

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let game_count: u32 = args.next().map_or(Ok(10_000), |text| text.parse())?;
    let start = args.next().map_or(Ok(Position::OPENING), |text| text.parse())?;

    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut results = BTreeMap::new();
    for _ in 0..game_count {
        let mut game = Game::new(start, Player::One);
        while let Some(&play) = game.roll(Roll::random(&mut rng)).choose(&mut rng) {
            game.play(play)?;
        }
        *results.entry(game.result().ok_or("the game is not over")?).or_insert(0) += 1;
    }
    for ((winner, win), count) in results {
        let winner_name = if winner == Player::One { "the player on roll" } else { "the opponent" };
        println!(
            "{:5.1}%  {win:?} for {winner_name}",
            100.0 * f64::from(count) / f64::from(game_count)
        );
    }
    Ok(())
}
