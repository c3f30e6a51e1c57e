//! `conway test --class`: compiling a submission's C++ class with the driver.

use std::ffi::OsString;

use anyhow::{Context, Result, ensure};

use crate::cli::test_command::{
    BuildResult, RunError, Runner, TestStage, Workspace, set_unix_mode, split_command,
};
use crate::conway::test::class::{
    CompiledClass, DRIVER_SOURCE, Member, list_row_names, run_class_suite,
};
use crate::harness::Report;

const COMMON_FLAGS: [&str; 4] =
    ["-std=c++11", "-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];
const ALL_MEMBERS: u32 = (1 << Member::ALL.len()) - 1;

/// `wrapper` is put before the driver's path when it is run.
pub fn create_class_stage(seed: u64, wrapper: Vec<OsString>) -> Result<TestStage<'static>> {
    let compiler = std::env::var("CXX").ok().filter(|words| !words.trim().is_empty());
    let compiler = split_command(compiler.as_deref().unwrap_or("c++")).context("CXX")?.0;
    let run_suite = move |workspace: &mut Workspace<'_>| {
        let mut builder = ClassBuilder { workspace, compiler: &compiler };
        let class = match builder.compile_class()? {
            Ok(class) => class,
            Err(log) => {
                builder.check_toolchain()?;
                return Ok::<_, RunError>(Report::all_failed(
                    list_row_names(),
                    format!("the class does not compile: {log}"),
                ));
            }
        };
        let driver = workspace.get_temporary_path("driver");
        set_unix_mode(&driver, 0o755)?;
        let command = [&wrapper[..], &[driver.into()]].concat();
        run_class_suite(seed, &class, &mut Runner::new(workspace, &command))
    };
    Ok(TestStage { rows: list_row_names(), run_suite: Box::new(run_suite) })
}

/// Runs the compiler in the submission's directory, with every output in the temporary one.
struct ClassBuilder<'a, 'w> {
    workspace: &'a mut Workspace<'w>,
    compiler: &'a [OsString],
}

impl ClassBuilder<'_, '_> {
    /// The inner error is the compiler's output.
    fn compile_class(&mut self) -> Result<Result<CompiledClass, String>> {
        let object =
            self.run_compiler(&["-Wall", "-pedantic", "-c", "conway.cpp"], &[], "conway.o")?;
        if !object.is_success {
            return Ok(Err(object.log));
        }
        self.workspace.write_temporary_file("driver.cpp", DRIVER_SOURCE)?;
        let mut class = CompiledClass { warnings: object.log, missing_members: Vec::new() };
        if self.link_driver(ALL_MEMBERS)?.is_success {
            return Ok(Ok(class));
        }
        let mut available_members = 0;
        let mut build = self.link_driver(available_members)?;
        if build.is_success {
            for (member, _) in Member::ALL {
                match self.link_driver(member.get_mask())? {
                    BuildResult { is_success: true, .. } => available_members |= member.get_mask(),
                    BuildResult { log, .. } => class.missing_members.push((member, log)),
                }
            }
            build = self.link_driver(available_members)?;
        }
        Ok(if build.is_success { Ok(class) } else { Err(build.log) })
    }

    fn link_driver(&mut self, member_mask: u32) -> Result<BuildResult> {
        self.run_compiler(
            &["-w", "-iquote", ".", &format!("-DMEMBERS={member_mask}")],
            &["driver.cpp", "conway.o"],
            "driver",
        )
    }

    /// A compiler that is missing or has no sanitizers is not the submission's fault.
    fn check_toolchain(&mut self) -> Result<()> {
        self.workspace.write_temporary_file("empty.cpp", "int main() {}\n")?;
        let build = self.run_compiler(&[], &["empty.cpp"], "empty")?;
        ensure!(
            build.is_success,
            "--class needs a C++ compiler with sanitizers, in CXX or as c++: {}",
            build.log
        );
        Ok(())
    }

    fn run_compiler(
        &mut self,
        arguments: &[&str],
        temporary_inputs: &[&str],
        output: &str,
    ) -> Result<BuildResult> {
        let mut words = self.compiler.to_vec();
        words.extend(COMMON_FLAGS.iter().chain(arguments).map(Into::into));
        words.extend(
            temporary_inputs.iter().map(|name| self.workspace.get_temporary_path(name).into()),
        );
        words.extend(["-o".into(), self.workspace.get_temporary_path(output).into()]);
        self.workspace.run_build(&words).context("--class needs a C++ compiler, in CXX or as c++")
    }
}
