//! Situations as text: round trips, pasted forms, and input that must not panic.

use pegs_and_pips::backgammon::{Format, Position, Record, Roll, Situation, Turn, WrittenPlay};
use pegs_and_pips::conway::{Board, Jump, Square};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::build_seeded_config;
use crate::reference::arbitrary_situations;

const FORMATS: [Format; 4] = [Format::Lab, Format::Gnubg, Format::Xgid, Format::Fibs];
const LAB: &str = "-2,1, 1,0,-1,0,0,-5, 0,-2,0,0,0,4, -4,0,0,0,3,0, 5,1,0,0,0,-1; 5,3";
const GNUBG: &str = "xGfwAGjQ5+ABUA:EYHuACAAIAAE";
const XGID: &str = "XGID=aa-A--E-B---dD---c-ea---AB:1:1:-1:53:4:2:0:7:10";
const FIBS: &str = "board:black:white:7:4:2:-1:-1:0:1:0:0:5:0:2:0:0:0:-4:4:0:0:0:-3:0:-5:-1:0:0:0:1:2:-1:5:3:5:3:2:1:0:0:1:-1:0:25:0:0:2:1:2:0:0:1";

/// Valid text with a few bytes changed, which gets further into a parser than noise does.
fn arbitrary_corrupted_text() -> impl Strategy<Value = Vec<u8>> {
    let samples = vec![
        LAB,
        GNUBG,
        XGID,
        FIBS,
        "24-18x-13,6-5.",
        "bar/22* 13/8(2) 6/off",
        "3 2\n...\nXX.\n",
        "3 3 1 3",
    ];
    let byte = prop_oneof![any::<u8>(), select(&b"0129-+,;:/ xX.*()#\n\"Aoa"[..])];
    (
        select(samples),
        prop::collection::vec(
            (any::<Index>(), 0..3_usize, prop::collection::vec(byte, 0..3)),
            0..5,
        ),
    )
        .prop_map(|(sample, edits)| {
            let mut text = sample.as_bytes().to_vec();
            for (index, removed, added) in edits {
                let start = index.index(text.len() + 1);
                text.splice(start..text.len().min(start + removed), added);
            }
            text
        })
}

proptest! {
    #![proptest_config(build_seeded_config(5000))]

    #[test]
    fn every_format_round_trips(situation in arbitrary_situations(), has_roll: bool) {
        let record = Record::new(situation.position, has_roll.then_some(situation.roll));
        for format in FORMATS {
            prop_assert_eq!(record.spell(format).parse(), Ok(record), "{}", record.spell(format));
        }
    }

    #[test]
    fn match_id_round_trips_bit_for_bit(id in "[A-Za-z0-9+/]{12}") {
        for id in [id.as_str(), "QhkAAAAAAAAE"].map(|id| format!("2t0cBADb2iEAMA:{id}")) {
            let spelled = id.parse::<Record>().map(|record| record.spell(Format::Gnubg));
            prop_assert!(
                spelled
                    .as_ref()
                    .map_or_else(|fault| fault.to_string().contains("a die"), |value| *value == id)
            );
        }
    }

    #[test]
    fn spacing_does_not_change_the_situation(
        situation in arbitrary_situations(),
        gaps in prop::collection::vec((0..6_usize, select(&[",", " ", "\t"][..]), 0..14_usize), 28),
    ) {
        let numbers = situation
            .position
            .numbers()
            .into_iter()
            .chain(situation.roll.dice().map(|die| die as i8));
        let line: String = numbers
            .zip(gaps)
            .map(|(number, (before, gap, after))| {
                format!("{number}{:before$}{gap}{:after$}", "", "")
            })
            .collect();
        prop_assert_eq!(line.parse(), Ok(situation));
    }

    #[test]
    fn parsers_never_panic_and_return_valid_values(
        bytes in prop_oneof![4 => arbitrary_corrupted_text(), 1 => any::<Vec<u8>>()],
    ) {
        let text = String::from_utf8_lossy(&bytes);
        if let Ok(record) = text.parse::<Record>() {
            for format in FORMATS {
                prop_assert_eq!(record.spell(format).parse::<Position>(), Ok(record.position));
            }
        }
        if let Ok(play) = text.parse::<WrittenPlay>() {
            let situation: Situation = LAB.parse().unwrap();
            let reached = Turn::resolve(&situation, &play).map(|turn| turn.position());
            prop_assert!(
                reached.is_err() || situation.plays().positions().any(|value| Ok(value) == reached)
            );
        }
        if let Ok(board) = Board::read(&bytes[..]) {
            prop_assert_eq!(board.file().to_string().parse::<Board>().unwrap(), board);
        }
        let _ = (text.parse::<Jump>(), text.parse::<Square>(), text.parse::<Roll>());
    }
}

#[test]
fn parses_reference_ids() {
    for row in include_str!("../../fixtures/backgammon/vectors.tsv").lines().skip(1) {
        let cells: Vec<_> = row.split('\t').collect();
        let situation: Situation = cells[0].parse().unwrap();
        assert_eq!(situation.count_plays().to_string(), cells[4]);
        for id in &cells[1..4] {
            assert_eq!(id.parse(), Ok(situation), "{id}");
        }
        assert_eq!(cells[1].parse::<Record>().unwrap().spell(Format::Xgid), cells[2]);
        let summarize = |id: &str| {
            id.parse::<Record>().map(|value| (value.cube().value, value.score().crawford))
        };
        assert_eq!(summarize(cells[3]), summarize(cells[1]), "{row}");
    }
}

#[test]
fn conversion_preserves_match_state() {
    for from in [GNUBG, XGID, FIBS] {
        let record: Record = from.parse().unwrap();
        assert_eq!(FORMATS.map(|format| record.spell(format)), [LAB, GNUBG, XGID, FIBS]);
    }
}

