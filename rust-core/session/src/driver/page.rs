//! What a page offers through its browser's DevTools, with each frame's origin behind the gate.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use desktop::{App, Error, ErrorKind, Input, Navigation, Point, Result, States, TabId, Web, WindowKind};
use tree::{Element, Tree, quote};

use super::{ANSWER_TIME, Acted, Driver, Located, Scene};
use crate::gate::Permit;

/// For an upload, which may wait for a chooser, and for drawing a long page.
pub const LONG_ANSWER_TIME: Duration = Duration::from_secs(30);
const MOST_NAMED: usize = 3;

impl Driver<'_, '_> {
    /// The browser, and the tab once the gate has passed the page that it shows now.
    pub fn web_tab(&mut self) -> Result<(Arc<dyn Web>, Permit)> {
        self.tab_id()?;
        Ok((self.web()?, self.permit()?))
    }

    pub fn tab_id(&self) -> Result<TabId> {
        let app = &self.bound().app;
        app.tab.as_ref().map(|tab| tab.id).ok_or_else(|| match self.shown_tab() {
            Some(tab) => unsupported!(
                "Tab {} is driven through {}'s window, so it has an app's calls, url() and title(). For the rest, use \
                 gb.attachBrowser() or gb.openTab(url).",
                tab.id,
                app.name
            ),
            None if self.bound().has_devtools => {
                invalid!("{}'s current window has no page of its own. Turn to one that has, with window(title).", app.name)
            }
            None => invalid!("{} is an app, and only a tab can do that. See gb.openTab(url).", app.name),
        })
    }

    /// The origin of the page, which for a browser's tab is what the gate has just passed.
    pub fn origin_of(&self, permit: &Permit) -> Result<String> {
        match &permit.app().tab {
            Some(page) if !permit.app().is_origin() => Ok(self.tab_at(&page.url)?.id),
            _ => Ok(permit.app().id.clone()),
        }
    }

    pub fn announce_faults(&self) {
        self.bound().web.iter().for_each(|web| web.announce_faults(&self.context, &self.bound().app));
    }

    /// The tab as it is now. It has not passed the gate.
    pub fn refresh_tab(&mut self) -> Result<App> {
        let app = self.web()?.tab(&self.context, self.tab_id()?)?;
        self.bound_mut().app.clone_from(&app);
        Ok(app)
    }

    /// The browser, if the window is a tab's page and not its dialog.
    pub fn page_of(&self, scene: &Scene) -> Option<Arc<dyn Web>> {
        self.bound().web.clone().filter(|_| scene.window.kind == WindowKind::Normal)
    }

    pub(super) fn aim_in_page(&mut self, web: &dyn Web, located: &Located) -> Result<Point> {
        let (scene, node, began) = (&located.scene, located.node(), Instant::now());
        if node.is(States::IN_CLOSED_MENU) {
            return Err(invalid!("{located} is in a closed list. Use select."));
        }
        let aim = web.aim(&self.context.within(ANSWER_TIME), scene.permit.app(), node.key)?;
        if aim.scrolled {
            self.bound_mut().last_action = Some(Acted { began, ended: Instant::now() });
        }
        // The browser guards the name from its aim on. A label may be borrowed, so only a read can tell if it changed.
        if aim.name != node.label && located.element.depth > 0 {
            let tree = self.snapshot(scene)?.tree;
            if let Some(now) = tree.get(located.element.index).filter(|now| now.node.label != node.label) {
                let (was, now) = (located.mention(), quote(&now.node.label, 80));
                return Err(refused!("{was} has just become {now}. Read the tab again."));
            }
        }
        Ok(aim.at)
    }

    pub fn paste_in_page(&mut self, scene: &Scene, text: &str) -> Result<()> {
        let (web, began) = (self.web()?, Instant::now());
        let delivery = web.paste(&self.context.within(ANSWER_TIME), scene.permit.app(), text)?;
        self.delivered(scene, began, "background", delivery)
    }

    pub fn copy_in_page(&mut self, scene: &Scene, or_selection: bool) -> Result<Option<String>> {
        self.web()?.copy(&self.context.within(ANSWER_TIME), scene.permit.app(), or_selection)
    }

    pub fn is_file_input(&mut self, located: &Located) -> Result<bool> {
        let (scene, context) = (&located.scene, self.context.within(ANSWER_TIME));
        self.page_of(scene)
            .map_or(Ok(false), |web| web.is_file_input(&context, scene.permit.app(), located.node().key))
    }

    /// An empty path empties the input.
    pub fn set_file(&mut self, input: &Located, path: &str) -> Result<()> {
        self.give_files(input, &Vec::from_iter((!path.is_empty()).then(|| path.into())))?;
        // The browser has read it back, and fill compares with the last look.
        self.settle_for_action()?;
        self.snapshot(&input.scene).map(drop)
    }

