//! The tabs of a browser that is driven as an app, by accessibility. A handle to one is a handle to the browser,
//! which holds only while that tab is the one that its window shows.

use std::time::Duration;

use api::WindowRef;
use desktop::{
    Action, App, Bitmap, Button, ElementAction, ErrorKind, Input, LogError, Modifiers, Node, NodeKey, Origin,
    Point, Rect, Result, Role, Scope, States, TabId, TabInfo, Window, WindowId, WindowKind,
};

use super::browser_window::{
    Keyboard, address, frames_in_bars, front_document, keyboard_in, outside_pages, pass_on_hidden,
    remove_bars, shown_frame, strip,
};
use super::{ANSWER_TIME, Desktop, Driver, Scene};
use crate::gate::{Permit, Verdict, asks_its_user, is_browser, is_chromium, users_browser};

const SWITCHING_TIME: Duration = Duration::from_secs(3);
/// The title of Chromium's question, which another program may have made it ask.
const CONSENT_QUESTION: &str = "Allow remote debugging?";

/// Whether the user may be asked about a browser's tabs.
#[derive(Clone, Copy)]
pub enum Asking {
    Yes,
    No,
}

#[derive(Clone)]
pub struct ShownPage {
    pub id: TabId,
    pub browser: App,
    pub window: WindowId,
    /// Its tab in the window's strip, if that has one.
    key: Option<NodeKey>,
    /// Chromium and Safari tell it only for the tab in front.
    pub url: Option<String>,
    pub title: String,
    /// Where the page lies in its window, as of the last snapshot.
    pub(super) frame: Option<Rect>,
    pub(super) keyboard: Keyboard,
    /// A bar may drop a list over the page, of other tabs and of the history.
    covered: Vec<Rect>,
}

impl<'s> Desktop<'s> {
    /// Of the `wanted` ones among the browsers whose tabs are approved.
    pub(super) fn list_shown_pages(
        &mut self,
        wanted: impl Fn(&App) -> bool,
        asking: Asking,
    ) -> Result<Vec<ShownPage>> {
        let mut pages = Vec::new();
        // With no display, there are no apps.
        let running = self.running_apps().unwrap_or_default().into_iter();
        for browser in running.filter(|app| is_browser(app) && !app.part_of_glovebox && wanted(app)) {
            let browser = &App { only_for_tabs: true, ..browser };
            let Some(permit) = self.admit_to_list(browser, asking)? else { continue };
            for window in self.windows_for_listing(browser).iter().filter(|it| it.kind == WindowKind::Normal)
            {
                match self.pages_in(&permit, window) {
                    Ok(found) => pages.extend(found),
                    Err(error) => self.output.notice(&format!("Note: some tabs are not listed. {error}")),
                }
                self.context.check()?;
            }
        }
        Ok(pages)
    }

    /// A blank page may be any site's, which accessibility does not tell.
    pub(super) fn is_approved_page(&self, url: Option<&str>) -> bool {
        match url.and_then(|url| self.tab_at(url).ok()).filter(|origin| origin.id != Origin::BLANK) {
            Some(origin) => self.admit_silently(&origin).is_some(),
            None => self.rules().allow_every_site(&self.config),
        }
    }

    /// A refusal is only a notice, since other tabs may still be listed.
    fn admit_to_list(&mut self, browser: &App, asking: Asking) -> Result<Option<Permit>> {
        let would_ask =
            self.admit_silently(browser).is_none() && matches!(self.judge(&users_browser()), Verdict::Ask);
        let admitted = match asking {
            Asking::No if would_ask => Err(refused!("gb.listTabs({{all: true}}) asks the user about them.")),
            _ => self.admit(browser.clone()),
        };
        self.context.check()?;
        let name = printable::on_one_line(&browser.name);
        let tell = |why: &_| self.output.notice(&format!("Note: {name}'s tabs are not listed. {why}"));
        Ok(admitted.inspect_err(tell).ok())
    }

