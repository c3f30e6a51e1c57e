//! Selecting the most useful findings in bounded memory.

use std::collections::BTreeMap;

use super::Finding;
use crate::backgammon::grading::FaultClass;

/// The limit for each kind, beyond the first finding of each class.
const MAX_FINDINGS_PER_KIND: usize = 5;

/// Orders the findings of one class. The least is shown first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// The number of earlier findings of the class in the same answer.
    index_in_answer: usize,
    checker_count: usize,
    index_in_file: u64,
}

#[derive(Clone, Debug)]
struct ClassFindings {
    class: FaultClass,
    best_findings: Vec<(Rank, Finding)>,
    last_line: u64,
    count_on_last_line: usize,
}

/// Keeps the smallest examples of each cause, in bounded memory.
#[derive(Clone, Debug, Default)]
pub struct Digest {
    classes: Vec<ClassFindings>,
    finding_count: u64,
}

impl Digest {
    /// Adds `finding` to the candidates.
    pub fn add(&mut self, finding: Finding) {
        let class = finding.fault.classify();
        let group = match self.classes.iter().position(|group| group.class == class) {
            Some(index) => &mut self.classes[index],
            None => self.classes.push_mut(ClassFindings {
                class,
                best_findings: Vec::new(),
                last_line: 0,
                count_on_last_line: 0,
            }),
        };
        if group.last_line != finding.line {
            group.last_line = finding.line;
            group.count_on_last_line = 0;
        }
        let rank = Rank {
            index_in_answer: group.count_on_last_line,
            checker_count: finding
                .situation
                .map_or(0, |(_, situation)| situation.position.count_checkers()),
            index_in_file: self.finding_count,
        };
        let index = group.best_findings.partition_point(|(other_rank, _)| *other_rank < rank);
        group.best_findings.insert(index, (rank, finding));
        group.best_findings.truncate(MAX_FINDINGS_PER_KIND);
        group.count_on_last_line += 1;
        self.finding_count += 1;
    }

    /// The smallest example of each cause, and then further ones, up to five of a kind.
    pub fn findings(self) -> Vec<Finding> {
        let mut candidates: Vec<_> = self
            .classes
            .into_iter()
            .flat_map(|group| group.best_findings.into_iter().enumerate())
            .collect();
        candidates.sort_by_key(|&(index_in_class, (rank, _))| {
            (index_in_class, rank.checker_count, rank.index_in_file)
        });
        let (mut selected, mut count_by_kind) = (Vec::new(), BTreeMap::new());
        for (index_in_class, (_, finding)) in candidates {
            let count = count_by_kind.entry(finding.kind()).or_insert(0);
            *count += 1;
            if index_in_class == 0 || *count <= MAX_FINDINGS_PER_KIND {
                selected.push(finding);
            }
        }
        selected
    }
}
