//! Reads a window breadth first. Each crossing carries one level, and the follow-ups of the level above.

mod build;
mod excel;
mod habit;
pub mod item;
pub mod rows;
mod words;

use std::collections::HashSet;

use desktop::{Cut, ErrorKind, Node, Result, Role, Scope, Snapshot, Window};

use crate::attributes::Attributes;
use crate::ax::Ax;
use crate::native::{Handle, Read};
use crate::native_records::{AX_CANNOT_COMPLETE, AX_INVALID_ELEMENT};
use crate::{roles, windows};
pub use habit::Habit;
use item::Item;

const OF_APP: &[&str] = &["AXMenuBar", "AXExtrasMenuBar", "AXChildren", "AXWindows", "AXFocusedUIElement"];

#[derive(Clone, Copy, PartialEq)]
enum Step {
    First,
    Second,
    FirstRows,
    TitleRole,
    TitleValue,
}

struct Job {
    index: usize,
    step: Step,
    read: Read,
    is_retry: bool,
}

struct Walk<'a> {
    ax: &'a Ax<'a>,
    scope: &'a Scope,
    items: Vec<Item>,
    visited: HashSet<Handle>,
    jobs: Vec<Job>,
}

pub fn walk(ax: &Ax, window: &Window, scope: &Scope) -> Result<Node> {
    let top = if windows::is_blank(window) { ax.root } else { windows::target(ax, window)?.element };
    let mut walk = Walk { ax, scope, items: Vec::new(), visited: HashSet::from([ax.root]), jobs: Vec::new() };
    walk.add(None, top);
    let mut answers = ax.read_all(vec![Read::of(ax.root, OF_APP), walk.jobs.remove(0).read])?;
    let (app, own) = (answers.remove(0), answers.remove(0));
    if app.error != 0 || own.error != 0 {
        return Err(ax.error(if app.error != 0 { app.error } else { AX_INVALID_ELEMENT }));
    }
    if windows::is_blank(window) {
        (walk.items[0].role, walk.items[0].is_kept) = (Role::Window, true);
    } else {
        walk.identify(0, own);
    }
    walk.visited.extend(app.elements("AXWindows").iter().chain(app.elements("AXExtrasMenuBar")));
    walk.add_all(0, app.elements("AXMenuBar"));
    let first_of_app = walk.items.len();
    walk.add_all(0, app.elements("AXChildren"));
    walk.items[first_of_app..].iter_mut().for_each(|item| item.only_if_menu = true);
    windows::catch_up(ax, app.elements("AXWindows"))?;
    for popup in windows::popups(ax, window) {
        walk.add_popup_window(popup.element);
    }
    walk.finish()?;
    let focused = app.link("AXFocusedUIElement");
    if window.main
        && let Some(focused) = focused
    {
        walk.graft_editor(focused)?;
    }
    let kept = || walk.items.iter().filter(|item| item.is_kept);
    let mut handles = ax.app.handles.lock();
    kept().for_each(|item| handles.note(item.element()).in_web = item.in_web);
    handles
        .habits
        .extend(kept().filter(|item| item.cut.is_none()).map(|item| (item.element(), Habit::of(item))));
    handles.trees.insert((window.id, scope.closed_menus), kept().map(Item::element).collect());
    drop(handles);
    let mut root = build::tree(&walk.items, window, focused);
    if ax.app.running.bundle_id.as_deref() == Some(excel::BUNDLE_ID) {
        excel::mend(&mut root, &walk.items);
    }
    Ok(root)
}

