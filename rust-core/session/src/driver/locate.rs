//! From a target to the one element that it means.

use api::{Claim, Target, TextQuery};
use desktop::{Cut, Error, ErrorKind, Result, Role, States, Window};
use tree::{Element, Identity, Index, Pick, Query, Tree, quote};

use super::elements::hidden_rows_hint;
use super::page::withheld_frames_hint;
use super::point::element_at;
use super::{Bound, Driver, Include, Located, Scene, Search, TreeSnapshot};

const READ_AGAIN: &str = "Call getAXState() and use what it shows now.";

impl Driver<'_, '_> {
    /// Locates the element that the action is about.
    pub fn locate_for_step(&mut self, target: &Target, search: &Search) -> Result<Located> {
        let located = self.locate(target, search)?;
        Ok(self.note_located(target, search, located))
    }

    pub(super) fn note_located(&mut self, target: &Target, search: &Search, located: Located) -> Located {
        self.step.note_element(&located.element);
        self.trail_aim(target, &located, search.suits);
        self.point_at_element(&located);
        located
    }

    /// Goes from the element that the target named to the one that the action is about.
    pub fn narrow_aim(&mut self, named: Located, narrow: fn(Located) -> Located) -> Result<Located> {
        let (index, located) = (named.element.index, narrow(named));
        if located.element.index == index {
            return Ok(located);
        }
        // Export must know whether it is a password field.
        self.step.trail.aims.last_mut().into_iter().for_each(|aim| aim.element = located.element.clone());
        if located.node().is(States::DISABLED) {
            return Err(refused!("{located} is disabled. Do first whatever enables it."));
        }
        Ok(located)
    }

    pub fn locate(&mut self, target: &Target, search: &Search) -> Result<Located> {
        self.look_for(target, search)?.map_err(|miss| self.explain_miss(target, search, miss))
    }

    /// The inner error is why the last look missed, where a later one might not.
    pub(super) fn look_for(&mut self, target: &Target, search: &Search) -> Result<Result<Located>> {
        let mut last_miss = None;
        let found = self.retry(search.timeout, |driver| match driver.try_locate(target, search) {
            Ok(located) => Ok(Some(located)),
            Err(Miss::ForGood(error)) => Err(error),
            Err(Miss::ForNow(error)) => {
                last_miss = Some(error);
                Ok(None)
            }
        })?;
        Ok(found.ok_or_else(|| last_miss.expect("there was an attempt")))
    }

    pub(super) fn explain_miss(&mut self, target: &Target, search: &Search, miss: Error) -> Error {
        let Error { kind, message } = miss;
        let hint = self.closed_menu_hint(target, search);
        let elsewhere =
            || self.other_window_hint(target, search).or_else(|| self.closed_branch_hint(target, search));
        let hint = hint.or_else(|| (kind == ErrorKind::Gone).then(elsewhere)?);
        let kind = if kind == ErrorKind::Timeout { kind } else { ErrorKind::Gone };
        Error { kind, message: format!("{message}{}{}", hint.unwrap_or_default(), search.waited()) }
    }

    fn try_locate(&mut self, target: &Target, search: &Search) -> std::result::Result<Located, Miss> {
        if let Target::Any(alternatives) = target {
            let mut misses = Vec::new();
            for alternative in alternatives {
                match self.try_locate(alternative, search) {
                    Err(Miss::ForNow(error)) => misses.push(error.message),
                    outcome => return outcome,
                }
            }
            return Err(Miss::ForNow(Error::gone(misses.join("\n"))));
        }
        let scene = self.scene_for(target, search)?;
        let snapshot = match self.snapshot_to_locate(&scene, target, search) {
            // The window closed under us, and the query may be meant for the one behind it.
            Err(error) if error.kind == ErrorKind::Gone && target.is_query() => {
                return Err(Miss::ForNow(error));
            }
            snapshot => snapshot?,
        };
        let mut tree = snapshot.tree;
        if target.anchor().is_some_and(|index| tree.get(index).is_none()) {
            let include = Include { closed_menus: true, target: Some(target), ..Include::default() };
            tree = self.snapshot_with(&scene, include)?.tree;
        }
        let element = match self.resolve(&scene, &tree, target, search) {
            Err(Miss::ForNow(error)) if tree.is_empty() => {
                return Err(Miss::ForNow(Error::gone(
                    format!("{error} {}", snapshot.note.unwrap_or_default()).trim_end(),
                )));
            }
            resolved => resolved?.clone(),
        };
        if self.enter_frame(&element)? {
            return self.try_locate(target, search);
        }
        let located = Located { scene, tree, element };
        if let Some(dialog) = located.tree.dialog_over(&located.element).filter(|_| search.to_act) {
            // It may be on its way out.
            return Err(Miss::ForNow(refused!("{located} is behind {dialog}. Answer or close that first.")));
        }
        if search.to_act && located.node().is(States::DISABLED) && !self.is_app_command(&located) {
            let error = refused!("{located} is disabled. Do first whatever enables it.");
            return Err(if target.is_query() { Miss::ForNow(error) } else { Miss::ForGood(error) });
        }
        Ok(located)
    }

