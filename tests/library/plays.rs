//! Judging written plays, and making plays step by step.

use std::collections::BTreeSet;

use pegs_and_pips::backgammon::{IllegalPlay, Situation, Turn};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::build_seeded_config;
use crate::reference::{
    self, Move, Track, arbitrary_situations, convert_to_track, format_play, generate_sequences,
};

const OPENING: &str = "0,0, 2,0,0,0,0,-5, 0,-3,0,0,0,5, -5,0,0,0,3,0, 5,0,0,0,0,-2";

fn resolve_play(situation: &Situation, play: &str) -> Result<Track, String> {
    let written = play.parse().map_err(|fault| format!("{fault}"))?;
    Turn::resolve(situation, &written)
        .map(|turn| convert_to_track(&turn.position()))
        .map_err(|rule| rule.to_string())
}

/// Standard notation, written directly from its definition.
fn format_standard_reference(moves: &[Move]) -> String {
    let mut steps: Vec<_> = moves.iter().map(|step| (step.from, step.to)).collect();
    steps.sort_by(|a, b| b.cmp(a));
    let mut paths: Vec<Vec<usize>> = Vec::new();
    for (from, to) in steps {
        match paths.iter_mut().find(|path| path.last() == Some(&from)) {
            Some(path) => path.push(to),
            None => paths.push(vec![from, to]),
        }
    }
    let format_point = |point| match point {
        0 => "off".into(),
        25 => "bar".into(),
        _ => format!("{point}"),
    };
    let mut hits: BTreeSet<_> = moves.iter().filter(|step| step.hits).map(|step| step.to).collect();
    let mut texts = Vec::new();
    for equal_paths in paths.chunk_by(|a, b| a == b) {
        let path = &equal_paths[0];
        let mut text = format_point(path[0]);
        for point in &path[1..] {
            if hits.remove(point) {
                text += &format!("/{point}*");
            } else if Some(point) == path.last() {
                text += &format!("/{}", format_point(*point));
            }
        }
        if equal_paths.len() > 1 {
            text += &format!("({})", equal_paths.len());
        }
        texts.push(text);
    }
    if texts.is_empty() { "no play".into() } else { texts.join(" ") }
}

