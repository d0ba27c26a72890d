//! What works on this Wayland desktop, for agents and for `glovebox doctor`.

use desktop::{Backend, Context, Result, Route, Status};

use super::adapter::Kind;
use super::{WaylandBackend, hands, limits};

/// Each error says what would mend it.
pub struct Findings {
    /// The desktop's name.
    pub adapter: Result<&'static str>,
    /// How native windows get keys and clicks.
    pub input: Result<&'static str>,
    /// Which native windows can be pictured.
    pub capture: Result<&'static str>,
}

impl WaylandBackend {
    pub(super) fn describe(&self, context: &Context) -> Status {
        let mut status = self.x11.status(context);
        let (has_xwayland, adapter) = (self.x11.display().is_ok(), self.compositor.stage(context));
        if !has_xwayland {
            status.notes.clear();
            status.routes.extend(adapter.is_ok().then_some(Route::Foreground));
            status
                .grants
                .iter_mut()
                .filter(|grant| grant.name == "display")
                .for_each(|grant| grant.missing = None);
        }
        status.notes.splice(0..0, limits::notes(adapter.is_ok(), has_xwayland));
        status.notes.extend(adapter.err().map(|error| error.message));
        status
    }

    /// It asks the user nothing.
    pub fn examine(&self, context: &Context) -> Findings {
        let adapter = self.compositor.stage(context).and_then(|_| self.compositor.adapter(context));
        let is_sway = self.compositor.kind == Some(Kind::Sway);
        let input = adapter.clone().and_then(|_| match is_sway {
            true => Ok("in the foreground, by virtual devices"),
            false => hands::check_portal().map(|()| match hands::has_consent(&self.settings.token_file) {
                true => "in the foreground, by the portal, with the consent that was saved",
                false => "in the foreground, by the portal, which will ask for consent once",
            }),
        });
        let capture = adapter.clone().and_then(|adapter| adapter.check_capture(context));
        Findings {
            adapter: adapter.map(|_| self.compositor.kind.map_or("", Kind::name)),
            input,
            capture: capture.map(|()| if is_sway { "those that are in sight" } else { "covered or not" }),
        }
    }
}
