//! Running Tesseract through pipes, so that no picture of a window reaches the disk.

use std::io::{ErrorKind, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};

use desktop::{Context, Error, Result};

/// What the program printed.
pub fn run(context: &Context, arguments: &[&str], input: Vec<u8>) -> Result<String> {
    let mut child = Command::new("tesseract")
        .args(arguments)
        // Its threads spin, which costs more than they save.
        .env("OMP_THREAD_LIMIT", "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(|error| match error.kind() {
            ErrorKind::NotFound => Error::unsupported(
                "OCR needs the tesseract program. Ask the user to install it (the package is tesseract-ocr \
                 on Debian and Ubuntu, tesseract elsewhere). Until then, use getScreenshot().",
            ),
            _ => failed(error),
        })?;
    let (stdin, stdout, stderr) = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    std::thread::spawn(move || stdin.map(|mut pipe| pipe.write_all(&input)));
    let (printed, complaints) = (std::thread::spawn(|| drain(stdout)), std::thread::spawn(|| drain(stderr)));
    let status = wait(context, &mut child).inspect_err(|_| drop((child.kill(), child.wait())))?;
    if !status.success() {
        let complaints = complaints.join().unwrap_or_default();
        return Err(failed(format!(
            "{status}; {}",
            complaints.lines().next().unwrap_or("it gave no reason")
        )));
    }
    Ok(printed.join().unwrap_or_default())
}

fn wait(context: &Context, child: &mut Child) -> Result<ExitStatus> {
    loop {
        match child.try_wait().map_err(failed)? {
            Some(status) => return Ok(status),
            None => context.pause(Context::POLL / 4)?,
        }
    }
}

fn drain(pipe: Option<impl Read>) -> String {
    let mut bytes = Vec::new();
    drop(pipe.map(|mut pipe| pipe.read_to_end(&mut bytes)));
    String::from_utf8_lossy(&bytes).into_owned()
}

fn failed(why: impl std::fmt::Display) -> Error {
    Error::failed(format!("Tesseract failed ({why}). Use getScreenshot() instead."))
}
