//! Whole games, and what a position and a record say of themselves.

use pegs_and_pips::backgammon::replay::{Event, Replay};
use pegs_and_pips::backgammon::{
    BadPosition, Cube, Format, Game, IllegalPlay, Kind, Play, Player, Position, Record, Roll,
    Score, Situation, SituationReader, Turn, Win,
};
use pegs_and_pips::rand::SeedableRng;
use pegs_and_pips::rand::rngs::Xoshiro256PlusPlus;
use pegs_and_pips::rand::seq::IndexedRandom;
use proptest::prelude::*;

use crate::build_seeded_config;
use crate::reference::{arbitrary_situations, convert_to_track};

fn build_position(stacks: &[(u8, i8)]) -> Position {
    Position::from_points(stacks.iter().copied()).unwrap()
}

#[test]
fn from_points_rejects_invalid_points() {
    assert_eq!(Position::from_points([(26, 1)]), Err(BadPosition::Point(26)));
    assert_eq!(Position::from_points([(3, 1), (3, -1)]), Err(BadPosition::DuplicatePoint(3)));
    assert_eq!([Position::NACKGAMMON.pips(), Position::HYPERGAMMON.opponent_pips()], [194, 69]);
}

#[test]
fn hypergammon_is_scored_with_three_checkers() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut wins = std::collections::BTreeSet::new();
    for _ in 0..300 {
        let (player, mut roll) = Roll::random_opening(&mut random);
        assert!(!roll.is_double() && (player == Player::Zero) == (roll.dice()[0] > roll.dice()[1]));
        let mut game = Game::new(Position::HYPERGAMMON, player);
        while let Some(&play) = game.roll(roll).choose(&mut random) {
            game.play(play).unwrap();
            roll = Roll::random(&mut random);
        }
        let (_, win) = game.result().unwrap();
        assert_eq!(win == Win::Single, game.position().borne_off() > 12);
        wins.insert(win);
    }
    assert_eq!(wins.len(), 3);
    let resumed = Game::new(build_position(&[(2, -3)]), Player::One).with_checker_count(3);
    assert_eq!(resumed.result(), Some((Player::One, Win::Backgammon)));
}

#[test]
fn public_enums_parse_from_their_names() {
    assert_eq!(
        ("XGID".parse(), "larger-die".parse(), "gammon".parse()),
        (Ok(Format::Xgid), Ok(Kind::LargerDie), Ok(Win::Gammon))
    );
    assert_eq!(
        "2".parse::<Player>().unwrap_err().to_string(),
        "unknown name \"2\": expected one of 0, 1"
    );
}

#[test]
fn readers_are_send_and_replay_keeps_whole_names() {
    let name = "n".repeat(300);
    let text = format!(
        "3 point match\nGame 1\n {name} : 2   Bo : 1\n 1) 61: 13/7 8/7   Doubles => 2\n 2) Takes   21: 13/10\n   Wins 2 points\n"
    );
    let (replay, mut reader) =
        (Replay::new(std::io::Cursor::new(text)), SituationReader::new(std::io::empty()));
    let events = std::thread::spawn(move || {
        reader.next().is_none().then(|| replay.map(Result::unwrap).collect::<Vec<_>>())
    })
    .join()
    .unwrap()
    .unwrap();
    let [
        _,
        Event::Played { record, .. },
        Event::GameWon { winner: Player::Zero, player, points: 2, .. },
    ] = &events[..]
    else {
        panic!("{events:?}")
    };
    assert_eq!(player.to_string_lossy(), name);
    assert_eq!(
        (record.on_roll(), record.cube()),
        (Player::One, Cube { value: 2, owner: Some(Player::Zero) })
    );
    assert_eq!(record.score(), Score { points: [2, 1], length: 3, crawford: true });
}

