//! The submissions to test, and the names of their feedback files.

use std::collections::HashSet;
use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};

use super::options::TestOptions;
use crate::cli::Application;

pub struct Submission<'a> {
    /// `None` for the current directory, when there is no `--each`.
    pub directory: Option<&'a Path>,
    /// Unique even on a file system that ignores letter case.
    pub feedback_name: String,
}

pub fn list_submissions(
    application: Application,
    options: &TestOptions,
) -> Result<Vec<Submission<'_>>> {
    let mut directories = Vec::new();
    for path in &options.each {
        if path.metadata().with_context(|| format!("--each {}", path.display()))?.is_dir() {
            directories.push(Some(path.as_path()));
        } else {
            application.print_diagnostic(format_args!(
                "{}: skipped, since it is not a directory",
                path.display()
            ));
        }
    }
    if options.each.is_empty() {
        directories.push(None);
    }
    ensure!(!directories.is_empty(), "--each names no directory");
    let names = choose_feedback_names(&directories)?;
    Ok(directories
        .into_iter()
        .zip(names)
        .map(|(directory, feedback_name)| Submission { directory, feedback_name })
        .collect())
}

/// Each name is the last component of its directory. Where those collide, as `ann/src` and `bo/src`
/// do, it has as many components as it takes to differ, and failing that a number.
fn choose_feedback_names(directories: &[Option<&Path>]) -> Result<Vec<String>> {
    let mut paths: Vec<Vec<String>> = Vec::new();
    for directory in directories {
        let path = std::path::absolute(directory.unwrap_or(Path::new(".")))?;
        let components =
            path.components().filter(|component| matches!(component, Component::Normal(_)));
        paths.push(
            components
                .map(|component| component.as_os_str().to_string_lossy().into_owned())
                .collect(),
        );
    }
    let join_last =
        |path: &[String], count: usize| path[path.len().saturating_sub(count)..].join("_");
    let (mut names, mut used_names) = (Vec::new(), HashSet::new());
    for path in &paths {
        let is_unique = |&count: &usize| {
            paths.iter().filter(|other| join_last(other, count) == join_last(path, count)).count()
                == 1
        };
        let base_name = join_last(path, (1..=path.len()).find(is_unique).unwrap_or(1));
        let (mut name, mut number) = (base_name.clone(), 1);
        while !used_names.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{base_name}-{number}");
        }
        names.push(name);
    }
    Ok(names)
}
