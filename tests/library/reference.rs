//! A reference implementation of the rules, which tries every sequence. A bug can be injected into
//! each rule.

use std::collections::HashSet;

use pegs_and_pips::backgammon::{Position, Roll, Situation};
use proptest::prelude::*;

/// The checkers by point, with the opponent's bar at 0 and the mover's at 25.
pub type Track = [i8; 26];

crate::bugs! {
    IgnoresBar EntersOnlyOne EntersOnClosedPoints CannotHitFromBar StopsAfterEntering
    LandsOnClosedPoints ClosesWithThree OnlyTwoClose CannotHit PassesClosedPoints
    StacksHoldFive NeverReachesAce NeverLeavesLastPoint OneDieForEachChecker TwoDigitsMisread
    MarksNothing MarksHitTwice MarksOnlyLastStop MarksOffAsHit MergesPlaysThatHit
    BearsOffEarly HomeHasSevenPoints HomeHasFivePoints HomeIsJudgedOnce DoubleCannotComeHome
    ContactBlocksBearingOff OpponentBarBlocksBearingOff MustBearOff ExactDieMustBeHighest
    OvershootsFromAnywhere NeverOvershoots OpponentBlocksOvershoot HighestIsJudgedOnce
    MayStopEarly KeepsDeadEnd EitherDieWillDo SmallerDieIsForced LargerDieFirst FirstDieFirst
    BothDiceOrNone LastCheckerNeedsBothDice DoublesTwice DoublesThrice DoubleIsAllOrNothing
    KeepsOnly256Plays
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    pub from: usize,
    pub to: usize,
    pub die: usize,
    pub hits: bool,
}

#[derive(Clone, Debug)]
pub struct Sequence {
    pub moves: Vec<Move>,
    pub end: Track,
}

pub fn convert_to_track(position: &Position) -> Track {
    std::array::from_fn(|point| position.numbers()[(26 - point) % 26])
}

/// Every legal sequence, in the listing's order. A pass is one empty sequence.
pub fn generate_sequences(situation: &Situation, bug: Option<Bug>) -> Vec<Sequence> {
    use Bug::*;
    let has = |expected_bug| bug == Some(expected_bug);
    let (large, small) = (situation.roll.larger().into(), situation.roll.smaller().into());
    let [first, second] = situation.roll.dice().map(usize::from);
    let orders = match bug {
        Some(DoublesTwice) if large == small => vec![vec![large; 2]],
        Some(DoublesThrice) if large == small => vec![vec![large; 3]],
        _ if large == small => vec![vec![large; 4]],
        Some(LargerDieFirst) => vec![vec![large, small], vec![small]],
        Some(FirstDieFirst) => vec![vec![first, second], vec![second]],
        _ => vec![vec![large, small], vec![small, large]],
    };
    let (mut start, mut all) = (convert_to_track(&situation.position), Vec::new());
    if has(TwoDigitsMisread) {
        start = start.map(|count| count % 10);
    }
    let pass = Sequence { moves: Vec::new(), end: start };
    for dice in &orders {
        extend_sequence(&start, pass.clone(), dice, bug, &mut all);
    }
    let max_length = all.iter().map(|sequence| sequence.moves.len()).max().unwrap();
    let keeps_short = has(MayStopEarly) || (has(KeepsDeadEnd) && large != small);
    all.retain(|sequence| {
        sequence.moves.len() == max_length || (keeps_short && !sequence.moves.is_empty())
    });
    let forced = if has(SmallerDieIsForced) { small } else { large };
    if max_length == 1
        && !has(EitherDieWillDo)
        && all.iter().any(|sequence| sequence.moves[0].die == forced)
    {
        all.retain(|sequence| sequence.moves[0].die == forced);
    }
    let is_won = all[0].end.iter().all(|&count| count <= 0);
    let passes_wrongly = match bug {
        Some(BothDiceOrNone) => large != small && !is_won,
        Some(DoubleIsAllOrNothing) => large == small && !is_won,
        Some(LastCheckerNeedsBothDice) => is_won,
        _ => false,
    };
    if passes_wrongly && max_length < orders[0].len() { vec![pass] } else { all }
}

