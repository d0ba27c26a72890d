//! Keeps what a browser's window shows of other sites from the handle of one of its tabs.

use desktop::{Bitmap, ErrorKind, Node, Rect, Result, Role, Scope, States, Window, WindowKind};

use super::browser_window::{
    address, frames_in_bars, front_document, keyboard_in, outside_pages, remove_bars, remove_buttons,
    shown_frame,
};
use super::shown_pages::ShownPage;
use super::tab_strip::{closed, is_in_front};
use super::{ANSWER_TIME, Driver, Scene};
use crate::gate::{Permit, asks_its_user, is_chromium};

/// The title of Chromium's question, which another program may have made it ask.
const CONSENT_QUESTION: &str = "Allow remote debugging?";

impl Driver<'_, '_> {
    /// Checks a snapshot of a browser's window. For a tab's handle, it takes out all that tells of other sites.
    pub(super) fn screen_browser(&mut self, scene: &Scene, root: &mut Node) -> Result<()> {
        let app = scene.permit.app();
        if app.tab.is_none()
            && is_chromium(app)
            && outside_pages(root).any(|node| node.label == CONSENT_QUESTION)
        {
            return Err(asks_its_user(app));
        }
        let is_window = matches!(root.role, Role::Window | Role::Dialog);
        let Some(mut page) = self.bound().shown_page.clone().filter(|_| is_window) else { return Ok(()) };
        if page.window != scene.window.id {
            self.check_page_behind_dialog(scene)?;
            // A dialog keeps its own toolbars and tabs.
            self.withhold_other_sites(root);
            return Ok(());
        }
        if !is_in_front(root, &page)? {
            return Err(refused!(
                "Tab {0} is no longer the one that its window shows. gb.getTab({0}) turns to it again.",
                page.id
            ));
        }
        // Between two pages there is no document, and the window's title may be the next one's.
        let document = front_document(root);
        (page.url, page.title) =
            document.map(|it| (address(it).map(String::from), it.label.clone())).unwrap_or_default();
        match &page.url {
            Some(url) => drop(self.admit_url(url)?),
            None => {
                return Err(gone!("Tab {} shows no page just now. Try again once it has loaded.", page.id));
            }
        }
        if !self.is_approved_page(page.url.as_deref()) {
            return Err(refused!(
                "Tab {} shows a blank page, which any site may have written. Try again once it has loaded one.",
                page.id
            ));
        }
        (page.frame, page.keyboard) = (document.and_then(|it| shown_frame(root, it)), keyboard_in(root));
        page.covered = frames_in_bars(root);
        page.window_title = Some(std::mem::replace(&mut root.label, page.title.clone()));
        let listed = self.desktop.session.shown_pages.iter_mut().filter(|it| it.id == page.id);
        listed.for_each(|it| it.clone_from(&page));
        if self.is_kept_to_page(scene) {
            remove_buttons(root, page.frame.unwrap_or_default());
        }
        self.bound_mut().shown_page = Some(page);
        remove_bars(root);
        self.withhold_other_sites(root);
        Ok(())
    }

    /// A dialog is that of the tab in front. Behind it the window may show neither its tabs nor its page, and then has
    /// to have the very title that it had when the gate last saw it.
    pub(super) fn check_page_behind_dialog(&mut self, dialog: &Scene) -> Result<()> {
        let Some(page) = self.bound().shown_page.clone() else { return Ok(()) };
        let window = self.bound().windows.get(page.window).ok_or_else(|| closed(page.id))?;
        let (scene, context) = (self.scene_of(&dialog.permit, window), self.context.within(ANSWER_TIME));
        let mut root = self.bound().backend.snapshot(&context, scene.surface(), &Scope::default())?.root;
        let is_as_seen = self.approved_page().is_some_and(|it| it.window_title.as_ref() == Some(&root.label));
        match self.screen_browser(&scene, &mut root) {
            Err(error) if error.kind == ErrorKind::Gone && is_as_seen => Ok(()),
            Err(error) if error.kind == ErrorKind::Gone => Err(refused!(
                "{} shows a dialog, and does not tell which site is behind it. Ask the user to answer it.",
                scene.app_name()
            )),
            screened => screened,
        }
    }