    pub fn give_files(&mut self, located: &Located, paths: &[PathBuf]) -> Result<()> {
        self.tab_id()?;
        let (scene, began) = (&located.scene, Instant::now());
        let web =
            self.page_of(scene).ok_or_else(|| Error::invalid("A dialog takes no files. Answer it first."))?;
        self.step.note("files", paths.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>());
        let context = self.context.within(LONG_ANSWER_TIME);
        let delivery = web.upload(&context, scene.permit.app(), located.node().key, paths)?;
        self.delivered(scene, began, "background", delivery)
    }

    /// Makes an action's change to the tab. A refusal means that nothing reached it.
    pub fn change_tab<T>(
        &mut self,
        change: impl FnOnce(&dyn Web, &desktop::Context, &App) -> Result<T>,
    ) -> Result<T> {
        let (web, permit) = self.web_tab()?;
        let began = Instant::now();
        let outcome = change(web.as_ref(), &self.context, permit.app());
        match outcome.as_ref().map_err(|error| error.kind) {
            Err(ErrorKind::Refused | ErrorKind::Invalid) => {}
            _ => self.note_sent(began, "background"),
        }
        self.note_if_unanswered(outcome)
    }

    /// The browser may have carried out a request that it did not answer.
    pub fn note_if_unanswered<T>(&mut self, outcome: Result<T>) -> Result<T> {
        self.step.uncertain |= outcome.as_ref().is_err_and(|error| error.kind == ErrorKind::Timeout);
        outcome
    }

    pub fn navigate(&mut self, to: &Navigation) -> Result<()> {
        let (web, id) = (self.web()?, self.tab_id()?);
        let began = Instant::now();
        let outcome = web.navigate(&self.context, id, to);
        // A script that is stopped during a load has still begun it.
        if outcome.is_ok() || self.stop_reason().is_some() {
            self.note_sent(began, "background");
        }
        self.note_if_unanswered(outcome)?;
        let now = self.held_pages().into_iter().find(|app| app.tab.as_ref().is_some_and(|tab| tab.id == id));
        let bound = self.bound_mut();
        bound.windows.start_afresh();
        // The script knows where it asked to go, so only a redirect is news.
        if let Navigation::To(url) = to {
            bound.reported_url = Some(url.clone());
        }
        if let Some(now) = now {
            bound.app = now;
        }
        Ok(())
    }

    pub fn close_page(&mut self) -> Result<()> {
        let outcome = self.web()?.close(&self.context, self.tab_id()?);
        self.note_if_unanswered(outcome)?;
        self.note_sent(Instant::now(), "background");
        self.desktop.session.forget_tab(self.handle);
        self.desktop.newly_bound.retain(|&other| other != self.handle);
        Ok(())
    }

    /// Puts a withheld frame through the gate. True if it was one, and the next look will show its content.
    pub(super) fn enter_frame(&mut self, element: &Element) -> Result<bool> {
        let Some(origin) = &element.node.withheld_origin else { return Ok(false) };
        let frame = self.tab_at(origin)?;
        // Approved and still withheld: the look is out of date, or the frame is a file outside files.allow.
        let was_approved = self.admit_silently(&frame).is_some();
        self.admit(frame).map(|_| !was_approved)
    }

    /// Puts the withheld frames that the input would reach through the gate.
    pub(super) fn enter_frames_for(&mut self, scene: &Scene, input: &Input) -> Result<()> {
        let points = input.points();
        let is_reached = |tree: &Tree, frame: &Element| match points {
            [] => frame.node.is(States::FOCUSED),
            _ => points.iter().any(|&point| is_on_top_at(scene, tree, frame, point)),
        };
        // A frame that has come since the last look is refused by the browser, which tests each point itself.
        let mut known = self.bound_mut().windows.memory(scene.window.id).tree.clone();
        loop {
            let tree = match known.take() {
                Some(tree) => tree,
                None => self.snapshot(scene)?.tree,
            };
            let mut has_entered = false;
            for frame in withheld(&tree).filter(|frame| is_reached(&tree, frame)) {
                has_entered |= self.enter_frame(frame)?;
            }
            if !has_entered {
                return Ok(());
            }
        }
    }
}

fn withheld(tree: &Tree) -> impl Iterator<Item = &Element> {
    tree.elements().iter().filter(|element| element.node.withheld_origin.is_some())
}

/// A control of the page that lies over the frame is taken to get the point.
fn is_on_top_at(scene: &Scene, tree: &Tree, frame: &Element, point: Point) -> bool {
    let holds = |element: &Element| {
        tree.visible_frame(element, scene.window.frame.local()).is_some_and(|it| it.contains(point))
    };
    holds(frame) && !tree.elements().iter().any(|other| other.node.role.is_control() && holds(other))
}

/// For a query that found nothing.
pub fn withheld_frames_hint(tree: &Tree) -> String {
    let describe = |frame: &Element| {
        format!("within: {} for {}", frame.index, frame.node.withheld_origin.as_deref().unwrap_or_default())
    };
    let frames: Vec<String> = withheld(tree).take(MOST_NAMED).map(describe).collect();
    if frames.is_empty() {
        return String::new();
    }
    format!(
        " Frames that are not approved were not searched. To reach into one, which needs the user's approval, add {}.",
        frames.join(", or ")
    )
}
