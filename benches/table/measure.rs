//! Timing closures and programs, and printing rows.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::hint::black_box;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Instant, SystemTime};

use tempfile::TempDir;

/// Each timing is the best of as many runs as fit in this many seconds, and of three at least.
const MIN_SAMPLING_SECONDS: f64 = 1.0;

pub struct BenchContext {
    directory: TempDir,
    /// Taken from the clock unless `SEED` is set, so that no input can have been tuned to.
    pub seed: u64,
}

impl BenchContext {
    pub fn new() -> Self {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
        let seed = std::env::var("SEED").map_or(now, |seed| seed.parse().unwrap());
        println!(
            "SEED={seed}\n\n| what | time | compared with | ratio |\n| --- | --- | --- | --- |"
        );
        Self { directory: TempDir::new().unwrap(), seed }
    }

    pub fn get_path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    pub fn write_file(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.get_path(name), content).unwrap();
        self.get_path(name)
    }
}

pub fn time_call<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed().as_secs_f64(), result)
}

pub fn time_best_call<T>(mut work: impl FnMut() -> T) -> f64 {
    find_min_times(|| [time_call(&mut work).0])[0]
}

/// The minimum of each time that `round` returns. Interleaving exposes all to the same noise.
pub fn find_min_times<const N: usize>(mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    let (start, mut rounds, mut best) = (Instant::now(), 0, [f64::INFINITY; N]);
    while rounds < 3 || start.elapsed().as_secs_f64() < MIN_SAMPLING_SECONDS {
        best.iter_mut().zip(round()).for_each(|(best, time)| *best = best.min(time));
        rounds += 1;
    }
    best
}

/// A run of a program. Its output is discarded unless it is sent somewhere.
#[derive(Clone)]
pub struct Invocation {
    arguments: Vec<PathBuf>,
    input: Option<PathBuf>,
    output: Option<PathBuf>,
    uses_pipes: bool,
    status: i32,
}

impl Invocation {
    pub fn new(program: impl AsRef<Path>) -> Self {
        Self {
            arguments: vec![program.as_ref().into()],
            input: None,
            output: None,
            uses_pipes: false,
            status: 0,
        }
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.arguments.extend(args.into_iter().map(|arg| arg.as_ref().into()));
        self
    }

    pub fn stdin(self, path: &Path) -> Self {
        Self { input: Some(path.into()), ..self }
    }

    pub fn stdout(self, path: &Path) -> Self {
        Self { output: Some(path.into()), ..self }
    }

    /// Connects stdin and stdout to pipes.
    pub fn use_pipes(self) -> Self {
        Self { uses_pipes: true, ..self }
    }

    pub fn expect_status(self, status: i32) -> Self {
        Self { status, ..self }
    }

    pub fn pin_to_one_core(self) -> Self {
        self.wrap_with(["taskset", "-c", "0"])
    }

    fn wrap_with<const N: usize>(mut self, wrapper: [&str; N]) -> Self {
        self.arguments.splice(..0, wrapper.map(PathBuf::from));
        self
    }

    pub fn time_once(&self) -> f64 {
        let mut command = Command::new(&self.arguments[0]);
        command.args(&self.arguments[1..]);
        let input = self.input.as_ref().map(|path| File::open(path).unwrap());
        let (seconds, status) = if self.uses_pipes {
            time_call(|| {
                let mut child =
                    command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
                let (mut stdin, mut stdout) =
                    (child.stdin.take().unwrap(), child.stdout.take().unwrap());
                std::thread::spawn(move || io::copy(&mut input.unwrap(), &mut stdin));
                io::copy(&mut stdout, &mut io::sink()).unwrap();
                child.wait()
            })
        } else {
            command.stdin(input.map_or(Stdio::null(), Stdio::from));
            command.stdout(
                self.output
                    .as_ref()
                    .map_or(Stdio::null(), |path| File::create(path).unwrap().into()),
            );
            command.stderr(Stdio::null());
            time_call(|| command.status())
        };
        assert_eq!(
            status.unwrap().code(),
            Some(self.status),
            "{:?}",
            &self.arguments[..self.arguments.len().min(9)]
        );
        seconds
    }

    pub fn time_best(&self) -> f64 {
        find_min_times(|| [self.time_once()])[0]
    }

    pub fn time_against(&self, other: &Self) -> [f64; 2] {
        find_min_times(|| [self.time_once(), other.time_once()])
    }

    /// The peak resident memory in MiB, by GNU time.
    pub fn measure_peak_memory(&self, bench: &BenchContext) -> f64 {
        let report = bench.get_path("memory");
        self.clone()
            .wrap_with(["time", "-q", "-f", "%M", "-o", report.to_str().unwrap()])
            .time_once();
        fs::read_to_string(report).unwrap().trim().parse::<f64>().unwrap() / 1024.0
    }
}

fn format_duration(seconds: f64) -> String {
    let units = [(1e-6, 1e9, "ns"), (1e-3, 1e6, "µs"), (1.0, 1e3, "ms"), (f64::INFINITY, 1.0, "s")];
    let (_, scale, unit) = units.into_iter().find(|(below, ..)| seconds < *below).unwrap();
    let value = seconds * scale;
    format!("{value:.*} {unit}", usize::from(value < 100.0) + usize::from(value < 10.0))
}

pub fn print_time_row(label: &str, seconds: f64) {
    print_text_row(label, &format_duration(seconds));
}

pub fn print_text_row(label: &str, figure: &str) {
    println!("| {label} | {figure} | | |");
}

/// A row against a peer, with the speedup over it.
pub fn print_speedup_row(label: &str, [seconds, peer_seconds]: [f64; 2], peer: &str) {
    println!(
        "| {label} | {} | {peer}, {} | {:.1}x as fast |",
        format_duration(seconds),
        format_duration(peer_seconds),
        peer_seconds / seconds
    );
}

/// A row against a simpler job, with the ratio of the times.
pub fn print_cost_row(label: &str, [seconds, base]: [f64; 2], job: &str) {
    println!(
        "| {label} | {} | {job}, {} | {:.1}x the time |",
        format_duration(seconds),
        format_duration(base),
        seconds / base
    );
}
