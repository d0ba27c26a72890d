//! The clipboard of KWin and sway, by the data-control protocol, which needs no focus.

use std::io::Read;
use std::sync::mpsc;

use desktop::{Context, Error, Result, wait};
use wl_clipboard_rs::copy::{self, MimeSource, Options, Source};
use wl_clipboard_rs::paste::{self, ClipboardType, Seat};

use crate::atspi::PATIENCE;

/// As on X11.
const MOST_BYTES: u64 = 256 << 20;

/// Each format's type and contents.
pub type Contents = Vec<(String, Vec<u8>)>;

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::failed(format!("The clipboard cannot be used ({cause}). Use typeText or setValue."))
}

pub fn types() -> Result<Vec<String>> {
    match paste::get_mime_types_ordered(ClipboardType::Regular, Seat::Unspecified) {
        Err(paste::Error::ClipboardEmpty | paste::Error::NoMimeType) => Ok(Vec::new()),
        types => types.map_err(failed),
    }
}

/// The owner may never answer, so a thread waits for it.
pub fn read(context: &Context, types: Vec<String>) -> Result<Contents> {
    let (done, outcome) = mpsc::channel();
    crate::x11::spawn("clipboard-read", move || drop(done.send(read_all(types))))?;
    let read = wait::until(context, PATIENCE, || Ok(outcome.recv_timeout(Context::POLL).ok()))?;
    read.unwrap_or_else(|| Err(failed("the program that holds it does not answer")))
}

fn read_all(types: Vec<String>) -> Result<Contents> {
    let mut left = MOST_BYTES;
    let read_one = |kind: String| {
        let wanted = paste::MimeType::Specific(&kind);
        let (pipe, _) =
            paste::get_contents(ClipboardType::Regular, Seat::Unspecified, wanted).map_err(failed)?;
        let mut bytes = Vec::new();
        pipe.take(left + 1).read_to_end(&mut bytes).map_err(failed)?;
        left = left.checked_sub(bytes.len() as u64).ok_or_else(|| failed("it holds more than 256 MB"))?;
        Ok((kind, bytes))
    };
    types.into_iter().map(read_one).collect()
}

/// A thread serves the contents until the next copy.
pub fn offer(contents: Contents) -> Result<()> {
    if contents.is_empty() {
        return copy::clear(copy::ClipboardType::Regular, copy::Seat::All).map_err(failed);
    }
    let source = |(kind, bytes): (String, Vec<u8>)| MimeSource {
        source: Source::Bytes(bytes.into()),
        mime_type: copy::MimeType::Specific(kind),
    };
    let mut options = Options::new();
    options.omit_additional_text_mime_types(true);
    options.copy_multi(contents.into_iter().map(source).collect()).map_err(failed)
}
