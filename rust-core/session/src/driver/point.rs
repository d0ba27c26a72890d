//! Pixels as targets, and elements as places to point at, scrolled into view if need be.

use std::time::Duration;

use api::{Target, WindowRef};
use desktop::{Action, ElementAction, ErrorKind, Input, Point, Rect, Result, Role, States};
use tree::{Element, Tree, number};

use super::{Driver, Found, Include, Located, Scene, Search, unless_gone};

const SCROLL_TIME: Duration = Duration::from_secs(1);
const MOST_WHEEL_STEPS: usize = 8;
/// A scroll bar may cover this much of a row at the edge of its view.
const SLIVER_POINTS: f64 = 16.0;
const TALLEST_ROW_POINTS: f64 = 160.0;

impl Driver<'_, '_> {
    /// The window that the script's coordinates came from, if they still mean the same there.
    pub(super) fn scene_for_point(&mut self, search: &Search) -> Result<Scene> {
        let pictured = self.bound_mut().windows.last_pictured.map(WindowRef::Id);
        let there = Search { window: search.window.clone().or(pictured.clone()), ..*search };
        let scene = self.ready_scene(&there).map_err(|error| match error.kind {
            ErrorKind::Gone if search.window.is_none() && pictured.is_some() => gone!("A point belongs to the window last read or captured. {error} Take a new screenshot, or pass {{window}}."),
            _ => error,
        })?;
        let before = self.bound_mut().windows.memory(scene.window.id).pictured;
        if before.is_some_and(|frame| frame.local() != scene.window.frame.local()) {
            return Err(refused!(
                "{} has been resized since it was last read or captured, so its points have moved. Take a new screenshot.",
                self.mention_window(&scene)
            ));
        }
        Ok(scene)
    }

    /// Where to point for a target, in window points.
    pub fn aim(&mut self, target: &Target, search: &Search) -> Result<(Scene, Point)> {
        self.aim_by(target, search, Self::aim_at)
    }

    /// The same, where `choose` gives the point for a target that is an element.
    pub fn aim_by(
        &mut self,
        target: &Target,
        search: &Search,
        choose: impl FnOnce(&mut Self, &Located) -> Result<Point>,
    ) -> Result<(Scene, Point)> {
        if let Target::Text(query) = target {
            return self.aim_at_text(query, search);
        }
        if let Target::Point(pixel) = target {
            let scene = self.scene_for_point(search)?;
            let point = to_point(&scene, *pixel)?;
            self.step.note_point(*pixel);
            self.trail_point(&scene, *pixel);
            return Ok((scene, point));
        }
        match self.locate_or_read(target, search)? {
            Found::Element(located) => choose(self, &located).map(|point| (located.scene, point)),
            Found::Words(scene, point) => Ok((*scene, point)),
        }
    }

    /// The middle of the element's visible part, after scrolling it into view if need be.
    pub fn aim_at(&mut self, located: &Located) -> Result<Point> {
        if let Some(web) = self.page_of(&located.scene) {
            return self.aim_in_page(&*web, located);
        }
        let shown = self.within_reach(located)?;
        let point = reachable_frame(&shown).unwrap_or_default().center();
        if shown.tree.popup(&shown.element).is_none() {
            refuse_covered(&shown.tree, point, &shown.mention())?;
        }
        Ok(point)
    }

    /// The first click on a row that is cut off scrolls it in, and a second would hit its neighbour (seen here in Qt 5).
    pub fn aim_to_click_twice(&mut self, located: &Located) -> Result<Point> {
        if !self.bound().abilities.is_on_desktop || !located.node().is(States::SELECTABLE) {
            return self.aim_at(located);
        }
        let shown = self.within_reach(located)?;
        let at = self.aim_at(&shown)?;
        let is_cut = |(part, whole): &(Rect, Rect)| {
            part.height < whole.height - 1.0 && whole.height < TALLEST_ROW_POINTS
        };
        let Some((part, whole)) = reachable_frame(&shown).zip(shown.node().frame).filter(is_cut) else {
            return Ok(at);
        };
        self.send(&shown.scene, &Input::Scroll { at, dx: 0, dy: if part.y > whole.y { -1 } else { 1 } })?;
        self.settle_for_read()?;
        let is_same = |now: &Located| now.tree.identity(&now.element) == shown.tree.identity(&shown.element);
        let now = self.await_element(&shown, Duration::ZERO, is_same)?;
        self.aim_at(
            &now.map_err(|_| failed!("{shown} went away as it was scrolled into view. Read the window."))?,
        )
    }

