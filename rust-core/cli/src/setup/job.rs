//! One run of setup or uninstall, from its plan to the files.

use std::path::PathBuf;

use state::Home;

use super::files::{self, Change};
use super::ledger::Ledger;
use super::places::Places;
use super::plan::Plan;
use super::{Client, adapter};

pub struct Job {
    pub places: Places,
    pub clients: Vec<Client>,
    pub command: String,
    pub removing: bool,
    /// Whether the Wayland desktop's adapter is a part of it.
    pub has_adapter: bool,
}

impl Job {
    pub fn plan(&self) -> Result<Plan, String> {
        let path = self.ledger_path();
        let parse = |bytes: Vec<u8>| serde_json::from_slice(&bytes).map_err(|error| error.to_string());
        let ledger = files::read(&path).and_then(|bytes| bytes.map_or(Ok(Ledger::default()), parse));
        let ledger =
            ledger.map_err(|error| format!("Cannot read {}: {error}. Mend or delete it.", path.display()))?;
        Plan::make(&self.places, ledger, &self.clients, &self.command, self.removing)
    }

    pub fn adapter_changes(&self) -> Result<Vec<Change>, String> {
        if self.has_adapter { adapter::changes(&self.places, self.removing) } else { Ok(Vec::new()) }
    }

    /// Gives what the user has to do next.
    pub fn switch_adapter(&self, made: &[Change]) -> Result<Option<&'static str>, String> {
        adapter::finish(&self.places, made, self.removing)
    }

    /// Returns the folder of the backups, if any file was there before.
    pub fn carry_out(&self, previewed: &Plan) -> Result<Option<PathBuf>, String> {
        let home = Home::locate()?;
        let lock = state::open_lock_file(&home.path().join("setup.lock"))?;
        lock.lock().map_err(|error| format!("Cannot lock the state folder: {error}."))?;
        // A running client may have saved its config while the user read the preview.
        let Plan { steps, mut changes, mut ledger } = self.plan()?;
        if steps != previewed.steps {
            return Err("A config has changed since the preview. Nothing was changed; try again.".into());
        }
        let backup = files::back_up(&home, &changes)?;
        let folders = ledger.folders.clone();
        let files: Vec<_> = ledger.servers.keys().chain(ledger.skills.keys()).collect();
        ledger.folders.retain(|folder| files.iter().any(|file| file.starts_with(folder)));
        let path = self.ledger_path();
        let after = serde_json::to_vec_pretty(&ledger).map_err(|error| error.to_string())?;
        let record =
            Change { before: files::read(&path)?, after: (!files.is_empty()).then_some(after), path };
        // If the process is killed halfway, the ledger still covers all that is installed.
        changes.insert(if self.removing { changes.len() } else { 0 }, record);
        changes.extend(self.adapter_changes()?);
        files::apply(&changes)?;
        files::remove_empty(folders.iter());
        Ok(backup)
    }

    fn ledger_path(&self) -> PathBuf {
        self.places.state().join("setup.json")
    }
}