#[test]
fn pasted_forms_are_read() {
    for text in [
        "EYHuACAAIAAE:xGfwAGjQ5+ABUA",
        "xGfwAGjQ5+ABUA EYHuACAAIAAA",
        "Position ID: xGfwAGjQ5+ABUA Match ID: EYHuACAAIAAE",
        " GNU Backgammon  Position ID: xGfwAGjQ5+ABUA\n                 Match ID   : EYHuACAAIAAE",
        "aa-A--E-B---dD---c-ea---AB:1:1:-1:35:4:2:0:7:8",
        "\"xgid=aa-A--E-B---dD---c-ea---AB:1:1:-1:53:4:2:0:7:10\", # a comment",
        "GNUBGID xGfwAGjQ5+ABUA:EYHuACAAIAAE",
        "Problem 3: (XGID=aa-A--E-B---dD---c-ea---AB:1:1:-1:53:4:2:0:7:10). What now?",
        "What would you play in xGfwAGjQ5+ABUA:EYHuACAAIAAE?",
        "Position-ID: xGfwAGjQ5+ABUA    Match-ID: EYHuACAAIAAE\nXGID: aa-A--E-B---dD---c-ea---AB:1:1:-1:53:4:2:0:7:10",
    ] {
        assert_eq!(text.parse::<Situation>(), LAB.parse(), "{text}");
    }
}

#[test]
fn invalid_text_names_its_error() {
    for (text, cause) in [
        (
            LAB.replace("; 5,3", "; 5"),
            "expected 28 numbers (26 for the board, then 2 dice), found 27",
        ),
        (
            LAB.replace(",-1; 5", ";-1, 5"),
            "the ';' belongs after the 26 numbers of the board, but comes after 25",
        ),
        (LAB.replace("5,3", "7,3"), "a die shows 1 to 6, not 7"),
        (LAB.replace("5,3", "5,0"), "a die shows 1 to 6, not 0"),
        (
            LAB.replace("-2,1,", "1,0,"),
            "the opponent's bar (the first number) must be 0 or negative, not 1",
        ),
        (
            LAB.replace("-2,1,", "0,-1,"),
            "the mover's bar (the second number) must be 0 or positive, not -1",
        ),
        (LAB.replace("-2,1,", "-2,2,"), "the mover has 16 checkers, but a side has at most 15"),
        (LAB.replace("-2,1,", "-3,1,"), "the opponent has 16 checkers, but a side has at most 15"),
        (LAB.replace("-4", "-4.0"), "\"-4.0\" is not a whole number"),
        (
            LAB.replace("-4", "260"),
            "260 is too large: a side has at most 15 checkers, and a die shows 1 to 6",
        ),
        (
            GNUBG.replace("xG", "x"),
            "GNU Backgammon ID: expected 14 characters in the Position ID, found 13",
        ),
        (XGID.replace(":10", ""), "XGID: expected 10 fields, found 9"),
        (XGID.replace("aa", "az"), "XGID: bad board: \"az-A--E-B---dD---c-ea---AB\""),
        (FIBS.replacen("-1:-1:", "-1::", 1), "FIBS board line: bad board slot: \"\""),
        (
            LAB.replace("1,0,-1,0,0", "1, ,-1,,0"),
            "a cell of the row is empty: write 0 for an empty point",
        ),
        (
            LAB.replace("-2,1,", ",,").replace(';', ","),
            "a cell of the row is empty: write 0 for an empty point",
        ),
        (format!("{GNUBG} 6,1"), "\"6,1\" follows the ID: remove it, or put '#' before it"),
        (
            "11ccccchhhjjjjj:66666888dddddoo:N0N:46:B:IB:0:0:3:0".into(),
            "OpenGammon's OGIDs cannot be read as situations",
        ),
        (FIBS.replace(":5:3:2:", ":5:3:3:"), "FIBS board line: bad cube: \"3\""),
    ] {
        assert_eq!(text.parse::<Situation>().unwrap_err().to_string(), cause);
    }
}

#[test]
fn position_counts_and_roll_equality() {
    let position: Position =
        "-1,2, 0,0,0,0,0,-3, 0,0,0,0,0,0, 0,0,0,0,0,0, 4,0,0,0,0,1".parse().unwrap();
    let summarize = |position: Position| {
        (position.pips(), position.borne_off(), position.at(25), position.at(26))
    };
    assert_eq!(
        [summarize(position), summarize(position.flipped())],
        [(75, 8, 2, 0), (43, 11, 1, 0)]
    );
    let situation = |roll: &str| Situation { position, roll: roll.parse().unwrap() };
    let distinct =
        std::collections::HashSet::from(["6,1", "1-6", "61", "6 2", "5,1"].map(situation));
    assert_eq!(distinct.len(), 3);
    assert_ne!(situation("6,1"), situation("6,2"));
}

#[test]
fn fibs_line_gives_crawford_game_and_pending_double() {
    let state = |dice: &str, may_double: &str, crawford: &str| {
        let board = "0:-2:0:0:0:0:5:0:3:0:0:0:-5:5:0:0:0:-3:0:-5:0:0:0:0:2:0";
        let line = format!(
            "board:You:b:5:4:2:{board}:1:{dice}:0:0:1:{may_double}:0:1:-1:0:25:0:0:0:0:2:{crawford}:0"
        );
        line.parse::<Record>().unwrap().to_string().split_off(32)
    };
    assert_eq!(state("6:2", "1:1", "0:0"), "0:0:1:62:4:2:1:5:10");
    assert_eq!(state("6:2", "1:1", "1:0"), "0:0:1:62:4:2:0:5:10");
    assert_eq!(state("0:0", "0:0", "0:1"), "0:0:1:D:4:2:0:5:10");
}