    /// The element as it is once the pointer can reach it.
    pub fn within_reach(&mut self, located: &Located) -> Result<Located> {
        if reachable_frame(located).is_some() { Ok(located.clone()) } else { self.scroll_into_view(located) }
    }

    /// Watches an element until it passes `test`. The inner error is the element as last seen, if it is still there.
    pub fn await_element(
        &mut self,
        located: &Located,
        timeout: Duration,
        mut test: impl FnMut(&Located) -> bool,
    ) -> Result<std::result::Result<Located, Option<Box<Located>>>> {
        let mut latest = None;
        let scene = &located.scene;
        let branch: Vec<_> = located.tree.branch(&located.element).iter().map(|part| part.index).collect();
        let closed_menus = located.node().is(States::IN_CLOSED_MENU);
        let include = Include { closed_menus, only_in_view: true, indices: &branch, target: None };
        let passed = self.retry(timeout, |driver| {
            let tree = unless_gone(driver.snapshot_with(scene, include))?.map(|snapshot| snapshot.tree);
            latest = tree.and_then(|tree| {
                let element = tree.get(located.element.index)?.clone();
                Some(Located { scene: scene.clone(), tree, element })
            });
            Ok(latest.take_if(|now| test(now)))
        })?;
        Ok(passed.ok_or(latest.map(Box::new)))
    }

    pub fn scroll_into_view(&mut self, located: &Located) -> Result<Located> {
        let unreachable = || {
            let next = if located.node().is(States::IN_CLOSED_MENU) {
                "Open its menu"
            } else {
                "Scroll it into view"
            };
            unsupported!("{located} is not on screen, so the pointer cannot reach it. {next} first.")
        };
        let action = Action::Element(located.node().key, ElementAction::ScrollIntoView);
        if !self.try_act(&located.scene, &action)? {
            return self.wheel_into_view(located)?.ok_or_else(unreachable);
        }
        // Scrolling is often animated, so the element has to be seen twice in one place.
        let mut before = None;
        let at_rest = |now: &Located| {
            let frame = reachable_frame(now);
            std::mem::replace(&mut before, frame) == frame && frame.is_some()
        };
        self.await_element(located, SCROLL_TIME, at_rest)?.map_err(|_| unreachable())
    }

    /// Where the backend cannot be asked to show an element, its scroll area is wheeled towards it.
    fn wheel_into_view(&mut self, located: &Located) -> Result<Option<Located>> {
        let (mut now, mut line_points) = (located.clone(), Input::LINE_POINTS);
        for _ in 0..MOST_WHEEL_STEPS {
            let window = now.scene.window.frame.local();
            // A Qt table or list scrolls by itself, and lists no scroll bar.
            let cuts_it_off = |view: &Element| {
                let frames = body_of(&now.tree, view).zip(now.node().frame);
                frames.is_some_and(|(body, own)| !body.contains(own.center()))
            };
            let scroller = now.tree.lineage(&now.element).skip(1).find(|it| it.scrolls() || cuts_it_off(it));
            let Some((scroller, frame)) = scroller.zip(now.node().frame) else { break };
            let Some(area) = now.tree.visible_frame(scroller, window) else { break };
            let area = body_of(&now.tree, scroller).and_then(|body| body.intersection(area)).unwrap_or(area);
            let lines = |distance: f64, reach: f64, line_points: f64| {
                let lines = (distance / line_points).abs().max(1.0).copysign(distance);
                if distance.abs() < reach / 2.0 { 0 } else { lines as i32 }
            };
            let (middle, goal) = (area.center(), frame.center());
            let dx = lines(goal.x - middle.x, area.width, Input::LINE_POINTS);
            let dy = lines(goal.y - middle.y, area.height, line_points);
            let Some(x) = safe_column(now.tree.branch(scroller), area) else { break };
            self.send(&now.scene, &Input::Scroll { at: Point::new(x, middle.y), dx, dy })?;
            self.settle_for_read()?;
            match self.await_element(&now, Duration::ZERO, |it| reachable_frame(it).is_some())? {
                Ok(shown) => return Ok(Some(shown)),
                Err(Some(moved)) if moved.node().frame != Some(frame) => {
                    // A view may scroll by rows, however tall they are.
                    let travelled = moved.node().frame.map_or(0.0, |it| (it.y - frame.y).abs());
                    if dy != 0 && travelled > 0.0 {
                        line_points = travelled / f64::from(dy.abs());
                    }
                    now = *moved;
                }
                Err(_) => break,
            }
        }
        Ok(None)
    }
}

