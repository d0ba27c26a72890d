//! A file dialog that takes a path only in a sheet of its own, as the Mac's panels do.
//!
//! How they behave is reported by other projects, for macOS 15; we have not seen it.

use std::path::Path;
use std::time::Duration;

use api::WindowRef;
use desktop::{PanelPart, Result, States, WindowId};
use tree::{Element, Tree, quote};

use super::focus::focus_element;
use super::text_field::set_text;
use super::value::send_keys;
use crate::driver::{Driver, Located, unless_gone};
use crate::gate::show_path;

const GO_TO_KEYS: &str = "mod+shift+g";
const SHEET_TIME: Duration = Duration::from_secs(3);

pub fn is_panel(element: &Element) -> bool {
    let part = element.node.details().panel_part;
    element.depth == 0 && matches!(part, Some(PanelPart::OpenPanel | PanelPart::SavePanel))
}

/// Gives the panel once it is ready to accept the file.
pub fn point_panel_at(driver: &mut Driver, panel: &Located, file: &Path) -> Result<Located> {
    let folder = file.parent().unwrap_or(file);
    let saves = panel.node().details().panel_part == Some(PanelPart::SavePanel);
    // In the field for a name, a path would become a name with slashes.
    go_to(driver, panel, if saves { folder } else { file })?;
    driver.settle_for_read()?;
    if saves {
        let has_field = |now: &Located| part(&now.tree, PanelPart::NameField).is_some();
        let now = await_panel(driver, panel, has_field)?;
        let field = part(&now.tree, PanelPart::NameField)
            .ok_or_else(|| failed!("The panel has no field for a name. Read it."))?;
        set_text(driver, &now.beside(field), &file.file_name().unwrap_or_default().to_string_lossy())?;
    }
    let has_arrived = |now: &Located| shows(now, folder) || !saves && file.is_dir() && shows(now, file);
    let can_accept = |now: &Located| {
        now.inside().iter().any(|it| it.node.details().is_default && !it.node.is(States::DISABLED))
    };
    let now = await_panel(driver, panel, |now| has_arrived(now) && can_accept(now))?;
    if !has_arrived(&now) {
        return Err(failed!(
            "The panel was sent to {}, but shows the folder {}. Nothing was accepted: read it.",
            show_path(folder),
            quote(shown_folder(&now).unwrap_or_default(), 80)
        ));
    }
    if !can_accept(&now) {
        return Err(failed!(
            "The panel does not accept {}. It may want another kind of file: read it.",
            show_path(file)
        ));
    }
    Ok(now)
}

fn part(tree: &Tree, wanted: PanelPart) -> Option<&Element> {
    tree.elements().iter().find(|it| it.node.details().panel_part == Some(wanted))
}

/// The panel as it is once it passes the test, or else when the time is up.
fn await_panel(driver: &mut Driver, panel: &Located, test: impl Fn(&Located) -> bool) -> Result<Located> {
    let now = driver.await_element(panel, SHEET_TIME, test)?;
    now.or_else(|last| last.map(|last| *last).ok_or(())).map_err(|()| {
        failed!("The panel closed before its file was confirmed. Read the app to see what it took.")
    })
}

fn shown_folder(panel: &Located) -> Option<&str> {
    part(&panel.tree, PanelPart::Folder)?.node.value.as_deref()
}

/// Also true where it cannot be told: a volume or a translated folder shows under another name.
fn shows(panel: &Located, folder: &Path) -> bool {
    let Some(shown) = shown_folder(panel) else { return true };
    let real = folder.canonicalize().unwrap_or_else(|_| folder.into());
    // The file system knows which spellings are one name, in case and in accents.
    let is_named = |folder: &Path| folder.with_file_name(shown).canonicalize().is_ok_and(|it| it == real);
    is_named(folder) || is_named(&real) || real.parent().is_none() || real.join(".localized").exists()
}

fn go_to(driver: &mut Driver, panel: &Located, place: &Path) -> Result<()> {
    let field = open_sheet(driver, panel)?;
    let outcome = enter_place(driver, &field, place);
    // The sheet would keep the next call from the panel.
    if outcome.is_err() && is_open(driver, field.scene.window.id)? {
        send_keys(driver, &field, "Escape")?;
    }
    outcome
}

fn enter_place(driver: &mut Driver, field: &Located, place: &Path) -> Result<()> {
    focus_element(driver, field)?;
    set_text(driver, field, &place.to_string_lossy())?;
    driver.settle_for_read()?;
    send_keys(driver, field, "Return")?;
    let closed = driver.retry(SHEET_TIME, |driver| {
        driver.prolong_action();
        Ok((!is_open(driver, field.scene.window.id)?).then_some(()))
    })?;
    closed.ok_or_else(|| {
        failed!("The panel would not go to {}. Nothing was accepted: read it.", show_path(place))
    })
}

fn is_open(driver: &mut Driver, window: WindowId) -> Result<bool> {
    driver.survey()?;
    Ok(driver.bound().windows.get(window).is_some())
}

/// The shortcut is in no menu, and an app in the background may ignore such keys.
fn open_sheet(driver: &mut Driver, panel: &Located) -> Result<Located> {
    send_keys(driver, panel, GO_TO_KEYS)?;
    let mut field = await_sheet(driver, panel)?;
    if field.is_none() && driver.step.route != Some("foreground") {
        driver.claim_foreground(&panel.scene, Some("The panel ignored its shortcut in the background."))?;
        driver.step.foreground = true;
        send_keys(driver, panel, GO_TO_KEYS)?;
        let app = panel.scene.app_name();
        driver.output.notice(&format!("Note: input to {app} went by the foreground route."));
        field = await_sheet(driver, panel)?;
    }
    field.ok_or_else(|| {
        failed!("The panel showed no field for a path. Read it, and pick the file from its list.")
    })
}

fn await_sheet(driver: &mut Driver, panel: &Located) -> Result<Option<Located>> {
    driver.retry(SHEET_TIME, |driver| {
        driver.survey()?;
        let sheet = driver.bound().windows.blocker(&panel.scene.window).map(|it| WindowRef::Id(it.id));
        let Some(sheet) = sheet else { return Ok(None) };
        let read = driver.scene(Some(&sheet)).and_then(|scene| Ok((driver.snapshot(&scene)?.tree, scene)));
        let Some((tree, scene)) = unless_gone(read)? else { return Ok(None) };
        Ok(part(&tree, PanelPart::PathField).map(|field| Located::new(&scene, &tree, field)))
    })
}
