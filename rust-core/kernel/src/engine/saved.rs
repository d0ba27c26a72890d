//! The Rust functions behind `js/api/saved.js`.

use std::rc::Rc;

use rquickjs::context::EvalOptions;
use rquickjs::convert::List;
use rquickjs::function::Func;
use rquickjs::{Ctx, Exception, Function, Object, Result};

use super::compile;
use super::traces::Traces;
use crate::{rewrite, saved};

pub fn install<'js>(native: &Object<'js>, traces: Rc<Traces>) -> Result<()> {
    let compile_file = move |ctx: Ctx<'js>, file: String, source: String, globals: Vec<String>| {
        compile_file(&ctx, &traces, &file, &source, &globals)
    };
    native.set("compileFile", Func::from(compile_file))?;
    native.set("standalone", Func::from(standalone))
}

/// Runs none of the file.
fn compile_file<'js>(
    ctx: &Ctx<'js>,
    traces: &Traces,
    file: &str,
    source: &str,
    globals: &[String],
) -> Result<Function<'js>> {
    let source = rewrite::normalise(source);
    compile::check_nesting(ctx, &source, |code| traces.register_file(file, code))?;
    let code =
        saved::unwrap_default(&source, file, globals).map_err(|fault| throw(ctx, "SyntaxError", &fault))?;
    let code = Rc::new(code);
    let mut options = EvalOptions::default();
    options.strict = false;
    options.filename = Some(traces.register_file(file, code.clone()));
    ctx.eval_with_options(code.text(), options)
}

fn standalone(ctx: Ctx, source: String) -> Result<List<(String, Vec<String>)>> {
    let refuse = |cause| throw(&ctx, "TypeError", &format!("Cannot save the function: {cause}"));
    saved::standalone(&source).map(List).map_err(refuse)
}

/// `Exception::throw_syntax` and its like cut a message at 256 bytes.
fn throw(ctx: &Ctx, name: &str, message: &str) -> rquickjs::Error {
    let error = Exception::from_message(ctx.clone(), message);
    error.and_then(|error| error.set("name", name).map(|()| error.throw())).unwrap_or_else(|error| error)
}