    /// To act on an index, a part of a big page will do if it shows the element as the whole page would.
    fn snapshot_to_locate(
        &mut self,
        scene: &Scene,
        target: &Target,
        search: &Search,
    ) -> Result<TreeSnapshot> {
        if let Target::Index(index, claim) = target
            && search.to_act
            && self.bound().abilities.reads_in_view
        {
            let snapshot = self.snapshot_in_view(scene, &[*index])?;
            let tree = &snapshot.tree;
            let is_complete = |element: &Element| {
                // These stand for the choices beside them.
                let has_peers = matches!(element.node.role, Role::RadioButton | Role::Text | Role::Tab);
                tree.omitted_in(tree.parent(element).filter(|_| has_peers).unwrap_or(element)) == 0
            };
            if tree.omitted_in(tree.root()) == 0
                || self.by_index(tree, *index, claim, search).is_ok_and(is_complete)
            {
                return Ok(snapshot);
            }
        }
        self.snapshot_for(scene, target)
    }

    pub fn scene_for(&mut self, target: &Target, search: &Search) -> Result<Scene> {
        let scene = self.scene_holding(target, search)?;
        if self.bound().abilities.has_frames {
            self.enter_containers(&scene, target)?;
        }
        Ok(scene)
    }

    /// Puts the frames that a query is `within` through the gate, outermost first.
    fn enter_containers(&mut self, scene: &Scene, target: &Target) -> Result<()> {
        let Target::Query(_, Some(within)) = target else { return Ok(()) };
        self.enter_containers(scene, within)?;
        // Whatever is wrong with the container, the search itself will say.
        let Ok(snapshot) = self.snapshot_for(scene, within) else { return Ok(()) };
        let container = self.resolve(scene, &snapshot.tree, within, &Search::CONTAINER);
        container.map_or(Ok(()), |container| self.enter_frame(container).map(drop))
    }

    /// An index belongs to its own window, and a point to the one last seen.
    fn scene_holding(&mut self, target: &Target, search: &Search) -> Result<Scene> {
        let Some(index) = target.anchor() else {
            return match target {
                Target::Point(_) => self.scene_for_point(search),
                _ if target.asks_for_menu_item() => self.menu_scene(search),
                _ => self.ready_scene(search),
            };
        };
        if self.session.registry.was_forgotten(index) {
            self.permit()?;
            return Err(gone!("Index {index} is from a closed tab, or from long ago. {READ_AGAIN}"));
        }
        let known = self.session.registry.get(index).filter(|known| known.seen.is_some());
        let origin = known.map(|known| known.origin).ok_or_else(|| {
            invalid!("No read has given the index {index}. Call getAXState() and use an index from it.")
        })?;
        if origin.app != self.handle {
            let Bound { app: owner, abilities, .. } = &self.session.apps[origin.app];
            let pid = owner.pid().filter(|_| abilities.is_on_desktop).map(|pid| format!(" (pid {pid})"));
            return Err(invalid!(
                "{} belongs to {}{}. Use its handle, or read this one with getAXState().",
                self.mention_seen(index),
                owner.title(),
                pid.unwrap_or_default()
            ));
        }
        if let Some(which) = &search.window
            && self.scene(Some(which))?.window.id != origin.window
        {
            let seen = self.mention_seen(index);
            return Err(invalid!("{seen} is in another window. Leave out the window option."));
        }
        self.ready_scene(&search.in_window_of(origin.window)).map_err(|error| match error.kind {
            ErrorKind::Gone => {
                gone!("{} is gone. {error} {READ_AGAIN}", self.mention_seen(index))
            }
            _ => error,
        })
    }

