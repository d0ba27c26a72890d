//! Pasting text through the user's clipboard, which is theirs again afterwards.

use std::time::{Duration, Instant};

use desktop::{Context, Error, Input, Loan, Platform, Result, States, parse_keys};
use serde_json::Value;
use tree::{Element, Tree};

use crate::Script;
use crate::args::Args;
use crate::locks::Resource;
use crate::scene::{ANSWER_TIME, Scene};

const UPTAKE_TIME: Duration = Duration::from_secs(3);
/// An app may fetch the text several times for one paste, and must get the same each time.
const BETWEEN_FETCHES: Duration = Duration::from_millis(150);
/// How much of the text's start is looked for in the window.
const SAMPLE_LENGTH: usize = 24;

impl Script<'_> {
    pub(crate) fn paste(&mut self, args: &Args) -> Result<Value> {
        if self.is_tab(args.handle) {
            let (scene, _, text) = self.prepare_text(args)?;
            if !text.is_empty() {
                self.paste_in_page(&*self.web()?, &scene, &text)?;
            }
            return Ok(Value::Null);
        }
        let clipboard = self.session.shared.services.clipboard.clone();
        let clipboard = clipboard
            .ok_or_else(|| Error::unsupported("There is no clipboard here. Use typeText or setValue."))?;
        let (scene, before, text) = self.prepare_text(args)?;
        if text.is_empty() {
            return Ok(Value::Null);
        }
        self.hold(Resource::Clipboard, "The clipboard")?;
        let pasted = clipboard
            .lend(&self.context.within(ANSWER_TIME), scene.surface(), &text)
            .and_then(|loan| self.paste_lent(&scene, &*loan, &before, &text));
        self.release(Resource::Clipboard);
        pasted.map(|()| Value::Null)
    }

    fn paste_lent(&mut self, scene: &Scene, loan: &dyn Loan, before: &Tree, text: &str) -> Result<()> {
        let platform = self.platform();
        let is_terminal = scene.permit.app().categories.iter().any(|it| it == "TerminalEmulator");
        let keys = if is_terminal && platform == Platform::Linux { "ctrl+shift+v" } else { "mod+v" };
        let unasked = loan.fetches();
        self.send(scene, &Input::Keys(parse_keys(keys, platform)?))?;
        let give_up = Instant::now() + UPTAKE_TIME;
        loop {
            let is_last = Instant::now() >= give_up;
            if loan.fetches() > unasked {
                return self.await_last_fetch(scene, loan);
            }
            // Only the window can tell if fetches cannot be seen, or if the app fetched before the key.
            if unasked != Some(0) && shows_pasted(before, &self.look_in_view(scene, false, &[])?.tree, text) {
                return Ok(());
            }
            if is_last {
                break;
            }
            self.context.pause(Context::POLL * if unasked == Some(0) { 1 } else { 4 })?;
        }
        self.step.uncertain = unasked != Some(0);
        let (app, next) = (scene.app_name(), "name a text field as the target, or use typeText");
        Err(Error::failed(match unasked {
            Some(0) => format!("{app} did not take the text, so nothing was pasted. Either {next}."),
            _ => format!(
                "{app} shows no sign of the pasted text. Look at the window; if it is missing, {next}."
            ),
        }))
    }

    fn await_last_fetch(&mut self, scene: &Scene, loan: &dyn Loan) -> Result<()> {
        let (give_up, mut fetches) = (Instant::now() + UPTAKE_TIME, None);
        while fetches != loan.fetches() && Instant::now() < give_up {
            fetches = loan.fetches();
            self.context.pause(BETWEEN_FETCHES)?;
            self.settle_for_action(scene.handle)?;
        }
        self.bound(scene.handle).unconfirmed = None;
        Ok(())
    }
}

/// The focused field has changed, or the text's start has turned up. A clock that ticks elsewhere is no sign.
fn shows_pasted(before: &Tree, now: &Tree, text: &str) -> bool {
    let first = text.split(['\n', '\t']).map(str::trim).find(|part| !part.is_empty()).unwrap_or(text);
    let sample: String = first.chars().take(SAMPLE_LENGTH).collect();
    let sightings = |tree: &Tree| -> usize {
        let texts = tree.elements().iter().flat_map(|it| it.node.value.iter().chain([&it.node.label]));
        texts.map(|text| text.matches(&sample).count()).sum()
    };
    let was_edited = |field: &Element| {
        before.get(field.index).is_some_and(|was| {
            (&was.node.value, was.node.secret_length) != (&field.node.value, field.node.secret_length)
        })
    };
    let mut focused = now.elements().iter().filter(|it| it.node.is(States::FOCUSED));
    focused.any(was_edited) || sightings(now) > sightings(before)
}
