//! `show`, in both programs. The docs' examples pin the text boards and the README's pictures.

use predicates::prelude::*;
use predicates::str::contains;
use quick_xml::Reader;
use quick_xml::events::Event;

use crate::util::{OPENING, get_stdout, run_backgammon, run_conway};

/// How many `name` elements the picture has. It must be well formed.
fn count_elements(svg: &str, name: &str) -> usize {
    let mut reader = Reader::from_str(svg);
    let events = std::iter::from_fn(|| {
        Some(reader.read_event().unwrap()).filter(|event| *event != Event::Eof)
    });
    events.filter(|event| matches!(event, Event::Start(tag) | Event::Empty(tag) if tag.name().as_ref() == name)).count()
}

#[test]
fn conway_svg_is_animated_only_with_moves() {
    let still = get_stdout(&run_conway("show --svg", "").success());
    assert_eq!(
        [
            count_elements(&still, "circle"),
            count_elements(&still, "animate"),
            count_elements(&still, "animateTransform")
        ],
        [4, 0, 0]
    );
    assert_eq!(
        count_elements(
            &get_stdout(&run_conway("show --svg 3 3 1 3 2 1 2 3", "").success()),
            "animateTransform"
        ),
        2
    );
}

#[test]
fn steps_sheet_has_a_board_for_each_position() {
    let sheet = get_stdout(&run_conway("show --svg --steps 3 3 1 3 2 1 2 3 2 3 0 3", "").success());
    assert_eq!(
        [count_elements(&sheet, "circle"), count_elements(&sheet, "animate")],
        [4 + 3 + 2 + 1, 0]
    );
    assert!(sheet.contains(">move 3: 2 3 0 3<") && sheet.contains(">solved in 3 moves<"));
}

#[test]
fn target_is_drawn_as_the_goal() {
    run_conway("show --target 2,0 2 2 2 0 9 9 9 9", "")
        .success()
        .stdout(contains("goal: column 0\n3").and(contains("solved in 1 move")));
}

#[test]
fn conway_draws_the_board_given() {
    run_conway("show -f - 1 0 1 2", "....\nXX.X")
        .stdout(predicates::str::ends_with("1  .  . [X] X\n"));
}

#[test]
fn conway_draws_up_to_an_illegal_move() {
    let run = run_conway("show 3 3 1 3 2 2 2 1", "")
        .code(1)
        .stdout(contains("move 1:").and(contains("move 2:").not()));
    run.stderr("conway: illegal move 2 2 2 1 in position 2: a piece jumps exactly two squares, along a row or a column\n");
    run_conway("show 3 3 1", "").code(2).stdout("");
}

#[test]
fn weights_show_whether_each_jump_keeps_weight() {
    for options in ["", "--svg", "--svg --steps"] {
        let totals = contains("total weight 1.0000, the jump kept weight")
            .and(contains("total weight 0.7082, the jump lost weight"));
        run_conway(&format!("show --weights {options} 3 3 1 3  2 2 2 0"), "")
            .success()
            .stdout(totals.and(contains("steps from 0,3")));
    }
    let army = (".".repeat(99) + "\n").repeat(5) + &("X".repeat(99) + "\n").repeat(60);
    run_conway("show --weights -f -", army).stdout(contains("total weight 0.9999"));
}

#[test]
fn oversized_svg_is_rejected() {
    run_conway("show --svg -f -", (".".repeat(501) + "\n").repeat(500))
        .code(2)
        .stdout("")
        .stderr(contains("250000 squares"));
}

#[test]
fn backgammon_svg_has_checkers_dice_and_arrows() {
    let bare = get_stdout(&run_backgammon(&["show", "--svg", OPENING], "").success());
    assert_eq!(
        [
            count_elements(&bare, "polygon"),
            count_elements(&bare, "circle"),
            count_elements(&bare, "path")
        ],
        [24, 30 + 2, 0]
    );
    let played = get_stdout(
        &run_backgammon(&["show", "--svg", "--dice", "6,1", OPENING, "13/6"], "").success(),
    );
    assert_eq!(
        [count_elements(&played, "circle"), count_elements(&played, "path")],
        [32 + 7 + 2, 2 * 2]
    );
}

#[test]
fn backgammon_draws_the_board_of_an_illegal_play() {
    run_backgammon(&["show", "--dice", "6,1", OPENING, "13-12-6"], "")
        .code(1)
        .stdout(contains("X to play 6,1"))
        .stderr(contains("point 12 is closed"));
    run_backgammon(&["show", "1,2,3"], "").code(2).stdout("").stderr(contains("found 3"));
}

#[test]
fn colour_follows_the_environment() {
    let has_colour = |variables: &[(&str, &str)]| {
        let mut command = assert_cmd::Command::new(crate::util::CONWAY);
        command
            .arg("show")
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE")
            .envs(variables.iter().copied());
        get_stdout(&command.assert()).contains('\x1b')
    };
    let (force, forbid) = (("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1"));
    assert_eq!(
        [has_colour(&[]), has_colour(&[force]), has_colour(&[force, forbid])],
        [false, true, false]
    );
}
