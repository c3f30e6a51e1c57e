//! `backgammon check`.

use predicates::str::contains;
use serde_json::{Value, json};

use crate::util::{DATA, OPENING, OUT, get_stdout, run_backgammon, run_backgammon_with_files};

fn generate_answers(count: usize) -> (String, Vec<String>) {
    let data =
        get_stdout(&run_backgammon(&["generate", "--kind", "game", "-n", &count.to_string()], ""));
    let answers = get_stdout(&run_backgammon(&[], data.as_str()))
        .lines()
        .map(|line| format!("{line}\n"))
        .collect();
    (data, answers)
}

/// The findings, without their situations, and then the summary.
fn check_answers(data: &str, answers: &str) -> Vec<String> {
    let run = run_backgammon_with_files(&[("data", data)], &["check", "data", "-"], answers);
    let lines: Vec<_> =
        get_stdout(&run).lines().map(|line| line.split(" [").next().unwrap().to_owned()).collect();
    run.code(i32::from(lines.len() > 1));
    lines
}

#[test]
fn accepts_every_allowed_notation() {
    let (data, answers) = generate_answers(300);
    let all = answers.concat();
    let reversed =
        |line: &String| line.trim_end_matches(".\n").rsplit(';').collect::<Vec<_>>().join(";");
    let wrapped = |width| {
        all.replace('\n', "")
            .as_bytes()
            .chunks(width)
            .map(String::from_utf8_lossy)
            .collect::<Vec<_>>()
            .join("\n")
    };
    for text in [
        answers.iter().map(|line| reversed(line) + ".\n").collect(),
        answers.iter().map(|line| format!("{};{line}", reversed(line))).collect(),
        all.replace('x', "X")
            .replace('-', " \u{2013} ")
            .replace(';', " ; ")
            .replace('\n', " \r\n\r\n"),
        all.replace(';', ";\n"),
        format!("My answers\n{all}"),
        wrapped(1),
        wrapped(7),
        wrapped(37),
        wrapped(80),
        get_stdout(&run_backgammon(&["--format", "standard"], data.as_str())),
        all,
    ] {
        assert_eq!(check_answers(&data, &text), ["stdin: 300 of 300 right"]);
    }
}

#[test]
fn standard_answers_end_at_line_ends() {
    let data = "\
0,1, 0,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,-1; 6,6
0,0, 0,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0, 0,1,0,0,0,-2; 1,2
";
    assert_eq!(check_answers(data, "bar/1*\n5/2\n"), ["stdin: 2 of 2 right"]);
    assert_eq!(check_answers(data, "bar/1\n5/2\n"), ["stdin: 2 of 2 right"]);
}

#[test]
fn last_checker_may_be_borne_off_in_one_step() {
    let data = "0,0, -1,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,1,0,0; 6,1\n".repeat(2);
    assert_eq!(check_answers(&data, "3-0.\n3-2-0.\n"), ["stdin: 2 of 2 right"]);
}

#[test]
fn reports_every_fault_of_an_answer() {
    let answers = OUT
        .replace("13-7-6", "13-12-6")
        .replace("8-2,6-5", "8-2x,6-5")
        .replace("13-8-3,8-3,8-3", "13-8-three");
    let expected = [
        "stdin:1: illegal play 13-12-6: point 12 is closed",
        "stdin:1: wrong hit mark 8-2x,6-5: a hit is marked, but the move to point 2 hits nothing",
        "stdin:1: missing play 13-7-6: it is legal, and no listed play reaches its position",
        "stdin:2: unreadable answer 13-8-three: expected a point (0 to 25, bar or off), found \"three\"",
        "stdin:2: missing play 13-8-3,8-3,8-3: it is legal, and no listed play reaches its position",
        "stdin: 0 of 2 right (illegal play: 1, missing play: 2, unreadable answer: 1, wrong hit mark: 1)",
    ];
    assert_eq!(check_answers(DATA, &answers), expected);
}