proptest! {
    #![proptest_config(build_seeded_config(3000))]

    #[test]
    fn standard_notation_matches_the_reference(situation in arbitrary_situations(), index: Index) {
        let moves = index.get(&generate_sequences(&situation, None)).moves.clone();
        let mut turn = Turn::new(&situation);
        for step in &moves {
            turn.step(step.from as u8, step.to as u8).unwrap();
        }
        prop_assert_eq!(turn.play().standard().to_string(), format_standard_reference(&moves));
    }

    #[test]
    fn legal_play_resolves_in_every_notation(
        situation in arbitrary_situations(),
        sequence_index: Index,
    ) {
        let sequence = sequence_index.get(&generate_sequences(&situation, None)).clone();
        let lab = format_play(&sequence.moves, true);
        let unordered =
            sequence.moves.iter().rev().map(|step| format!("{}/{}", step.from, step.to));
        let spellings = [
            format_play(&sequence.moves, false),
            lab.replace('x', "X").replace('-', " \u{2013} ") + " .",
            lab.replace('-', "/").replace('x', "*"),
            unordered.collect::<Vec<_>>().join(" "),
            lab,
        ];
        for spelling in spellings {
            prop_assert_eq!(
                resolve_play(&situation, &spelling),
                Ok(sequence.end),
                "{}: {}",
                situation,
                spelling
            );
        }
        let plays = situation.plays();
        for (play, position) in plays.iter().zip(plays.positions()) {
            let standard = play.standard().to_string();
            prop_assert_eq!(
                resolve_play(&situation, &standard),
                Ok(convert_to_track(&position)),
                "{}: {}",
                situation,
                standard
            );
        }
    }

    #[test]
    fn random_play_is_accepted_exactly_if_some_order_is_legal(
        situation in arbitrary_situations(),
        attempts in prop::collection::vec(prop::collection::vec((any::<Index>(), 0..9_usize, 0..8_u8), 0..5), 20),
    ) {
        let legal = generate_sequences(&situation, None);
        for choices in attempts {
            let (mut board, mut moves) = (convert_to_track(&situation.position), Vec::new());
            for (source, die, mistake) in choices {
                let own: Vec<_> =
                    (1..26).filter(|&point| board[point] > 0 || mistake == 0).collect();
                let from = if own.is_empty() { 1 } else { *source.get(&own) };
                let die = if die == 8 { 3 } else { situation.roll.dice()[die % 2].into() };
                let to = from.saturating_sub(die);
                let hits = to > 0 && board[to] == -1;
                moves.push(Move { from, to, die, hits: hits != (mistake == 1) });
                board[from] -= 1;
                board[to] += i8::from(to > 0) + i8::from(hits);
            }
            let text = format_play(&moves, false);
            let is_last_checker_off = |end: &Track| {
                moves.len() == 1
                    && moves[0].to == 0
                    && !moves[0].hits
                    && usize::from(situation.roll.larger()) >= moves[0].from
                    && *end == board
                    && board.iter().all(|&count| count <= 0)
            };
            let sort_moves = |moves: &[Move]| {
                let mut pairs: Vec<_> = moves.iter().map(|step| (step.from, step.to)).collect();
                let mut hits: Vec<_> =
                    moves.iter().filter(|step| step.hits).map(|step| step.to).collect();
                pairs.sort();
                hits.sort();
                (pairs, hits)
            };
            let is_bar_first = moves.is_sorted_by_key(|step| step.from != 25);
            let expected = legal.iter().find(|sequence| {
                (is_bar_first && sort_moves(&sequence.moves) == sort_moves(&moves))
                    || is_last_checker_off(&sequence.end)
            });
            prop_assert_eq!(
                resolve_play(&situation, &text).ok(),
                expected.map(|sequence| sequence.end),
                "{}: {}",
                situation,
                text
            );
        }
    }

    #[test]
    fn standard_verdict_is_independent_of_move_order(
        situation in arbitrary_situations(),
        moves in prop::collection::vec((any::<Index>(), 1..13_usize, select(&["", "", "*"][..])), 2..5),
    ) {
        let own: Vec<_> = (1..26)
            .filter(|&point| convert_to_track(&situation.position)[point] > 0 || point == 6)
            .collect();
        let mut moves: Vec<_> = moves
            .iter()
            .map(|(from, pips, mark)| {
                format!("{}/{}{mark}", from.get(&own), from.get(&own).saturating_sub(*pips))
            })
            .collect();
        let verdict = resolve_play(&situation, &moves.join(" "));
        moves.reverse();
        prop_assert_eq!(resolve_play(&situation, &moves.join(" ")), verdict);
    }

    #[test]
    fn next_steps_match_legal_sequences(
        situation in arbitrary_situations(),
        sequence_index: Index,
    ) {
        let legal = generate_sequences(&situation, None);
        let (chosen, mut turn) = (sequence_index.get(&legal), Turn::new(&situation));
        for made in 0..=chosen.moves.len() {
            let steps_made: Vec<_> = turn
                .play()
                .steps()
                .iter()
                .map(|step| (step.from().into(), step.die().into()))
                .collect();
            let source_and_die = |step: &Move| (step.from, step.die);
            let matching_sequences = legal.iter().filter(|sequence| {
                sequence.moves[..made].iter().map(source_and_die).eq(steps_made.iter().copied())
            });
            let expected: BTreeSet<_> = matching_sequences
                .filter_map(|sequence| sequence.moves.get(made))
                .map(source_and_die)
                .collect();
            let offered: Vec<_> = turn.next_steps().collect();
            prop_assert_eq!(offered.len(), expected.len(), "{}", situation);
            prop_assert!(
                offered
                    .iter()
                    .all(|step| expected.contains(&(step.from().into(), step.die().into())))
            );
            prop_assert_eq!(turn.is_complete(), made == chosen.moves.len());
            prop_assert!(turn.step(3, 4).is_err() && turn.step(200, 4).is_err());
            if let Some(step) = chosen.moves.get(made) {
                prop_assert!(turn.step(step.from as u8, step.to as u8).is_ok());
            }
        }
        prop_assert_eq!(convert_to_track(&turn.position()), chosen.end);
    }
}

