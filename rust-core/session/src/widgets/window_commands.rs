//! Running a menu's command by the window's name for it, where opening the menu would take the user's focus.

use desktop::{Action, ElementAction, ErrorKind, Result};
use tree::Pattern;

use crate::driver::{Driver, Scene};

/// False if no command, or more than one, has the item's very words as its name.
pub fn run_command_for(driver: &mut Driver, scene: &Scene, path: &[Pattern]) -> Result<bool> {
    let item = match path {
        [item] => item,
        [menu, item] if menu.matches("Main Menu") => item,
        _ => return Ok(false),
    };
    if item.is_regex() || driver.step.foreground {
        return Ok(false);
    }
    if driver.snapshot(scene)?.tree.root().node.details().commands.is_empty() {
        return Ok(false);
    }
    // The last action may be about to enable it.
    driver.settle_for_read()?;
    let tree = driver.snapshot(scene)?.tree;
    let window = &tree.root().node;
    let is_it =
        |name: &&String| name.split_once('.').is_some_and(|(_, own)| letters(own) == letters(item.source()));
    let [command] = window.details().commands.iter().filter(is_it).collect::<Vec<_>>()[..] else {
        return Ok(false);
    };
    let has_run =
        match driver.try_act(scene, &Action::Element(window.key, ElementAction::Named(command.clone()))) {
            Err(error) if error.kind == ErrorKind::NotFocused => false,
            has_run => has_run?,
        };
    if has_run {
        driver
            .output
            .notice(&format!("Note: {item} ran as the window's command {command}, with no menu opened."));
    }
    Ok(has_run)
}

fn letters(words: &str) -> String {
    words.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
