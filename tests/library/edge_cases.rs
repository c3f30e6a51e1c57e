//! Situations that other backgammon programs have got wrong.

use std::collections::BTreeSet;

use pegs_and_pips::backgammon::{Situation, Turn};

/// `expected` is in standard notation, where the order of plays and of their parts is free.
#[track_caller]
fn assert_plays(line: &str, expected: &str) {
    let situation: Situation = line.parse().unwrap();
    let parts = |play: &str| play.split(' ').map(String::from).collect::<BTreeSet<_>>();
    let expected: Vec<_> = expected.split_terminator(';').collect();
    let plays = situation.plays();
    let spelled: BTreeSet<_> =
        plays.iter().map(|play| parts(&play.standard().to_string())).collect();
    assert_eq!(spelled, expected.iter().map(|play| parts(play)).collect());
    assert_eq!((plays.len(), situation.count_plays()), (expected.len(), expected.len()));
    for play in expected {
        let reached = Turn::resolve(&situation, &play.parse().unwrap()).unwrap().position();
        assert!(plays.positions().any(|position| position == reached), "{play}");
    }
}

#[test]
fn each_die_has_one_move() {
    assert_plays(
        "0,0, 0,1,0,-3,0,-3, -3,0,0,-2,0,0, 0,0,1,0,0,-2, 0,0,0,7,-2,6; 5,3",
        "23/20 10/5",
    );
}

#[test]
fn larger_die_only() {
    assert_plays("0,0, 1,0,-3,-3,-4,0, 0,-3,0,0,0,-2, 0,0,0,0,0,0, 0,0,0,0,7,7; 5,6", "24/18");
}

#[test]
fn dead_end_six() {
    assert_plays("0,0, 1,0,0,-4,-3,-4, 0,0,0,0,-2,1, 0,0,0,-2,0,0, 0,0,0,0,0,13; 6,4", "13/3");
}

#[test]
fn enter_then_other_die() {
    assert_plays(
        "0,1, 0,-2,0,0,-3,-5, 0,-2,0,0,0,2, -3,0,0,0,0,0, 5,3,0,0,0,4; 5,3",
        "bar/22 13/8;bar/22 6/1",
    );
}

#[test]
fn bear_off_gap() {
    assert_plays(
        "0,0, 0,-2,-3,-3,-3,-4, 0,0,0,0,0,0, 0,0,0,0,0,0, 1,0,0,2,0,0; 5,3",
        "6/1 3/off;6/off",
    );
}

#[test]
fn last_checker_one_result() {
    assert_plays("0,0, 0,-2,-3,-3,-3,-4, 0,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,1,0; 6,1", "2/off");
}

#[test]
fn doubles_cannot_jump() {
    assert_plays("0,0, 0,0,0,-3,-4,-4, 0,0,0,0,2,0, -2,0,2,0,0,0, -2,0,0,0,0,11; 2,2", "10/8(2)");
}

#[test]
fn doubles_four_off() {
    assert_plays(
        "0,0, 0,-2,-3,-3,-3,-4, 0,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,2,3,0; 4,4",
        "3/off(2) 2/off(2)",
    );
}

#[test]
fn point_on_blot_hits_once() {
    assert_plays(
        "0,0, 0,0,-3,-3,-3,-5, 0,0,0,0,0,0, 0,0,0,0,1,0, 1,-1,0,0,0,13; 3,1",
        "6/2;6/5*/2;8/4;8/5* 1/off;8/5* 6/5;8/5*/4;8/7 6/3",
    );
}

#[test]
fn hit_on_the_way() {
    assert_plays(
        "0,0, 0,0,0,-4,-4,-5, 0,0,0,0,0,1, 0,-1,0,-1,0,0, 0,0,0,0,0,14; 4,2",
        "13/11*/7;13/9*/7",
    );
}

#[test]
fn enter_two_with_doubles() {
    assert_plays(
        "0,2, 0,0,-3,-1,-3,-5, 0,-1,0,0,0,2, 0,0,0,0,0,0, 0,-2,0,0,5,6; 4,4",
        "bar/21*(2) 13/9(2);bar/21*/17* bar/21 13/9;bar/21*/17*(2);bar/21*/17*/13 bar/21",
    );
}

#[test]
fn opponent_on_bar_only() {
    assert_plays(
        "-2,0, 0,0,0,-5,-4,-4, 0,0,0,0,0,0, 0,0,0,0,0,0, 0,2,2,0,1,0; 5,2",
        "5/3 5/off;5/off 2/off;5/off 4/2",
    );
}

#[test]
fn id_keeps_opponent_bar() {
    let line = "-3,0, 0,0,0,0,-6,-5, 0,0,0,0,0,0, 0,0,0,0,0,0, 2,2,0,1,-1,0; 4,1";
    assert_eq!("8PsAAHJkAwAAAA:cAkGAAAAAAAE".parse::<Situation>(), line.parse());
    assert_plays(line, "5/1 3/2*;5/4 5/1;5/off;6/1;6/2* 3/2;6/2* 5/4;6/2*/1;6/5 6/2*");
}

#[test]
fn xgid_top_player_on_roll() {
    let line = "0,1, 0,0,-2,0,-1,-3, 0,0,0,0,0,0, -8,0,0,1,0,0, 4,0,-1,0,9,0; 5,2";
    assert_eq!(
        "XGID=a--B-AC------H--a--d-A-i--:0:0:-1:52:0:0:0:0:10".parse::<Situation>(),
        line.parse()
    );
    assert_plays(line, "bar/18;bar/20* 6/4*;bar/20* 9/7;bar/20*/18;bar/23 6/1;bar/23 9/4*");
}

#[test]
fn bear_off_opponent_behind() {
    assert_plays("0,0, 0,0,0,0,-6,-6, 0,0,0,0,0,0, 0,0,0,0,0,0, 2,0,2,1,-1,-2; 5,4", "4/off;6/2*");
}

#[test]
fn same_result_one_play() {
    assert_plays(
        "0,0, 0,-2,-3,-3,-3,-4, 0,0,0,0,0,0, 0,0,0,2,0,0, 0,0,0,0,0,13; 2,2",
        "9/1;9/3 9/7;9/5(2)",
    );
}

#[test]
fn sum_open_both_stops_blocked() {
    assert_plays("0,0, 0,0,0,-3,-3,-5, 0,0,1,0,0,-2, -2,0,0,0,0,0, 0,0,0,0,0,14; 4,3", "");
}

#[test]
fn position_id_side_order() {
    let line = "0,0, -6,0,0,0,1,-6, 0,0,-1,0,0,0, 0,0,0,0,0,2, 0,0,0,-2,0,12; 6,4";
    assert_eq!("P/gRAAz/DwwAAg:cAkTAAAAAAAE".parse::<Situation>(), line.parse());
    assert_eq!("P/gRAAz/DwwAAg:MAETAAAAAAAE".parse::<Situation>(), line.parse());
    assert_plays(line, "20/10;20/16* 7/1;20/16*/10");
}