    /// Like `ready_scene`, but an app whose menus outlast its windows has them in the blank window.
    pub fn menu_scene(&mut self, search: &Search) -> Result<Scene> {
        if search.window.is_none() && self.has_app_menus() {
            let permit = self.survey()?;
            if self.bound_mut().windows.current().is_none() {
                return Ok(self.scene_of(&permit, &Window::default()));
            }
        }
        self.ready_scene(search)
    }

    /// The search's window. To be acted in, it must take input and be the one that the script believes it has.
    pub fn ready_scene(&mut self, search: &Search) -> Result<Scene> {
        let scene = self.scene(search.window.as_ref())?;
        if !search.to_act {
            return Ok(scene);
        }
        let (Bound { windows, abilities, .. }, window) = (self.bound(), &scene.window);
        if let Some(dialog) = windows.blocker(window).filter(|_| abilities.has_script_dialogs) {
            return Err(refused!(
                "{} is blocked by its dialog {}. Answer that first, with dialog() and its accept() or dismiss().",
                scene.app_name(),
                quote(&dialog.title, 80)
            ));
        }
        if let Some(lost) = &windows.lost {
            return Err(gone!(
                "The script's {lost} has closed. To go on in {}, read it with getAXState() or name it with {{window}}.",
                windows.mention(&scene.window)
            ));
        }
        if let Some(dialog) = windows.blocker(&scene.window) {
            return Err(refused!(
                "{} is blocked by a modal dialog, {}. Read it with getAXState() and answer it first.",
                windows.mention(&scene.window),
                windows.mention(dialog)
            ));
        }
        self.note_driving(&scene);
        Ok(scene)
    }

    /// The query with its `within` resolved. `None` if there is no such container.
    pub fn anchored(
        &self,
        scene: &Scene,
        tree: &Tree,
        query: &Query,
        within: Option<&Target>,
    ) -> Result<Option<Query>> {
        let Some(within) = within else { return Ok(Some(query.clone())) };
        match self.resolve(scene, tree, within, &Search::CONTAINER) {
            Ok(container) => Ok(Some(Query { within: Some(container.index), ..query.clone() })),
            Err(Miss::ForNow(_)) => Ok(None),
            Err(Miss::ForGood(error)) => Err(error),
        }
    }

