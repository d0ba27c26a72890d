//! GTK draws some presses for 250 ms before it acts on them, and sends no event meanwhile: that of the default
//! button after Return, and that of a file chooser's Save (seen here in 3.24 and 4.8).

use std::sync::Arc;
use std::time::{Duration, Instant};

use desktop::{Changes, Input, Key, NamedKey};

use crate::atspi::{Peer, Toolkit};
use crate::walk;

const DRAWING_TIME: Duration = Duration::from_millis(290);

/// Makes the next wait for the app allow for such a press. Without `input`, a push button was pressed.
pub fn allow_for(
    changes: &Changes,
    peer: Arc<Peer>,
    is_open_dialog: impl Fn() -> bool,
    input: Option<&Input>,
) {
    let may_have_begun = || match input {
        Some(Input::Text(text)) => text.ends_with('\n'),
        Some(Input::Keys(chords)) => chords
            .last()
            .is_some_and(|last| matches!(last.key, Key::Named(NamedKey::Return | NamedKey::KeypadEnter))),
        Some(Input::Click { .. }) | None => is_open_dialog(),
        Some(_) => false,
    };
    let sent = Instant::now();
    match peer.toolkit {
        Toolkit::Gtk3 if may_have_begun() => changes.doubt_silence(move |context| {
            walk::has_armed_button(&context.within(DRAWING_TIME), &peer)
                .then(|| Instant::now() + DRAWING_TIME)
        }),
        // It does not show in the button's state either.
        Toolkit::Gtk4 if may_have_begun() => changes.doubt_silence(move |_| Some(sent + DRAWING_TIME)),
        _ => {}
    }
}
