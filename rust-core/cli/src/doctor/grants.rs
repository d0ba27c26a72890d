//! The display, the permissions and the input routes. A running host is asked, since its view is the one
//! that agents get.

use serde_json::Value;
use server::Display;
use server::client::{self, Connection};
use server::wire::Run;
use state::Config;

use super::{Check, Folder, State};

/// In the order in which `gb.permissions()` ends its notes with their fixes.
const GRANTS: [&str; 3] = ["display", "accessibility", "screenCapture"];

pub struct Grants {
    pub is_mac: bool,
    /// Each grant's name and fix.
    pub missing: Vec<(&'static str, String)>,
    pub background: bool,
    pub notes: Vec<String>,
}

pub fn checks(host: Option<Connection>, folder: &Folder, config: &Config) -> Vec<Check> {
    let display = host.as_ref().map(|host| host.host().display.clone());
    let display = display.or(Display::from_environment().map(|display| display.name));
    let found = match host {
        Some(host) => ask(host),
        #[cfg(target_os = "linux")]
        None if display.is_some() => super::linux::grants(config),
        None => ask_a_passing_host(folder),
    };
    #[cfg(not(target_os = "linux"))]
    let _ = config;
    match found {
        Ok(grants) => grants.checks(display.unwrap_or_default()),
        Err(fix) => {
            let detail = "no desktop was reached, so accessibility, capture and input were not checked";
            vec![Check::failed("display", State::SetupRequired, detail, fix)]
        }
    }
}

/// On macOS the permissions are Glovebox.app's, so only it can tell. With no display this starts nothing,
/// and fails as an agent's first call would.
fn ask_a_passing_host(folder: &Folder) -> Result<Grants, String> {
    let grants = ask(client::connect_or_start(&folder.scratch)?);
    client::connect(&folder.scratch)?.map_or(Ok(()), Connection::quit)?;
    grants
}

fn ask(host: Connection) -> Result<Grants, String> {
    let code = "console.log(JSON.stringify(await gb.permissions()))".into();
    let run = Run { client: "glovebox doctor".into(), code, timeout_ms: Some(20_000), ..Run::default() };
    let reply = host.run(run)?;
    let answer = reply.text.lines().find_map(|line| serde_json::from_str(line).ok());
    answer.map(|answer| Grants::from_answer(&answer)).ok_or(reply.text)
}

impl Grants {
    fn from_answer(answer: &Value) -> Self {
        let words = |key: &str| -> Vec<String> {
            answer[key].as_array().into_iter().flatten().filter_map(Value::as_str).map(Into::into).collect()
        };
        let names: Vec<_> = GRANTS.into_iter().filter(|name| answer[name] == false).collect();
        let mut notes = words("notes");
        let fixes = notes.split_off(notes.len().saturating_sub(names.len()));
        Self {
            is_mac: answer["platform"] == "macos",
            missing: names.into_iter().zip(fixes).collect(),
            background: words("routes").contains(&"background".into()),
            notes,
        }
    }

    fn checks(&self, display: String) -> Vec<Check> {
        let grant = |name, key, state, detail: &str| match self.missing.iter().find(|it| it.0 == key) {
            Some((_, fix)) => Check::failed(name, state, "missing", fix),
            None => Check::passed(name, detail),
        };
        let lack = if self.is_mac { State::PermissionRequired } else { State::SetupRequired };
        let notes = self.notes.join(" ");
        let input = if self.background {
            Check::passed("input", format!("background and foreground. {notes}").trim_end())
        } else {
            Check::failed("input", State::Degraded, "no keys or clicks in the background", notes)
        };
        let capture = match self.is_mac {
            #[cfg(target_os = "linux")]
            false => super::linux::capture(&display),
            _ => grant("capture", "screenCapture", State::Degraded, "Screen Recording is granted"),
        };
        vec![
            grant("display", "display", State::SetupRequired, &display),
            grant("accessibility", "accessibility", lack, "available"),
            capture,
            input,
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::doctor::Report;

    #[test]
    fn a_mac_needs_accessibility_and_gets_by_without_screen_recording() {
        let report = |accessibility: bool, notes: &[&str]| {
            let answer = serde_json::json!({"platform": "macos", "accessibility": accessibility,
                "screenCapture": false, "routes": ["background"], "notes": notes});
            Report::of(Grants::from_answer(&answer).checks("main".into()))
        };
        let neither = report(false, &["Locked.", "Grant A.", "Grant S."]);
        let fixes: Vec<_> = neither.checks.iter().map(|check| check.fix.as_deref()).collect();
        assert_eq!(fixes, [None, Some("Grant A."), Some("Grant S."), None]);
        assert_eq!(neither.state, State::PermissionRequired);
        assert_eq!(report(true, &["Grant S."]).state, State::Degraded);
    }
}