    fn resolve<'t>(
        &self,
        scene: &Scene,
        tree: &'t Tree,
        target: &Target,
        search: &Search,
    ) -> std::result::Result<&'t Element, Miss> {
        let (query, within) = match target {
            Target::Index(index, claim) => return Ok(self.by_index(tree, *index, claim, search)?),
            Target::Point(pixel) => return Ok(element_at(scene, tree, *pixel)?),
            Target::Text(query) => return Err(not_an_element(query).into()),
            Target::Any(_) => return Err(Error::invalid("within takes one target, and not {any}.").into()),
            Target::Query(query, within) => (query, within),
        };
        let container = within
            .as_ref()
            .map(|within| self.resolve(scene, tree, within, &Search::CONTAINER))
            .transpose()?;
        let query = Query { within: container.map(|container| container.index), ..(**query).clone() };
        // What was not reached could hold a second match, or the only one.
        if tree
            .branch(container.unwrap_or(tree.root()))
            .iter()
            .any(|element| element.node.cut == Some(Cut::Time))
        {
            return Err(Miss::ForNow(out_of_time(&query)));
        }
        match tree.pick(&query, search.suits) {
            Pick::One(element) => Ok(element),
            Pick::Several(matches) => Err(Error::invalid(tree.explain_several(&query, &matches)).into()),
            Pick::None => {
                let (window, near) = (self.mention_window(scene), tree.explain_none(&query));
                let next = match near.as_str() {
                    _ if self.bound().abilities.has_script_dialogs && scene.window.modal => {
                        " The page is blocked until that is answered, with dialog() and its accept() or dismiss()."
                    }
                    "" => " getAXState() shows what is there.",
                    near => near,
                };
                let rows = hidden_rows_hint(tree) + &withheld_frames_hint(tree);
                Err(Miss::ForNow(gone!("Nothing in {window} matches {query}.{next}{rows}")))
            }
        }
    }

    fn by_index<'t>(
        &self,
        tree: &'t Tree,
        index: Index,
        claim: &Claim,
        search: &Search,
    ) -> Result<&'t Element> {
        let Some(element) = tree.get(index) else {
            let fate = if tree.is_partial() {
                "was not reached, as the read was cut short"
            } else {
                "is gone or hidden"
            };
            return Err(gone!("{} {fate}. {READ_AGAIN}", self.mention_seen(index)));
        };
        let now = tree.identity(element);
        let seen = self.session.registry.get(index).and_then(|known| known.seen.as_ref()).unwrap_or(&now);
        let is_element = claim.role.is_some() || claim.label.is_some();
        let expected = match is_element {
            false => seen.clone(),
            true => Identity {
                role: claim.role.as_ref().map_or(now.role, |name| role_named(name)),
                label: claim.label.clone().unwrap_or(now.label.clone()),
                row: claim.row.clone().unwrap_or(now.row.clone()),
            },
        };
        // A list reuses a row's elements for another record.
        let titles_row = now.row.is_empty() && tree.lineage(element).any(|it| it.node.role.is_row_or_cell());
        // Qt names a list of tabs after the one that is shown.
        let is_tab = |label: &str| {
            tree.branch(element).iter().any(|it| it.node.role == Role::Tab && it.name() == label)
        };
        let follows_tab = now.role == Role::TabList && is_tab(&expected.label) && is_tab(&now.label);
        let follows_label = search.accepts_new_label && !titles_row || follows_tab;
        // A frame's label said that it was not approved, until it was.
        if expected == now
            || (follows_label && (expected.role, &expected.row) == (now.role, &now.row))
            || (expected.role == Role::Frame
                && now.role == Role::Frame
                && expected.label.ends_with("(not approved)"))
        {
            return Ok(element);
        }
        let (was, is) = (describe(&expected), describe(&now));
        Err(gone!("Index {index} is stale: it was {was} and is now {is}. {READ_AGAIN}"))
    }

    fn mention_seen(&self, index: Index) -> String {
        let seen = self.session.registry.get(index).and_then(|known| known.seen.as_ref());
        seen.map_or(format!("Index {index}"), |seen| format!("Index {index} ({})", describe(seen)))
    }
}

/// Not found. Only a query is worth trying again.
enum Miss {
    ForNow(Error),
    ForGood(Error),
}

impl From<Error> for Miss {
    fn from(error: Error) -> Self {
        Self::ForGood(error)
    }
}

impl Search {
    const CONTAINER: Self = Self {
        window: None,
        timeout: std::time::Duration::ZERO,
        to_act: false,
        accepts_new_label: false,
        reads_pixels: false,
        suits: |node| node.role != Role::Text,
    };
}

pub fn out_of_time(query: &Query) -> Error {
    timeout!(
        "The search for {query} ran out of time before the whole window was read. Try again, or narrow it with within."
    )
}

fn not_an_element(query: &TextQuery) -> Error {
    invalid!(
        "{query} is a place in the picture, and this needs an element. Use an index or a label, or click it \
         and use typeText."
    )
}

fn role_named(name: &str) -> Role {
    Role::ALL.iter().copied().find(|role| role.name() == name).unwrap_or_default()
}

fn describe(Identity { role, label, row }: &Identity) -> String {
    let quoted = |prefix: &str, text: &str| {
        if text.is_empty() { String::new() } else { format!("{prefix}{}", quote(text, 60)) }
    };
    format!("{}{}{}", role.name(), quoted(" ", label), quoted(" in the row ", row))
}
