//! `glovebox run` with no script, at a terminal.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};
use signal_hook::consts::SIGINT;
use state::Home;

use crate::arguments::RunArguments;
use crate::output::{Outcome, warn};
use crate::unfinished::is_unfinished;

const HISTORY_ENTRIES: usize = 1000;

pub fn run(arguments: &RunArguments) -> Outcome {
    let history = Home::locate()?.path().join("history");
    let interrupted = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(SIGINT, interrupted.clone())
        .map_err(|error| format!("Cannot catch Ctrl-C: {error}."))?;
    let mut editor = editor().map_err(terminal_fault)?;
    if history.exists()
        && let Err(error) = editor.load_history(&history)
    {
        warn(format!("cannot read {}: {error}.", history.display()));
    }
    warn(format!("session {:?}. Try help(). Ctrl-C stops a script, and Ctrl-D ends.", arguments.session));
    while let Some(code) = read_entry(&mut editor).map_err(terminal_fault)? {
        if let Err(error) = editor.add_history_entry(&code).and_then(|_| editor.append_history(&history)) {
            warn(format!("cannot write {}: {error}.", history.display()));
        }
        interrupted.store(false, Ordering::Relaxed);
        match evaluate(arguments, &code) {
            _ if interrupted.load(Ordering::Relaxed) => {
                let _ =
                    writeln!(io::stderr(), "\nInterrupted. The script may have done some of its actions.");
            }
            Err(error) => warn(format!("Cannot run the script: {error}.")),
            Ok(()) => {}
        }
    }
    Ok(())
}

fn editor() -> rustyline::Result<DefaultEditor> {
    // The prompt stays on the terminal when the results go to a file.
    let config = Config::builder().behavior(rustyline::Behavior::PreferTerm).history_ignore_space(true);
    DefaultEditor::with_config(config.max_history_size(HISTORY_ENTRIES)?.build())
}

fn terminal_fault(error: ReadlineError) -> String {
    format!("Cannot read the terminal: {error}. Give the script as an argument or a file.")
}

/// `None` at the end of input.
fn read_entry(editor: &mut DefaultEditor) -> rustyline::Result<Option<String>> {
    let mut code = String::new();
    loop {
        match editor.readline(if code.is_empty() { "> " } else { "… " }) {
            Ok(line) if code.is_empty() && line.trim().is_empty() => {}
            Ok(line) => {
                code += &line;
                code.push('\n');
                if !is_unfinished(&code) {
                    return Ok(Some(code.trim_end().into()));
                }
            }
            Err(ReadlineError::Interrupted) => code.clear(),
            Err(ReadlineError::Eof) => return Ok(None),
            Err(error) => return Err(error),
        }
    }
}

/// Each entry is a `glovebox run` of its own. Ctrl-C ends that process, which stops its script and no other.
fn evaluate(arguments: &RunArguments, code: &str) -> io::Result<()> {
    let mut child = Command::new(std::env::current_exe()?)
        .args(["run", "-", &format!("--session={}", arguments.session)])
        .args(arguments.title.iter().map(|title| format!("--title={title}")))
        .args(arguments.timeout.map(|timeout| format!("--timeout={timeout}")))
        .args(arguments.json.then_some("--json"))
        .arg("--")
        .args(&arguments.args)
        .stdin(Stdio::piped())
        .spawn()?;
    let sent = child.stdin.take().map_or(Ok(()), |mut input| input.write_all(code.as_bytes()));
    child.wait().and(sent)
}
