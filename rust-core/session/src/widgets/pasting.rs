//! Pasting text through the user's clipboard, which is theirs again afterwards.

use std::time::{Duration, Instant};

use desktop::{ClipForm, Context, Error, Input, Loan, Result, States};
use tree::{Element, Tree};

use crate::driver::{Driver, Scene};

const UPTAKE_TIME: Duration = Duration::from_secs(3);
/// An app may fetch the text several times for one paste, and must get the same each time.
const BETWEEN_FETCHES: Duration = Duration::from_millis(150);
/// How much of the text's start is looked for in the window.
const SAMPLE_LENGTH: usize = 24;

/// What showed that an app has taken a paste.
pub enum Uptake {
    Fetched,
    Shown,
}

/// Pastes where an app has its focus. `before` is the window as it is now.
pub fn paste_in_app(driver: &mut Driver, scene: &Scene, before: &Tree, text: &str) -> Result<()> {
    driver.with_clipboard(scene, (ClipForm::Text, text), |driver, loan| {
        paste_lent(driver, scene, loan, before, text)
    })
}

fn paste_lent(driver: &mut Driver, scene: &Scene, loan: &dyn Loan, before: &Tree, text: &str) -> Result<()> {
    let unasked = loan.fetches();
    let is_shown =
        |driver: &mut Driver| Ok(shows_pasted(before, &driver.snapshot_in_view(scene, &[])?.tree, text));
    match send_paste(driver, scene, loan, UPTAKE_TIME, is_shown)? {
        Some(Uptake::Fetched) => return await_last_fetch(driver, loan),
        Some(Uptake::Shown) => return Ok(()),
        None => {}
    }
    driver.step.uncertain = unasked != Some(0);
    let (app, next) = (scene.app_name(), "name a text field as the target, or use typeText");
    Err(Error::failed(match unasked {
        Some(0) => format!("{app} did not take the text, so nothing was pasted. Either {next}."),
        _ => format!("{app} shows no sign of the pasted text. Look at the window; if it is missing, {next}."),
    }))
}

/// Presses the keys for a paste. `None` if there is no sign of it within `limit`.
pub fn send_paste(
    driver: &mut Driver,
    scene: &Scene,
    loan: &dyn Loan,
    limit: Duration,
    mut is_shown: impl FnMut(&mut Driver) -> Result<bool>,
) -> Result<Option<Uptake>> {
    let unasked = loan.fetches();
    driver.send(scene, &Input::Keys(vec![loan.paste_chord()]))?;
    let give_up = Instant::now() + limit;
    loop {
        let is_last = Instant::now() >= give_up;
        if loan.fetches() > unasked {
            return Ok(Some(Uptake::Fetched));
        }
        // Only the window can tell if fetches cannot be seen, or if the app fetched before the key.
        if unasked != Some(0) && is_shown(driver)? {
            return Ok(Some(Uptake::Shown));
        }
        if is_last {
            return Ok(None);
        }
        driver.context.pause(Context::POLL * if unasked == Some(0) { 1 } else { 4 })?;
    }
}

fn await_last_fetch(driver: &mut Driver, loan: &dyn Loan) -> Result<()> {
    let (give_up, mut fetches) = (Instant::now() + UPTAKE_TIME, None);
    while fetches != loan.fetches() && Instant::now() < give_up {
        fetches = loan.fetches();
        driver.context.pause(BETWEEN_FETCHES)?;
        driver.settle_for_action()?;
    }
    driver.bound_mut().unconfirmed = None;
    Ok(())
}

/// The focused field has changed, or the text's start has turned up. A clock that ticks elsewhere is no sign.
fn shows_pasted(before: &Tree, now: &Tree, text: &str) -> bool {
    let first = text.split(['\n', '\t']).map(str::trim).find(|part| !part.is_empty()).unwrap_or(text);
    let sample = printable::clip(first, SAMPLE_LENGTH);
    let sightings = |tree: &Tree| -> usize {
        let texts = tree.elements().iter().flat_map(|it| it.node.value.iter().chain([&it.node.label]));
        texts.map(|text| text.matches(sample).count()).sum()
    };
    let was_edited = |field: &Element| {
        before.get(field.index).is_some_and(|was| {
            (&was.node.value, was.node.secret_length) != (&field.node.value, field.node.secret_length)
        })
    };
    let mut focused = now.elements().iter().filter(|it| it.node.is(States::FOCUSED));
    focused.any(was_edited) || sightings(now) > sightings(before)
}
