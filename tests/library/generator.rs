//! The play generator, perft, and generated situations.

use std::collections::HashSet;

use pegs_and_pips::backgammon::{Kind, OFF, Position, Roll, Situation, Situations, perft};
use proptest::prelude::*;

use crate::build_seeded_config;
use crate::reference::{self, Bug, Move, arbitrary_situations, convert_to_track, format_play};

fn assert_matches_reference(situation: &Situation) {
    let (plays, expected) = (situation.plays(), reference::generate_plays(situation, None));
    assert_eq!(
        (plays.len(), situation.count_plays()),
        (expected.len(), expected.len()),
        "{situation}"
    );
    for ((play, position), expected) in plays.iter().zip(plays.positions()).zip(expected) {
        let moves = play.steps().iter().map(|step| Move {
            from: step.from().into(),
            to: step.to().into(),
            die: step.die().into(),
            hits: step.hits(),
        });
        assert_eq!(moves.collect::<Vec<_>>(), expected.moves, "{situation}");
        assert_eq!(
            (convert_to_track(&position), play.to_string()),
            (expected.end, format_play(&expected.moves, true))
        );
    }
}

fn compute_reference_perft(position: Position, depth: u8) -> u64 {
    let count = |roll| {
        let plays = Situation { position, roll }.plays();
        let next = if plays.is_empty() { vec![position] } else { plays.positions().collect() };
        next.iter().map(|next| compute_reference_perft(next.flipped(), depth - 1)).sum::<u64>()
    };
    match depth {
        0 => 1,
        _ if position.pips() == 0 || position.flipped().pips() == 0 => 0,
        _ => Roll::ALL.into_iter().map(count).sum(),
    }
}

proptest! {
    #![proptest_config(build_seeded_config(10_000))]

    #[test]
    fn plays_match_reference_in_order_and_notation(situation in arbitrary_situations()) {
        assert_matches_reference(&situation);
    }
}

#[test]
fn generated_situations_match_reference() {
    Situations::new(Kind::Mix, 1)
        .take(3000)
        .for_each(|situation| assert_matches_reference(&situation));
}

#[test]
fn play_counts_match_published_numbers() {
    let counts =
        Roll::ALL.map(|roll| Situation { position: Position::OPENING, roll }.count_plays());
    assert_eq!(
        counts,
        [42, 15, 75, 16, 17, 73, 14, 18, 17, 52, 8, 8, 9, 9, 4, 10, 14, 14, 14, 7, 11]
    );
    assert_eq!([0, 1, 2].map(|depth| perft(&Position::OPENING, depth)), [1, 447, 202_782]);
    let busiest = "-15,0, 1,1,0,1,0,1, 1,0,1,1,0,1, 1,0,1,1,0,1, 1,0,1,1,0,0; 1,1";
    assert_eq!(busiest.parse::<Situation>().unwrap().plays().len(), 2226);
}

#[test]
fn perft_counts_passes_and_stops_at_finished_games() {
    let ending = "0,0, -1,0,0,0,0,-1, 0,0,0,0,0,0, 0,0,0,0,0,0, 1,0,0,0,0,1".parse().unwrap();
    let blocked = Situations::new(Kind::Blocked, 3).next().unwrap().position;
    assert_eq!(
        (perft(&ending, 3), perft(&blocked, 2)),
        (compute_reference_perft(ending, 3), compute_reference_perft(blocked, 2))
    );
}

#[test]
fn each_kind_meets_its_definition() {
    let generate = |kind| Situations::new(kind, 5).take(300);
    let steps =
        |situation: &Situation| situation.plays().first().map_or(0, |play| play.steps().len());
    let bears_off = |situation: Situation| {
        situation.plays().iter().any(|play| play.steps().iter().any(|step| step.to() == OFF))
    };
    assert!(generate(Kind::Game).all(|situation| !situation.position.is_finished()));
    assert!(generate(Kind::Bar).all(|situation| situation.position.at(25) > 0));
    assert!(generate(Kind::Bearoff).all(bears_off));
    assert!(generate(Kind::Blocked).all(|situation| steps(&situation) == 0));
    assert!(generate(Kind::Partial).all(|situation| {
        (1..if situation.roll.is_double() { 4 } else { 2 }).contains(&steps(&situation))
    }));
    assert!(
        generate(Kind::LargerDie).all(|situation| exposes_bug(&situation, Bug::EitherDieWillDo))
    );
}

fn exposes_bug(situation: &Situation, bug: Bug) -> bool {
    let ends = |bug| {
        reference::generate_plays(situation, bug)
            .into_iter()
            .map(|play| play.end)
            .collect::<HashSet<_>>()
    };
    ends(None) != ends(Some(bug))
}
