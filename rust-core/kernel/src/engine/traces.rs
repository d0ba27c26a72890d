//! Gives errors a `stack` that lists only places in scripts, as they were written.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use rquickjs::convert::Coerced;
use rquickjs::function::{Func, This};
use rquickjs::{Array, Ctx, FromJs, Function, Object, Persistent, Result, Value};

use super::stack;
use crate::limits::{MAX_SCRIPT_BYTES, MAX_STACK_BYTES};
use crate::rewrite::{FRAME_START, Spliced};

const ABANDONED: &str = "This promise was abandoned when its script failed or was stopped.";

const MAX_FRAMES: usize = 4;

/// How much source is remembered, for errors in the functions of earlier scripts.
const REMEMBERED_BYTES: usize = 8 * MAX_SCRIPT_BYTES;
const REMEMBERED_SCRIPTS: usize = 1000;

/// Enough to trace a stack overflow from its deepest frame.
const TRACING_STACK_BYTES: usize = MAX_STACK_BYTES + (1 << 20);

#[derive(Default)]
pub struct Traces {
    scripts: RefCell<Scripts>,
    /// The latest form of each saved script, by its file name.
    files: RefCell<HashMap<String, Rc<Spliced>>>,
    /// The last thrown value that is no `Error`, and so cannot carry its own frames.
    bare_throw: RefCell<Option<(Persistent<Value<'static>>, String)>>,
}

#[derive(Default)]
struct Scripts {
    newest_first: VecDeque<Rc<Spliced>>,
    count: usize,
    bytes: usize,
}

impl Traces {
    pub fn install<'js>(self: Rc<Self>, ctx: &Ctx<'js>) -> Result<()> {
        let error: Object = ctx.globals().get("Error")?;
        // The most that QuickJS collects. The prelude's own frames count against it.
        error.set("stackTraceLimit", 64)?;
        let prepare = move |ctx: Ctx<'js>, thrown: Value<'js>, sites: Array<'js>| {
            if !stack::allows_calls() {
                // A discarded job fails with a stack overflow, which would mislead whoever awaits it later.
                if let Some(error) = thrown.as_exception() {
                    error.set("name", "Error")?;
                    error.set("message", ABANDONED)?;
                }
                return Ok(None);
            }
            stack::with_limit(&ctx, TRACING_STACK_BYTES, || self.trace(&ctx, thrown, &sites))
        };
        error.set("prepareStackTrace", Func::from(prepare))
    }

    /// Makes this the current script, and returns the file name to compile it under.
    pub fn register(&self, code: Rc<Spliced>) -> String {
        self.bare_throw.take();
        let scripts = &mut *self.scripts.borrow_mut();
        while (scripts.bytes > REMEMBERED_BYTES || scripts.newest_first.len() >= REMEMBERED_SCRIPTS)
            && let Some(oldest) = scripts.newest_first.pop_back()
        {
            scripts.bytes -= oldest.text().len();
        }
        scripts.bytes += code.text().len();
        scripts.count += 1;
        scripts.newest_first.push_front(code);
        scripts.count.to_string()
    }

    /// Returns the file name to compile it under.
    pub fn register_file(&self, file: &str, code: Rc<Spliced>) -> String {
        self.files.borrow_mut().insert(file.into(), code);
        file.into()
    }

    /// The lines that say where a value was thrown, if that is known.
    pub fn frames_of<'js>(&self, ctx: &Ctx<'js>, thrown: &Value<'js>) -> Option<String> {
        let Some(error) = thrown.as_exception() else {
            let (value, frames) = self.bare_throw.take()?;
            return (value.restore(ctx).ok()? == *thrown).then_some(frames);
        };
        let stack = error.get::<_, rquickjs::String>("stack").ok()?.to_string_lossy().ok()?;
        let lines = stack.rmatch_indices('\n').take(MAX_FRAMES);
        let (start, _) = lines.take_while(|(start, _)| stack[*start..].starts_with(FRAME_START)).last()?;
        Some(stack[start..].to_owned())
    }

    /// With no script on the stack, as in a prelude function after its first `await`, the error is left
    /// without a trace. QuickJS then asks again at each `await` that rethrows it, until one is in a script.
    fn trace<'js>(&self, ctx: &Ctx<'js>, thrown: Value<'js>, sites: &Array<'js>) -> Result<Option<String>> {
        let mut frames: Vec<String> = Vec::new();
        let mut seen = Vec::new();
        for site in sites.iter::<Object>() {
            let site = site?;
            let file: Option<String> = ask(&site, "getFileName")?;
            let Some(file) = file else { continue };
            let has_frame = !frames.is_empty();
            let at: (i32, i32) = (ask(&site, "getLineNumber")?, ask(&site, "getColumnNumber")?);
            if frames.len() < MAX_FRAMES
                && !(has_frame && self.is_wrapper(&file, at.0))
                && !seen.contains(&(file.clone(), at))
            {
                frames.extend(self.frame(&file, at));
                seen.push((file, at));
            }
        }
        if frames.is_empty() {
            return Ok(None);
        }
        if !thrown.is_error() {
            self.bare_throw.replace(Some((Persistent::save(ctx, thrown), frames.concat())));
            return Ok(Some(frames.concat()));
        }
        let heading = Coerced::<rquickjs::String>::from_js(ctx, thrown)?.0.to_string_lossy()?;
        Ok(Some(heading + &frames.concat()))
    }

    fn frame(&self, file: &str, (line, column): (i32, i32)) -> Option<String> {
        let (code, which) = self.source_of(file)?;
        Some(code.place(line.try_into().ok()?, column.try_into().ok()?).frame(&which))
    }

    /// The lines after a saved script's end only call it.
    fn is_wrapper(&self, file: &str, line: i32) -> bool {
        self.source_of(file).is_some_and(|(code, _)| code.is_after_source(line as usize))
    }

    /// The code that was compiled under a name, and how a frame refers to it.
    fn source_of(&self, file: &str) -> Option<(Rc<Spliced>, String)> {
        if let Some(code) = self.files.borrow().get(file) {
            return Some((code.clone(), format!(" of {file}")));
        }
        let scripts = self.scripts.borrow();
        let age = scripts.count.checked_sub(file.parse().ok()?)?;
        let which = if age == 0 { "" } else { " of an earlier script" };
        Some((scripts.newest_first.get(age)?.clone(), which.into()))
    }
}

fn ask<'js, T: FromJs<'js>>(site: &Object<'js>, method: &str) -> Result<T> {
    site.get::<_, Function>(method)?.call((This(site.clone()),))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_scripts_do_not_pile_up() {
        let traces = Traces::default();
        for _ in 0..=REMEMBERED_SCRIPTS {
            traces.register(Rc::new(Spliced::new("1")));
        }
        assert_eq!(["1", "2"].map(|file| traces.frame(file, (1, 1)).is_some()), [false, true]);
    }
}
