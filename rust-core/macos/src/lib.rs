//! The macOS backend. It makes every decision; a [`native::Native`] makes Apple's calls.

mod act;
mod activate;
mod apps;
mod attributes;
mod ax;
mod backend;
mod capture;
mod chromium;
mod clipboard;
mod control;
mod file_panels;
mod guard;
mod helpers;
mod input;
mod known;
mod late_dialog;
mod ledger;
mod mac;
mod menus;
pub mod native;
pub mod native_dump;
pub mod native_records;
mod ocr;
mod own_input;
mod press;
mod record;
mod roles;
mod takeover;
mod text;
mod text_format;
mod vision;
mod wait;
mod walk;
mod watch;
mod windows;

pub use backend::{MacBackend, MakeKey, Settings};
