//! Every operation that a script can ask for, written once for all backends and placed behind the gate.

mod act;
mod apps;
mod args;
mod control;
mod dispatch;
mod ending;
mod export;
mod gate;
mod locks;
mod ocr;
mod output;
mod read;
mod saved;
mod scene;
mod script;
mod session;
mod settle;
mod steps;
mod table;
mod takeover;
mod target;
mod web;
mod windows;

pub use ending::{Ending, Reply};
pub use gate::Approvals;
pub use output::Image;
pub use script::{Call, Script};
pub use session::{Session, Shared};
