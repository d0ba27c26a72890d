//! The list of a combo box: opening it, finding an item in it, and closing it again.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use desktop::{Action, Context, ElementAction, Error, ErrorKind, Input, Result, Role, States};
use tree::{Element, Index, Pattern, Tree};

use super::chosen::box_of;
use super::combo_box::Unlisted;
use super::focus::focus_element;
use super::menu_closing::close_menus;
use super::menu_entries::indices;
use super::offer::{Offer, listed};
use super::press::{click_element, click_with_pointer};
use super::rows::{find_row, hides_rows};
use super::submenus::is_submenu;
use super::sweep::SEARCH_TIME;
use super::text_field::typed_value;
use super::value::send_keys;
use super::windowed::{Paged, page_through};
use crate::driver::{Driver, Located};

const OPENING_TIME: Duration = Duration::from_secs(3);
/// How far to the side of its box a list may be drawn.
const SIDE_POINTS: f64 = 40.0;
const MOST_ATTEMPTS: usize = 4;
const LOADING_TIME: Duration = Duration::from_secs(6);
const CLOSING_TIME: Duration = Duration::from_millis(600);

pub struct ChoiceList {
    /// As it was before anything was done.
    pub combo: Located,
    pub tree: Arc<Tree>,
    /// What is not part of the list, for having been there before it opened.
    before: HashSet<Index>,
    /// The items that it has shown.
    shown: HashSet<Index>,
    /// Their names, for an error.
    names: Vec<String>,
    /// The field that was typed in to search, and what was typed.
    pub search: Option<(Index, String)>,
    follows_links: bool,
}

impl ChoiceList {
    pub fn new(driver: &mut Driver, combo: &Located) -> Result<Self> {
        // What a look at a part of the page left out would seem to have come with the list.
        let is_whole = combo.tree.omitted_in(combo.tree.root()) == 0;
        let tree = if is_whole { combo.tree.clone() } else { driver.snapshot(&combo.scene)?.tree };
        let combo =
            &tree.get(combo.element.index).map_or(combo.clone(), |it| Located::new(&combo.scene, &tree, it));
        let tree = combo.tree.clone();
        // The combo box may itself lie in a popover, whose other rows are not its choices.
        let around = tree.popup(&combo.element).map(|popup| popup.index);
        let is_open_already = |element: &Element| {
            let floats = tree.popup(element).is_some_and(|popup| Some(popup.index) != around);
            // A closed box may hold a button or a text that shows its choice.
            let is_face = matches!(element.node.role, Role::Button | Role::ToggleButton | Role::Text);
            let is_inside =
                !is_face && tree.lineage(element).skip(1).any(|above| above.index == combo.element.index);
            // In a page, what a closed box holds is its chips.
            let is_listed = is_inside && is_item(element);
            let is_ours = floats || (is_listed && !combo.node().details().opens_list);
            is_ours && (combo.node().is(States::EXPANDED) || is_inside)
        };
        let mut before = indices(&tree);
        tree.elements().iter().filter(|it| is_open_already(it)).for_each(|it| _ = before.remove(&it.index));
        let (shown, names) = (HashSet::new(), Vec::new());
        Ok(Self { combo: combo.clone(), tree, before, shown, names, search: None, follows_links: true })
    }

    /// Where free text is meant too, a suggestion that is a link is a way to another page, and no choice.
    pub fn taking(&mut self, unlisted: Unlisted) -> &mut Self {
        self.follows_links = unlisted == Unlisted::Refused || !self.combo.node().is(States::EDITABLE);
        self
    }

    /// It floats, or lies above or below the box. What has come in the box itself is a button such as "Clear".
    fn could_belong(&self, tree: &Tree, element: &Element) -> bool {
        let (Some(own), Some(frame)) = (box_of(self.combo.node()), element.node.frame) else { return true };
        let floats = |it: &Element| {
            it.node.is(States::POPUP) || matches!(it.node.role, Role::Menu | Role::Dialog | Role::Popover)
        };
        let is_in_line =
            frame.x < own.x + own.width + SIDE_POINTS && frame.x + frame.width > own.x - SIDE_POINTS;
        let is_option = element.node.is(States::SELECTABLE) || element.node.role == Role::MenuItem;
        !self.combo.node().details().opens_list
            || is_option
            || tree.lineage(element).any(|above| floats(above) && !self.before.contains(&above.index))
            || (is_in_line && !own.contains(frame.center()))
    }