#[test]
fn missing_or_extra_answer_does_not_shift_the_rest() {
    let (data, answers) = generate_answers(100);
    let summary = |range: std::ops::Range<usize>, with: &[&str]| {
        let mut answers = answers.clone();
        answers.splice(range, with.iter().map(|&line| line.to_owned()));
        check_answers(&data, &answers.concat()).pop().unwrap()
    };
    for index in [0, 1, 40, 96] {
        assert_eq!(summary(index..index + 1, &[]), "stdin: 99 of 100 right (missing answer: 1)");
        assert_eq!(summary(index..index + 4, &[]), "stdin: 96 of 100 right (missing answer: 4)");
        assert_eq!(
            summary(index..index, &[&answers[index]]),
            "stdin: 100 of 100 right (extra answer: 1)"
        );
        assert_eq!(
            summary(index..index + 1, &["Segmentation fault.\n"]),
            "stdin: 99 of 100 right (missing answer: 1)"
        );
        assert_eq!(
            summary(index..index + 1, &[&answers[index].replace('.', "")]),
            "stdin: 100 of 100 right"
        );
    }
    assert_eq!(summary(100..100, &[".\n"]), "stdin: 100 of 100 right (extra answer: 1)");
    assert_eq!(
        summary(20..60, &[]),
        "stdin: 60 of 100 right (missing answer: 40); --all shows 35 more"
    );
}

#[test]
fn one_illegal_play_or_mark_fails_the_answer() {
    for (answers, kind) in [
        (OUT.replacen('.', ";13-12-6.", 1), "illegal play"),
        (OUT.replace("8-2,6-5", "8-2x,6-5"), "wrong hit mark"),
    ] {
        assert_eq!(
            check_answers(DATA, &answers).pop().unwrap(),
            format!("stdin: 1 of 2 right ({kind}: 1)")
        );
    }
}

#[test]
fn csv_has_a_row_for_each_file() {
    let files = [
        ("data", DATA),
        ("=a", &format!("Hello\nthere\n{OUT}")),
        ("b", &OUT.replace("8-2,", "8-2x,")),
    ];
    let header = "file,right,situations,missing play,illegal play,wrong hit mark,unreadable answer,wrong format,missing answer,extra answer,unpaired answers";
    run_backgammon_with_files(&files, &["check", "--csv", "data", "=a", "b"], "")
        .code(1)
        .stdout(format!("{header}\n'=a,2,2,0,0,0,0,0,0,0,0\nb,1,2,0,0,3,0,0,0,0,0\n"))
        .stderr(
            "backgammon: =a:1: skipped text that is no answer, on 2 lines, such as \"Hello\"\n",
        );
    run_backgammon_with_files(&files, &["check", "--notation", "lab", "data", "=a"], "").code(1);
}

#[test]
fn trailing_wrong_answers_stay_paired() {
    let (data, mut answers) = generate_answers(10);
    answers[8..].fill("25-1.\n".into());
    let summary = check_answers(&data, &answers.concat()).pop().unwrap();
    assert!(
        summary.starts_with("stdin: 8 of 10 right (illegal play: 2, missing play"),
        "{summary}"
    );
}

#[test]
fn report_is_truncated_without_all() {
    let data = format!("{OPENING}; 2,2\n");
    let lines = |args: &[&str]| {
        get_stdout(&run_backgammon_with_files(&[("data", &data)], args, ".").code(1))
            .lines()
            .count()
    };
    assert_eq!([lines(&["check", "data", "-"]), lines(&["check", "--all", "data", "-"])], [6, 76]);
}

#[test]
fn unreadable_file_does_not_stop_grading() {
    let files = [("a", OUT), ("c", OUT.lines().next().unwrap())];
    let run = run_backgammon_with_files(&files, &["check", "--json", "-", "a", "b", "c"], DATA)
        .code(2)
        .stderr(contains("b: "));
    let rows: Vec<Value> = get_stdout(&run).lines().map(|line| line.parse().unwrap()).collect();
    let outline: Vec<_> = rows
        .iter()
        .map(|row| json!([row["type"], row["file"], row["ok"], row["right"], row["data_line"]]))
        .collect();
    let expected = json!([
        ["summary", "a", true, 2, null],
        ["error", "b", false, null, null],
        ["finding", "c", null, null, 2],
        ["summary", "c", false, 1, null]
    ]);
    assert_eq!(json!(outline), expected);
}

#[test]
fn bad_situation_does_not_stop_grading() {
    let data = format!("{DATA}1,2,3\n{DATA}");
    for between in ["\n", ".\n"] {
        let run = run_backgammon_with_files(
            &[("data", &data)],
            &["check", "data", "-"],
            &format!("{OUT}{between}{OUT}"),
        );
        run.code(2).stdout("stdin: 4 of 4 right\n").stderr(contains("data:3: "));
    }
    run_backgammon(&["check", "missing", "-"], OUT).code(2).stdout("");
}
