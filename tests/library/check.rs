//! The grader, on every injected bug and on randomly corrupted answers.

use std::collections::BTreeSet;
use std::io::{self, Cursor, Read, Seek};

use pegs_and_pips::backgammon::check::{
    AnswerNotation, Checker, Digest, Fault, Finding, FindingKind, Grade,
};
use pegs_and_pips::backgammon::{IllegalPlay, Kind, Situation, Situations};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::build_seeded_config;
use crate::reference::{BUGS, format_answer};

fn join_lines(join_lines: &[impl ToString]) -> String {
    join_lines.iter().map(|line| line.to_string() + "\n").collect()
}

fn check_text(data: &str, answers: impl Read + Seek) -> (Grade, Vec<Finding>) {
    let mut findings = Vec::new();
    (Checker::new(Cursor::new(data)).check(answers, |item| findings.push(item)).unwrap(), findings)
}

fn check_answers(situations: &[Situation], answers: &[String]) -> (Grade, Vec<Finding>) {
    check_text(&join_lines(situations), Cursor::new(join_lines(answers)))
}

/// The faults of each situation.
fn list_faults_by_situation(situations: &[Situation], answers: &[String]) -> Vec<Vec<Fault>> {
    let mut faults = vec![Vec::new(); situations.len()];
    for finding in check_answers(situations, answers).1 {
        faults[finding.situation.expect("no answer is extra").0 as usize - 1].push(finding.fault);
    }
    faults
}

pub fn format_standard(situation: &Situation) -> String {
    situation
        .plays()
        .or_pass()
        .iter()
        .map(|play| play.standard().to_string())
        .collect::<Vec<_>>()
        .join("; ")
}

fn format_positions(situation: &Situation) -> String {
    situation
        .plays()
        .successors()
        .map(|next| next.flipped().to_string())
        .collect::<Vec<_>>()
        .join("; ")
}

/// Situations, and the answers of a program that is right in some notation or has a bug.
fn arbitrary_submission() -> impl Strategy<Value = (Vec<Situation>, Vec<String>)> {
    (any::<u64>(), 1..60_usize, prop_oneof![(0..3_usize).prop_map(Ok), select(BUGS).prop_map(Err)])
        .prop_map(|(seed, count, author)| {
            let situations: Vec<_> = Situations::new(Kind::Mix, seed)
                .filter(|item| item.count_plays() < 60)
                .take(count)
                .collect();
            let answers = situations.iter().map(|situation| match author {
                Ok(0) => format_standard(situation),
                Ok(1) => format_positions(situation),
                _ => format_answer(situation, author.err()),
            });
            (situations.clone(), answers.collect())
        })
}

/// Corrupts `answer` without adding a line break.
fn corrupt_answer(answer: &str, (corruption, index): (u8, Index)) -> String {
    let (head, tail) = answer.split_at(index.index(answer.len() + 1));
    match corruption % 10 {
        0 => format!("{answer} oops"),
        1 => "Segmentation fault".into(),
        2 => String::new(),
        3 => ".".into(),
        4 => answer.replace('.', ""),
        5 => head.into(),
        6 => format!("{head}.{tail}"),
        7 => format!("{head}7{tail}"),
        8 => format!("oops {answer}"),
        _ => format!("25-1;{answer}"),
    }
}

/// Gives its bytes a few at a time, as a slow pipe does.
struct ShortReader(Cursor<String>, usize);

impl Read for ShortReader {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let most = bytes.len().min(self.1);
        self.0.read(&mut bytes[..most])
    }
}

