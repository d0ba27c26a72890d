//! Qt calls a view's current cell focused wherever the keyboard is, and says nothing of the view (seen here in 5.15).

use desktop::Role;

use super::item::{Item, Standing};
use crate::atspi::{Locator, Object, State};

/// Leaves the focus only to a cell whose view may have the keyboard. `last` is what last announced that it took it.
pub fn correct(items: &mut [Item], last: Option<&Object>) {
    let is_widget = |item: &&Item| {
        item.standing == Standing::Shown
            && item.parent.is_some()
            && !matches!(item.role(), Role::Tab | Role::Menu | Role::MenuItem | Role::MenuBar)
    };
    let mut widgets = items.iter().filter(is_widget);
    let shown = widgets.clone().find(|item| item.place.is_none() && item.is(State::FOCUSED));
    // In the background no widget shows the focus.
    let Some(holder) = shown.or_else(|| widgets.find(|item| Some(&item.object) == last)) else { return };
    let view = view_of(holder).unwrap_or(&holder.object).clone();
    for item in items.iter_mut().filter(|item| view_of(item).is_some_and(|own| *own != view)) {
        item.state.iter_mut().for_each(|state| *state -= State::FOCUSED);
    }
}

fn view_of(item: &Item) -> Option<&Object> {
    if let Some(Locator::Cell { table, .. }) = &item.place { Some(table) } else { None }
}
