//! The files behind `lib`, which the worker cannot reach by itself.

use desktop::{Error, Result};
use serde_json::{Value, json};

use crate::Script;
use crate::args::Args;

const MOST_SUMMARY_CHARS: usize = 160;

impl Script<'_> {
    pub(crate) fn save(&mut self, args: &Args) -> Result<Value> {
        self.write_saved(args.string(0, "a name")?, args.string(1, "the source")?).map(Value::from)
    }

    /// Returns the file's path.
    pub(crate) fn write_saved(&self, name: &str, source: &str) -> Result<String> {
        let path = self.session.shared.saved.write(name, source).map_err(unusable)?;
        Ok(path.display().to_string())
    }

    pub(crate) fn read_saved(&mut self, args: &Args) -> Result<Value> {
        self.session.shared.saved.read(args.string(0, "a name")?).map(Value::from).map_err(unusable)
    }

    pub(crate) fn list_saved(&mut self) -> Result<Value> {
        let saved = &self.session.shared.saved;
        let describe = |name: &String| {
            let summary = saved.read(name).map_or_else(String::from, |source| summary(&source));
            json!({ "name": name, "summary": summary, "path": saved.path(name).display().to_string() })
        };
        Ok(saved.names().map_err(unusable)?.iter().map(describe).collect())
    }
}

/// The line that shows the function's parameters, and the comments that follow it.
fn summary(source: &str) -> String {
    let mut lines = source.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let opening = lines.find_map(|line| line.strip_prefix("export default")).unwrap_or_default().trim();
    let parts: Vec<&str> = [opening].into_iter().chain(lines.take_while(|it| it.starts_with("//"))).collect();
    tree::clip(&parts.join(" "), MOST_SUMMARY_CHARS).into()
}

fn unusable(error: state::Error) -> Error {
    Error::invalid(error.to_string())
}