    pub(super) fn bind_shown_page(&mut self, page: ShownPage) -> Result<Driver<'_, 's>> {
        let permit = self.admit(page.browser.clone())?;
        if let Some(url) = &page.url {
            self.admit_url(url)?;
        }
        let mut driver = self.bind(permit.app())?;
        // Whatever fails, the result's notices are those of a tab's handle.
        driver.bound_mut().set_shown_page(Some(page.clone()));
        driver.turn_to(None)?;
        let former = driver.with_tab_strip(|driver| driver.bring_tab_to_front(&page))?;
        // The window is taken anew, even if this tab's handle made the last call.
        driver.bound_mut().set_shown_page(None);
        if let Err(error) = driver.turn_to_page(Some(page.id)) {
            if let Some(former) = former.filter(|_| error.kind == ErrorKind::Refused) {
                driver.turn_back(&page, former).debug_on_error("turn back to the user's tab");
            }
            return Err(error);
        }
        // The agent has not seen this page, though it may have seen the browser.
        driver.bound_mut().introduced = false;
        Ok(driver)
    }

    fn pages_in(&mut self, permit: &Permit, window: &Window) -> Result<Vec<ShownPage>> {
        let (scope, context) =
            (Scope { hidden_pages: true, ..Scope::default() }, self.context.within(ANSWER_TIME));
        let mut snapshot = self.services().backend.snapshot(&context, permit.surface(window), &scope)?;
        pass_on_hidden(&mut snapshot.root);
        let (root, front) = (&snapshot.root, front_document(&snapshot.root));
        let hidden: Vec<&Node> =
            outside_pages(root).filter(|it| address(it).is_some() && it.is(States::HIDDEN)).collect();
        let document_of = |tab: &Node| {
            if tab.is(States::SELECTED) {
                return front;
            }
            let mut same = hidden.iter().copied().filter(|document| document.label == tab.label);
            same.next().filter(|first| same.all(|other| address(other) == address(first)))
        };
        let mut found: Vec<_> = strip(root).map(|tab| (Some(tab), document_of(tab))).collect();
        if found.is_empty() {
            found.extend(front.map(|document| (None, Some(document))));
        }
        if let Some(note) = snapshot.note.as_ref().filter(|_| found.is_empty()) {
            return Err(unsupported!("{}: {note}", permit.title()));
        }
        let mut pages = Vec::new();
        for (tab, document) in found {
            let (browser, key) = (permit.app().clone(), tab.map(|tab| tab.key));
            let is_same = |it: &mut ShownPage| {
                (it.browser.process, it.window, it.key) == (browser.process, window.id, key)
            };
            let known = self.session.shown_pages.extract_if(.., is_same).next();
            let id = known.map_or_else(|| self.web().map(|web| web.new_tab_id()), |known| Ok(known.id))?;
            let named = document.filter(|it| !it.label.is_empty()).or(tab);
            let (url, title) =
                (document.and_then(address).map(String::from), named.map(|it| it.label.clone()));
            let title = title.unwrap_or_default();
            let page = ShownPage {
                id,
                browser,
                window: window.id,
                key,
                url,
                title,
                frame: None,
                keyboard: Keyboard::Unknown,
                covered: Vec::new(),
            };
            self.session.shown_pages.push(page.clone());
            pages.push(page);
        }
        Ok(pages)
    }
}

impl Driver<'_, '_> {
    /// The tab that the calling handle is for, as the gate has just passed it.
    pub fn shown_tab(&self) -> Option<TabInfo> {
        let page = self.bound().shown_page.clone()?;
        Some(TabInfo {
            id: page.id,
            url: page.url.unwrap_or_default(),
            title: page.title,
            ..TabInfo::default()
        })
    }

    /// `page` is the id of the calling handle's tab, if it is for one.
    pub fn turn_to_page(&mut self, page: Option<TabId>) -> Result<()> {
        let page = self.session.shown_pages.iter().find(|known| Some(known.id) == page).cloned();
        let is_same = self.bound().shown_page.as_ref().map(|it| it.id) == page.as_ref().map(|it| it.id);
        self.bound_mut().set_shown_page(page.clone());
        let Some(page) = page else { return Ok(()) };
        self.survey()?;
        if self.bound().windows.get(page.window).is_none() {
            return Err(closed(page.id));
        }
        if !is_same {
            let windows = &mut self.bound_mut().windows;
            windows.stay_with(page.window);
            // These may be about another tab's window.
            windows.lost = None;
            windows.last_pictured.take_if(|window| *window != page.window);
        }
        self.look_at_shown_page()
    }

