//! Keeping a page from the user's printer and other apps.

use std::path::Path;
use std::{fs, io};

use serde_json::{Value, json};

use crate::cdp::Event;
use crate::instance::text;
use crate::origin::brief;
use crate::tab::Tab;

/// How `js/confine.js` begins its console messages.
const MARK: &str = "glovebox:confined";
/// Those that the browser handles itself.
const OWN_SCHEMES: &str = "http https ws wss file filesystem data blob about chrome chrome-extension chrome-untrusted devtools edge";

/// Even a headless browser hands `mailto:` to the user's mail app unasked, and no switch or call prevents that.
/// `js/confine.js` cannot see a redirect or a popup, so the profile blocks every other scheme as well.
pub fn block_other_apps(profile: &Path) -> io::Result<()> {
    let file = profile.join("Default/Preferences");
    let saved = fs::read(&file).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    let mut preferences = saved.filter(Value::is_object).unwrap_or_default();
    let allowed: Vec<String> = OWN_SCHEMES.split(' ').map(|scheme| format!("{scheme}:*")).collect();
    let policy = json!({ "url_blocklist": ["*"], "url_allowlist": allowed });
    if preferences["policy"]["url_allowlist"] == policy["url_allowlist"] {
        return Ok(());
    }
    preferences["policy"] = policy;
    fs::create_dir_all(profile.join("Default"))?;
    fs::write(file, preferences.to_string())
}

pub fn prepare(tab: &Tab, session: &str) {
    let script = json!({ "source": include_str!("../../js/confine.js"), "runImmediately": true });
    tab.cdp.send(session, "Page.addScriptToEvaluateOnNewDocument", script);
}

/// True if the event told of something that the page was kept from.
pub fn announce(tab: &Tab, event: &Event) -> bool {
    let word = |at: usize| &event.params["args"][at]["value"];
    if event.method != "Runtime.consoleAPICalled" || *word(0) != MARK {
        return false;
    }
    tab.notify(if *word(1) == "print" {
        "its page tried to print, which was ignored; pdf() saves it".into()
    } else {
        let scheme = brief(text(word(2)).split_inclusive(':').next().unwrap_or_default());
        format!("a {scheme:?} link was not followed, as it would open another app")
    });
    true
}