    fn withhold_other_sites(&self, node: &mut Node) {
        let origin = address(node).and_then(|url| self.tab_at(url).ok());
        if let Some(origin) = origin.filter(|origin| self.admit_silently(origin).is_none()) {
            node.label = format!("{} (not approved)", origin.id);
            let has_focus = node.descendants().any(|part| part.is(States::FOCUSED));
            node.states.set(States::FOCUSED, has_focus);
            (node.children, node.value, node.withheld_origin) = (Vec::new(), None, Some(origin.id));
        }
        node.children.iter_mut().for_each(|child| self.withhold_other_sites(child));
    }

    /// The titles of a window and its dialogs tell of its front tab, which may have changed since the gate saw it.
    pub(super) fn screen_titles(&self, open: &mut [Window]) {
        let browser = &self.bound().app;
        if !browser.only_for_tabs {
            return;
        }
        let is_as_seen = |page: &&ShownPage| {
            open.iter().any(|it| it.id == page.window && Some(&it.title) == page.window_title.as_ref())
        };
        let page = self.approved_page().filter(is_as_seen);
        for window in open {
            match page {
                Some(page) if window.id == page.window => window.title.clone_from(&page.title),
                Some(_) if window.kind != WindowKind::Normal => {}
                _ => window.title.clone_from(&browser.name),
            }
        }
    }

    fn approved_page(&self) -> Option<&ShownPage> {
        self.bound().shown_page.as_ref().filter(|page| self.is_approved_page(page.url.as_deref()))
    }

    /// For a tab's handle, tells of the closed and opened windows whose titles may be other sites', and takes them out.
    pub(super) fn announce_browser_windows(
        &mut self,
        permit: &Permit,
        [closed, opened]: &mut [Vec<Window>; 2],
    ) {
        if self.bound().shown_page.is_none() {
            return;
        }
        let name = printable::on_one_line(permit.title());
        if !std::mem::take(closed).is_empty() {
            self.output.notice(&format!("closed: a window of {name}"));
        }
        let others: Vec<_> = opened.extract_if(.., |it| self.bound().windows.get(it.id).is_none()).collect();
        for window in others {
            let page = self.pages_in(permit, &window).unwrap_or_default().pop();
            let told = page.and_then(|page| Some((self.tab_at(&page.url?).ok()?.id, page.id)));
            self.output.notice(&match told {
                Some((origin, id)) => {
                    format!("opened: a window of {name}, with a tab at {origin}: gb.getTab({id})")
                }
                None => format!("opened: a window of {name}, whose tabs gb.listTabs({{all: true}}) lists"),
            });
        }
    }

    /// For a tab's handle, a picture has only the page, and none of its frames that are withheld.
    pub(super) fn without_other_sites(&mut self, scene: &Scene, bitmap: Bitmap) -> Result<Bitmap> {
        if !self.is_window_of_shown_page(scene) {
            return Ok(bitmap);
        }
        let root = self.raw_snapshot(scene, &Scope::default(), ANSWER_TIME)?.root;
        let extent = scene.window.extent();
        let scale = f64::from(bitmap.width) / extent.width;
        let in_pixels = |frame: Rect| frame.moved_by(-extent.x, -extent.y).scaled(scale).rounded();
        let is_unplaced = |it: &Node| {
            let may_show = !it.is(States::HIDDEN | States::OFFSCREEN);
            it.cut.is_some() || it.withheld_origin.is_some() && it.frame.is_none() && may_show
        };
        if root.descendants().any(is_unplaced) && !self.rules().allow_every_site(&self.config) {
            return Err(refused!(
                "The page may show a frame that is not approved, and that cannot be blanked. Use getAXState()."
            ));
        }
        let shown = self.bound().shown_page.as_ref();
        let page = shown.and_then(|it| it.frame).unwrap_or_default();
        let withheld = root.descendants().filter(|it| it.withheld_origin.is_some()).filter_map(|it| it.frame);
        let mut covered = shown.map(|it| it.covered.clone()).unwrap_or_default();
        if self.is_kept_to_page(scene) {
            covered.extend(scene.window.popups.iter().map(|popup| popup.frame));
        }
        Ok(bitmap.masked(in_pixels(page), withheld.chain(covered).map(in_pixels)))
    }
}