impl Seek for ShortReader {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

proptest! {
    #![proptest_config(build_seeded_config(400))]

    #[test]
    fn grade_is_independent_of_read_size(
        (situations, mut answers) in arbitrary_submission(),
        index: Index,
        corruption: (u8, Index),
        size in 1..200_usize,
    ) {
        let index = index.index(answers.len());
        answers[index] = corrupt_answer(&answers[index], corruption).replace(';', ";\n");
        prop_assert_eq!(
            check_text(
                &join_lines(&situations),
                ShortReader(Cursor::new(join_lines(&answers)), size)
            ),
            check_answers(&situations, &answers)
        );
    }

    #[test]
    fn answers_in_order_get_their_individual_verdicts(
        (situations, answers) in arbitrary_submission(),
    ) {
        let individual_faults: Vec<_> = (0..answers.len())
            .flat_map(|index| {
                list_faults_by_situation(&situations[index..=index], &answers[index..=index])
            })
            .collect();
        prop_assert_eq!(list_faults_by_situation(&situations, &answers), individual_faults);
    }

    #[test]
    fn corrupting_one_answer_costs_at_most_that_answer(
        seed: u64,
        index: Index,
        corruption: (u8, Index),
    ) {
        let situations: Vec<_> = Situations::new(Kind::Game, seed).take(30).collect();
        let mut answers: Vec<_> =
            situations.iter().map(|situation| format_answer(situation, None)).collect();
        let index = index.index(answers.len());
        answers[index] = corrupt_answer(&answers[index], corruption);
        prop_assert!(check_answers(&situations, &answers).0.right >= 29, "{}", answers[index]);
    }

    #[test]
    fn missing_or_repeated_answer_does_not_shift_the_rest(
        seed: u64,
        index: Index,
        is_missing: bool,
    ) {
        let situations: Vec<_> = Situations::new(Kind::Mix, seed).take(25).collect();
        let mut answers: Vec<_> = situations.iter().map(format_standard).collect();
        let index = index.index(answers.len());
        if is_missing {
            answers.remove(index);
        } else {
            answers.insert(index, answers[index].clone());
        }
        let (grade, kind) = (
            check_answers(&situations, &answers).0,
            if is_missing { "missing answer" } else { "extra answer" },
        );
        prop_assert_eq!(
            (grade.right, grade.findings),
            (25 - u64::from(is_missing), [(kind, 1)].into())
        );
    }

    #[test]
    fn line_breaks_and_other_text_give_no_findings(
        seed: u64,
        width in 2..100_usize,
        is_standard: bool,
        debug in prop::collection::btree_set(0..40_usize, 0..40),
    ) {
        let situations: Vec<_> = Situations::new(Kind::Game, seed).take(40).collect();
        let right = |item| {
            if is_standard { format_standard(item) + "." } else { format_answer(item, None) }
        };
        let all: String = situations.iter().map(right).collect();
        let wrapped: Vec<_> = all
            .as_bytes()
            .chunks(width)
            .map(|line| String::from_utf8_lossy(line).into_owned())
            .collect();
        prop_assert_eq!(check_answers(&situations, &wrapped).1, []);

        let noisy = |(index, item)| {
            if debug.contains(&index) {
                format!("DEBUG dice: 6,1\n{item}\n{}", right(item))
            } else {
                right(item)
            }
        };
        let (grade, findings) =
            check_answers(&situations, &situations.iter().enumerate().map(noisy).collect::<Vec<_>>());
        prop_assert_eq!((findings, grade.other_text.is_some()), (vec![], !debug.is_empty()));
    }

    #[test]
    fn answers_to_bad_lines_are_optional(
        seed: u64,
        bad in prop::collection::btree_set(0..30_usize, 0..30),
        reply in select(vec!["\n", ".\n", "error\n", ""]),
        is_standard: bool,
    ) {
        let (mut data, mut answers) = (String::new(), String::new());
        for (index, situation) in Situations::new(Kind::Blocked, seed)
            .take(10)
            .chain(Situations::new(Kind::Game, seed).take(20))
            .enumerate()
        {
            if bad.contains(&index) {
                (data, answers) = (data + "1,2,3\n", answers + reply);
            }
            data += &join_lines(&[situation]);
            answers += &join_lines(&[if is_standard {
                format_standard(&situation)
            } else {
                format_answer(&situation, None)
            }]);
        }
        let (grade, findings) = check_text(&data, Cursor::new(answers));
        prop_assert_eq!((grade.right, findings), (30, vec![]));
    }
}

fn build_correct_answers(count: usize) -> (Vec<Situation>, Vec<String>) {
    let situations: Vec<_> =
        Situations::new(Kind::Game, 1).filter(|item| item.count_plays() > 2).take(count).collect();
    let answers = situations.iter().map(|item| format_answer(item, None)).collect();
    (situations, answers)
}

fn find_blocked_situation() -> Situation {
    Situations::new(Kind::Blocked, 0).find(|item| item.count_plays() == 0).unwrap()
}

#[test]
fn shifted_range_is_realigned_but_a_swap_is_not() {
    let (situations, mut answers) = build_correct_answers(30);
    answers.swap(3, 4);
    let (grade, findings) = check_answers(&situations, &answers);
    assert_eq!(
        (grade.right, findings.iter().map(|item| item.line).collect()),
        (28, BTreeSet::from([4, 5]))
    );
    answers.swap(3, 4);
    answers[5..=20].rotate_left(1);
    let grade = check_answers(&situations, &answers).0;
    assert_eq!(
        (grade.right, grade.findings),
        (29, [("extra answer", 1), ("missing answer", 1)].into())
    );
}

#[test]
fn fingerprint_collisions_do_not_align_unrelated_files() {
    let file = |seed| Situations::new(Kind::Game, seed).take(1000).collect::<Vec<_>>();
    let kinds = |situations: &[_], answers: &[_]| check_answers(situations, answers).0.findings;
    let pairing = ["missing answer", "extra answer", "unpaired answers"];
    for seed in 0..4 {
        let situations = file(seed);
        let mut answers: Vec<_> =
            file(seed + 10).iter().map(|item| format_answer(item, None)).collect();
        let one_short = kinds(&situations, &answers[1..]);
        assert!(one_short.keys().all(|kind| pairing.contains(kind)), "{one_short:?}");
        // Counted by periods, there is now one too many.
        answers[0] += "6-5.";
        let as_many = kinds(&situations, &answers);
        assert!(!as_many.keys().any(|kind| pairing.contains(kind)), "{as_many:?}");
    }
}

#[test]
fn diff_that_matches_under_half_is_not_used() {
    let count_correct = |kept_count: usize| {
        let (situations, answers) = build_correct_answers(20);
        let grade = check_answers(&situations, &answers[20 - kept_count..]).0;
        (grade.right, grade.count_findings(FindingKind::UnpairedAnswers))
    };
    assert_eq!([9, 10].map(count_correct), [(0, 1), (10, 0)]);
}

#[test]
fn thread_count_does_not_change_the_findings() {
    let (situations, mut answers) = build_correct_answers(4000);
    answers[1234] = "25-1.".into();
    answers.remove(3000);
    let mut findings = Vec::new();
    let mut checker =
        Checker::new(Cursor::new(join_lines(&situations))).with_threads(3.try_into().unwrap());
    let grade =
        checker.check(Cursor::new(join_lines(&answers)), |finding| findings.push(finding)).unwrap();
    assert_eq!((grade.right, findings.last().unwrap().kind()), (3998, FindingKind::MissingAnswer));
    assert_eq!((grade, findings), check_answers(&situations, &answers));
}

#[test]
fn range_with_unequal_counts_is_unpaired() {
    let (situations, mut answers) = build_correct_answers(12);
    answers.splice(4..7, ["25-1.".into(), "25-2.".into()]);
    let (grade, findings) = check_answers(&situations, &answers);
    let [Finding { line: 5, situation: Some((5, _)), fault, .. }] = &findings[..] else {
        panic!("{findings:?}")
    };
    assert_eq!(
        (grade.right, grade.situations, fault),
        (9, 12, &Fault::Unpaired { situations: 3, last_line: 7, answers: 2 })
    );
}

#[test]
fn position_answers_are_aligned() {
    let (situations, _) = build_correct_answers(12);
    let mut answers: Vec<_> = situations.iter().map(format_positions).collect();
    answers.remove(5);
    let grade = check_answers(&situations, &answers).0;
    assert_eq!((grade.right, grade.findings), (11, [("missing answer", 1)].into()));
}

#[test]
fn other_text_is_reported_once() {
    let (situations, mut answers) = build_correct_answers(2);
    answers.splice(1..1, ["Hello".into(), "Trying: 1/5".into()]);
    let Finding { line, fault, .. } = check_answers(&situations, &answers).0.other_text.unwrap();
    assert_eq!((line, fault.subject().unwrap().as_str()), (2, "Hello"));
    assert_eq!(fault.to_string(), "text that is no answer, on 2 lines");
}

#[test]
fn blank_line_counts_as_a_pass_if_counts_then_agree() {
    let (mut situations, mut answers) = build_correct_answers(2);
    situations.insert(1, find_blocked_situation());
    answers.splice(1..1, ["DEBUG".into(), String::new()]);
    assert_eq!(list_faults_by_situation(&situations, &answers), [[], [], []]);
    answers.remove(2);
    assert_eq!(list_faults_by_situation(&situations, &answers)[1], [Fault::MissingAnswer]);
}

#[test]
fn overlong_line_is_reported() {
    let (situations, mut answers) = build_correct_answers(4);
    answers.insert(2, "x".repeat(17 << 20));
    let (grade, findings) = check_answers(&situations, &answers);
    assert_eq!((grade.right, grade.situations), (4, 4));
    assert!(matches!(findings[..], [Finding { line: 3, fault: Fault::TooLong(_), .. }]));
}

#[test]
fn default_roll_applies_to_positions() {
    let (situations, answers) = build_correct_answers(1);
    let mut checker = Checker::new(Cursor::new(situations[0].position.to_string()))
        .with_roll(Some(situations[0].roll));
    let grade = checker.check(Cursor::new(join_lines(&answers)), drop).unwrap();
    assert_eq!((grade.right, grade.situations), (1, 1));
}

#[test]
fn lab_notation_reports_presentation_errors() {
    let (situations, _) = build_correct_answers(3);
    let faults = |answers: [String; 3]| {
        let mut checker =
            Checker::new(Cursor::new(join_lines(&situations))).with_notation(AnswerNotation::Lab);
        checker
            .check(Cursor::new(join_lines(&answers)), drop)
            .map(|item| (item.right, item.findings))
            .unwrap()
    };
    let right = |index: usize| format_answer(&situations[index], None);
    assert_eq!(faults([right(0).replace(';', " ;\n"), right(1), right(2)]), (3, [].into()));
    assert_eq!(
        faults([
            format_standard(&situations[0]),
            format_positions(&situations[1]),
            right(2).replace('.', "!.")
        ]),
        (0, [("wrong format", 3)].into())
    );
    assert_eq!(
        faults([format!("Hello\n{}", right(0)), format!("> {}", right(1)), right(2)]),
        (3, [("wrong format", 1)].into())
    );
}

#[test]
fn position_answers_are_compared_with_legal_positions() {
    let (situations, _) = build_correct_answers(1);
    let start = situations[0].position;
    let (first, rest) = format_positions(&situations[0])
        .split_once("; ")
        .map(|(a, b)| (a.to_owned(), b.to_owned()))
        .unwrap();
    let missing = Fault::MissingPosition(first.parse().unwrap(), situations[0].plays()[0]);
    assert_eq!(
        list_faults_by_situation(&situations, &[format!("{start}; {rest}")]),
        [[Fault::IllegalPosition(start, IllegalPlay::BothDice), missing]]
    );
    assert_eq!(list_faults_by_situation(&situations, &[format!("{rest};{first}.")]), [[]]);

    let blocked = find_blocked_situation();
    assert_eq!(list_faults_by_situation(&[blocked], &[blocked.position.to_string()]), [[]]);
    assert_eq!(
        list_faults_by_situation(&[blocked], &[start.to_string()]),
        [[Fault::Unreachable(start)]]
    );
}

#[test]
fn digest_lists_smallest_example_of_each_rule_first() {
    let situations: Vec<_> = Situations::new(Kind::Mix, 4).take(300).collect();
    let answers: Vec<_> = situations
        .iter()
        .map(|item| format_answer(item, None).replace('.', ";13-7;2-0,2-0."))
        .collect();
    let (findings, mut digest) = (check_answers(&situations, &answers).1, Digest::default());
    findings.iter().for_each(|finding| digest.add(finding.clone()));
    let rule = |item: &Finding| {
        if let Fault::Illegal(_, rule) = &item.fault {
            std::mem::discriminant(rule)
        } else {
            panic!()
        }
    };
    let size = |item: &Finding| {
        item.situation.unwrap().1.position.numbers().iter().map(|count| count.abs()).sum::<i8>()
    };
    let rules: std::collections::HashSet<_> = findings.iter().map(rule).collect();
    let shown = digest.findings();
    assert!(
        rules.len() > 5
            && shown.iter().map(rule).collect::<std::collections::HashSet<_>>() == rules
    );
    for finding in &shown {
        assert_eq!(
            Some(size(finding)),
            findings.iter().filter(|item| rule(item) == rule(finding)).map(size).min()
        );
    }
    assert_eq!(shown.len(), rules.len());
}
