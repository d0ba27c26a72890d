//! Scrolling by the distance that was asked for.
//!
//! AppKit moves about 10 points for a line of the wheel, and twice that where both background routes deliver.
//! So the first lines are measured, and the rest follow from them.

use std::time::Duration;

use desktop::{Input, Point, Rect, Result};

use super::pointer::Pointer;
use crate::act::set;
use crate::attributes::Attributes;
use crate::ax::Ax;
use crate::native::{Handle, Read, Value};
use crate::wait;

const MOVE_TIMEOUT: Duration = Duration::from_millis(250);
const POLL: Duration = Duration::from_millis(25);
/// Less than this was cut short by the end of the content.
const LEAST_POINTS_PER_LINE: f64 = 8.0;
const MAX_DEPTH: usize = 30;
const MAX_CHILDREN: u64 = 200;

#[derive(Clone, Copy)]
enum Axis {
    Across,
    Down,
}

impl Axis {
    /// The start and the length of a frame along it.
    fn span(self, frame: Rect) -> (f64, f64) {
        match self {
            Self::Across => (frame.x, frame.width),
            Self::Down => (frame.y, frame.height),
        }
    }

    fn turn(self, pointer: &mut Pointer, at: Point, lines: i32) -> Result<()> {
        match self {
            Self::Across => pointer.turn_wheel(at, lines, 0),
            Self::Down => pointer.turn_wheel(at, 0, lines),
        }
    }
}

struct ScrollArea {
    area: Attributes,
    /// The view that moves inside it.
    content: Handle,
    /// The content is rows or text, in which nothing else takes the wheel.
    is_plain: bool,
}

pub fn scroll(pointer: &mut Pointer, window: Handle, at: Point, dx: i32, dy: i32) -> Result<()> {
    let ax = pointer.sender.ax;
    let on_screen = Point::new(pointer.frame.x + at.x, pointer.frame.y + at.y);
    // A page's frame stays where it is as the page scrolls, so there is nothing to measure.
    let area = if ax.app.is_chromium { None } else { ScrollArea::at(ax, window, on_screen)? };
    pointer.approach(at)?;
    let Some(area) = area else { return pointer.turn_wheel(at, dx, dy) };
    for (axis, lines) in [(Axis::Down, dy), (Axis::Across, dx)] {
        if lines != 0 {
            area.scroll(pointer, at, axis, lines)?;
        }
    }
    Ok(())
}

impl ScrollArea {
    /// The innermost one at a point of the screen.
    fn at(ax: &Ax, window: Handle, point: Point) -> Result<Option<Self>> {
        let attributes = ["AXRole", "AXPosition", "AXSize", "AXVerticalScrollBar", "AXHorizontalScrollBar"];
        let counted = |element| Read { counts: vec!["AXChildren".into()], ..Read::of(element, &attributes) };
        let (mut holder, mut innermost) = (ax.read_one(counted(window))?, None);
        for _ in 0..MAX_DEPTH {
            if holder.role() == "AXWebArea" {
                return Ok(None);
            }
            if holder.count("AXChildren") > MAX_CHILDREN {
                break;
            }
            let listed = ax.get(holder.element, &["AXChildren"])?;
            let mut children =
                ax.read_all(listed.elements("AXChildren").iter().copied().map(counted).collect())?;
            children.retain(|child| child.role() != "AXScrollBar");
            if holder.role() == "AXScrollArea"
                && let Some(content) = children.first()
            {
                let is_plain = matches!(content.role(), "AXTable" | "AXOutline" | "AXList" | "AXTextArea");
                innermost = Some(Self { area: holder, content: content.element, is_plain });
            }
            match children.into_iter().rfind(|child| child.frame().is_some_and(|frame| frame.contains(point)))
            {
                Some(child) => holder = child,
                None => break,
            }
        }
        Ok(innermost)
    }

    fn scroll(&self, pointer: &mut Pointer, at: Point, axis: Axis, lines: i32) -> Result<()> {
        let (ax, direction) = (pointer.sender.ax, lines.signum());
        let wanted = f64::from(lines.abs()) * Input::LINE_POINTS;
        let start = self.offset(ax, axis)?;
        axis.turn(pointer, at, direction)?;
        let per_line = self.distance_moved(ax, axis, start)?;
        if per_line == 0.0 {
            // The view takes no wheel, or is at its end, or something inside it scrolls in its place.
            axis.turn(pointer, at, lines - direction)?;
            if self.is_plain && self.distance_moved(ax, axis, start)? == 0.0 {
                self.move_bar(ax, axis, wanted.copysign(lines.into()))?;
            }
            return Ok(());
        }
        let more = ((wanted - per_line) / per_line.max(LEAST_POINTS_PER_LINE)).round().max(0.0);
        axis.turn(pointer, at, more as i32 * direction)
    }

    fn content_span(&self, ax: &Ax, axis: Axis) -> Result<(f64, f64)> {
        let content = ax.read_all(vec![Read::of(self.content, &["AXPosition", "AXSize"])])?.remove(0);
        Ok(axis.span(content.frame().unwrap_or_default()))
    }

    fn offset(&self, ax: &Ax, axis: Axis) -> Result<f64> {
        Ok(self.content_span(ax, axis)?.0)
    }

    /// A scroll is animated, so the content has to be seen twice in one place.
    fn distance_moved(&self, ax: &Ax, axis: Axis, start: f64) -> Result<f64> {
        let mut latest = start;
        wait::holds_every(ax.context, MOVE_TIMEOUT, POLL, || {
            let earlier = std::mem::replace(&mut latest, self.offset(ax, axis)?);
            Ok(latest != start && latest == earlier)
        })?;
        Ok((latest - start).abs())
    }

    /// The route that needs no event. A scroll bar's value runs from 0 to 1.
    fn move_bar(&self, ax: &Ax, axis: Axis, points: f64) -> Result<()> {
        let name = match axis {
            Axis::Across => "AXHorizontalScrollBar",
            Axis::Down => "AXVerticalScrollBar",
        };
        let Some(bar) = self.area.link(name) else { return Ok(()) };
        let bar = ax.read_one(Read { settable: vec!["AXValue".into()], ..Read::of(bar, &["AXValue"]) })?;
        let hidden = self.content_span(ax, axis)?.1 - axis.span(self.area.frame().unwrap_or_default()).1;
        if let Some(now) = bar.number("AXValue")
            && bar.can_set("AXValue")
            && hidden > 0.0
        {
            let next = (now + points / hidden).clamp(0.0, 1.0);
            if next != now {
                // The next read shows how far it went.
                _ = set(ax, bar.element, "AXValue", Value::Number(next))?;
            }
        }
        Ok(())
    }
}
