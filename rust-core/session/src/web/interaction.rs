//! Acting on a page: aiming at its elements, giving it files, and printing it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use desktop::{Error, PdfRequest, Point, Result, States, Web, WindowKind};
use serde_json::Value;
use tree::quote;

use crate::Script;
use crate::args::Args;
use crate::scene::{ANSWER_TIME, Scene};
use crate::session::Acted;
use crate::target::{Located, Target};

/// For an upload, which may wait for a chooser, and for drawing a long page.
pub(crate) const LONG_ANSWER_TIME: Duration = Duration::from_secs(30);
const PAPERS: &str = r#""A3", "A4", "A5", "Letter" or "Legal""#;
const SCALES: &str = "a number from 0.1 to 2";

impl Script<'_> {
    /// The browser, if the window is a tab's page and not its dialog.
    pub(crate) fn page_of(&self, scene: &Scene) -> Option<Arc<dyn Web>> {
        self.web().ok().filter(|_| self.is_tab(scene.handle) && scene.window.kind == WindowKind::Normal)
    }

    pub(crate) fn aim_in_page(&mut self, web: &dyn Web, located: &Located) -> Result<Point> {
        let (scene, node, began) = (&located.scene, located.node(), Instant::now());
        if node.is(States::IN_CLOSED_MENU) {
            return Err(Error::invalid(format!("{} is in a closed list. Use select.", located.mention())));
        }
        let aim = web.aim(&self.context.within(ANSWER_TIME), scene.permit.app(), node.key)?;
        if aim.scrolled {
            self.bound(scene.handle).last_action = Some(Acted { began, ended: Instant::now() });
        }
        // The browser guards the name from its aim on. A label may be borrowed, so only a read can tell if it changed.
        if aim.name != node.label && located.element.depth > 0 {
            let tree = self.look(scene, false)?.tree;
            if let Some(now) = tree.get(located.element.index).filter(|now| now.node.label != node.label) {
                let (was, now) = (located.mention(), quote(&now.node.label, 80));
                return Err(Error::refused(format!("{was} has just become {now}. Read the tab again.")));
            }
        }
        Ok(aim.at)
    }

    pub(crate) fn paste_in_page(&mut self, web: &dyn Web, scene: &Scene, text: &str) -> Result<()> {
        let began = Instant::now();
        let delivery = web.paste(&self.context.within(ANSWER_TIME), scene.permit.app(), text)?;
        self.delivered(scene, began, "background", delivery)
    }

    pub(crate) fn upload(&mut self, args: &Args) -> Result<Value> {
        self.web_tab(args.handle)?;
        let (_, search) = self.action_options(args, 2, &[])?;
        let given = args.get(1);
        let paths: Vec<PathBuf> = match given.as_str() {
            Some(path) => vec![path.into()],
            None => serde_json::from_value(given.clone())
                .map_err(|_| Error::invalid("upload takes a target, and a path or a list of paths."))?,
        };
        let located = self.locate_for_step(args.handle, &Target::parse(args.call, args.get(0))?, &search)?;
        self.give_files(&located, &paths).map(|()| Value::Null)
    }

    pub(crate) fn is_file_input(&mut self, located: &Located) -> Result<bool> {
        let (scene, context) = (&located.scene, self.context.within(ANSWER_TIME));
        self.page_of(scene)
            .map_or(Ok(false), |web| web.is_file_input(&context, scene.permit.app(), located.node().key))
    }

    /// An empty path empties the input.
    pub(crate) fn set_file(&mut self, input: &Located, path: &str) -> Result<()> {
        self.give_files(input, &Vec::from_iter((!path.is_empty()).then(|| path.into())))?;
        // The browser has read it back, and fill compares with the last look.
        self.settle_for_action(input.scene.handle)?;
        self.look(&input.scene, false).map(drop)
    }

    fn give_files(&mut self, located: &Located, paths: &[PathBuf]) -> Result<()> {
        let (scene, began) = (&located.scene, Instant::now());
        let web =
            self.page_of(scene).ok_or_else(|| Error::invalid("A dialog takes no files. Answer it first."))?;
        self.step.note("files", paths.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>());
        let delivery = web.upload(
            &self.context.within(LONG_ANSWER_TIME),
            scene.permit.app(),
            located.node().key,
            paths,
        )?;
        self.delivered(scene, began, "background", delivery)
    }

    pub(crate) fn pdf(&mut self, args: &Args) -> Result<Value> {
        let options = args.options(0, &[&["name", "landscape", "background", "paper", "scale", "pages"]])?;
        let paper = match options.get::<String>("paper", PAPERS)?.map(|name| name.to_lowercase()).as_deref() {
            None | Some("a4") => [8.27, 11.69],
            Some("a3") => [11.69, 16.54],
            Some("a5") => [5.83, 8.27],
            Some("letter") => [8.5, 11.0],
            Some("legal") => [8.5, 14.0],
            Some(_) => return Err(options.wrong("paper", PAPERS)),
        };
        let request = PdfRequest {
            name: options.get("name", "a file name")?,
            landscape: options.is_on("landscape")?,
            background: options.flag("background")?.unwrap_or(true),
            paper,
            scale: options.get("scale", SCALES)?.unwrap_or(1.0),
            pages: options.get("pages", r#"a string such as "1-3, 5""#)?.unwrap_or_default(),
        };
        if !(0.1..=2.0).contains(&request.scale) {
            return Err(options.wrong("scale", SCALES));
        }
        self.settle_for_read(args.handle)?;
        let (web, permit) = self.web_tab(args.handle)?;
        let path = web.pdf(&self.context.within(LONG_ANSWER_TIME), permit.app(), &request)?;
        Ok(path.to_string_lossy().into())
    }
}
