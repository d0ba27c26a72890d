//! The source of saved scripts: a function becomes a file, and a file becomes a function again.

mod function;
mod module;

pub use function::standalone;
pub use module::{call_default, unwrap_default};
