//! Which of the compositor's panes an app's window is. Neither AT-SPI nor X knows the compositor's ids.

use std::collections::HashMap;

use desktop::{Rect, Window, WindowId};
use parking_lot::Mutex;

use super::adapter::{Pane, Stage};

/// How far two sizes may differ and still be one, for rounding and thin borders.
const SLACK: f64 = 3.0;

#[derive(Default)]
pub struct Pairs(Mutex<HashMap<WindowId, String>>);

impl Pairs {
    /// `windows` are all those of process `pid`, oldest first. A pair lasts, since titles and sizes change.
    pub fn find<'s>(&self, stage: &'s Stage, pid: u32, windows: &[Window], id: WindowId) -> Option<&'s Pane> {
        let mut pairs = self.0.lock();
        pairs.retain(|_, pane| stage.get(pane).is_some());
        for window in windows {
            if !pairs.contains_key(&window.id) {
                let is_free = |pane: &&Pane| pairs.values().all(|taken| *taken != pane.id);
                let own = stage.panes.iter().filter(|pane| pane.pid == pid && !pane.is_popup).filter(is_free);
                let unpaired: Vec<&Window> =
                    windows.iter().filter(|it| !pairs.contains_key(&it.id)).collect();
                let pane = choose(own.collect(), window, &unpaired);
                pairs.extend(pane.map(|pane| (window.id, pane.id.clone())));
            }
        }
        stage.get(pairs.get(&id)?)
    }

    pub fn window_of(&self, pane: &Pane) -> Option<WindowId> {
        self.0.lock().iter().find(|(_, id)| **id == pane.id).map(|(window, _)| *window)
    }
}

fn choose<'s>(panes: Vec<&'s Pane>, window: &Window, unpaired: &[&Window]) -> Option<&'s Pane> {
    let likeness = |window: &Window, pane: &Pane| {
        // Qt leaves the app's name out of a title, and KWin numbers equal ones.
        let begins_alike = !window.title.is_empty() && pane.title.starts_with(window.title.trim_end());
        (begins_alike, pane.title == window.title, has_size(pane.frame, window.frame.scaled(pane.zoom)))
    };
    let best = panes.iter().map(|pane| likeness(window, pane)).max()?;
    let is_lone = panes.len() == 1 && unpaired.len() == 1;
    let likeliest: Vec<&Pane> = panes.into_iter().filter(|pane| likeness(window, pane) == best).collect();
    // Both lists are oldest first, so twins pair off in order, once each has its pane.
    let rivals = unpaired.iter().filter(|other| likeness(other, likeliest[0]) >= best).count();
    let is_clear = best != (false, false, false) && rivals == likeliest.len();
    (is_lone || is_clear).then(|| likeliest[0])
}

fn has_size(one: Rect, other: Rect) -> bool {
    (one.width - other.width).abs() <= SLACK && (one.height - other.height).abs() <= SLACK
}

/// Where an app's own area of this size lies on the screen. GTK 3 counts its shadow in, and Qt leaves out the
/// border and title bar that it draws.
pub fn place(size: Rect, pane: &Pane) -> Rect {
    let size = size.scaled(pane.zoom);
    let exact = [Some(pane.frame), pane.buffer].into_iter().flatten().find(|area| has_size(*area, size));
    let side = (pane.frame.width - size.width) / 2.0;
    let inside = (pane.frame.x + side, pane.frame.bottom() - side - size.height);
    // A covered window that has been resized is not drawn anew, and the compositor has its old size.
    let with_shadow = pane.buffer.filter(|_| side < 0.0);
    let (x, y) = exact.or(with_shadow).map_or(inside, |area| (area.x, area.y));
    Rect::new(x, y, size.width, size.height).rounded()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pane(id: &str, title: &str) -> Pane {
        let frame = Rect::new(100.0, 50.0, 402.0, 340.0);
        Pane { id: id.into(), pid: 7, title: title.into(), frame, zoom: 1.0, ..Pane::default() }
    }

    fn paired(panes: &[Pane], titles: &[&str]) -> Vec<Option<String>> {
        let window = |(id, title): (u64, &&str)| Window {
            id: WindowId(id),
            title: (*title).into(),
            ..Window::default()
        };
        let (windows, pairs): (Vec<_>, _) = ((0..).zip(titles).map(window).collect(), Pairs::default());
        let stage = Stage { panes: panes.to_vec(), ..Stage::default() };
        windows.iter().map(|it| pairs.find(&stage, 7, &windows, it.id).map(|pane| pane.id.clone())).collect()
    }

    #[test]
    fn windows_are_paired_by_title_and_twins_in_order_or_not_at_all() {
        let some = |id: &str| Some(id.to_owned());
        assert_eq!(paired(&[pane("a", "KCalc")], &[""]), [some("a")]);
        assert_eq!(
            paired(&[pane("a", "Two — KWrite"), pane("b", "One — KWrite")], &["One ", "Two "]),
            [some("b"), some("a")]
        );
        assert_eq!(
            paired(&[pane("a", "Notes"), pane("b", "Notes")], &["Notes", "Notes"]),
            [some("a"), some("b")]
        );
        assert_eq!(paired(&[pane("a", "Notes")], &["Notes", "Notes"]), [None, None]);
        assert_eq!(paired(&[pane("a", "Notes")], &["Print", "Notes"]), [None, some("a")]);
    }

    #[test]
    fn an_area_lies_below_the_title_bar_that_its_app_draws() {
        assert_eq!(
            place(Rect::new(0.0, 0.0, 400.0, 300.0), &pane("a", "")),
            Rect::new(101.0, 89.0, 400.0, 300.0)
        );
    }
}
