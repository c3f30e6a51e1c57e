//! Saving a file atomically, so that it always holds either its old content or its new one.

use std::fmt::Display;
use std::fs::{self, OpenOptions};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::cli::input::InputFile;

pub struct SaveFile {
    path: PathBuf,
}

impl SaveFile {
    pub fn new(path: &Path) -> Result<Self> {
        ensure!(path != Path::new("-"), "standard input (-) cannot be saved to; name a file");
        Ok(Self { path: path.into() })
    }

    /// Opens the file for reading, if it exists. It must be a regular file that may be written.
    pub fn open_existing(&self) -> Result<Option<impl Read + use<>>> {
        if !self.path.try_exists().with_context(|| self.get_name())? {
            return Ok(None);
        }
        let source = InputFile::from(self.path.clone().into_os_string());
        ensure!(self.path.is_file(), "{source}: is not a regular file");
        OpenOptions::new().append(true).open(&self.path).with_context(|| self.get_name())?;
        source.open_bytes().map(Some)
    }

    pub fn get_name(&self) -> String {
        self.path.display().to_string()
    }

    pub fn save(&self, content: impl Display) -> Result<()> {
        self.replace_content(content).with_context(|| format!("cannot save {}", self.get_name()))
    }

    /// A symbolic link is followed, and the permissions of an existing file are kept.
    fn replace_content(&self, content: impl Display) -> io::Result<()> {
        let path = fs::canonicalize(&self.path).or_else(|_| std::path::absolute(&self.path))?;
        let create_file = |path: &Path| fs::File::create_new(path);
        let mut temporary_file =
            tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create_file)?;
        if let Ok(metadata) = path.metadata() {
            temporary_file.as_file().set_permissions(metadata.permissions())?;
        }
        let mut out = BufWriter::with_capacity(64 << 10, temporary_file.as_file_mut());
        write!(out, "{content}")?;
        out.into_inner()?.sync_data()?;
        temporary_file.persist(path)?;
        Ok(())
    }
}
