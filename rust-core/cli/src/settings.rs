//! Commands for the config. Hosts read the config before each action.

use std::sync::Arc;

use server::client;
use state::{Approval, ConfigFile, Home, Loaded};

use crate::hosts::on_each;
use crate::output::{Failure, Outcome, counted, say, warn};

pub fn allow(apps: &[String]) -> Outcome {
    list_each(apps, ConfigFile::allow, "Allowed")
}

pub fn deny(apps: &[String]) -> Outcome {
    list_each(apps, ConfigFile::deny, "Denied")
}

fn list_each(apps: &[String], list: fn(&ConfigFile, &str) -> state::Result<()>, done: &str) -> Outcome {
    let file = config_file()?;
    for app in apps {
        list(&file, app)?;
        let origin = state::origin_of_entry(app);
        say(format!("{done} {}.", origin.as_ref().unwrap_or(app)))?;
        if origin.is_some_and(|origin| origin.starts_with("file:"))
            && file.load()?.config.files.allow.is_empty()
        {
            warn("files are approved by folder: glovebox config set files.allow '[\"FOLDER\"]'");
        }
    }
    load(&file).map(drop)
}

pub fn revoke(apps: &[String]) -> Outcome {
    let home = Home::locate()?;
    let file = ConfigFile::new(&home);
    let mut outcome = Ok(());
    for app in apps {
        // Each half is tried even if the other fails: less access is the safe side.
        let mut sessions = 0;
        let in_hosts = on_each(client::connect_all(&home), |host| {
            sessions += host.revoke(Some(app))?;
            Ok(())
        });
        let in_sessions = counted(sessions, "session");
        outcome = outcome.and(in_hosts).and(match (file.revoke(app), sessions) {
            (Err(error), _) => Err(error.into()),
            (Ok(true), 0) => say(format!("Took {app} off the allow list.")),
            (Ok(true), _) => say(format!("Took {app} off the allow list, and revoked it in {in_sessions}.")),
            (Ok(false), 0) => say(format!("Nothing changed: no approval has the name {app}.")),
            (Ok(false), _) => say(format!("Revoked {app} in {in_sessions}.")),
        });
    }
    outcome?;
    // An app can be on the list twice, by name and by id.
    let config = &load(&file)?.config;
    if !config.allow.is_empty() {
        say(format!("Still allowed: {}", config.allow.join(", ")))?;
    }
    if config.approval == Approval::AllowAll {
        warn("approval is allow-all, so apps need no approval. `glovebox deny` blocks one.");
    }
    warn_of_overrides(&home);
    Ok(())
}

pub fn approval(mode: Option<&str>) -> Outcome {
    match mode {
        Some(mode) => set("approval", mode),
        None => {
            let home = Home::locate()?;
            warn_of_overrides(&home);
            say(load(&ConfigFile::new(&home))?.config.approval.word())
        }
    }
}

pub fn show() -> Outcome {
    let loaded = load(&config_file()?)?;
    say(serde_json::to_string_pretty(&loaded.config).map_err(|error| error.to_string())?)
}

pub fn set(key: &str, typed: &str) -> Outcome {
    ConfigFile::check_setting(key, typed).map_err(|error| Failure::Usage(error.into()))?;
    let home = Home::locate()?;
    let file = ConfigFile::new(&home);
    say(format!("{key} = {}", file.set(key, typed)?))?;
    if key == "approval" {
        warn_of_overrides(&home);
    }
    load(&file).map(drop)
}

fn config_file() -> Outcome<ConfigFile> {
    Ok(ConfigFile::new(&Home::locate()?))
}

fn load(file: &ConfigFile) -> Outcome<Arc<Loaded>> {
    let loaded = file.load()?;
    loaded.warnings.iter().for_each(warn);
    Ok(loaded)
}

fn warn_of_overrides(home: &Home) {
    for connection in client::connect_all(home).into_iter().flatten() {
        if let Some(mode) = &connection.host().approval {
            warn(format!(
                "the host of display {} started with {}={mode}, and keeps that mode until `glovebox quit`.",
                connection.host().display,
                server::APPROVAL_VARIABLE
            ));
        }
    }
}
