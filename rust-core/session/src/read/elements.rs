//! Silent lookups, which give a script elements and their parts.

use desktop::{Cut, Error, Result, Role, States};
use serde_json::{Value, json};
use tree::{Element, Pick, Tree};

use crate::Script;
use crate::args::Args;
use crate::scene::Scene;
use crate::target::{Located, Search, TARGET_OPTIONS, Target, out_of_time, visible_frame};

impl Script<'_> {
    pub(crate) fn find(&mut self, args: &Args) -> Result<Value> {
        let options = args.options(1, &[&["all", "window", "menus"]])?;
        let (all, search) = (options.is_on("all")?, Search::to_read(&options)?);
        let target = Target::parse(args.call, args.get(0))?;
        self.settle_for_read(args.handle)?;
        if let Target::Text(query) = &target {
            let items = self.find_text(args.handle, query, &search)?;
            return Ok(if all { items.into() } else { items.into_iter().next().unwrap_or_default() });
        }
        let Target::Query(query, within) = &target else {
            let found = self.locate(args.handle, &target, &search)?;
            let mut elements = self.hand_over(&found.scene, &found.tree, [&found.element]);
            return Ok(if all { elements.into() } else { elements.remove(0) });
        };
        let scene = self.scene_for(args.handle, &target, &search)?;
        let tree =
            self.look_for(&scene, options.is_on("menus")? || target.asks_for_menu_item(), &target)?.tree;
        let query = match within {
            Some(within) => self.anchored(&scene, &tree, query, within)?,
            None => Some((**query).clone()),
        };
        let found = match &query {
            None => Vec::new(),
            Some(query) if all => tree.search(query),
            Some(query) => match tree.pick(query, |_| true) {
                Pick::None => Vec::new(),
                Pick::One(element) => vec![element],
                Pick::Several(elements) => elements[..1].to_vec(),
            },
        };
        let ran_out = tree.elements().iter().any(|element| element.node.cut == Some(Cut::Time));
        if let Some(query) = query.as_ref().filter(|_| ran_out && (all || found.is_empty())) {
            return Err(out_of_time(query));
        }
        if found.is_empty() {
            self.note_hidden_rows(&tree);
        }
        let mut elements = self.hand_over(&scene, &tree, found);
        Ok(if all { elements.into() } else { elements.pop().unwrap_or_default() })
    }

    pub(crate) fn nodes(&mut self, args: &Args) -> Result<Value> {
        let options = args.options(0, &[&["window", "menus"]])?;
        self.settle_for_read(args.handle)?;
        let scene = self.scene(args.handle, Search::to_read(&options)?.window.as_ref())?;
        let tree = self.look(&scene, options.is_on("menus")?)?.tree;
        Ok(self.hand_over(&scene, &tree, tree.elements()).into())
    }

    pub(crate) fn text(&mut self, args: &Args) -> Result<Value> {
        if let Some(item) = self.text_to_read(args)? {
            return Ok(item.get("partOf").unwrap_or(&item["text"]).clone());
        }
        let located = self.locate_to_read(args)?;
        let node = located.node();
        if node.role == Role::PasswordField {
            return Err(Error::refused(format!(
                "{} holds a password, which is never read.",
                located.mention()
            )));
        }
        if node.value.is_some() || node.role.takes_text() || node.is(States::EDITABLE) {
            return Ok(node.value.as_deref().unwrap_or_default().into());
        }
        let branch = located.tree.branch(&located.element);
        let parts = if node.role.is_control() && !node.label.is_empty() { &branch[..1] } else { branch };
        let words = parts.iter().map(|part| part.node.value.as_deref().unwrap_or(&part.node.label));
        Ok(words.filter(|words| !words.is_empty()).collect::<Vec<_>>().join("\n").into())
    }

    pub(crate) fn frame(&mut self, args: &Args) -> Result<Value> {
        if let Some(item) = self.text_to_read(args)? {
            return Ok(item["frame"].clone());
        }
        let located = self.locate_to_read(args)?;
        self.note_pictured(&located.scene);
        let frame =
            located.node().frame.or(visible_frame(&located)).ok_or_else(|| not_on_screen(&located))?;
        Ok(json!(located.scene.view.to_pixels(frame)))
    }

    pub(crate) fn center(&mut self, args: &Args) -> Result<Value> {
        if let Some(item) = self.text_to_read(args)? {
            return Ok(json!([item["x"], item["y"]]));
        }
        let located = self.locate_to_read(args)?;
        self.note_pictured(&located.scene);
        let frame = visible_frame(&located).ok_or_else(|| not_on_screen(&located))?;
        Ok(json!(located.scene.view.to_pixel(frame.center())))
    }

    pub(crate) fn list_actions(&mut self, args: &Args) -> Result<Value> {
        Ok(action_names(&self.locate_to_read(args)?.element).into())
    }

    /// The item, if the call's target is one for OCR.
    fn text_to_read(&mut self, args: &Args) -> Result<Option<Value>> {
        let Target::Text(query) = Target::parse(args.call, args.get(0))? else { return Ok(None) };
        let search = Search::to_read(&args.options(1, &[TARGET_OPTIONS])?)?;
        self.await_text(args.handle, &query, &search).map(Some)
    }

    fn locate_to_read(&mut self, args: &Args) -> Result<Located> {
        let search = Search::to_read(&args.options(1, &[TARGET_OPTIONS])?)?;
        let target = Target::parse(args.call, args.get(0))?;
        self.settle_for_read(args.handle)?;
        self.locate(args.handle, &target, &search)
    }

    pub(crate) fn hand_over<'t>(
        &mut self,
        scene: &Scene,
        tree: &Tree,
        elements: impl IntoIterator<Item = &'t Element> + Clone,
    ) -> Vec<Value> {
        self.note_pictured(scene);
        self.note_returned(tree, elements.clone());
        if tree.is_partial() {
            self.output.notice("The window was not read to its end, so a lookup may have missed elements.");
        }
        elements.into_iter().map(|element| element_json(scene, tree, element)).collect()
    }

    pub(crate) fn note_returned<'t>(&mut self, tree: &Tree, elements: impl IntoIterator<Item = &'t Element>) {
        for element in elements {
            self.session.registry.note_returned(element.index, || tree.identity(element));
        }
    }
}

pub(super) fn not_on_screen(located: &Located) -> Error {
    Error::invalid(format!(
        "{} is not on screen. Scroll to it, or use it as a target as it is.",
        located.mention()
    ))
}

pub(crate) fn action_names(element: &Element) -> Vec<&str> {
    let press = element.node.is(States::PRESSABLE).then_some("press");
    press.into_iter().chain(element.node.actions.iter().map(String::as_str)).collect()
}

fn element_json(scene: &Scene, tree: &Tree, element: &Element) -> Value {
    let node = &element.node;
    let mut fields = json!({
        "index": element.index,
        "role": node.role.name(),
        "label": node.label,
        "value": node.value,
        "id": node.id,
        "placeholder": node.placeholder,
        "help": node.help,
        "focused": node.is(States::FOCUSED),
        "selected": node.is(States::SELECTED),
        "checked": node.is(States::CHECKED),
        "disabled": node.is(States::DISABLED),
        "expanded": node.is(States::EXPANDED),
        "actions": action_names(element),
        "depth": element.depth,
        "frame": node.frame.map(|frame| scene.view.to_pixels(frame)),
    });
    let row = tree.identity(element).row;
    if !row.is_empty() {
        fields["row"] = row.into();
    }
    fields
}
