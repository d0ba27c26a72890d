//! Files that an app was told to save. They are judged when the script ends, as its later steps may finish a save.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use desktop::{WindowKind, wait};

use super::{Desktop, Driver};
use crate::gate::show_path;

const LAST_WAIT: Duration = Duration::from_secs(1);

pub struct AwaitedSave {
    handle: usize,
    file: PathBuf,
    written_before: Option<SystemTime>,
}

impl AwaitedSave {
    pub fn of(driver: &Driver, file: &Path) -> Self {
        Self { handle: driver.handle, file: file.into(), written_before: written_at(file) }
    }

    pub fn is_done(&self) -> bool {
        written_at(&self.file) != self.written_before
    }
}

fn written_at(file: &Path) -> Option<SystemTime> {
    file.metadata().and_then(|it| it.modified()).ok()
}

impl Desktop<'_> {
    pub(super) fn give_save_notices(&mut self) {
        for save in std::mem::take(&mut self.awaited_saves) {
            let windows = &self.session.apps[save.handle].windows;
            let dialog =
                windows.open.iter().rfind(|it| it.kind == WindowKind::Dialog && !windows.reported.has_quit);
            let patience = if dialog.is_some() { Duration::ZERO } else { LAST_WAIT };
            // A stopped script cannot wait.
            if save.is_done() || wait::holds(&self.context, patience, || Ok(save.is_done())) == Ok(true) {
                continue;
            }
            let why = match dialog {
                Some(dialog) => format!("Answer {}.", windows.announce(dialog)),
                None => "The app may be busy, or may have changed the name.".into(),
            };
            self.output.notice(&format!("Note: {} has not been written yet. {why}", show_path(&save.file)));
        }
    }
}
