//! Fuzzes the reader that `PARSER` names.
#![no_main]

use std::io::Cursor;
use std::sync::LazyLock;

use pegs_and_pips::backgammon::check::Checker;
use pegs_and_pips::backgammon::replay::{Event, Replay};
use pegs_and_pips::backgammon::{
    Format, Item, Kind, Picture, Record, Situation, SituationReader, Situations, Turn,
};
use pegs_and_pips::conway::{Board, Game, Jump, Outcome, Solver, Square};

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").expect("set PARSER"));
static SITUATIONS: LazyLock<Vec<Situation>> =
    LazyLock::new(|| Situations::new(Kind::Mix, 0).take(8).collect());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match PARSER.as_str() {
    "situations" => fuzz_situations(bytes),
    "answers" => fuzz_answers(bytes),
    "matches" => fuzz_matches(bytes),
    "boards" => fuzz_boards(bytes),
    other => panic!("there is no parser {other}"),
});

fn fuzz_situations(bytes: &[u8]) {
    for item in SituationReader::new(bytes) {
        match item.unwrap().1 {
            Item::Record(record) => assert_round_trip(record),
            Item::Bad(cause) => assert!(!cause.to_string().contains('\x1b')),
            _ => {}
        }
    }
}

fn assert_round_trip(record: Record) {
    for format in [Format::Lab, Format::Gnubg, Format::Xgid, Format::Fibs] {
        let parsed: Record = record.spell(format).parse().unwrap();
        assert_eq!((parsed.position, parsed.roll), (record.position, record.roll));
    }
    assert!(!Picture::new(record).to_string().is_empty());
}

fn fuzz_answers(bytes: &[u8]) {
    let data: String = SITUATIONS.iter().map(|situation| format!("{situation}\n")).collect();
    let grade = Checker::new(Cursor::new(data))
        .check(Cursor::new(bytes), |finding| assert!(!finding.fault.to_string().contains('\x1b')))
        .unwrap();
    assert!(grade.situations == 8 && (grade.right == 8 || !grade.findings.is_empty()));

    let Ok(play) = String::from_utf8_lossy(bytes).parse() else { return };
    for situation in SITUATIONS.iter() {
        let Ok(turn) = Turn::resolve(situation, &play) else { continue };
        assert!(situation.play_to(&turn.position()).is_some());
    }
}

fn fuzz_matches(bytes: &[u8]) {
    for event in Replay::new(bytes) {
        if let Event::Played { situation, play, .. } = event.unwrap() {
            assert_eq!(situation.to_string().parse(), Ok(situation));
            assert!(play.is_none_or(|play| situation.apply(play).is_ok()));
        }
    }
}

fn fuzz_boards(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let _ = (text.parse::<Square>(), Game::default().play(text.parse::<Jump>()));
    let Ok(board) = Board::read(bytes) else { return };
    assert_eq!(board.file().to_string().parse::<Board>().unwrap(), board);
    if board.pieces().count() < 40 {
        assert!(!matches!(Solver::new(&board).solve(), Outcome::Unsettled { .. }));
    }
}
