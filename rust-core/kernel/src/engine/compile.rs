//! Hands a script to the rewriter and to QuickJS.

use std::ffi::{CStr, CString};
use std::rc::Rc;

use rquickjs::context::EvalOptions;
use rquickjs::{Ctx, Error, Promise, Result, Value, qjs};

use super::stack;
use super::traces::Traces;
use crate::rewrite::Spliced;

/// A script this short cannot nest deeply enough to overflow the rewriter's parser.
const ALWAYS_SHALLOW_BYTES: usize = 4096;

/// What QuickJS parses within this much stack, the rewriter parses within its thread's.
const NESTING_STACK_BYTES: usize = 1 << 20;

/// The rewriter's parser has no depth guard and QuickJS's has, so QuickJS reads a long script first.
/// `register` gives the file name to compile it under.
pub fn check_nesting(ctx: &Ctx, source: &str, register: impl Fn(Rc<Spliced>) -> String) -> Result<()> {
    if source.len() <= ALWAYS_SHALLOW_BYTES {
        return Ok(());
    }
    let read_as = |kind, opening, closing| {
        let mut code = Spliced::new(source);
        code.insert(opening);
        code.copy(0..source.len());
        code.insert(closing);
        let text = [code.text().as_bytes(), b"\0"].concat();
        compile_only(ctx, &text, &CString::new(register(Rc::new(code)))?, kind)
    };
    let outcome = read_as(qjs::JS_EVAL_TYPE_GLOBAL, "async () => {\n", "\n}");
    if outcome.is_err() && (source.contains("export default") || source.contains("as default")) {
        ctx.catch();
        return read_as(qjs::JS_EVAL_TYPE_MODULE, "\n", "\n");
    }
    outcome
}

/// `text` ends in NUL.
fn compile_only(ctx: &Ctx, text: &[u8], name: &CStr, kind: u32) -> Result<()> {
    let flags = kind | qjs::JS_EVAL_FLAG_COMPILE_ONLY;
    // SAFETY: both strings end in NUL and outlive the call, and `Value` takes over the result's reference.
    let compiled = stack::with_limit(ctx, NESTING_STACK_BYTES, || unsafe {
        let length = text.len() - 1;
        let raw =
            qjs::JS_Eval(ctx.as_raw().as_ptr(), text.as_ptr().cast(), length as _, name.as_ptr(), flags as _);
        Value::from_raw(ctx.clone(), raw)
    });
    if compiled.is_exception() { Err(Error::Exception) } else { Ok(()) }
}

/// Runs the script up to its first `await`. The promise gives `{value}`, its completion value.
pub fn start<'js>(ctx: &Ctx<'js>, traces: &Traces, code: Spliced) -> Result<Promise<'js>> {
    let code = Rc::new(code);
    let mut options = EvalOptions::default();
    options.strict = false;
    options.promise = true;
    options.filename = Some(traces.register(code.clone()));
    ctx.eval_with_options(code.text(), options)
}
