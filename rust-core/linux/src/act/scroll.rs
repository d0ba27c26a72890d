//! Scrolling an element into view.

use desktop::{Delivery, Rect, Result, Role};

use super::{Subject, cannot};
use crate::atspi::{COMPONENT, Locator, Object, State, Toolkit, VALUE};

const WHAT: &str = "scroll to it";
const SCROLL_ANYWHERE: u32 = 6;
const MOST_PAGES: usize = 200;

/// A scroll bar, whose values are pixels.
struct Bar {
    object: Object,
    is_horizontal: bool,
    start: f64,
    /// Its values a page apart, from one end to the other.
    pages: Vec<f64>,
}

impl Subject<'_> {
    pub fn scroll_into_view(&self) -> Result<Delivery> {
        let is_unplaced_widget = matches!(self.peer.toolkit, Toolkit::Gtk3 | Toolkit::LibreOffice)
            && matches!(self.element.locator, Locator::Object(_))
            && !self.state.contains(State::SHOWING);
        let is_in_tree_view = self.peer.toolkit == Toolkit::Gtk3
            && matches!(self.element.locator, Locator::Row { .. } | Locator::Cell { .. });
        if is_unplaced_widget || is_in_tree_view {
            return self.page_until_placed();
        }
        self.change(WHAT, vec![self.object.call(COMPONENT, "ScrollTo", &SCROLL_ANYWHERE)])
    }

    /// GTK 3.24 does not scroll to a widget or a cell, and says where one is only while it is in view.
    fn page_until_placed(&self) -> Result<Delivery> {
        let pane =
            self.peer.ancestor(self.context, &self.object, Role::ScrollArea)?.ok_or_else(|| cannot(WHAT))?;
        let view = self.place_of(&pane)?.ok_or_else(|| cannot(WHAT))?;
        let bars = self.bars_of(&pane, view)?;
        let mut stops = vec![Vec::new()];
        for bar in &bars {
            let extended = |stop: &Vec<f64>| {
                bar.pages.iter().map(|&page| [&stop[..], &[page]].concat()).collect::<Vec<_>>()
            };
            stops = stops.iter().flat_map(extended).take(MOST_PAGES).collect();
        }
        let here = bars.iter().map(|bar| bar.start).collect();
        for stop in std::iter::once(here).chain(stops) {
            self.move_bars(&bars, stop.iter().copied())?;
            let Some(frame) = self.place_of(&self.object)? else { continue };
            let (middle, goal) = (view.center(), frame.center());
            let fits_across = frame.x >= view.x && goal.x <= view.x + view.width;
            let across = if fits_across { 0.0 } else { goal.x - middle.x };
            let rest = |bar: &Bar| if bar.is_horizontal { across } else { goal.y - middle.y };
            self.move_bars(&bars, bars.iter().zip(stop).map(|(bar, value)| value + rest(bar)))?;
            return Ok(Delivery::Sent);
        }
        self.move_bars(&bars, bars.iter().map(|bar| bar.start))?;
        Err(cannot(WHAT))
    }

    fn move_bars(&self, bars: &[Bar], values: impl Iterator<Item = f64>) -> Result<()> {
        let calls = bars.iter().zip(values).map(|(bar, value)| bar.object.set_number(value));
        self.peer.bus.batch(self.context, calls).map(drop)
    }

    fn place_of(&self, object: &Object) -> Result<Option<Rect>> {
        Ok(self.call(object.extents(self.peer.toolkit))?.extents().filter(|frame| !frame.is_empty()))
    }

    fn bars_of(&self, pane: &Object, view: Rect) -> Result<Vec<Bar>> {
        let mut bars = Vec::new();
        for object in self.call(pane.ask("GetChildren"))?.objects() {
            if self.peer.role_of(self.context, &object)? != Role::ScrollBar {
                continue;
            }
            let questions =
                ["MinimumValue", "MaximumValue", "CurrentValue"].map(|name| object.get(VALUE, name));
            let [min, max, start] =
                self.peer.bus.calls(self.context, questions)?.map(|it| it.property::<f64>().unwrap_or(0.0));
            let state = self.call(object.ask("GetState"))?.state().unwrap_or_default();
            let is_horizontal = state.contains(State::HORIZONTAL);
            let page = 0.9 * if is_horizontal { view.width } else { view.height };
            let before_end = (0..MOST_PAGES).map(|it| min + page * it as f64).take_while(|&it| it < max);
            bars.push(Bar { object, is_horizontal, start, pages: before_end.chain([max]).collect() });
        }
        Ok(bars)
    }
}