    /// Keys and points need no snapshot, so this one is only for the checks that each snapshot gets.
    pub fn look_at_shown_page(&mut self) -> Result<()> {
        let Some(window) = self.bound().shown_page.as_ref().map(|page| page.window) else { return Ok(()) };
        self.settle_for_action()?;
        let scene = self.scene_aside(Some(&WindowRef::Id(window)))?;
        // Behind a dialog, the window may show neither its tabs nor its page. Its title then has to do.
        let has_dialog = self.bound().windows.blocker(&scene.window).is_some();
        if has_dialog && self.approved_page().is_some_and(|page| page.title == scene.window.title) {
            return Ok(());
        }
        self.raw_snapshot(&scene, &Scope::default(), ANSWER_TIME).map(drop)
    }

    fn approved_page(&self) -> Option<&ShownPage> {
        self.bound().shown_page.as_ref().filter(|page| self.is_approved_page(page.url.as_deref()))
    }

    /// A window's title is that of its front tab, which may have changed since the gate saw it.
    pub(super) fn screen_titles(&self, open: &mut [Window]) {
        let browser = &self.bound().app;
        if !browser.only_for_tabs {
            return;
        }
        for window in open.iter_mut().filter(|window| window.kind == WindowKind::Normal) {
            let own = self
                .approved_page()
                .filter(|it| it.window == window.id && window.title.starts_with(&it.title));
            window.title = own.map_or(&browser.name, |page| &page.title).clone();
        }
    }

    /// The window is being turned to a tab, and shows another meanwhile.
    pub(super) fn is_at_tab_strip(&self) -> bool {
        self.bound().app.only_for_tabs && self.bound().shown_page.is_none()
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
        root.label.clone_from(&page.title);
        let listed = self.desktop.session.shown_pages.iter_mut().filter(|it| it.id == page.id);
        listed.for_each(|it| it.clone_from(&page));
        self.bound_mut().shown_page = Some(page);
        remove_bars(root);
        self.withhold_other_sites(root);
        Ok(())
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

    pub(super) fn is_window_of_shown_page(&self, scene: &Scene) -> bool {
        self.bound().shown_page.as_ref().is_some_and(|page| page.window == scene.window.id)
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
        let page = front_document(&root).and_then(|it| shown_frame(&root, it)).unwrap_or_default();
        let withheld = root.descendants().filter(|it| it.withheld_origin.is_some()).filter_map(|it| it.frame);
        let mut covered = self.bound().shown_page.as_ref().map(|it| it.covered.clone()).unwrap_or_default();
        if self.is_kept_to_page(scene) {
            covered.extend(scene.window.popups.iter().map(|popup| popup.frame));
        }
        Ok(bitmap.masked(in_pixels(page), withheld.chain(covered).map(in_pixels)))
    }

    /// Chromium 156 offers no action on a tab (seen here). Its middle is clear of the button that closes it.
    fn press_tab(&mut self, scene: &Scene, tab: &Node) -> Result<()> {
        if self.try_act(scene, &Action::Element(tab.key, ElementAction::Press))? {
            return Ok(());
        }
        let is_clear = |at: &Point| {
            let mut buttons =
                tab.descendants().filter(|it| it.role == Role::Button).filter_map(|it| it.frame);
            scene.window.frame.local().contains(*at) && !buttons.any(|button| button.contains(*at))
        };
        let at = tab.frame.map(Rect::center).filter(is_clear).ok_or_else(|| {
            unsupported!("That tab is too narrow to click, or out of sight. Ask the user to show it.")
        })?;
        self.send(scene, &Input::Click { at, button: Button::Left, count: 1, modifiers: Modifiers::empty() })
    }

    /// The strip lies outside the page, to which a tab's handle is kept. `work` must print nothing that it reads.
    fn with_tab_strip<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let held = self.bound_mut().shown_page.take();
        let outcome = work(self);
        self.bound_mut().shown_page = held;
        outcome
    }

