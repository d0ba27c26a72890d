//! `config.json`: its values, how it is read, and how it is edited.

mod edit;
mod file;
mod keys;
mod origin;
mod read;
mod values;

pub use file::ConfigFile;
pub use keys::MAX_TIMEOUT_MS;
pub use origin::{is_host_of, origin_of_entry};
pub use read::Loaded;
pub use values::*;