impl Walk<'_> {
    fn finish(&mut self) -> Result<()> {
        while !self.jobs.is_empty() {
            self.round()?;
        }
        Ok(())
    }

    fn add_popup_window(&mut self, element: Handle) {
        let index = self.items.len();
        self.add(Some(0), element);
        self.items[index].is_popup_window = true;
    }

    /// Adds the app's focused element, if it is a field that no window holds.
    fn graft_editor(&mut self, focused: Handle) -> Result<()> {
        if self.items.iter().any(|item| item.is_kept && item.element() == focused) {
            return Ok(());
        }
        match windows::is_loose_editor(self.ax, focused) {
            Ok(true) => self.add(Some(0), focused),
            Ok(false) => {}
            Err(error) if error.kind == ErrorKind::Timeout => self.items[0].cut = Some(Cut::Time),
            Err(error) => return Err(error),
        }
        self.finish()
    }

    fn round(&mut self) -> Result<()> {
        let mut jobs = std::mem::take(&mut self.jobs);
        // If the time runs out, whole nodes are worth more than further ones.
        jobs.sort_by_key(|job| job.step == Step::First);
        let mut answers = self.ax.read_some(jobs.iter().map(|job| job.read.clone()).collect())?.into_iter();
        for job in jobs {
            match answers.next() {
                Some(answer) if answer.error == 0 => self.take(&job, answer),
                Some(answer) if answer.error == AX_INVALID_ELEMENT => {
                    let is_about_title = matches!(job.step, Step::TitleRole | Step::TitleValue);
                    self.items[job.index].is_kept &= is_about_title;
                }
                Some(answer) if answer.error != AX_CANNOT_COMPLETE => {}
                Some(_) if !job.is_retry => self.jobs.push(Job { is_retry: true, ..job }),
                _ => {
                    let above = self.items[job.index].parent.filter(|_| job.step == Step::First);
                    self.items[above.unwrap_or(job.index)].cut = Some(Cut::Time);
                }
            }
        }
        Ok(())
    }

    fn ask(&mut self, index: usize, step: Step, read: Read) {
        self.jobs.push(Job { index, step, read, is_retry: false });
    }

    fn add(&mut self, parent: Option<usize>, element: Handle) {
        let habit = self.ax.app.handles.lock().habits.get(&element).cloned();
        let mut item = Item { parent, habit, ..Item::default() };
        item.attributes.element = element;
        let index = self.items.len();
        if let Some(above) = parent.map(|parent| &mut self.items[parent]) {
            above.children.push(index);
            item.depth = above.depth + 1;
            item.in_web = above.in_web || above.role == Role::Document;
            item.in_closed_menu = above.in_closed_menu;
            item.is_under_popup_button = above.attributes.role() == "AXPopUpButton";
            item.counts_first = above.role == Role::ScrollArea;
        }
        self.visited.insert(element);
        self.ask(index, Step::First, item.first_read());
        self.items.push(item);
    }

    fn add_all(&mut self, parent: usize, elements: &[Handle]) {
        for &element in elements {
            if self.visited.contains(&element) {
                continue;
            }
            if self.items.len() >= self.scope.max_nodes || self.items[parent].depth + 1 >= Snapshot::MAX_DEPTH
            {
                self.items[parent].cut = Some(Cut::Nodes);
                return;
            }
            self.add(Some(parent), element);
        }
    }

    fn take(&mut self, job: &Job, answer: Attributes) {
        let (index, item) = (job.index, &mut self.items[job.index]);
        match job.step {
            Step::First => self.identify(index, answer),
            Step::Second => self.complete(index, answer),
            Step::FirstRows => {
                item.cut = Some(Cut::Nodes);
                self.add_all(index, &answer.slice);
            }
            Step::TitleRole => {
                item.title = answer.first_text(&["AXTitle", "AXDescription"]).into();
                if answer.role() == "AXStaticText" && !answer.is_secure() {
                    self.ask(index, Step::TitleValue, Read::of(answer.element, &["AXValue"]));
                }
            }
            Step::TitleValue if answer.text("AXValue").is_empty() => {}
            Step::TitleValue => item.title = answer.text("AXValue").into(),
        }
    }

    fn complete(&mut self, index: usize, second: Attributes) {
        let item = &mut self.items[index];
        item.attributes.merge(second);
        if item.is_huge() {
            let first_rows = item::first_rows(item.element());
            match item::rows_in_view(&item.attributes) {
                rows if rows.is_empty() => self.ask(index, Step::FirstRows, first_rows),
                rows => self.add_all(index, &rows),
            }
        } else if item.counts_first {
            self.descend(index);
        }
    }

    fn identify(&mut self, index: usize, mut attributes: Attributes) {
        let early = self.items[index].foreseen().map(|read| (attributes.split_off(read), read.clone()));
        let above = self.items[index].parent.map(|parent| &self.items[parent]);
        let role = roles::role(&attributes, above.map_or(Role::Window, |above| above.role));
        let under_closed_title = above
            .is_some_and(|it| it.attributes.role() == "AXMenuBarItem" && !it.attributes.is("AXSelected"));
        let item = &mut self.items[index];
        let is_menu = attributes.role() == "AXMenu";
        (item.role, item.attributes) = (role, attributes);
        item.in_closed_menu |=
            is_menu && item.floats() && (under_closed_title || !item.attributes.has_area());
        item.is_kept = match item.attributes.role() {
            _ if index == 0 || item.is_popup_window => true,
            _ if item.only_if_menu => is_menu && !item.in_closed_menu,
            // A column repeats the rows' cells, and a sheet is a window of its own.
            "AXColumn" | "AXSheet" | "AXWindow" | "AXValueIndicator" | "AXGrowArea" => false,
            _ => self.scope.closed_menus || !item.in_closed_menu,
        };
        if !item.is_kept {
            return;
        }
        let (mut second, title, counts_first) = (item.second_read(), item.needs_title(), item.counts_first);
        if let Some(habit) = item.habit.take().filter(|habit| habit.fits(item)) {
            habit.recall(&mut item.attributes);
            second = second.and_then(|read| habit.shorten(read));
        }
        match (second, early) {
            (Some(read), Some((answer, foreseen))) if read == foreseen => self.complete(index, answer),
            (Some(read), _) => self.ask(index, Step::Second, read),
            (None, _) => {}
        }
        if let Some(title) = title {
            self.ask(
                index,
                Step::TitleRole,
                Read::of(title, &["AXRole", "AXSubrole", "AXTitle", "AXDescription"]),
            );
        }
        if !counts_first {
            self.descend(index);
        }
    }

    fn descend(&mut self, index: usize) {
        let item = &self.items[index];
        let skipped = match item.attributes.role() {
            // A web password field's children can hold its text.
            _ if matches!(item.role, Role::PasswordField | Role::ScrollBar) => return,
            "AXMenuBarItem" if !self.scope.closed_menus && !item.attributes.is("AXSelected") => return,
            // The first is the Apple menu, which belongs to the system.
            "AXMenuBar" if !item.in_web => 1,
            _ => 0,
        };
        let children: Vec<Handle> =
            item.attributes.elements("AXChildren").iter().skip(skipped).copied().collect();
        self.add_all(index, &children);
    }
}
