//! One line for the windows that have opened, and one for those that have closed, since the agent last heard.

use std::time::Duration;

use desktop::{App, ErrorKind, TabHome, Window, WindowKind};

use super::{ANSWER_TIME, Desktop, Driver, frame_json};

/// A frozen app that the script did not use must not hold up its result.
const GLANCE_TIME: Duration = Duration::from_millis(300);
const MOST_NAMED: usize = 4;

/// What the agent has been told about one app.
#[derive(Default)]
pub struct Reported {
    /// `None` until the first listing, which is no news.
    windows: Option<Vec<Window>>,
    pub has_quit: bool,
}

impl Reported {
    /// Keeps titles fresh, so that a window closes under its last one.
    pub fn follow(&mut self, open: &[Window]) {
        for known in self.windows.get_or_insert_with(|| real(open).cloned().collect()) {
            if let Some(now) = open.iter().find(|window| window.id == known.id) {
                known.clone_from(now);
            }
        }
    }

    /// The agent has heard of the window in another way.
    pub fn include(&mut self, window: &Window) {
        let known = self.windows.get_or_insert_default();
        if window.kind != WindowKind::Accessory && known.iter().all(|other| other.id != window.id) {
            known.push(window.clone());
        }
    }

    /// The agent has closed the dialog itself.
    pub fn drop_dialogs(&mut self) {
        self.windows.get_or_insert_default().retain(|window| window.kind != WindowKind::Dialog);
    }

    /// The windows that have closed, and those that have opened.
    fn take_news(&mut self, open: &[Window]) -> [Vec<Window>; 2] {
        let known = self.windows.get_or_insert_default();
        let closed = known.extract_if(.., |window| open.iter().all(|other| other.id != window.id)).collect();
        let opened: Vec<Window> =
            real(open).filter(|window| known.iter().all(|other| other.id != window.id)).cloned().collect();
        known.extend(opened.iter().cloned());
        [closed, opened]
    }
}

fn real(windows: &[Window]) -> impl Iterator<Item = &Window> {
    windows.iter().filter(|window| window.kind != WindowKind::Accessory)
}

impl Desktop<'_> {
    /// Never asks for approval. What cannot be learnt now is a later result's news.
    pub fn give_window_notices(&mut self) {
        let mut handles: Vec<usize> = (0..self.session.apps.len()).collect();
        handles.retain(|&handle| !self.session.apps[handle].windows.reported.has_quit);
        if handles.is_empty() || self.reload_config().is_err() {
            return;
        }
        let mut running = self.held_pages();
        let is_on_desktop = |handle: &usize| self.session.apps[*handle].abilities.is_on_desktop;
        let desktop_apps = match handles.iter().copied().filter(is_on_desktop).collect::<Vec<_>>()[..] {
            [] => Ok(Vec::new()),
            [only] => self.running_as(&self.session.apps[only].app).map(Vec::from_iter),
            _ => self.running_apps(),
        };
        // A tab that has closed gets its notice from the browser.
        handles.retain(|handle| match is_on_desktop(handle) {
            true => desktop_apps.is_ok(),
            false => running.iter().any(|tab| tab.process == self.session.apps[*handle].app.process),
        });
        running.extend(desktop_apps.unwrap_or_default());
        let is_apps_page = |handle: &&usize| self.session.apps[**handle].app.tab_home() == Some(TabHome::App);
        let subjects = handles.len() - handles.iter().filter(is_apps_page).count();
        for &handle in &handles {
            let bound = self.session.apps[handle].app.clone();
            let app = running.iter().find(|app| app.process == bound.process).unwrap_or(&bound);
            self.driver(handle).give_notices_of(app, subjects > 1);
        }
    }
}

impl Driver<'_, '_> {
    /// A tree shows its own menus. Without one, nothing else would say that a menu has the app's input.
    fn give_menu_notice(&mut self, place: &str) {
        let has_acted = self.has_acted();
        let windows = &mut self.bound_mut().windows;
        let Some(window) = windows.current().cloned() else { return };
        let memory = windows.memory(window.id);
        let is_news = std::mem::replace(&mut memory.announced_popups, window.popups.clone()) != window.popups;
        let is_bare = memory.tree.as_ref().is_none_or(|tree| tree.is_empty());
        let Some(popup) = window.popups.last().filter(|_| is_bare && (is_news || has_acted)) else { return };
        let noun = if popup.is_menu { "menu" } else { "pop-up" };
        let area = frame_json(self.view_of(&window).to_pixel_area(popup.frame));
        self.output.notice(&format!("open: a {noun} at {area}{place}, which getText() and screenshots show"));
    }

    fn give_notices_of(&mut self, app: &App, is_one_of_several: bool) {
        let Some(permit) = self.admit_silently(&self.bound().as_used(app.clone())) else { return };
        let name = printable::on_one_line(permit.title());
        let timeout = if self.has_acted() && !self.bound().is_frozen { ANSWER_TIME } else { GLANCE_TIME };
        if let Err(error) = self.list_windows_within(&permit, timeout) {
            if error.kind == ErrorKind::Gone {
                self.bound_mut().windows.reported.has_quit = true;
                self.output.notice(&format!("quit: {name}"));
            }
            return;
        }
        let place = if is_one_of_several { format!(" in {name}") } else { String::new() };
        self.give_menu_notice(&place);
        let windows = &mut self.desktop.session.apps[self.handle].windows;
        let mut news = windows.reported.take_news(&[&windows.open[..], &windows.out_of_reach].concat());
        self.announce_browser_windows(&permit, &mut news);
        let windows = &self.desktop.session.apps[self.handle].windows;
        for (verb, changed) in ["closed", "opened"].into_iter().zip(news) {
            let mut named: Vec<String> =
                changed.iter().take(MOST_NAMED).map(|it| windows.announce(it)).collect();
            if changed.len() > MOST_NAMED {
                named.push(format!("{} more", changed.len() - MOST_NAMED));
            }
            if !named.is_empty() {
                self.desktop.output.notice(&format!("{verb}: {}{place}", named.join(", ")));
            }
        }
    }
}