#[test]
fn each_broken_rule_is_named() {
    let bar = "0,1, 1,0,-1,0,0,-5, 0,-3,0,0,0,5, -4,0,0,0,3,0, 5,0,0,0,0,-2";
    let home = "0,0, -2,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0, 1,0,0,2,0,0";
    let last = "0,0, -2,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0, 1,-1,0,0,0,0";
    let blocked = "0,0, 1,0,-3,-3,-4,0, 0,-3,0,0,0,-2, 0,0,0,0,0,0, 0,0,0,0,7,7";
    let only_by_blot = "0,0, 1,-1,-2,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0, 1,0,0,0,0,0";
    for (position, roll, play, rule) in [
        (OPENING, "6,1", "13-12-6", "point 12 is closed"),
        (OPENING, "6,1", "8-2,13-12", "point 12 is closed"),
        (OPENING, "6,1", "13-7", "both dice can be played"),
        (OPENING, "6,1", ".", "both dice can be played"),
        (OPENING, "6,1", "14-8,6-5", "there is no checker to move on point 14"),
        (OPENING, "6,1", "25-24,8-2", "there is no checker to move on the bar"),
        (OPENING, "6,1", "6-0,6-5", "a checker is still outside the home board"),
        (OPENING, "6,1", "13-9,6-5", "the dice do not take a checker from point 13 to point 9"),
        (OPENING, "6,1", "8-0,6-5", "the dice do not take a checker from point 8 off the board"),
        (OPENING, "6,1", "24/16", "the dice do not take a checker from point 24 to point 16"),
        (OPENING, "6,1", "13-7,8-7,6-5", "there are more moves than dice"),
        (OPENING, "6,1", "6-7,13-7", "a checker only moves forwards, not from 6 to 7"),
        (OPENING, "6,1", "13-7x,8-7", "a hit is marked, but the move to point 7 hits nothing"),
        (OPENING, "6,1", "13/7* 8/7", "a hit is marked, but the move to point 7 hits nothing"),
        (OPENING, "5,2", "24/19 13/11", "point 19 is closed"),
        (OPENING, "5,1", "24/23 24/19", "point 19 is closed"),
        (OPENING, "6,1", "24-23,8-4", "the dice do not take a checker from point 8 to point 4"),
        (OPENING, "6,1", "13/6 6/5", "there are more moves than dice"),
        (
            home,
            "5,4",
            "6-2,2-0",
            "the 5 cannot bear off from there while a higher point is occupied",
        ),
        (home, "4,3", "3-0,6-1", "the dice do not take a checker from point 6 to point 1"),
        (home, "5,3", "3-0,6-2", "the dice do not take a checker from point 6 to point 2"),
        (OPENING, "5,5", "13-8,13-8", "the double can be played 4 times"),
        (bar, "3,1", "6-5,25-22x", "the bar must be cleared first"),
        (bar, "3,1", "25-22,6-5", "the hit on point 22 is not marked"),
        (
            home,
            "5,4",
            "3-0,4-0",
            "the 5 cannot bear off from there while a higher point is occupied",
        ),
        (last, "6,1", "6-0", "both dice can be played"),
        (blocked, "6,5", "24-19", "the 6 must be played"),
        (blocked, "6,5", "no play", "the 6 must be played"),
        (
            only_by_blot,
            "2,1",
            "24/21",
            "the move hits on point 23 on its way, so that stop must be written",
        ),
        (
            OPENING,
            "6,1",
            "13-7 8",
            "unexpected end of play: expected '-' or '/' between two points, as in 13-7 or 13/7",
        ),
        (OPENING, "6,1", "13-26", "expected a point (0 to 25, bar or off), found \"26\""),
        (OPENING, "6,1", "13/7(x)", "expected a repeat count, as in 13/10(2), found \"x)\""),
        (OPENING, "6,1", "pass 13-7", "expected nothing after a pass, found \"13-7\""),
        (
            OPENING,
            "6,1",
            "62: 13/7 8/7",
            "the play is written for the roll 6,2, but the roll is 6,1",
        ),
        (
            OPENING,
            "6,5",
            "24-13",
            "the move from point 24 to point 13 takes 2 steps, one for each die",
        ),
    ] {
        let situation = format!("{position}; {roll}").parse().unwrap();
        assert_eq!(resolve_play(&situation, play), Err(rule.into()), "{play}");
    }
}

