//! The `console` blocks of the README and the docs are run, and must print what they show.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::util::CONWAY;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A directory like the checkout, in which commands can write.
fn create_work_directory() -> TempDir {
    let directory = TempDir::new().unwrap();
    std::os::unix::fs::symlink(Path::new(ROOT).join("fixtures"), directory.path().join("fixtures"))
        .unwrap();
    fs::create_dir(directory.path().join("docs")).unwrap();
    directory
}

fn run_page(page: &Path, directory: &TempDir) {
    let programs = Path::new(CONWAY).parent().unwrap().display();
    let text = fs::read_to_string(page).unwrap();
    let blocks = text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
        let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
        let script = format!("exec 2>&1; unset CLICOLOR_FORCE; PATH='{programs}':$PATH; {line}");
        let output =
            Command::new("sh").args(["-c", &script]).current_dir(directory).output().unwrap();
        assert_eq!(
            String::from_utf8_lossy(&output.stdout).trim_end(),
            expected,
            "{}: {line}",
            page.display()
        );
    }
}

#[test]
fn console_blocks_and_pictures_are_current() {
    let (root, directory) = (Path::new(ROOT), create_work_directory());
    let files = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let (pictures, pages): (Vec<_>, Vec<_>) =
        files.partition(|path| path.extension().unwrap() == "svg");
    pages.iter().chain([&root.join("README.md")]).for_each(|page| run_page(page, &directory));
    assert_eq!(pictures.len(), 2);
    for picture in pictures {
        let regenerated =
            fs::read(directory.path().join(picture.strip_prefix(root).unwrap())).unwrap();
        assert!(
            fs::read(&picture).unwrap() == regenerated,
            "{} is stale: run the command in the docs",
            picture.display()
        );
    }
}