/// The first sequence for each position reached. A pass is none.
pub fn generate_plays(situation: &Situation, bug: Option<Bug>) -> Vec<Sequence> {
    let key = |end: Track| {
        if bug == Some(Bug::MergesPlaysThatHit) { end.map(|count| count.max(0)) } else { end }
    };
    let (mut all, mut seen) = (generate_sequences(situation, bug), HashSet::new());
    all.retain(|sequence| !sequence.moves.is_empty() && seen.insert(key(sequence.end)));
    all.truncate(if bug == Some(Bug::KeepsOnly256Plays) { 256 } else { usize::MAX });
    all
}

/// The answer line, without its line end.
pub fn format_answer(situation: &Situation, bug: Option<Bug>) -> String {
    let start = convert_to_track(&situation.position);
    let format_marked_play = |play: &Sequence| {
        let mut moves = play.moves.clone();
        for (index, step) in moves.iter_mut().enumerate() {
            let is_chained = play.moves.get(index + 1).is_some_and(|next| next.from == step.to);
            step.hits = match bug {
                Some(Bug::MarksNothing) => false,
                Some(Bug::MarksHitTwice) => step.to > 0 && start[step.to] == -1,
                Some(Bug::MarksOnlyLastStop) => step.hits && !is_chained,
                Some(Bug::MarksOffAsHit) => step.hits || (step.to == 0 && start[0] == -1),
                _ => step.hits,
            };
        }
        format_play(&moves, true)
    };
    generate_plays(situation, bug).iter().map(format_marked_play).collect::<Vec<_>>().join(";")
        + "."
}

fn extend_sequence(
    start: &Track,
    sequence: Sequence,
    dice: &[usize],
    bug: Option<Bug>,
    all: &mut Vec<Sequence>,
) {
    let allowed = |from: &usize| !dice.is_empty() && is_legal(start, &sequence, *from, dice, bug);
    let mut sources: Vec<_> = (1..=25).rev().filter(allowed).collect();
    if bug == Some(Bug::MustBearOff) && sources.iter().any(|&from| from <= dice[0]) {
        sources.retain(|&from| from <= dice[0]);
    }
    for &from in &sources {
        let (mut next, to) = (sequence.clone(), from.saturating_sub(dice[0]));
        let hits = to > 0 && next.end[to] == -1;
        next.end[from] -= 1;
        if hits {
            next.end[to] = 0;
            next.end[0] -= 1;
        }
        next.end[to] += i8::from(to > 0);
        next.moves.push(Move { from, to, die: dice[0], hits });
        extend_sequence(start, next, &dice[1..], bug, all);
    }
    if let (Some(Bug::PassesClosedPoints), &[first_die, second_die], []) =
        (bug, dice, &sequence.moves[..])
    {
        for from in
            (first_die + second_die + 1..25).filter(|&from| start[25] == 0 && start[from] > 0)
        {
            let (over, to, mut end) = (from - first_die, from - first_die - second_die, *start);
            if start[over] < -1 && start[from - second_die] < -1 && start[to] >= 0 {
                end[from] -= 1;
                end[to] += 1;
                let step = |from, to| Move { from, to, die: from - to, hits: false };
                all.push(Sequence { moves: vec![step(from, over), step(over, to)], end });
            }
        }
    }
    if sources.is_empty() {
        all.push(sequence);
    }
}

