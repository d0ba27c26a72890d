//! What the person does while a script runs.

use std::sync::Arc;

use crate::WindowId;

/// Made by the person's own devices. Nothing that Glovebox sends, by any route, is one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UserEvent {
    Escape,
    /// A button went down in this window or on its frame.
    Click {
        window: WindowId,
    },
    /// The keyboard focus went to another app, for whatever reason. `None` if no app has it or its pid is unknown.
    Focus {
        pid: Option<u32>,
    },
}

pub type UserListener = Arc<dyn Fn(UserEvent) + Send + Sync>;

pub trait UserWatch: Send + Sync {
    /// Calls the listener, which does not block, until the result is dropped. Several may listen at once.
    /// It is called for most scripts, so it must be quick; with no listener it should cost nothing.
    fn watch(&self, listener: UserListener) -> Box<dyn Send>;
}