#[test]
fn parses_common_notations() {
    let situation =
        "0,1, 1,0,0,0,0,-5, 0,-3,0,0,0,5, -4,0,-1,0,3,0, 5,0,0,0,0,-2; 3,3".parse().unwrap();
    let expected = reference::generate_plays(&situation, None)
        .into_iter()
        .find(|sequence| format_play(&sequence.moves, true) == "25-22,13-10x,13-10,8-5");
    for play in [
        "Bar/22 13/10(2) 8/5",
        "25/22 13/10 13/10 8/5",
        "b/22 13/10(2)* 8/5",
        "8/5, 13/10*(2), bar/22",
        "8-5 13-10 13-10 bar-22",
        "BAR-22,13-10X,13-10,8-5",
        "25-22,13-10x,13-10,8-5!",
        "bar/22 13/10(2)! 8/5?!",
        "33: bar/22 13/10(2) 8/5",
        "3-3: 25-22,13-10x,13-10,8-5",
        "33 - bar/22 13/10(2) 8/5",
        "25-22,8-5,13-10,13-10x",
    ] {
        assert_eq!(resolve_play(&situation, play), Ok(expected.as_ref().unwrap().end), "{play}");
    }
}

#[test]
fn joined_move_may_cross_a_blot_that_another_move_hits() {
    let situation =
        "0,0, 0,0,0,0,0,0, 0,0,0,0,0,2, 0,-1,0,0,0,0, 1,0,0,0,0,0; 2,2".parse().unwrap();
    let expected = resolve_play(&situation, "13-11x-9,13-11,6-4");
    assert!(expected.is_ok());
    for play in ["13/9 13/11* 6/4", "13/11 13/9 6/4"] {
        assert_eq!(resolve_play(&situation, play), expected, "{play}");
    }
}

#[test]
fn parses_every_pass_word() {
    let situation =
        "0,1, -2,-2,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0; 2,1".parse().unwrap();
    for pass in [
        "",
        ".",
        "pass",
        "No Move",
        "Cannot Move",
        "NO PLAY.",
        "fan",
        "(no-play)",
        "[pass]",
        "21: (fan)",
        "2-1:",
    ] {
        assert_eq!(
            resolve_play(&situation, pass),
            Ok(convert_to_track(&situation.position)),
            "{pass}"
        );
    }
}

#[test]
fn illegal_step_names_its_rule() {
    let situation =
        "0,0, 1,0,0,-4,-3,-4, 0,0,0,0,-2,1, 0,0,0,-2,0,0, 0,0,0,0,0,13; 6,4".parse().unwrap();
    let get_error = |from, to| Turn::new(&situation).step(from, to).unwrap_err();
    assert_eq!(
        [get_error(24, 18), get_error(24, 20)],
        [IllegalPlay::DeadEnd, IllegalPlay::Closed(20)]
    );
    assert_eq!(get_error(13, 3), IllegalPlay::SeveralSteps { from: 13, to: 3, step_count: 2 });
}