    /// After the gate has refused the tab that the window was turned to.
    fn turn_back(&mut self, page: &ShownPage, former: NodeKey) -> Result<()> {
        self.survey()?;
        let scene = self.scene_aside(Some(&WindowRef::Id(page.window)))?;
        if self.with_tab_strip(|driver| driver.show_former_tab(&scene, page, former))? {
            self.output.notice(&format!("Note: {}'s window was turned back.", scene.app_name()));
        }
        Ok(())
    }

    /// The user may have gone to the window, or changed its tabs, while they were being asked.
    fn show_former_tab(&mut self, scene: &Scene, page: &ShownPage, former: NodeKey) -> Result<bool> {
        let look = |driver: &mut Self| Ok(driver.raw_snapshot(scene, &Scope::default(), ANSWER_TIME)?.root);
        let root = look(self)?;
        let is_as_left = !is_in_use(scene) && is_in_front(&root, page)?;
        let Some(tab) = strip(&root).find(|tab| tab.key == former).filter(|_| is_as_left) else {
            return Ok(false);
        };
        self.press_tab(scene, tab)?;
        let is_former = |tab: &Node| tab.key == former && tab.is(States::SELECTED);
        let shown =
            self.retry(SWITCHING_TIME, |driver| Ok(strip(&look(driver)?).any(is_former).then_some(())))?;
        Ok(shown.is_some())
    }

    /// Gives the tab that was in front, if that was another.
    fn bring_tab_to_front(&mut self, page: &ShownPage) -> Result<Option<NodeKey>> {
        let scene = self.scene(Some(&WindowRef::Id(page.window)))?;
        let is_shown = |driver: &mut Self| {
            let root = driver.raw_snapshot(&scene, &Scope::default(), ANSWER_TIME)?.root;
            let has_page = front_document(&root).and_then(address).is_some_and(|url| url != Origin::BLANK);
            Ok((is_in_front(&root, page)?, has_page))
        };
        let Some(key) = page.key else { return Ok(None) };
        let Ok(snapshot) = self.raw_snapshot(&scene, &Scope::default(), ANSWER_TIME) else { return Ok(None) };
        if is_in_front(&snapshot.root, page) != Ok(false) {
            return Ok(None);
        }
        let former = strip(&snapshot.root).find(|tab| tab.is(States::SELECTED)).map(|tab| tab.key);
        let wanted = strip(&snapshot.root).find(|tab| tab.key == key).ok_or_else(|| closed(page.id))?;
        if is_in_use(&scene) {
            return Err(refused!(
                "The user is working in another tab of that window, which turning to tab {} would take from them. Ask \
                 them to show it, or to leave {}.",
                page.id,
                scene.app_name()
            ));
        }
        self.step.app = Some(scene.permit.app().clone());
        self.begin_action()?;
        self.press_tab(&scene, wanted)?;
        self.output.notice(&format!("Note: {}'s window was turned to tab {}.", scene.app_name(), page.id));
        self.retry(SWITCHING_TIME, |driver| {
            is_shown(driver).map(|shown| (shown == (true, true)).then_some(()))
        })?;
        self.settle_for_read().map(|()| former)
    }
}

fn is_in_use(scene: &Scene) -> bool {
    scene.permit.app().active && scene.window.main
}

fn closed(id: TabId) -> desktop::Error {
    gone!(
        "Tab {id} has closed, or has moved to another window. gb.listTabs({{all: true}}) lists the open ones."
    )
}

fn is_in_front(root: &Node, page: &ShownPage) -> Result<bool> {
    match page.key {
        Some(key) => {
            Ok(strip(root).find(|tab| tab.key == key).ok_or_else(|| closed(page.id))?.is(States::SELECTED))
        }
        // A window with one tab may have no strip until it gets a second.
        None => Ok(strip(root).count() <= 1),
    }
}
