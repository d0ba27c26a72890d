//! A tab's viewport, time zone and position.

use desktop::{Context, Emulation, Error, Result};
use serde_json::{Value, json};

use crate::origin::brief;
use crate::tab::{Tab, Viewport};

pub fn prepare(tab: &Tab, session: &str) {
    let Emulation { timezone, geolocation, .. } = tab.data.emulation.lock().clone();
    if let Some(zone) = timezone {
        tab.cdp.send(session, "Emulation.setTimezoneOverride", json!({ "timezoneId": zone }));
    }
    // A permission outlasts the tab that it was granted for, so no tab may have the real position.
    if session == tab.session {
        tab.send("Emulation.setGeolocationOverride", geolocation.map_or(json!({}), |place| json!(place)));
    }
}

pub fn apply(tab: &Tab, context: &Context, origin: &str, wanted: &Emulation) -> Result<()> {
    tab.check_responsive(context)?;
    if wanted.geolocation.is_some() && !origin.starts_with("http") {
        return Err(Error::refused(
            "A position is granted to one site, and the tab shows none. Use goto(url) first.",
        ));
    }
    if let Some(zone) = &wanted.timezone {
        set_timezone(tab, context, zone)?;
    }
    if let Some(place) = wanted.geolocation {
        tab.call(context, "Emulation.setGeolocationOverride", json!(place))?;
        tab.data.emulation.lock().geolocation = Some(place);
        let grant =
            json!({ "permission": { "name": "geolocation" }, "setting": "granted", "origin": origin });
        tab.send_for_profile("Browser.setPermission", grant).wait(context)?;
    }
    if let Some((width, height, scale)) = wanted.viewport {
        let scale = scale.unwrap_or_else(|| tab.state.lock().viewport.scale);
        tab.wait(context, &tab.set_viewport(Viewport { width, height, scale }))?;
    }
    tab.changes.note();
    Ok(())
}

fn set_timezone(tab: &Tab, context: &Context, zone: &str) -> Result<()> {
    // Once a zone is set, the browser takes any name for the next one.
    const PROPER_NAME: &str =
        "((timeZone) => new Intl.DateTimeFormat('en', {timeZone}).resolvedOptions().timeZone)";
    let main = tab.state.lock().frames.main().clone();
    let name = match tab.run(context, &main, PROPER_NAME, json!([zone])) {
        Ok(name) => name,
        Err(error) if error.message.contains("RangeError") => Value::Null,
        Err(error) => return Err(error),
    };
    let zone = name.as_str().filter(|name| name.starts_with(char::is_alphabetic)).ok_or_else(|| {
        Error::invalid(format!(
            "{:?} is not a time zone. Give a name such as \"Europe/Paris\" or \"UTC\".",
            brief(zone)
        ))
    })?;
    let params = json!({ "timezoneId": zone });
    tab.call(context, "Emulation.setTimezoneOverride", params.clone()).map_err(|error| {
        match error.message.contains("already") {
            true => Error::refused(
                "This tab shares its time zone with the tab that opened it, or one that it opened. Set it there.",
            ),
            false => error,
        }
    })?;
    tab.data.emulation.lock().timezone = Some(zone.into());
    for session in tab.frame_sessions().iter().filter(|session| **session != tab.session) {
        tab.cdp.send(session, "Emulation.setTimezoneOverride", params.clone());
    }
    Ok(())
}
