//! The results of a check.

use std::collections::BTreeMap;

use super::{Fault, FindingKind};
use crate::backgammon::rules::Situation;

/// A fault and its location.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The line of the answer. A missing answer has the line of the answer before it.
    pub line: u64,
    /// The situation and its line, if the fault concerns one.
    pub situation: Option<(u64, Situation)>,
    /// What is wrong.
    pub fault: Fault,
}

impl Finding {
    /// The category under which this finding is counted.
    pub fn kind(&self) -> FindingKind {
        self.fault.finding_kind()
    }
}

/// The totals for one file of answers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// The number of situations, excluding bad lines.
    pub situations: u64,
    /// The number of them that have a correct answer.
    pub right: u64,
    /// The number of findings of each [kind](Fault::kind). It is empty for a correct file.
    pub findings: BTreeMap<&'static str, u64>,
    /// Banners, prompts and debug output, unless the notation makes them a finding.
    pub other_text: Option<Finding>,
}

impl Grade {
    /// The number of findings of `kind`.
    pub fn count_findings(&self, kind: FindingKind) -> u64 {
        self.findings.get(kind.as_str()).copied().unwrap_or(0)
    }
}
