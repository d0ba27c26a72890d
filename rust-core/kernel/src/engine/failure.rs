//! Why a script did not finish, and how to say so.

use rquickjs::{Ctx, Error, Persistent, Value};

use crate::limits::{MAX_HEAP_BYTES, MAX_STACK_BYTES, in_mib};
use crate::rewrite::NO_MODULES;

pub enum Failure {
    Stopped(String),
    /// A finished report.
    Refused(String),
    Threw {
        value: Persistent<Value<'static>>,
        /// Goes before the error.
        preface: &'static str,
        /// Stands in for frames that the error does not have.
        fallback: String,
    },
}

impl Failure {
    pub fn threw<'js>(ctx: &Ctx<'js>, value: Value<'js>, preface: &'static str) -> Failure {
        Failure::Threw { value: Persistent::save(ctx, value), preface, fallback: String::new() }
    }

    pub fn caught(ctx: &Ctx, error: Error) -> Failure {
        match error {
            Error::Exception => Failure::threw(ctx, ctx.catch(), ""),
            other => Failure::Refused(format!("InternalError: {other}")),
        }
    }

    pub fn or_at(mut self, frame: String) -> Failure {
        if let Failure::Threw { fallback, preface: "", .. } = &mut self {
            *fallback = frame;
        }
        self
    }
}

/// QuickJS throws `null` when it has no memory left even for an error.
pub fn may_be_out_of_memory(heading: &str) -> bool {
    matches!(heading, "InternalError: out of memory" | "Uncaught null")
}

/// Adds the next step to those of QuickJS's own errors that lack one.
pub fn advise(heading: String, frames: &str) -> String {
    let heap = format!(
        "A session's values may take {}. Keep less, and set large variables to null.",
        in_mib(MAX_HEAP_BYTES)
    );
    match heading.as_str() {
        "Uncaught null" => {
            format!("{heading}, which usually means that the script ran out of memory. {heap}")
        }
        "InternalError: out of memory" => format!("{heading}. {heap}"),
        "RangeError: Maximum call stack size exceeded" => format!(
            "{heading}. The stack is {}: look for endless recursion or very deep nesting.",
            in_mib(MAX_STACK_BYTES)
        ),
        _ if heading.starts_with("SyntaxError")
            && (frames.contains(": import ") || frames.contains(": export "))
            && !frames.contains(": export default")
            && !frames.contains(" of lib/") =>
        {
            format!("SyntaxError: {NO_MODULES}")
        }
        _ => heading,
    }
}
