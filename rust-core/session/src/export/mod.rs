//! The session's successful actions, and the script that repeats them.

mod call;
mod code;
mod record;
mod script;
mod secrets;
mod targets;
mod trail;

use desktop::Result;
use serde_json::{Value, json};

use crate::args::Args;
use crate::{Script, Session};
pub(crate) use record::Record;
pub(crate) use trail::Trail;

impl Session {
    /// A script of the recorded steps, or of the `last` few.
    pub fn export(&self, last: Option<usize>) -> Result<String> {
        script::write(&self.record, last)
    }

    pub fn forget_actions(&mut self) {
        self.record = Record::default();
    }
}

impl Script<'_> {
    pub(crate) fn export(&mut self, args: &Args) -> Result<Value> {
        let options = args.options(0, &[&["save", "last", "emit"]])?;
        let (name, printed) = (options.get::<String>("save", "a name")?, options.emits()?);
        let script = self.session.export(options.count("last", 1..=usize::MAX)?)?;
        if let Some(name) = name {
            let path = self.write_saved(&name, &script)?;
            self.output.notice(&format!("Saved as {path}. Run it with lib{}().", code::member(&name)));
        }
        if printed {
            self.output.write_line(script.trim_end());
        }
        Ok(json!({ "value": script, "printed": printed }))
    }
}
