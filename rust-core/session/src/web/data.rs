//! What lies behind a tab's page: its scripts, storage, surroundings and downloads.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use desktop::{App, Emulation, Error, ErrorKind, Geolocation, PageScript, Result, Storage, Web};
use serde_json::{Value, json};

use crate::Script;
use crate::args::{Args, Options};

const DOWNLOAD_TIME: Duration = Duration::from_secs(30);
/// A click's download begins only once the server has answered.
const DOWNLOAD_GRACE: Duration = Duration::from_secs(1);

impl Script<'_> {
    /// Makes an action's change to the tab. A refusal means that nothing reached it.
    pub(super) fn change_tab<T>(
        &mut self,
        handle: usize,
        change: impl FnOnce(&dyn Web, &desktop::Context, &App) -> Result<T>,
    ) -> Result<T> {
        let (web, permit) = self.web_tab(handle)?;
        let began = Instant::now();
        let outcome = change(web.as_ref(), &self.context, permit.app());
        if !outcome.as_ref().is_err_and(|error| matches!(error.kind, ErrorKind::Refused | ErrorKind::Invalid))
        {
            self.note_sent(handle, began, "background");
        }
        outcome
    }

    pub(crate) fn evaluate(&mut self, args: &Args) -> Result<Value> {
        let source = args.string(0, "a function, or its code")?;
        // As a statement, a function without a name would not parse. An exported script has such strings.
        let after_keyword = source.trim_start_matches("async ").strip_prefix("function");
        let is_function =
            args.is_function || after_keyword.is_some_and(|it| it.trim_start().starts_with('('));
        self.step.note("length", source.encode_utf16().count());
        let script = PageScript { source, is_function, arguments: &args.all()[1..] };
        self.change_tab(args.handle, |web, context, tab| web.evaluate(context, tab, &script))
    }

    pub(crate) fn storage(&mut self, args: &Args) -> Result<Value> {
        if !args.get(0).is_null() {
            return self.action(args, Self::set_storage);
        }
        let (web, permit) = self.web_tab(args.handle)?;
        Ok(json!(web.storage(&self.context, permit.app(), &Storage::default())?))
    }

    fn set_storage(&mut self, args: &Args) -> Result<Value> {
        let options = args.options(0, &[&["local", "session"]])?;
        let area = |name| -> Result<BTreeMap<_, _>> {
            Ok(options
                .get(name, "an object whose values are strings, or null to remove a key")?
                .unwrap_or_default())
        };
        let changes = Storage { local: area("local")?, session: area("session")? };
        self.step.note("count", changes.local.len() + changes.session.len());
        self.change_tab(args.handle, |web, context, tab| Ok(json!(web.storage(context, tab, &changes)?)))
    }

    pub(crate) fn emulate(&mut self, args: &Args) -> Result<Value> {
        const ZONE: &str = "a name such as \"Europe/Paris\"";
        let options = args.options(0, &[&["viewport", "timezone", "geolocation"]])?;
        let given = |name| Some(options.raw(name)).filter(|value| !value.is_null());
        let emulation = Emulation {
            viewport: given("viewport").map(viewport).transpose()?,
            timezone: options.get("timezone", ZONE)?,
            geolocation: given("geolocation").map(geolocation).transpose()?,
        };
        if emulation.timezone.as_deref() == Some("") {
            return Err(options.wrong("timezone", ZONE));
        }
        if emulation == Emulation::default() {
            return Err(Error::invalid("emulate needs a viewport, a timezone or a geolocation."));
        }
        self.change_tab(args.handle, |web, context, tab| web.emulate(context, tab, &emulation))?;
        Ok(Value::Null)
    }

    pub(crate) fn downloads(&mut self, args: &Args) -> Result<Value> {
        let options = args.options(0, &[&["timeout"]])?;
        let (web, permit) = self.web_tab(args.handle)?;
        let timeout = options.duration("timeout", DOWNLOAD_TIME)?.min(self.context.remaining().mul_f64(0.9));
        let grace = options.duration("timeout", DOWNLOAD_GRACE)?;
        let downloads = web.downloads(&self.context.within(timeout), permit.app(), grace)?;
        serde_json::to_value(downloads)
            .map_err(|error| Error::failed(format!("The downloads cannot be listed: {error}.")))
    }
}

fn number(options: &Options, name: &str, least: f64, most: f64) -> Result<Option<f64>> {
    let expected = format!("a number from {least} to {most}");
    match options.get(name, &expected)? {
        Some(number) if !(least..=most).contains(&number) => Err(options.wrong(name, &expected)),
        number => Ok(number),
    }
}

fn viewport(value: &Value) -> Result<(u32, u32, Option<f64>)> {
    let options = Options::new("emulate's viewport", "field", value, &[&["width", "height", "scale"]])?;
    let side = |name| options.count(name, 100..=4_000)?.ok_or_else(|| options.wrong(name, "given"));
    Ok((side("width")? as u32, side("height")? as u32, number(&options, "scale", 0.5, 3.0)?))
}

fn geolocation(value: &Value) -> Result<Geolocation> {
    let options =
        Options::new("emulate's geolocation", "field", value, &[&["latitude", "longitude", "accuracy"]])?;
    let angle =
        |name, most: f64| number(&options, name, -most, most)?.ok_or_else(|| options.wrong(name, "given"));
    Ok(Geolocation {
        latitude: angle("latitude", 90.0)?,
        longitude: angle("longitude", 180.0)?,
        accuracy: number(&options, "accuracy", 0.0, 1e7)?.unwrap_or(10.0),
    })
}