fn is_legal(
    start: &Track,
    sequence: &Sequence,
    from: usize,
    dice: &[usize],
    bug: Option<Bug>,
) -> bool {
    use Bug::*;
    let (has, board, die) = (|expected_bug| bug == Some(expected_bug), &sequence.end, dice[0]);
    let must_enter =
        board[25] > 0 && !has(IgnoresBar) && (sequence.moves.is_empty() || !has(EntersOnlyOne));
    let is_refused = match bug {
        Some(StopsAfterEntering) => start[25] > 0 && from != 25,
        Some(NeverLeavesLastPoint) => from == 24,
        Some(NeverReachesAce) => from == die + 1,
        Some(OneDieForEachChecker) => start[from] <= 0,
        _ => false,
    };
    if board[from] <= 0 || (must_enter && from != 25) || is_refused {
        return false;
    }
    if from > die {
        let landing = board[from - die];
        return match bug {
            Some(LandsOnClosedPoints) if from != 25 => true,
            Some(EntersOnClosedPoints) if from == 25 => true,
            Some(ClosesWithThree) => landing > -3,
            Some(OnlyTwoClose) => landing != -2,
            Some(CannotHit) => landing > -1,
            Some(CannotHitFromBar) if from == 25 => landing > -1,
            Some(StacksHoldFive) => (-1..5).contains(&landing),
            _ => landing > -2,
        };
    }
    let is_double = sequence.moves.len() + dice.len() == 4;
    let home_board = if has(HomeIsJudgedOnce) || (has(DoubleCannotComeHome) && is_double) {
        start
    } else {
        board
    };
    let outside = 7 + usize::from(has(HomeHasSevenPoints)) - usize::from(has(HomeHasFivePoints));
    let is_home = home_board[outside..].iter().all(|&count| count <= 0) || has(BearsOffEarly);
    let is_stopped = (has(ContactBlocksBearingOff) && board[1..=6].iter().any(|&count| count < 0))
        || (has(OpponentBarBlocksBearingOff) && board[0] < 0);
    let blocks = |&count: &i8| count > 0 || (count < 0 && has(OpponentBlocksOvershoot));
    let higher = &(if has(HighestIsJudgedOnce) { start } else { board })[from + 1..=6];
    let is_highest = !higher.iter().any(blocks);
    let may_overshoot = (is_highest || has(OvershootsFromAnywhere)) && !has(NeverOvershoots);
    is_home
        && !is_stopped
        && if from == die { is_highest || !has(ExactDieMustBeHighest) } else { may_overshoot }
}

/// The assignment's spelling, chained where possible or never.
pub fn format_play(moves: &[Move], chains_moves: bool) -> String {
    let mut text = String::new();
    for (index, step) in moves.iter().enumerate() {
        if index == 0 || !chains_moves || moves[index - 1].to != step.from {
            text += &format!("{}{}", if index > 0 { "," } else { "" }, step.from);
        }
        text += &format!("-{}{}", step.to, if step.hits { "x" } else { "" });
    }
    text
}

/// Positions of every sort, with the bar, bearing off and blocks far more often than in games.
pub fn arbitrary_situations() -> impl Strategy<Value = Situation> {
    let reach = prop::sample::select(vec![2_usize, 4, 6, 7, 8, 12, 24, 25, 25]);
    let own = (reach, prop_oneof![0..4_usize, 0..16_usize]).prop_flat_map(|(reach, count)| {
        prop::collection::vec(prop_oneof![3 => 1..=reach, 1 => Just(reach)], count)
    });
    let opposing = prop::collection::vec(
        (prop_oneof![0..25_usize, 1..8_usize, 19..25_usize], 1..=2_i8),
        0..10,
    );
    (own, opposing, 1..=6_u8, 1..=6_u8).prop_map(|(own, opposing, first, second)| {
        let (mut board, mut remaining_count): (Track, _) = ([0; 26], 15);
        for point in own {
            let point: usize = point;
            board[point] += 1;
        }
        for (point, count) in opposing {
            if board[point] <= 0 && count <= remaining_count {
                board[point] -= count;
                remaining_count -= count;
            }
        }
        let position =
            Position::new(std::array::from_fn(|index| board[(26 - index) % 26])).unwrap();
        Situation { position, roll: Roll::new(first, second).unwrap() }
    })
}
