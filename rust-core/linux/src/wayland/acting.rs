//! Acting on a native window without the user's focus, and noticing a pop-up that takes it all the same.

use std::time::{Duration, Instant};

use desktop::{
    Action, Backend, Context, Delivery, ElementAction, NodeKey, Result, Scope, Snapshot, States, Surface,
    WindowAction, WindowId, WindowKind,
};

use super::adapter::Order;
use super::window::NativeWindow;
use super::{WaylandBackend, limits, pairing};
use crate::apps;

/// A pop-up that is seen this soon after an action is taken to come from it.
const POPUP_TIME: Duration = Duration::from_secs(3);

impl WaylandBackend {
    pub(super) fn act_on_element(
        &self,
        context: &Context,
        surface: Surface<'_>,
        key: NodeKey,
        action: &ElementAction,
    ) -> Result<Delivery> {
        let window = NativeWindow::find(self, context, surface)?;
        if window.is_active() {
            return window.act(context, key, action);
        }
        *self.acted_behind.lock() = Some((surface.window.id, Instant::now()));
        self.guard.around(context, apps::running(surface.app)?.pid, || window.act(context, key, action))
    }

    pub(super) fn control(
        &self,
        context: &Context,
        surface: Surface<'_>,
        action: WindowAction,
    ) -> Result<Delivery> {
        let (_, pane) = self.pane(context, surface, "move, resize, minimize, raise or close it")?;
        let frame = pairing::place(NativeWindow::find(self, context, surface)?.size(), &pane);
        let order = match action {
            WindowAction::Move(to) => Order::Move { dx: to.x - frame.x, dy: to.y - frame.y },
            WindowAction::Resize { width, height } => {
                Order::Resize { dx: width - frame.width, dy: height - frame.height }
            }
            WindowAction::Minimize => Order::Minimize,
            WindowAction::Restore => Order::Restore,
            WindowAction::Raise => Order::Raise,
            WindowAction::Close => Order::Close,
        };
        let arrange = || self.compositor.adapter(context)?.arrange(context, &pane, order);
        self.guard.around(context, pane.pid, arrange).map(|()| Delivery::Sent)
    }

    /// Asks the app's main windows to close. Its dialogs go with them.
    pub(super) fn quit(&self, context: &Context, surface: Surface<'_>) -> Result<Delivery> {
        self.pane(context, surface, "ask it to quit")?;
        let windows = self.windows(context, surface.app)?;
        let has_normal = windows.iter().any(|window| window.kind == WindowKind::Normal);
        for window in windows.iter().filter(|window| window.kind == WindowKind::Normal || !has_normal) {
            // A native dialog may be over windows of Xwayland.
            let _ = self.act(context, Surface { window, ..surface }, &Action::Window(WindowAction::Close))?;
        }
        Ok(Delivery::Sent)
    }

    pub(super) fn read_native(
        &self,
        context: &Context,
        surface: Surface<'_>,
        scope: &Scope,
    ) -> Result<Snapshot> {
        let window = NativeWindow::find(self, context, surface)?;
        let snapshot = window.snapshot(context, surface.window, scope)?;
        let has_popup = snapshot.root.descendants().any(|node| node.is(States::POPUP));
        let caused_it = |(id, at): &mut (WindowId, Instant)| {
            has_popup && *id == surface.window.id && at.elapsed() < POPUP_TIME
        };
        if self.acted_behind.lock().take_if(caused_it).is_some() {
            context.remark(limits::STRAY_POPUP);
        }
        Ok(snapshot)
    }
}
