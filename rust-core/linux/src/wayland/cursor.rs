//! The agent's cursor on a Wayland desktop, where X does not know what covers its windows.

use std::sync::Arc;
use std::time::Duration;

use desktop::{Context, Cursor, LogError, Point, Result, StopLatch, Window};

use super::{WaylandBackend, is_native};
use crate::AgentCursor;

/// It is only a picture, and no action waits long for it.
const DRAWING_TIME: Duration = Duration::from_millis(100);

pub struct WaylandCursor {
    backend: Arc<WaylandBackend>,
    x11: AgentCursor,
}

impl WaylandCursor {
    pub fn new(backend: Arc<WaylandBackend>) -> Self {
        Self { backend, x11: AgentCursor::default() }
    }

    fn draw(&self, window: &Window, at: Point) -> Result<()> {
        let (context, compositor) =
            (Context::new(DRAWING_TIME, StopLatch::default()), &self.backend.compositor);
        let adapter = compositor.adapter(&context).inspect_err(|_| self.x11.show(window, at))?;
        let stage = compositor.stage(&context)?;
        let pane = match is_native(window.id) {
            true => stage.panes.iter().find(|pane| self.backend.pairs.window_of(pane) == Some(window.id)),
            false => stage.panes.iter().find(|pane| pane.title == window.title),
        };
        let on_screen = Point::new(window.frame.x + at.x, window.frame.y + at.y);
        let is_in_sight =
            pane.is_some() && adapter.hit(&context, on_screen)?.as_ref() == pane.map(|pane| &pane.id);
        match (is_native(window.id), is_in_sight) {
            (true, _) => return adapter.draw_cursor(&context, is_in_sight.then_some(on_screen)),
            (false, true) => self.x11.show(window, at),
            (false, false) => self.x11.hide(),
        }
        Ok(())
    }
}

impl Cursor for WaylandCursor {
    fn show(&self, window: &Window, at: Point) {
        self.draw(window, at).debug_on_error("show the cursor");
    }

    fn hide(&self) {
        self.x11.hide();
        let context = Context::new(DRAWING_TIME, StopLatch::default());
        let adapter = self.backend.compositor.adapter(&context);
        adapter.and_then(|adapter| adapter.draw_cursor(&context, None)).debug_on_error("hide the cursor");
    }
}
