//! The user's consent to remote input, asked for through the RemoteDesktop portal and kept as a token.

use std::io::Write;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ashpd::desktop::PersistMode;
use ashpd::desktop::remote_desktop::{DeviceType, RemoteDesktop, SelectDevicesOptions};
use desktop::{Error, LogError, Result};
use serde::{Deserialize, Serialize};

use crate::atspi::{PATIENCE, finish_within};

/// How long the user may leave the question open.
const CONSENT_TIME: Duration = Duration::from_secs(600);
/// The first version of the portal that hands out a connection for libei.
const WITH_LIBEI: u32 = 2;
const TOKEN_FORMAT: u32 = 1;

const REFUSED: &str = "The user did not let Glovebox use the keyboard and pointer. Use setValue and click on \
    elements, or ask the user.";
const WITHDRAWN: &str = "The desktop ended Glovebox's use of the keyboard and pointer: the user took it back, or the \
    compositor has ended. Ask the user before trying again.";

#[derive(Deserialize, Serialize)]
struct Saved {
    version: u32,
    token: String,
}

pub struct Session {
    session: ashpd::desktop::Session<RemoteDesktop>,
    pub socket: Option<OwnedFd>,
    token_file: PathBuf,
}

fn unavailable(cause: impl std::fmt::Display) -> Error {
    Error::unsupported(format!(
        "The RemoteDesktop portal is not available ({cause}). Ask the user to install xdg-desktop-portal and their \
         desktop's part of it."
    ))
}

/// A connection of its own, since closing that ends whatever was asked on it.
async fn connect() -> Result<RemoteDesktop> {
    let connection = zbus::Connection::session().await.map_err(unavailable)?;
    let portal = RemoteDesktop::with_connection(connection).await.map_err(unavailable)?;
    if portal.version() < WITH_LIBEI {
        return Err(unavailable("it has no support for libei"));
    }
    Ok(portal)
}

pub fn check() -> Result<()> {
    finish_within(PATIENCE, connect()).unwrap_or_else(|| Err(unavailable("it does not answer"))).map(drop)
}

pub fn has_consent(token_file: &Path) -> bool {
    read_token(token_file).is_some()
}

fn read_token(file: &Path) -> Option<String> {
    let saved: Saved = serde_json::from_slice(&std::fs::read(file).ok()?).ok()?;
    (saved.version == TOKEN_FORMAT).then_some(saved.token)
}

fn write_token(file: &Path, token: &str) -> std::io::Result<()> {
    let text = serde_json::to_vec(&Saved { version: TOKEN_FORMAT, token: token.into() })?;
    os::files::private_options().write(true).create(true).truncate(true).open(file)?.write_all(&text)
}

impl Session {
    pub fn start(token_file: &Path) -> Result<Self> {
        finish_within(CONSENT_TIME, Self::negotiate(token_file))
            .unwrap_or_else(|| Err(Error::refused(REFUSED)))
    }

    async fn negotiate(token_file: &Path) -> Result<Self> {
        let (portal, wanted) = (connect().await?, DeviceType::KEYBOARD | DeviceType::POINTER);
        let session = portal.create_session(Default::default()).await.map_err(unavailable)?;
        let mut own = Self { session, socket: None, token_file: token_file.into() };
        let token = read_token(token_file);
        let options = SelectDevicesOptions::default()
            .set_devices(wanted)
            .set_persist_mode(PersistMode::ExplicitlyRevoked)
            .set_restore_token(token.as_deref());
        // A token works once.
        own.forget_token();
        portal.select_devices(&own.session, options).await.map_err(unavailable)?;
        let started = portal.start(&own.session, None, Default::default()).await.map_err(unavailable)?;
        // A portal may grant the session, and no devices.
        let granted = started.response().ok().filter(|it| it.devices().contains(wanted));
        if let Some(token) = granted.ok_or_else(|| Error::refused(REFUSED))?.restore_token() {
            write_token(token_file, token).warn_on_error("keep the portal's token");
        }
        own.socket =
            Some(portal.connect_to_eis(&own.session, Default::default()).await.map_err(unavailable)?);
        Ok(own)
    }

    /// The next session must ask again, or the user's withdrawal would count for nothing.
    pub fn withdrawn(&self) -> Error {
        self.forget_token();
        Error::refused(WITHDRAWN)
    }

    fn forget_token(&self) {
        std::fs::remove_file(&self.token_file).debug_on_error("remove the portal's token");
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        finish_within(PATIENCE, self.session.close());
    }
}
