//! The listing and its formats, and `convert`.

use pegs_and_pips::backgammon::{Kind, Situations};
use predicates::str::contains;
use serde_json::{Value, json};

use crate::util::{BACKGAMMON, DATA, OPENING, OUT, get_stdout, run_backgammon, send_line_and_read};

#[test]
fn reproduces_assignment_samples() {
    run_backgammon(&[], DATA).success().stdout(OUT).stderr("");
    run_backgammon(&["backgammon/data.txt", "-"], DATA).success().stdout(OUT.repeat(2));
    run_backgammon(&[], "").success().stdout("");
}

#[test]
fn file_variants_give_the_same_answers() {
    let cells = DATA.replace(", ", ",").replace("; ", ",");
    for text in [
        format!("\u{feff}{}", DATA.replace('\n', "\r\n").trim_end()),
        DATA.replace('\n', "\r"),
        DATA.replace(", 2", ",  +2")
            .replace("-5", "\u{2212}5")
            .replace("-3", "\u{2013}3")
            .replace(' ', "\u{a0}"),
        cells.replace(',', "\t"),
        cells.replace(',', " "),
        cells.replace(',', ";").replace('\n', ";\n"),
        cells.lines().map(|line| format!("\"{}\",\n", line.replace(',', "\",\""))).collect(),
        DATA.replace('\n', " "),
        format!("# two openings\n\n{}", DATA.replace('\n', " # one\n,,,\n")),
    ] {
        run_backgammon(&[], text).success().stdout(OUT).stderr("");
    }
    let utf16: Vec<_> =
        format!("\u{feff}{DATA}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    run_backgammon(&[], utf16).success().stdout(OUT);
}

#[test]
fn title_is_skipped_but_needs_a_situation() {
    run_backgammon(&[], format!("Lab 3\n{DATA}"))
        .success()
        .stdout(OUT)
        .stderr("backgammon: stdin:1: skipped as a title or header\n");
    run_backgammon(&[], "Lab 3\n").code(2).stdout("").stderr(contains("there is no situation"));
}

#[test]
fn bad_line_gets_an_empty_output_line() {
    let run = run_backgammon(&[], format!("{DATA}{OPENING}; 6,7\nwords\n{DATA}"))
        .code(2)
        .stdout(format!("{OUT}\n\n{OUT}"));
    run.stderr("backgammon: stdin:3: a die shows 1 to 6, not 7\nbackgammon: stdin:4: \"words\" is not a situation; --extract skips the text around situations\n");
    run_backgammon(&["missing", "-"], DATA).code(2).stdout(OUT).stderr(contains("missing: "));
    run_backgammon(&[], "0".repeat(17 << 20) + "\n" + DATA)
        .code(2)
        .stdout(format!("\n{OUT}"))
        .stderr(contains("stdin:1: the line is longer than 16 MiB"));
}

#[test]
fn invalid_first_situation_is_not_a_title() {
    for line in [
        DATA.lines().next().unwrap().replacen('0', "o", 1).as_str(),
        "xGfwAGjQ5+ABU:EYHuACAAIAAE",
        DATA.lines().next().unwrap().replace('0', "o").as_str(),
        DATA.lines().next().unwrap().replace(',', "|").as_str(),
        "x,0, 2,0,0,0",
        "dxAEAwAAmMAAAA:cAkHAAA AAAE",
        "Position ID: lost",
        "#REF!,0,2",
        "#WERT!",
        "#\u{417}\u{41d}\u{410}\u{427}!",
        "Err:502",
        "XGID=abc",
        "board:You:x:1",
    ] {
        run_backgammon(&[], format!("{line}\n{DATA}")).code(2).stdout(format!("\n{OUT}"));
    }
}

#[test]
fn spreadsheet_header_is_a_title() {
    let join = |cells: Vec<String>| cells.join(",");
    for header in [
        format!(
            "bar,bar,{},die 1,die 2",
            join((1..=24).rev().map(|point| point.to_string()).collect())
        ),
        join((0..28).map(|column| column.to_string()).collect()),
        join((1..=28).map(|column| format!("Column{column}")).collect()),
        "Position ID,Match ID,XGID".into(),
        "Student ID: 230012345".into(),
    ] {
        run_backgammon(&[], format!("{header}\n{DATA}"))
            .success()
            .stdout(OUT)
            .stderr(contains("stdin:1: skipped"));
    }
}

#[test]
fn document_ids_are_answered_across_blocks() {
    let files = ["xg", "gnubg", "bgblitz"]
        .map(|name| format!("{}/fixtures/pasted/{name}.txt", env!("CARGO_MANIFEST_DIR")));
    let pasted = files.map(|path| std::fs::read_to_string(path).unwrap()).concat();
    let line = "0,0, -1,1,0,0,-2,-2, 0,-3,-2,0,1,4, -2,0,1,0,2,-1, 3,1,2,0,-2,0; 5,2\n";
    run_backgammon(&["convert", "--to", "lab"], pasted.repeat(500))
        .success()
        .stdout(line.repeat(2000))
        .stderr("");
    run_backgammon(&["--format", "count", "--dice", "6,1"], "4HPwATDgc/ABMA\n4HPw\n\0")
        .code(2)
        .stdout("10\n\n");
    run_backgammon(&[], " +13-14------19-20-+\n | X  O |\n")
        .code(2)
        .stderr(contains("no situation"));
}

#[test]
fn parallel_listing_preserves_order_and_line_numbers() {
    let (mut data, mut out, mut notes) = (String::new(), String::new(), String::new());
    for (line, situation) in (1..=20_000).zip(Situations::new(Kind::Mix, 9)) {
        if line % 3001 == 0 {
            data += "x\n";
            out += "\n";
            notes += &format!(
                "backgammon: stdin:{line}: \"x\" is not a situation; --extract skips the text around situations\n"
            );
        } else {
            data += &format!("{situation}\n");
            out +=
                &(situation.plays().iter().map(ToString::to_string).collect::<Vec<_>>().join(";")
                    + ".\n");
        }
    }
    run_backgammon(&[], data).code(2).stdout(out).stderr(notes);
}

#[test]
fn single_line_is_answered_before_eof() {
    assert_eq!(
        send_line_and_read(BACKGAMMON, &["--format", "count"], &format!("{OPENING}; 6,1"), 1),
        ["10"]
    );
}

#[test]
fn list_reports_every_text_line_and_document_skips_it() {
    let id = "4HPwATDgc/ABMA:cAkHAAAAAAAE";
    let text = format!("{id}\nTheBlotKING99\nDice: 5, 2\nI met {id} and split.\n");
    run_backgammon(&["--format", "count"], text.as_str())
        .code(2)
        .stdout("10\n\n\n\n")
        .stderr(contains("--extract"));
    run_backgammon(&["--format", "count", "--extract"], text.as_str())
        .success()
        .stdout("10\n10\n")
        .stderr("");
    let board = " +13-14-15-16-17-18------19-20-21-22-23-24-+\n";
    run_backgammon(&["--format", "count"], format!("{text}{board}Position ID: lost\n"))
        .code(2)
        .stdout("10\n10\n\n");
}

#[test]
fn match_id_pairs_under_any_label() {
    for [position_label, match_label] in
        [["ID de position", "ID de match"], ["Идентификатор позиции", "Матч"]]
    {
        let text = format!(
            "A title\n{position_label}: sLfgATDgc+IBUA\n{match_label} : cImqAAAAAAAE\nv|   |BAR|   |\n"
        );
        run_backgammon(&["convert", "--to", "gnubg"], text)
            .success()
            .stdout("sLfgATDgc+IBUA:cImqAAAAAAAE\n")
            .stderr("");
    }
}

#[test]
fn non_ascii_character_keeps_tabs() {
    let cells =
        DATA.lines().next().unwrap().replace("; ", "\t").replace(", ", "\t").replace(',', "\t");
    run_backgammon(&["--dice", "6,1"], cells.replace("2\t0\t0", "2\t\t").replace('-', "\u{2212}"))
        .code(2)
        .stderr(contains("empty"));
}

#[test]
fn positions_format_is_accepted_by_check() {
    let data = get_stdout(&run_backgammon(&["generate"], ""));
    let positions =
        get_stdout(&run_backgammon(&["--format", "positions"], data.as_str()).success());
    crate::util::run_backgammon_with_files(&[("data", &data)], &["check", "data", "-"], &positions)
        .success()
        .stderr("");
}

#[test]
fn formats_mix_and_dice_fill_in_a_missing_roll() {
    let mixed = format!(
        "4HPwATDgc/ABMA\n{OPENING}\nPosition ID: 4HPwATDgc/ABMA\nMatch ID: cAkHAAAAAAAE\n{DATA}"
    );
    run_backgammon(&["--format", "count", "--dice", "2,2"], mixed.as_str())
        .success()
        .stdout("75\n75\n10\n10\n4\n");
    run_backgammon(&["--format", "count"], mixed)
        .code(2)
        .stdout("\n\n10\n10\n4\n")
        .stderr(contains("--dice"));
}

#[test]
fn standard_notation_has_repeats_and_passes() {
    let blocked = Situations::new(Kind::Blocked, 0).next().unwrap();
    run_backgammon(&["--format", "standard"], format!("{OPENING}; 5,5\n{blocked}"))
        .stdout("13/8(4); 13/3 13/8(2); 13/3(2); 13/3 8/3(2)\nno play\n");
}

#[test]
fn json_has_steps_spellings_and_positions_or_the_error() {
    let input = "0,0, 0,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0, 1,-1,0,0,0,0; 1,6\n\"\\\x1b\n";
    let rows: Vec<Value> = get_stdout(&run_backgammon(&["--format", "json"], input).code(2))
        .lines()
        .map(|line| line.parse().unwrap())
        .collect();
    let (mut before, mut after) = ([0; 26], [0; 26]);
    (before[20], before[21], after[0]) = (1, -1, -1);
    let steps = json!([{"from": 6, "to": 5, "die": 1, "hit": true}, {"from": 5, "to": 0, "die": 6, "hit": false}]);
    let play = json!({"steps": steps, "lab": "6-5x-0", "standard": "6/5*/off", "position": after});
    let error = json!({"line": 2, "error": "\"\\\\u{1b}\" is not a situation; --extract skips the text around situations"});
    assert_eq!(
        rows,
        [json!({"line": 1, "position": before, "dice": [1, 6], "plays": [play]}), error]
    );
}

#[test]
fn convert_round_trips_every_format() {
    let convert =
        |text: String, to| get_stdout(&run_backgammon(&["convert", "--to", to], text).success());
    assert_eq!(["gnubg", "xgid", "fibs", "lab"].into_iter().fold(DATA.into(), convert), DATA);
}

#[test]
fn standard_listing_matches_the_notation_of_each_play() {
    let (mut input, mut expected) = (String::new(), String::new());
    for situation in Situations::new(Kind::Mix, 0).take(2000) {
        let plays = situation.plays();
        let texts: Vec<_> =
            plays.or_pass().iter().map(|play| play.standard().to_string()).collect();
        input += &format!("{situation}\n");
        expected += &(texts.join("; ") + "\n");
    }
    run_backgammon(&["--format", "standard"], input).success().stdout(expected);
}
