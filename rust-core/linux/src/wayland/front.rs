//! The window that has the user's focus, for a command that opens apps itself and has to put it back.

use desktop::{Context, Result};

use super::adapter::{Compositor, Order};

pub struct FrontWindow {
    compositor: Compositor,
    id: Option<String>,
}

impl FrontWindow {
    /// `compositor` is its process id.
    pub fn find(context: &Context, compositor: Option<u32>) -> Result<Self> {
        let (compositor, _) = Compositor::new(compositor);
        let id = compositor.stage(context)?.focused().map(|pane| pane.id.clone());
        Ok(Self { compositor, id })
    }

    pub fn exists(&self) -> bool {
        self.id.is_some()
    }

    /// Asks for the focus for it, and says whether it had lost that.
    pub fn refocus(&self, context: &Context) -> Result<bool> {
        let stage = self.compositor.stage(context)?;
        let lost = self.id.as_ref().and_then(|id| stage.get(id)).filter(|pane| !pane.is_focused);
        let Some(pane) = lost else { return Ok(false) };
        self.compositor.adapter(context)?.arrange(context, pane, Order::Focus).map(|()| true)
    }
}
