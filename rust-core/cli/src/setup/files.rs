//! Changing several files, all or none.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use state::{Home, write_atomically};

/// `None` stands for no file.
pub struct Change {
    pub path: PathBuf,
    pub before: Option<Vec<u8>>,
    pub after: Option<Vec<u8>>,
}

pub fn read(path: &Path) -> Result<Option<Vec<u8>>, String> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Ok(metadata) if !metadata.is_file() => Err("this is not a file".into()),
        _ => fs::read(path).map(Some).map_err(|error| error.to_string()),
    }
}

/// The folders that a file here still needs, innermost first.
pub fn missing_folders(file: &Path) -> impl Iterator<Item = PathBuf> {
    file.ancestors().skip(1).take_while(|folder| folder.symlink_metadata().is_err()).map(PathBuf::from)
}

/// Copies the files as they are into a new folder, since they may hold keys, in the private state folder.
pub fn back_up(home: &Home, changes: &[Change]) -> Result<Option<PathBuf>, String> {
    let old: Vec<_> =
        changes.iter().filter_map(|change| Some((&change.path, change.before.as_ref()?))).collect();
    if old.is_empty() {
        return Ok(None);
    }
    let backups = home.folder("backups")?;
    let numbers = fs::read_dir(&backups).into_iter().flatten().flatten();
    let last = numbers.filter_map(|entry| entry.file_name().to_str()?.parse::<u32>().ok()).max();
    let folder = backups.join((u64::from(last.unwrap_or(0)) + 1).to_string());
    for (path, bytes) in old {
        put(&folder.join(path.strip_prefix("/").unwrap_or(path)), Some(bytes))?;
    }
    Ok(Some(folder))
}

pub fn apply(changes: &[Change]) -> Result<(), String> {
    let mut folders: Vec<_> = changes.iter().flat_map(|change| missing_folders(&change.path)).collect();
    folders.sort();
    for (done, change) in changes.iter().enumerate() {
        let written = match read(&change.path) {
            Ok(now) if now == change.after => Ok(()),
            Ok(now) if now == change.before => put(&change.path, change.after.as_deref()),
            _ => Err(format!("Another program has just changed {}. Try again.", change.path.display())),
        };
        if let Err(error) = written {
            let undo = |change: &Change| put(&change.path, change.before.as_deref()).err();
            let stuck: Vec<_> = changes[..done].iter().rev().filter_map(undo).collect();
            remove_empty(folders.iter());
            return Err(match stuck.is_empty() {
                true => format!("{error} Nothing was changed."),
                false => {
                    format!("{error} Restore these from `backups` in the state folder: {}", stuck.join(" "))
                }
            });
        }
    }
    Ok(())
}

/// Takes them in sorted order, and leaves each that holds anything.
pub fn remove_empty<'a>(folders: impl DoubleEndedIterator<Item = &'a PathBuf>) {
    for folder in folders.rev() {
        let _ = fs::remove_dir(folder);
    }
}

fn put(path: &Path, bytes: Option<&[u8]>) -> Result<(), String> {
    let Some(bytes) = bytes else {
        // A link is the user's, also when setup made the file behind it.
        return match path.canonicalize().and_then(fs::remove_file) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(format!("Cannot remove {}: {error}.", path.display()))
            }
            _ => Ok(()),
        };
    };
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(|error| format!("Cannot create {}: {error}.", folder.display()))?;
    Ok(write_atomically(path, bytes)?)
}
