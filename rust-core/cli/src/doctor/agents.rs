//! The agents that Glovebox is registered with.

use std::path::Path;

use super::{Check, State};

/// Never worse than degraded, since `glovebox run` needs no registration.
pub fn check() -> Check {
    let (mut sound, mut stale) = (Vec::new(), Vec::new());
    for registration in crate::setup::registrations() {
        let Some(program) = registration.command.as_deref().map(Path::new) else { continue };
        let is_gone = program.is_absolute() && !program.is_file();
        if is_gone { &mut stale } else { &mut sound }.push(registration.client.name());
    }
    let (detail, fix) = match (sound.is_empty(), stale.is_empty()) {
        (false, true) => return Check::passed("agents", sound.join(", ")),
        (true, true) => ("none has Glovebox in its own config".into(), "Run `glovebox setup`."),
        _ => (
            format!("the registered program is gone for {}", stale.join(", ")),
            "Run `glovebox setup` again.",
        ),
    };
    Check::failed("agents", State::Degraded, detail, fix)
}
