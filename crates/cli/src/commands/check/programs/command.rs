//! The teacher's command as a shell script, and the mistakes in it, which must not fail the students.

use std::path::Path;
use std::process::{self, Stdio};

use anyhow::{Context, Result, ensure};
use glob::Pattern;

use crate::commands::check::Running;

/// How shells, compilers and interpreters say that a file or a command is missing.
const MISSING: [&str; 5] =
    ["not found", "no such file", "can't open", "cannot open", "cannot find"];

pub struct Command {
    /// The program and the size reach it as `$1` and `$2`, so a name is never read as shell text.
    pub script: String,
    /// Which file `$1` is, if it is used.
    program: Option<Pattern>,
    words: Vec<String>,
}

impl Command {
    pub fn new(running: &Running, sizes: usize) -> Result<Self> {
        let (script, any_program) = match &running.call {
            Some(call) => (script_for_call(call, sizes)?, "*.py"),
            None => (script_for_run(running.run.as_deref().unwrap_or_default())?, "*"),
        };
        let has_program = script.contains("\"$1\"");
        ensure!(
            has_program || running.program.is_none(),
            "--program has no effect, as the command has no {{}}"
        );
        let program =
            running.program.clone().or(Pattern::new(any_program).ok()).filter(|_| has_program);
        let words = running.run.iter().flat_map(|run| words_of(run)).map(String::from).collect();
        Ok(Self { script, program, words })
    }

    pub fn program(&self) -> Option<&Pattern> {
        self.program.as_ref()
    }

    /// What the errors of a run in `folder` say against the command.
    pub fn mistake(&self, errors: &str, folder: &Path) -> Option<String> {
        let exists = |word: &str| {
            let paths = std::env::var_os("PATH").unwrap_or_default();
            std::env::split_paths(&paths).chain([folder.into()]).any(|it| it.join(word).exists())
        };
        let lines =
            errors.lines().filter(|line| MISSING.iter().any(|it| line.to_lowercase().contains(it)));
        let mut named = lines.flat_map(words_of).filter_map(|name| {
            self.words.iter().find(|word| *word == name || Path::new(name) == folder.join(word))
        });
        if let Some(word) = named.find(|word| !exists(word)) {
            return Some(format!(
                "{word:?} in --run is no command, and no student has such a file; to give them one, use --with"
            ));
        }
        if errors.contains("is called, but the program does not define it") {
            return Some("no program defines what --call names".into());
        }
        (errors.contains("ReserveShadowMemoryRange failed") && self.script.contains("-fsanitize")).then(|| {
            "the sanitizer cannot start within the limit of 4 GB of memory; to lift it, begin the command with 'ulimit -d unlimited;'".into()
        })
    }
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || "'\"`:;&|<>()".contains(c))
        .filter(|word| word.len() > 1)
}

fn script_for_run(command: &str) -> Result<String> {
    ensure!(!command.trim().is_empty(), "--run needs a command, as in --run 'python3 {{}}'");
    let command = command.replace("'{}'", "{}").replace("\"{}\"", "{}");
    // `${n}` is the shell's own way to write the variable, which is set to the size.
    let command = command.replace("${n}", "${n-}");
    let is_outside_quotes = |(at, _)| shlex::split(&command[..at]).is_some();
    ensure!(
        command.match_indices("{}").chain(command.match_indices("{n}")).all(is_outside_quotes),
        "in --run, {{}} and {{n}} have to stand outside quotes; the file's name is quoted for you"
    );
    let script = command.replace("{}", "\"$1\"").replace("{n}", "\"$2\"");
    try_out(&["sh", "-n", "-c", &script]).context("the shell cannot read --run")?;
    Ok(format!("n=$2; {script}"))
}

fn script_for_call(call: &str, sizes: usize) -> Result<String> {
    ensure!(sizes == 1 || call.contains("{n}"), "--call needs {{n}} where the size belongs");
    let compile = "import sys; compile(sys.argv[1].strip(), '--call', 'eval')";
    try_out(&["python3", "-I", "-c", compile, &call.replace("{n}", "3")])
        .context("Python cannot read --call")?;
    let [driver, call] = [include_str!("call.py"), call].map(shlex::try_quote);
    Ok(format!("python3 -c {} \"$1\" \"$2\" {}", driver?, call?))
}

fn try_out(words: &[&str]) -> Result<()> {
    let output = process::Command::new(words[0]).args(&words[1..]).stdin(Stdio::null()).output();
    let output = output.with_context(|| format!("cannot start {}", words[0]))?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{:?}", errors.lines().next_back().unwrap_or_default());
    Ok(())
}