proptest! {
    #![proptest_config(build_seeded_config(2000))]

    #[test]
    fn apply_accepts_exactly_the_legal_plays(
        situation in arbitrary_situations(),
        other in arbitrary_situations(),
    ) {
        let plays = situation.plays();
        prop_assert!(
            plays.is_empty()
                || plays.successors().eq(plays.positions().map(|position| position.flipped()))
        );
        for (&play, after) in plays.iter().zip(plays.positions()) {
            prop_assert_eq!(
                (situation.apply(play), situation.play_to(&after)),
                (Ok(after), Some(play))
            );
        }
        for play in
            (Situation { roll: situation.roll, ..other }).plays().into_iter().chain([Play::PASS])
        {
            let is_reached = |after: Position| situation.play_to(&after).is_some();
            prop_assert!(
                situation.apply(play).map_or(!plays.or_pass().contains(&play), is_reached)
            );
        }
    }

    #[test]
    fn key_round_trips_and_opponent_accessors_agree(
        Situation { position, .. } in arbitrary_situations(),
    ) {
        prop_assert_eq!(
            (Position::from_key(position.key()), position.id().parse()),
            (Ok(position), Ok(position))
        );
        let other = position.flipped();
        prop_assert_eq!(
            (
                position.opponent_pips(),
                position.opponent_borne_off(),
                position.opponent_bar() as i8
            ),
            (other.pips(), other.borne_off(), other.at(25))
        );
        let track = convert_to_track(&position);
        let has_contact =
            (0..26).any(|own| track[own] > 0 && (0..own).any(|point| track[point] < 0));
        prop_assert_eq!((position.has_contact(), other.has_contact()), (has_contact, has_contact));
        prop_assert_eq!(position.is_finished(), position.pips() == 0 || other.pips() == 0);
    }
}

#[test]
fn classifies_wins() {
    let wins = [
        &[(20, -14)][..],
        &[(7, -15)],
        &[(6, -1), (20, -14)],
        &[(0, -1), (20, -14)],
        &[(1, 1), (20, -15)],
    ];
    let expected =
        [Some(Win::Single), Some(Win::Gammon), Some(Win::Backgammon), Some(Win::Backgammon), None];
    assert_eq!(wins.map(|stacks| build_position(stacks).win()), expected);
    assert_eq!([Win::Single, Win::Gammon, Win::Backgammon].map(Win::points), [1, 2, 3]);
}

#[test]
fn finished_game_has_a_winner_and_no_plays() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..50 {
        let (mut game, mut last) = (Game::default(), Player::Zero);
        assert_eq!(game.play(Play::PASS), Err(IllegalPlay::NoRoll));
        while game.result().is_none() {
            assert_eq!(game.on_roll(), last.other());
            let play = *game.roll(Roll::random(&mut random)).choose(&mut random).unwrap();
            assert!(play == Play::PASS || game.play(Play::PASS).is_err());
            last = game.on_roll();
            game.play(play).unwrap();
        }
        assert_eq!(game.result(), game.position().flipped().win().map(|win| (last, win)));
        assert_eq!(game.roll(Roll::ALL[1]), []);
    }
}

#[test]
fn roll_frequencies_match_probabilities() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let rolls: Vec<_> = (0..72_000).map(|_| Roll::random(&mut random)).collect();
    for roll in Roll::ALL {
        let share = rolls.iter().filter(|&&sample| sample == roll).count() as f64 / 72_000.0;
        assert!((share / roll.probability() - 1.0).abs() < 0.1, "{roll}");
    }
}

#[test]
fn plays_with_equal_results_are_equivalent() {
    let situation = Situation { position: Position::OPENING, roll: Roll::new(4, 2).unwrap() };
    let play = |text: &str| Turn::resolve(&situation, &text.parse().unwrap()).unwrap().play();
    assert!(
        play("24-22-18").is_equivalent(play("24/18"))
            && play("6-4,8-4").is_equivalent(play("8/4 6/4"))
    );
    assert!(!play("24/18").is_equivalent(play("24/22 24/20")));
}

#[test]
fn pass_turn_preserves_both_sides() {
    let mut record: Record =
        "XGID=aa-A--E-B---dD---c-ea---AB:1:1:-1:53:4:2:0:7:10".parse().unwrap();
    assert_eq!(
        (record.on_roll(), record.cube()),
        (Player::Zero, Cube { value: 2, owner: Some(Player::One) })
    );
    assert_eq!(record.score(), Score { points: [2, 4], length: 7, crawford: false });
    record.pass_turn();
    record.set_cube(Cube { value: 8, owner: None }).unwrap();
    record.set_score(Score { points: [6, 1], length: 7, crawford: true }).unwrap();
    assert_eq!(record.to_string(), "XGID=aa-A--E-B---dD---c-ea---AB:3:0:1:00:1:6:1:7:10");
    for format in [Format::Gnubg, Format::Fibs] {
        assert_eq!(record.spell(format).parse(), Ok(record));
    }
    assert!(record.set_cube(Cube { value: 3, owner: None }).is_err());
    assert!(record.set_score(Score { length: 40_000, ..Score::default() }).is_err());
}
