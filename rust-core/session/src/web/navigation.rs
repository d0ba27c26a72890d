//! Taking a tab to another page, closing it, and answering its dialogs.

use std::time::Instant;

use desktop::{App, Error, Navigation, Result};
use serde_json::{Value, json};
use url::{Host, Url};

use super::notices::show_url;
use crate::Script;
use crate::args::Args;

impl Script<'_> {
    /// The URL in a call's first argument, and the tab that the gate would see there.
    pub(super) fn destination(&self, args: &Args) -> Result<(String, App)> {
        let url = complete(args.string(0, "a URL")?.trim());
        // The browser gets the spelling that was judged, in case its parser would read the script's otherwise.
        let url = Url::parse(&url).map_or(url, String::from);
        self.tab_at(&url).map(|target| (url, target))
    }

    pub(super) fn admit_destination(&mut self, url: &str, target: &App) -> Result<()> {
        let place = without_secrets(url);
        self.step.subject = Some(show_url(&place));
        self.step.note("url", place);
        self.admit(target.clone()).map(drop)
    }

    pub(crate) fn goto(&mut self, args: &Args) -> Result<Value> {
        args.options(1, &[])?;
        let (url, target) = self.destination(args)?;
        self.admit_destination(&url, &target)?;
        self.navigate(args.handle, &Navigation::To(url)).map(|()| Value::Null)
    }

    pub(crate) fn go_through_history(&mut self, args: &Args) -> Result<Value> {
        args.options(0, &[])?;
        let to = match args.call {
            "back" => Navigation::Back,
            "forward" => Navigation::Forward,
            _ => Navigation::Reload,
        };
        self.navigate(args.handle, &to).map(|()| Value::Null)
    }

    pub(super) fn navigate(&mut self, handle: usize, to: &Navigation) -> Result<()> {
        let (web, id) = (self.web()?, self.tab_id(handle)?);
        let outcome = web.navigate(&self.context, id, to);
        // A script that is stopped during a load has still begun it.
        if outcome.is_ok() || self.stop_reason().is_some() {
            self.note_sent(handle, Instant::now(), "background");
        }
        outcome?;
        let now = self.own_tabs().into_iter().find(|app| app.tab.as_ref().is_some_and(|tab| tab.id == id));
        let bound = self.bound(handle);
        bound.windows.start_afresh();
        // The script knows where it asked to go, so only a redirect is news.
        if let Navigation::To(url) = to {
            bound.told_url = Some(url.clone());
        }
        if let Some(now) = now {
            bound.app = now;
        }
        Ok(())
    }

    pub(crate) fn close_tab(&mut self, args: &Args) -> Result<Value> {
        args.options(0, &[])?;
        self.web()?.close(&self.context, self.tab_id(args.handle)?)?;
        self.note_sent(args.handle, Instant::now(), "background");
        self.bound(args.handle).windows.told.has_quit = true;
        self.newly_bound.retain(|&handle| handle != args.handle);
        Ok(Value::Null)
    }

    pub(crate) fn url_or_title(&mut self, args: &Args) -> Result<Value> {
        args.options(0, &[])?;
        self.settle_for_read(args.handle)?;
        let tab = self.web_tab(args.handle)?.1.app().tab.clone().unwrap_or_default();
        if args.call == "title" {
            return Ok(tab.title.into());
        }
        self.bound(args.handle).told_url = Some(tab.url.clone());
        Ok(tab.url.into())
    }

    pub(crate) fn dialog(&mut self, args: &Args) -> Result<Value> {
        args.options(0, &[])?;
        self.settle_for_read(args.handle)?;
        let (web, permit) = self.web_tab(args.handle)?;
        Ok(web.dialog(permit.app())?.map_or(Value::Null, |open| {
            json!({ "serial": open.serial, "type": open.kind, "message": open.message, "defaultValue": open.text })
        }))
    }

    /// Its arguments are the dialog's serial, and what the script gave to `accept` or `dismiss`.
    pub(crate) fn answer_dialog(&mut self, args: &Args) -> Result<Value> {
        let (accept, began) = (args.call == "acceptDialog", Instant::now());
        let (web, permit) = self.web_tab(args.handle)?;
        let open = web.dialog(permit.app())?.filter(|open| args.get(0) == open.serial);
        let open =
            open.ok_or_else(|| Error::gone("That dialog has closed. dialog() gives the open one, or null."))?;
        let text = match args.get(1) {
            Value::Null => None,
            _ if accept && open.kind == "prompt" => Some(args.string(1, "the prompt's answer")?),
            _ => return Err(Error::invalid("Only accept() on a prompt takes a text.")),
        };
        if let Some(text) = text {
            // Nothing tells whether a prompt asks for a password.
            self.note_text("text", text, true);
        }
        self.list_windows_of(args.handle, &permit)?;
        web.answer(&self.context, permit.app(), open.serial, accept, text)?;
        self.note_sent(args.handle, began, "background");
        self.bound(args.handle).windows.told.drop_dialogs();
        Ok(Value::Null)
    }
}

/// Gives a bare host its scheme: http for this machine and for addresses, which seldom have certificates.
fn complete(typed: &str) -> String {
    let authority = typed.split(['/', '?', '#']).next().unwrap_or_default();
    let has_port = authority.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
    let is_bare =
        !authority.is_empty() && (has_port || !authority.contains(':') || authority.starts_with('['));
    let parsed =
        Url::parse(&format!("http://{typed}")).ok().filter(|_| is_bare && !typed.starts_with(['.', '~']));
    match parsed.as_ref().and_then(Url::host) {
        None => typed.into(),
        Some(Host::Domain(name)) if name != "localhost" && !name.ends_with(".localhost") => {
            format!("https://{typed}")
        }
        Some(_) => format!("http://{typed}"),
    }
}

/// No credentials, query or fragment, and nothing of a `data:` URL's content.
pub(crate) fn without_secrets(url: &str) -> String {
    match Url::parse(url) {
        Ok(url) if url.cannot_be_a_base() && url.scheme() != "about" => format!("{}:", url.scheme()),
        Ok(mut url) => {
            let _ = (url.set_username(""), url.set_password(None));
            url.set_query(None);
            url.set_fragment(None);
            url.into()
        }
        Err(_) => String::new(),
    }
}
