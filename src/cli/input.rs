//! Files named on the command line, where `-` is standard input.

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use crate::text;

/// An infinite pipe must not fill the disk.
const MAX_SPOOLED_BYTES: u64 = 4 << 30;

pub type Source = Box<dyn Read + Send>;

/// A file or standard input. `Display` names it for messages.
#[derive(Clone, Debug)]
pub struct InputFile(PathBuf);

impl InputFile {
    pub fn from_stdin() -> Self {
        Self("-".into())
    }

    pub fn is_stdin(&self) -> bool {
        self.0 == Path::new("-")
    }

    pub fn is_terminal(&self) -> bool {
        self.is_stdin() && io::stdin().is_terminal()
    }

    /// Opens the input as a file that can be rewound. A pipe is copied to a temporary file.
    pub fn open_rewindable(&self) -> Result<File> {
        if !self.is_stdin() && self.0.is_file() {
            return self.open_file();
        }
        let mut source = self.open_bytes()?.take(MAX_SPOOLED_BYTES + 1);
        let copy = tempfile::tempfile().and_then(|copy| {
            let mut copy = BufWriter::with_capacity(64 << 10, copy);
            io::copy(&mut source, &mut copy)?;
            copy.rewind()?;
            Ok(copy.into_inner()?)
        });
        ensure!(
            source.limit() > 0,
            "{self}: piped input exceeds the 4 GiB limit; pass a regular file"
        );
        copy.with_context(|| format!("{self}: copying to a temporary file"))
    }

    pub fn open_bytes(&self) -> Result<Source> {
        if self.is_stdin() {
            self.ensure_not_stdout(Handle::stdin())?;
            return Ok(Box::new(io::stdin()));
        }
        Ok(Box::new(self.open_file()?))
    }

    /// Opens the input as UTF-8 with `\n` line ends.
    pub fn open_text(&self) -> Result<Source> {
        let bytes = self.open_bytes()?;
        // The decoder waits for three bytes, which would delay the first line typed.
        Ok(if self.is_terminal() { bytes } else { Box::new(text::decode_stream(bytes)) })
    }

    fn open_file(&self) -> Result<File> {
        ensure!(!self.0.is_dir(), "{self}: is a directory");
        let file = File::open(&self.0).with_context(|| self.clone())?;
        self.ensure_not_stdout(file.try_clone().and_then(Handle::from_file))?;
        Ok(file)
    }

    /// Reading a regular file that is also stdout would read our own output, or an emptied file.
    fn ensure_not_stdout(&self, handle: io::Result<Handle>) -> Result<()> {
        let is_stdout = |handle: Handle| {
            Handle::stdout().is_ok_and(|stdout| stdout == handle)
                && handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file())
        };
        ensure!(!handle.is_ok_and(is_stdout), "{self}: the input file is also standard output");
        Ok(())
    }
}

impl From<OsString> for InputFile {
    fn from(path: OsString) -> Self {
        Self(path.into())
    }
}

impl fmt::Display for InputFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_stdin() { f.write_str("stdin") } else { self.0.display().fmt(f) }
    }
}
