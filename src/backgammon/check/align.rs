//! Deciding which answer belongs to which situation.
//!
//! If the counts agree, answers pair in order, unless a diff of the fingerprints matches more of
//! them at a cost of one for each gap. A diff that matches under half of the situations is not used.

use std::ops::Range;

use foldhash::HashSet;
use imara_diff::{Algorithm, Diff, InternedInput};

use super::fingerprint::Fingerprint;
use crate::backgammon::notation::answers::Delimiter;

/// Situations and answers, by index, that cannot be paired because their counts differ.
#[derive(Clone, Debug)]
pub struct Gap {
    pub situations: Range<usize>,
    pub answers: Range<usize>,
}

/// How to read and pair the two files. Everything outside `gaps` pairs in order.
#[derive(Clone, Debug)]
pub struct Alignment {
    pub delimiter: Delimiter,
    /// Whether a blank line counts as an answer.
    pub counts_blank_lines: bool,
    /// Whether a bad line of the situations takes up an answer.
    pub counts_bad_lines: bool,
    pub gaps: Vec<Gap>,
}

impl Alignment {
    pub fn new_in_order(delimiter: Delimiter) -> Self {
        Self { delimiter, counts_blank_lines: false, counts_bad_lines: false, gaps: Vec::new() }
    }
}

/// The fingerprints of the answers under one delimiter.
pub struct AnswerFingerprints {
    pub delimiter: Delimiter,
    /// Includes blank lines. It is `None` if there are too many to store.
    pub fingerprints: Option<Vec<Fingerprint>>,
    /// Excludes blank lines.
    pub answer_count: usize,
}

/// Chooses the alignment with the best score. On a tie, pairing in order wins, and then the earlier
/// of `readings`, which must not be empty.
pub fn choose_alignment(situations: &[Fingerprint], readings: &[AnswerFingerprints]) -> Alignment {
    let valid_situations = remove_all(situations, Fingerprint::BAD_LINE);
    let mut candidates = Vec::new();
    for AnswerFingerprints { delimiter, fingerprints, .. } in readings {
        let Some(fingerprints) = fingerprints else { continue };
        let answers = remove_all(fingerprints, Fingerprint::BLANK_LINE);
        let in_order = Alignment::new_in_order(*delimiter);
        for (counts_blank_lines, answers) in [(false, &answers), (true, fingerprints)] {
            for (counts_bad_lines, situations) in
                [(false, &valid_situations[..]), (true, situations)]
            {
                if situations.len() == answers.len() {
                    let alignment =
                        Alignment { counts_blank_lines, counts_bad_lines, ..in_order.clone() };
                    candidates.push((count_matches_in_order(situations, answers), alignment));
                }
            }
        }
        if let Some((score, gaps)) = diff_fingerprints(&valid_situations, &answers) {
            candidates.push((score, Alignment { gaps, ..in_order }));
        }
    }
    let best = candidates
        .into_iter()
        .rev()
        .max_by_key(|(score, alignment)| (*score, alignment.gaps.is_empty()));
    best.map(|(_, alignment)| alignment).unwrap_or_else(|| {
        let situation_count = valid_situations.len();
        let nearest = readings
            .iter()
            .min_by_key(|reading| reading.answer_count.abs_diff(situation_count))
            .unwrap_or(&readings[0]);
        let gap = Gap { situations: 0..situation_count, answers: 0..nearest.answer_count };
        let gaps = if situation_count == nearest.answer_count { Vec::new() } else { vec![gap] };
        Alignment { gaps, ..Alignment::new_in_order(nearest.delimiter) }
    })
}

fn remove_all(fingerprints: &[Fingerprint], excluded: Fingerprint) -> Vec<Fingerprint> {
    fingerprints.iter().copied().filter(|&fingerprint| fingerprint != excluded).collect()
}

fn count_matches_in_order(situations: &[Fingerprint], answers: &[Fingerprint]) -> usize {
    let is_match = |&(&situation, &answer): &(&Fingerprint, &Fingerprint)| {
        situation == answer || (situation, answer) == (Fingerprint::PASS, Fingerprint::BLANK_LINE)
    };
    situations.iter().zip(answers).filter(is_match).count()
}

/// Returns the diff's score and gaps, unless it matches under half of `situations`.
fn diff_fingerprints(
    situations: &[Fingerprint],
    answers: &[Fingerprint],
) -> Option<(usize, Vec<Gap>)> {
    // Dropping what cannot match keeps the diff linear when the files have little in common.
    let find_shared_indices = |own: &[Fingerprint], other: &[Fingerprint]| -> Vec<u32> {
        let other: HashSet<_> = other.iter().copied().collect();
        (0..own.len() as u32).filter(|&index| other.contains(&own[index as usize])).collect()
    };
    let situation_indices = find_shared_indices(situations, answers);
    let answer_indices = find_shared_indices(answers, situations);
    if 2 * situation_indices.len().min(answer_indices.len()) < situations.len() {
        return None;
    }
    let mut input = InternedInput::default();
    input.update_before(situation_indices.iter().map(|&index| situations[index as usize]));
    input.update_after(answer_indices.iter().map(|&index| answers[index as usize]));
    let diff = Diff::compute(Algorithm::Myers, &input);
    let matched_situations =
        (0..).zip(situation_indices).filter(|&(token, _)| !diff.is_removed(token));
    let matched_answers = (0..).zip(answer_indices).filter(|&(token, _)| !diff.is_added(token));
    let matches = matched_situations
        .zip(matched_answers)
        .map(|((_, situation), (_, answer))| (situation as usize, answer as usize));

    let match_count = input.before.len() - diff.count_removals() as usize;
    let (mut gaps, mut next_situation, mut next_answer) = (Vec::new(), 0, 0);
    for (situation, answer) in matches.chain([(situations.len(), answers.len())]) {
        if situation - next_situation != answer - next_answer {
            gaps.push(Gap { situations: next_situation..situation, answers: next_answer..answer });
        }
        next_situation = situation + 1;
        next_answer = answer + 1;
    }
    (2 * match_count >= situations.len()).then(|| (match_count.saturating_sub(gaps.len()), gaps))
}
