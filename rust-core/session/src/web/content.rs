//! Looking at a page: a part of a big one, what CSS selectors match, and its plain text.

use desktop::{Error, NodeKey, Result, Scope};
use serde_json::Value;
use tree::{Index, Selections};

use crate::Script;
use crate::args::Args;
use crate::scene::{ANSWER_TIME, Scene, Sight};
use crate::target::Target;

impl Script<'_> {
    pub(crate) fn page_text(&mut self, args: &Args) -> Result<Value> {
        args.options(0, &[])?;
        self.settle_for_read(args.handle)?;
        let (web, permit) = self.web_tab(args.handle)?;
        Ok(web.page_text(&self.context.within(ANSWER_TIME), permit.app())?.into())
    }

    /// A look in which a big page may leave out what is not in view, except `also` and all that the agent holds.
    pub(crate) fn look_in_view(
        &mut self,
        scene: &Scene,
        closed_menus: bool,
        also: &[Index],
    ) -> Result<Sight> {
        let wanted = self.held_keys(scene, also);
        let scope = Scope { closed_menus, in_view: self.is_tab(scene.handle), wanted, ..Scope::default() };
        self.look_with(scene, scope, Selections::new())
    }

    /// A look at everything, with a node for `also` and all that the agent holds even if only a selector gave one.
    pub(crate) fn look_at_all(&mut self, scene: &Scene, closed_menus: bool, also: &[Index]) -> Result<Sight> {
        let scope = Scope { closed_menus, wanted: self.held_keys(scene, also), ..Scope::default() };
        self.look_with(scene, scope, Selections::new())
    }

    /// A look at everything, in which the target can be resolved.
    pub(crate) fn look_for(&mut self, scene: &Scene, closed_menus: bool, target: &Target) -> Result<Sight> {
        let mut selections = Selections::new();
        let mut wanted = self.held_keys(scene, target.anchor().as_slice());
        for selector in target.selectors() {
            let app = scene.permit.app();
            if app.tab.is_none() {
                return Err(Error::invalid(format!(
                    "{} is an app, and css works only in a tab. Use role, label, id or text.",
                    app.name
                )));
            }
            let keys = self.web()?.select(&self.context.within(ANSWER_TIME), app, selector)?;
            wanted.extend(&keys);
            selections.insert(selector.into(), keys.into_iter().collect());
        }
        self.look_with(scene, Scope { closed_menus, wanted, ..Scope::default() }, selections)
    }

    fn held_keys(&mut self, scene: &Scene, also: &[Index]) -> Vec<NodeKey> {
        if !self.is_tab(scene.handle) {
            return Vec::new();
        }
        let baseline = &self.session.apps[scene.handle].windows.memory(scene.window.id).baseline;
        let indices = baseline.indices().chain(also.iter().copied());
        indices.filter_map(|index| Some(self.session.registry.get(index)?.key)).collect()
    }
}