    /// The combo box as it is in that tree, even if it has been drawn anew.
    pub fn combo_in<'t>(&self, tree: &'t Tree) -> Option<&'t Element> {
        let was = self.combo.node();
        let is_twin = |it: &&Element| {
            let is_there =
                it.node.frame.zip(was.frame).is_some_and(|(now, was)| now.intersection(was).is_some());
            it.node.role == was.role
                && !self.before.contains(&it.index)
                && is_there
                && tree.popup(it).is_none()
        };
        tree.get(self.combo.element.index).or_else(|| tree.elements().iter().find(is_twin))
    }

    pub fn combo_now(&self) -> Option<Located> {
        self.combo_in(&self.tree).map(|combo| self.located(combo))
    }

    pub fn located(&self, element: &Element) -> Located {
        Located::new(&self.combo.scene, &self.tree, element)
    }

    /// The items of the list that it controls, else the items that have appeared, else the texts that have.
    pub fn items_in<'t>(&self, tree: &'t Tree) -> Vec<&'t Element> {
        let combo = self.combo_in(tree);
        let controls = combo.and_then(|combo| combo.node.details().controls);
        let own = tree.elements().iter().find(|it| Some(it.node.key) == controls);
        let is_drawn = |it: &&Element| {
            !it.node.is(States::IN_CLOSED_MENU)
                && it.node.frame.is_none_or(|frame| frame.height > 2.0 && frame.width > 2.0)
        };
        let is_named_item = |it: &&Element| is_item(it) && !it.name().is_empty();
        let in_box = |it: &Element| {
            let is_chip = combo.is_some_and(|combo| combo.node.details().chosen.contains(&it.node.label));
            is_chip
                && tree.popup(it).is_none()
                && it.node.frame.zip(combo.and_then(|it| it.node.frame)).is_some_and(|(own, frame)| {
                    (frame.y - 4.0..frame.y + frame.height + 4.0).contains(&own.center().y)
                })
        };
        let is_new =
            |it: &&Element| !self.before.contains(&it.index) && !in_box(it) && self.could_belong(tree, it);
        let mut candidates: Vec<&Element> =
            own.map_or(&[][..], |list| &tree.branch(list)[1..]).iter().filter(is_drawn).collect();
        // Some boxes control a list that is only for screen readers, and draw another.
        if candidates.is_empty() {
            candidates = tree.elements().iter().filter(is_new).filter(is_drawn).collect();
        }
        if !self.follows_links {
            let is_link = |part: &Element| part.node.role == Role::Link;
            let is_open =
                combo.is_none_or(|it| it.node.is(States::EXPANDED) || it.node.details().keeps_choices);
            candidates.retain(|it| {
                !tree.branch(it).iter().any(is_link) && (is_open || it.node.is(States::SELECTABLE))
            });
        }
        let items: Vec<&Element> = candidates.iter().copied().filter(is_named_item).collect();
        let is_words = |it: &&Element| {
            let is_announcement = tree
                .lineage(it)
                .any(|above| matches!(above.node.role, Role::StatusBar | Role::Alert | Role::Tooltip));
            let can_be_item = matches!(it.node.role, Role::Text | Role::Group | Role::Link | Role::Button)
                || it.node.role.is_checkable();
            can_be_item && !it.node.label.is_empty() && !is_announcement
        };
        if items.is_empty() { candidates.into_iter().filter(is_words).collect() } else { items }
    }

    pub fn offer<'t>(&self, tree: &'t Tree) -> Offer<'t> {
        Offer::new(&self.combo.mention(), "choice", self.items_in(tree))
    }

    pub fn is_open_in(&self, tree: &Tree) -> bool {
        let combo = self.combo_in(tree).map(|combo| &combo.node);
        let has_item = tree.elements().iter().any(|it| self.shown.contains(&it.index));
        combo.is_some_and(|combo| combo.is(States::EXPANDED))
            || (has_item && combo.is_none_or(|it| !it.is(States::COLLAPSED)))
    }

    /// In a tab, or in a page that an app's window shows.
    pub fn is_in_page(&self, driver: &Driver) -> bool {
        let mut around = self.combo.tree.lineage(&self.combo.element);
        !driver.bound().abilities.is_on_desktop || around.any(|above| above.node.role == Role::Document)
    }

    pub fn look(&mut self, driver: &mut Driver) -> Result<()> {
        self.tree = driver.snapshot(&self.combo.scene)?.tree;
        Ok(())
    }

    /// Remembers the items, which must have been opened by us or for us.
    fn note_items(&mut self) -> bool {
        let tree = self.tree.clone();
        let items = self.items_in(&tree);
        self.shown.extend(items.iter().map(|item| item.index));
        if self.search.is_none() || self.names.is_empty() {
            self.names = items.iter().map(|item| item.name().to_owned()).collect();
        }
        !items.is_empty()
    }

    /// What a pick has drawn, such as a chip, is no item.
    pub fn forget_all_but_items(&mut self) {
        let is_open = self.is_open_in(&self.tree);
        let is_listed =
            |it: &Element| is_open && (self.shown.contains(&it.index) || self.tree.popup(it).is_some());
        self.before.extend(self.tree.elements().iter().filter(|it| !is_listed(it)).map(|it| it.index));
        self.shown.retain(|_| is_open);
    }

    /// The field in which typing searches the list.
    pub fn field(&self) -> Option<Located> {
        let is_editable = |it: &&Element| it.node.is(States::EDITABLE);
        let has_come = |it: &&Element| {
            let is_new = !self.before.contains(&it.index);
            let is_searched = self.search.as_ref().is_some_and(|search| search.0 == it.index);
            is_searched || (is_new && (it.node.is(States::FOCUSED) || self.tree.popup(it).is_some()))
        };
        let in_list = self
            .tree
            .elements()
            .iter()
            .filter(is_editable)
            .filter(has_come)
            .max_by_key(|it| it.node.is(States::FOCUSED));
        let own =
            self.combo_in(&self.tree).and_then(|combo| self.tree.branch(combo).iter().rfind(is_editable));
        own.filter(|own| own.node.is(States::FOCUSED)).or(in_list).or(own).map(|field| self.located(field))
    }

    pub fn open(&mut self, driver: &mut Driver) -> Result<()> {
        if self.is_open_in(&self.tree) && self.note_items()
            || !self.combo.node().details().opens_list && self.note_items()
        {
            return Ok(());
        }
        let combo =
            self.combo_now().ok_or_else(|| gone!("{} went away. Read the window.", self.combo.mention()))?;
        // A combo box that cannot be pressed itself has a button inside for that.
        let button = combo
            .inside()
            .iter()
            .find(|part| part.node.is(States::PRESSABLE) && part.node.role != Role::MenuItem);
        let is_pressed_itself = combo.node().is(States::PRESSABLE) || combo.node().details().opens_list;
        let opener = button.filter(|_| !is_pressed_itself).map_or(combo.clone(), |it| combo.beside(it));
        // A list that we have just closed covers its box while it fades out.
        let fading_time = if self.names.is_empty() { Duration::ZERO } else { OPENING_TIME };
        let give_up = Instant::now() + fading_time;
        while let Err(error) = click_element(driver, &opener) {
            if error.kind != ErrorKind::Refused || Instant::now() >= give_up {
                return Err(error);
            }
            driver.context.pause(Context::POLL)?;
        }
        driver.settle_for_action()?;
        // A field may show nothing until it is typed in.
        let opened = driver.retry(OPENING_TIME, |driver| {
            self.look(driver)?;
            let may_need_search = self.is_in_page(driver) && self.field().is_some();
            Ok((self.note_items() || may_need_search).then_some(()))
        })?;
        let opened = opened.or(self.field().map(drop));
        opened.ok_or_else(|| failed!("{combo} was clicked, and showed no choices. Read the window."))
    }

    /// Looks among the items shown, then searches by typing, then scrolls.
    pub fn find(&mut self, driver: &mut Driver, wanted: &Pattern) -> Result<Option<Located>> {
        if let Some(item) = self.await_item(driver, wanted)? {
            return Ok(Some(item));
        }
        if let Some(table) = self.long_table().filter(|_| driver.bound().abilities.is_on_desktop) {
            return find_row(driver, &table, wanted).map(Some);
        }
        // An app's list is whole, and typing in the box's own field would only lose its text.
        let searches_list =
            |field: &Located| self.is_in_page(driver) || !self.before.contains(&field.element.index);
        if let Some(field) = self.field().filter(searches_list) {
            if wanted.is_regex() && self.names.is_empty() {
                send_keys(driver, &field, "Down")?;
                return self.await_item(driver, wanted);
            }
            // An item's words may be more than a search looks at.
            let first_word =
                wanted.source().split(|it: char| !it.is_alphanumeric()).find(|word| !word.is_empty());
            let searches = [Some(wanted.source()), first_word.filter(|word| *word != wanted.source())];
            for words in searches.into_iter().flatten().filter(|_| !wanted.is_regex()) {
                self.type_search(driver, words)?;
                // The answer to a later key would open the list again after the pick.
                driver.settle_for_read()?;
                if let Some(item) = self
                    .await_item(driver, wanted)?
                    .map_or_else(|| self.scroll_to(driver, wanted), |it| Ok(Some(it)))?
                {
                    return Ok(Some(item));
                }
            }
            if !wanted.is_regex() {
                return Ok(None);
            }
        }
        self.scroll_to(driver, wanted)
    }

    pub fn type_search(&mut self, driver: &mut Driver, words: &str) -> Result<()> {
        let Some(field) = self.field() else { return Ok(()) };
        let text = typed_value(&field, words)?;
        driver.check_password_rule(field.node().role == Role::PasswordField)?;
        focus_element(driver, &field)?;
        // In an empty field, these keys would select or remove the chips.
        if field.node().value.as_deref().is_some_and(|text| !text.is_empty()) {
            send_keys(driver, &field, if words.is_empty() { "mod+a BackSpace" } else { "mod+a" })?;
        }
        self.search = Some((field.element.index, words.into()));
        if words.is_empty() { Ok(()) } else { driver.send(&field.scene, &Input::Text(text)) }
    }

    pub fn await_item(&mut self, driver: &mut Driver, wanted: &Pattern) -> Result<Option<Located>> {
        let mut look = |driver: &mut Driver| {
            self.look(driver)?;
            self.note_items();
            let item = self.offer(&self.tree).find(wanted)?.map(|item| self.located(item));
            let is_loading =
                self.tree.elements().iter().any(|it| !self.before.contains(&it.index) && says_loading(it));
            Ok((item.is_some() || !is_loading).then_some(item))
        };
        if let Some(Some(item)) = look(driver)? {
            return Ok(Some(item));
        }
        driver.settle_for_read()?;
        Ok(driver.retry(LOADING_TIME, look)?.flatten())
    }

    /// The list or table of the items, if it has more than it shows.
    fn long_table(&self) -> Option<Located> {
        let first = *self.items_in(&self.tree).first()?;
        let holder = self.tree.lineage(first).skip(1).find(|above| above.node.role != Role::Row)?;
        hides_rows(&holder.node).then(|| self.located(holder))
    }

    fn scroll_to(&mut self, driver: &mut Driver, wanted: &Pattern) -> Result<Option<Located>> {
        let tree = self.tree.clone();
        let Some(&first) = self.items_in(&tree).first() else { return Ok(None) };
        if driver.bound().abilities.is_on_desktop {
            return Ok(None);
        }
        let find = |tree: &Tree| Ok(self.offer(tree).find(wanted)?.map(|item| item.index));
        let paged = page_through(
            driver,
            &self.located(first),
            Instant::now() + SEARCH_TIME.min(driver.context.remaining() / 2),
            find,
        )?;
        self.look(driver)?;
        self.shown.extend(self.items_in(&self.tree.clone()).iter().map(|item| item.index));
        match paged {
            Paged::Found(item) => Ok(Some(*item)),
            Paged::Absent | Paged::Unscrollable => Ok(None),
            Paged::Unfinished => Err(timeout!(
                "The list of {} was not searched to its end for {wanted} in time. Raise the script's timeout.",
                self.combo.mention()
            )),
        }
    }

    /// Gives the item that was clicked, which is another element if the list has been drawn anew meanwhile.
    pub fn click(&mut self, driver: &mut Driver, mut item: Located) -> Result<Located> {
        let (name, mut attempt) = (Pattern::words(item.element.name()), 1);
        loop {
            let click = if item.node().role == Role::MenuItem { click_element } else { click_with_pointer };
            let error = match click(driver, &item) {
                Err(error)
                    if matches!(error.kind, ErrorKind::Gone | ErrorKind::Refused)
                        && attempt < MOST_ATTEMPTS =>
                {
                    error
                }
                clicked => return clicked.map(|()| item),
            };
            driver.settle_for_read()?;
            (item, attempt) = (self.await_item(driver, &name)?.ok_or(error)?, attempt + 1);
        }
    }

    pub fn lacks(&self, wanted: &Pattern) -> Error {
        let names = listed(self.names.iter().map(String::as_str));
        gone!("{} has no choice {wanted}. Its choices: {names}.", self.combo.mention())
    }

    /// True once the list has gone, and not only begun to fade.
    pub fn await_closed(&mut self, driver: &mut Driver) -> Result<bool> {
        driver.retry(CLOSING_TIME, |driver| {
            self.look(driver)?;
            let has_item = self.tree.elements().iter().any(|it| self.shown.contains(&it.index));
            Ok((!has_item && !self.is_open_in(&self.tree)).then_some(()))
        })?;
        Ok(!self.is_open_in(&self.tree))
    }

    /// Escape is sent only while the list is open, as it would otherwise close a dialog.
    pub fn close(&mut self, driver: &mut Driver) -> Result<()> {
        self.look(driver)?;
        if driver.bound().abilities.is_on_desktop {
            let open = |tree: &Tree| {
                let inside = self.combo_in(tree).map_or(&[][..], |combo| tree.branch(combo));
                let submenus = inside.iter().filter(|it| is_submenu(it) && it.node.is(States::EXPANDED));
                tree.elements().iter().filter(|it| self.shown.contains(&it.index)).count() + submenus.count()
            };
            close_menus(driver, &self.combo.scene, open);
            return Ok(());
        }
        if !self.is_open_in(&self.tree) {
            return Ok(());
        }
        send_keys(driver, &self.combo, "Escape")?;
        if self.await_closed(driver)? {
            return Ok(());
        }
        self.leave(driver)?;
        if !self.await_closed(driver)?
            && let Some(combo) = self.combo_now().filter(|it| !it.node().is(States::EDITABLE))
        {
            click_element(driver, &combo)?;
            self.await_closed(driver)?;
        }
        Ok(())
    }

    /// Takes the focus out of the field, which is when it drops a text that is no choice.
    pub fn leave(&mut self, driver: &mut Driver) -> Result<()> {
        let Some(field) = self.field().or_else(|| self.combo_now()) else { return Ok(()) };
        match driver.try_act(&field.scene, &Action::Element(field.node().key, ElementAction::EndEdit)) {
            Err(error) if matches!(error.kind, ErrorKind::Gone | ErrorKind::NotFocused) => {}
            left => drop(left?),
        }
        driver.settle_for_read()?;
        self.look(driver)
    }
}

fn is_item(element: &Element) -> bool {
    matches!(element.node.role, Role::MenuItem | Role::ListItem | Role::TreeItem | Role::Cell)
        || is_submenu(element)
}

fn says_loading(element: &Element) -> bool {
    let words = element.name().to_lowercase();
    let is_note = words.len() < 30 && ["loading", "searching"].iter().any(|word| words.starts_with(word));
    is_note
        || element.node.is(States::BUSY)
        || (element.node.role == Role::ProgressBar && element.node.range.is_none())
}
