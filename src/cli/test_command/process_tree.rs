//! Finding every process of a run, including those that left its process group or lost their parent.

use std::ffi::{OsStr, OsString};
use std::process::Command;

use sysinfo::{
    Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind,
};

/// Every process of a run inherits this environment variable.
const MARKER_NAME: &str = "PEGS_AND_PIPS_RUN";
/// A process can fork between a scan and its death, so killing takes several rounds.
const MAX_KILL_ROUNDS: usize = 100;
/// Bounds the walk to the root, since process IDs can be reused during a scan.
const MAX_TREE_DEPTH: usize = 1000;

pub struct ProcessTree {
    system: System,
    marker_value: OsString,
    /// `MARKER_NAME=marker_value`
    marker_entry: OsString,
}

impl ProcessTree {
    /// `marker_value` must differ from that of any tree that runs at the same time.
    pub fn new(marker_value: &OsStr) -> anyhow::Result<Self> {
        let marker_entry = [OsStr::new(MARKER_NAME), marker_value].join(OsStr::new("="));
        Ok(Self { system: System::new()?, marker_value: marker_value.into(), marker_entry })
    }

    pub fn add_marker(&self, command: &mut Command) {
        command.env(MARKER_NAME, &self.marker_value);
    }

    /// The resident memory of the tree, in bytes. A limit on address space would break the JVM and
    /// sanitizers, which reserve far more than they use.
    pub fn measure_memory(&mut self, root_id: u32) -> u64 {
        self.find_processes(root_id, ProcessRefreshKind::nothing().with_memory())
            .iter()
            .map(|process| process.memory())
            .sum()
    }

    pub fn kill_all(&mut self, root_id: u32) {
        for _ in 0..MAX_KILL_ROUNDS {
            let mut has_killed = false;
            for process in self.find_processes(root_id, ProcessRefreshKind::nothing()) {
                has_killed |= process.kill();
            }
            if !has_killed {
                break;
            }
        }
    }

    /// The live processes that have the marker or `root_id`, and their descendants.
    fn find_processes(&mut self, root_id: u32, details: ProcessRefreshKind) -> Vec<&Process> {
        let details = details.without_tasks().with_environ(UpdateKind::OnlyIfNotSet);
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, details);
        let is_root = |process: &Process| {
            process.pid() == Pid::from_u32(root_id)
                || process.environ().contains(&self.marker_entry)
        };
        let is_in_tree = |process: &Process| {
            std::iter::successors(Some(process), |child| self.system.process(child.parent()?))
                .take(MAX_TREE_DEPTH)
                .any(is_root)
        };
        self.system
            .processes()
            .values()
            .filter(|process| process.status() != ProcessStatus::Zombie && is_in_tree(process))
            .collect()
    }
}