/// Fails if an open menu lies over the point.
pub fn refuse_covered(tree: &Tree, point: Point, mention: &str) -> Result<()> {
    let covers =
        |menu: &&Element| menu.node.is(States::POPUP) && menu.node.frame.is_some_and(|it| it.contains(point));
    match tree.elements().iter().find(covers) {
        Some(menu) => {
            Err(refused!("{mention} is covered by {menu}. Close that first, with pressKey(\"Escape\")."))
        }
        None => Ok(()),
    }
}

pub fn visible_frame(located: &Located) -> Option<Rect> {
    located.tree.visible_frame(&located.element, located.scene.window.frame.local())
}

/// The visible part, without what a table's headers or edges cover. `None` if only a sliver of a row is left.
fn reachable_frame(located: &Located) -> Option<Rect> {
    let (tree, shown) = (&located.tree, visible_frame(located)?);
    let mut around = tree.lineage(&located.element).take_while(|it| !it.node.is(States::POPUP));
    let is_row = |it: &Element| it.node.is(States::WANTS_CLICK) && it.node.is(States::SELECTABLE);
    let Some(body) = around.find(|it| is_row(it)).and_then(|_| around.find_map(|it| body_of(tree, it)))
    else {
        return Some(shown);
    };
    let height = located.node().frame?.height;
    shown
        .intersection(body)
        .filter(|part| part.height >= (height / 2.0).min(body.height / 2.0).min(SLIVER_POINTS))
}

/// Where a table or a list draws its rows.
fn body_of(tree: &Tree, view: &Element) -> Option<Rect> {
    let frame = view.node.frame.filter(|_| view.node.role.is_table() || view.node.role == Role::List)?;
    let is_header = |it: &&Element| it.node.role == Role::ColumnHeader;
    let headers = tree.branch(view)[1..].iter().take_while(is_header).filter_map(|it| it.node.frame);
    let top = headers.map(|it| it.y + it.height).fold(frame.y, f64::max);
    Some(Rect::new(frame.x, top, frame.width, frame.y + frame.height - top)).filter(|body| !body.is_empty())
}

pub fn to_point(scene: &Scene, pixel: Point) -> Result<Point> {
    scene.view.to_point(pixel).ok_or_else(|| {
        invalid!("[{}, {}] is outside the window, whose image is {}x{}. Points are pixels of getScreenshot(), from the \
             window's top-left corner.", number(pixel.x), number(pixel.y), scene.view.width, scene.view.height)
    })
}

/// The smallest element that shows at a pixel.
pub fn element_at<'t>(scene: &Scene, tree: &'t Tree, pixel: Point) -> Result<&'t Element> {
    let point = to_point(scene, pixel)?;
    let area = |element: &Element| {
        let frame =
            tree.visible_frame(element, scene.window.frame.local()).filter(|frame| frame.contains(point))?;
        Some((frame.width * frame.height) as u64)
    };
    let under = tree.elements().iter().rev().filter_map(|element| Some((area(element)?, element)));
    Ok(under.min_by_key(|(area, _)| *area).map_or(tree.root(), |(_, element)| element))
}

/// Where to turn the wheel to scroll `content`, which is a scroll area or fills one.
pub fn wheel_point(tree: &Tree, content: &Element, window: Rect) -> Option<Point> {
    let area = tree.visible_frame(content, window)?;
    Some(Point::new(safe_column(tree.branch(content), area)?, area.center().y))
}

/// A place to turn the wheel where no slider or combo box will pass under it and have its value changed.
fn safe_column(content: &[Element], area: Rect) -> Option<f64> {
    let takes_wheel = |role| matches!(role, Role::Slider | Role::Stepper | Role::ComboBox | Role::TabList);
    let hazards =
        content.iter().filter(|element| takes_wheel(element.node.role)).filter_map(|it| it.node.frame);
    let is_clear = |x: &f64| hazards.clone().all(|hazard| !(hazard.x..hazard.x + hazard.width).contains(x));
    // The edge of a table may lie under a splitter's handle.
    let middle = content.iter().take(2).any(|it| it.node.role.is_table()).then_some(area.center().x);
    middle.into_iter().chain([area.x + 3.0, area.center().x, area.x + area.width - 20.0]).find(is_clear)
}
