//! What each of our own connections to the compositor needs.

/// For a connection that needs no news of the compositor's globals.
macro_rules! ignore_registry {
    ($state:ty) => {
        const _: () = {
            use wayland_client::globals::GlobalListContents as List;
            use wayland_client::protocol::wl_registry::{Event, WlRegistry};
            use wayland_client::{Connection, Dispatch, QueueHandle};
            impl Dispatch<WlRegistry, List> for $state {
                fn event(
                    _: &mut Self,
                    _: &WlRegistry,
                    _: Event,
                    _: &List,
                    _: &Connection,
                    _: &QueueHandle<Self>,
                ) {
                }
            }
        };
    };
}
pub(super) use ignore_registry;
