//! What a result says about tabs: a read's header, and the news of those that were not read.

use desktop::{TabInfo, WindowKind};
use tree::{Tree, clip, quote};

use crate::Script;
use crate::scene::Scene;

const LONGEST_URL: usize = 160;

impl Script<'_> {
    pub(crate) fn tab_header(&self, scene: &Scene, tab: &TabInfo) -> String {
        let (title, url, view) = (quote(&scene.window.title, 80), show_url(&tab.url), scene.view);
        match scene.window.kind {
            WindowKind::Dialog => format!("Tab {} — dialog {title} — {url}", tab.id),
            _ => format!("Tab {} — {title} — {url} — image {}x{}", tab.id, view.width, view.height),
        }
    }

    /// A diff against another document would list every line twice.
    pub(crate) fn follow_document(&mut self, scene: &Scene, tree: &Tree) {
        let memory = self.bound(scene.handle).windows.memory(scene.window.id);
        let is_another =
            memory.tree.as_ref().is_some_and(|earlier| earlier.root().index != tree.root().index);
        if is_another && scene.permit.app().tab.is_some() {
            memory.baseline = tree::Baseline::default();
        }
    }

    /// Waits on nothing and asks nobody, so that a stopped script's result has them too.
    pub(crate) fn give_tab_notices(&mut self) {
        let Ok(web) = self.web() else { return };
        for notice in web.take_notices(self.session.owner) {
            self.output.notice(&format!("Tab {}: {}", notice.tab, notice.text));
        }
        for app in self.own_tabs() {
            let handle = self.session.apps.iter().position(|bound| bound.app.process == app.process);
            let (Some(handle), Some(tab)) = (handle, &app.tab) else { continue };
            let told = self.bound(handle).told_url.replace(tab.url.clone());
            if told.is_some_and(|told| told != tab.url) && self.reload_config().is_ok() {
                let (url, title) = self.disclosed(&app);
                let title = title.map_or("(not approved)".into(), |title| quote(&title, 80));
                self.output.notice(&format!("Tab {}: now at {} {title}", tab.id, show_url(&url)));
            }
        }
    }
}

/// Short, on one line, and without a password.
pub(super) fn show_url(url: &str) -> String {
    let hidden = url::Url::parse(url).ok().filter(|url| url.password().is_some());
    let hidden = hidden.and_then(|mut url| url.set_password(None).ok().map(|()| url));
    let url = hidden.as_ref().map_or(url, url::Url::as_str);
    let start = clip(url, LONGEST_URL);
    let cut = if start.len() < url.len() { "…" } else { "" };
    format!(
        "{}{cut}",
        start.replace(|character: char| character.is_control() || character.is_whitespace(), "%20")
    )
}
