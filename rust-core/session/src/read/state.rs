//! Printing a window's tree, or what has changed in it.

use desktop::{ErrorKind, Result, WindowKind};
use serde_json::{Value, json};
use tree::{Baseline, Layout, LeftOut, Reading};

use crate::Script;
use crate::args::{Args, Options};
use crate::scene::{Scene, Sight};
use crate::target::{Search, Target};

pub const STATE_OPTIONS: &[&str] =
    &["disableDiffing", "frames", "menus", "window", "root", "full", "maxNodes", "maxDepth", "emit"];

/// Room for the line that says that a read was cut.
const CUT_NOTE_BYTES: usize = 160;

impl Script<'_> {
    pub(crate) fn get_ax_state(&mut self, args: &Args) -> Result<Value> {
        let options = args.options(0, &[STATE_OPTIONS])?;
        let text = self.read_state(args.handle, &options)?;
        self.check_flood()?;
        Ok(json!({ "value": text, "printed": options.emits()? }))
    }

    pub(crate) fn read_by_default(&mut self, handle: usize) -> Result<()> {
        self.read_state(handle, &no_options()?).map(drop)
    }

    pub(crate) fn read_if_changed(&mut self, handle: usize) -> Result<()> {
        let (scene, sight, layout) = self.look_to_read(handle, &no_options()?)?;
        let baseline = &self.bound(handle).windows.memory(scene.window.id).baseline;
        if Reading::new(&sight.tree, baseline, &layout).rows().len() > 0 {
            self.note_read(&scene);
            self.print_reading(&scene, &sight, &layout);
        }
        Ok(())
    }

    pub(super) fn read_state(&mut self, handle: usize, options: &Options) -> Result<String> {
        let (scene, sight, layout) = self.look_to_read(handle, options)?;
        self.note_read(&scene);
        Ok(match options.emits()? {
            true => self.print_reading(&scene, &sight, &layout),
            false => self.whole_text(&scene, &sight, &layout),
        })
    }

    fn look_to_read(&mut self, handle: usize, options: &Options) -> Result<(Scene, Sight, Layout)> {
        let (emit, menus) = (options.emits()?, options.is_on("menus")?);
        let search = Search::to_read(options)?;
        self.settle_for_read(handle)?;
        let (mut scene, root) = match Target::parse_optional("getAXState's root", options.raw("root"))? {
            Some(root) => {
                self.locate(handle, &root, &search).map(|root| (root.scene, Some(root.element.index)))?
            }
            None => (self.scene(handle, search.window.as_ref())?, None),
        };
        let unlimited = !emit || options.is_on("full")?;
        let outline = !unlimited && options.raw("maxNodes").is_null();
        let look = |script: &mut Self, scene: &Scene| match outline && root.is_none() {
            true => script.look_in_view(scene, menus, &[]),
            false => script.look_at_all(scene, menus, root.as_slice()),
        };
        let mut sight = look(self, &scene);
        let is_outdated = match &sight {
            Ok(sight) => emit && root.is_none() && self.wait_out_work(&scene, &sight.tree)?,
            // The window closed while it was read, and the one behind it is now meant.
            Err(error) => error.kind == ErrorKind::Gone && root.is_none(),
        };
        if is_outdated {
            scene = self.scene(handle, search.window.as_ref())?;
            sight = look(self, &scene);
        }
        let sight = sight?;
        let default = |limit: usize| if unlimited { usize::MAX } else { limit };
        let layout = Layout {
            root,
            max_nodes: options
                .count("maxNodes", 1..=usize::MAX)?
                .unwrap_or(default(self.config.ax.max_nodes)),
            max_depth: options
                .count("maxDepth", 0..=usize::MAX)?
                .unwrap_or(default(self.config.ax.max_depth)),
            max_text_length: self.config.ax.max_text_length,
            frames: options.is_on("frames")?.then_some(scene.view),
            menus,
            whole: options.is_on("disableDiffing")?,
            outline,
        };
        Ok((scene, sight, layout))
    }

    fn note_read(&mut self, scene: &Scene) {
        self.note_pictured(scene);
        let bound = self.bound(scene.handle);
        bound.introduced = true;
        bound.told_url = scene.permit.app().tab.as_ref().map(|tab| tab.url.clone());
    }

    fn whole_text(&mut self, scene: &Scene, sight: &Sight, layout: &Layout) -> String {
        self.note_returned(&sight.tree, sight.tree.elements());
        let reading = Reading::new(&sight.tree, &Baseline::default(), layout);
        let header = self.header(scene);
        let remarks = remarks(sight, &reading);
        let lines =
            std::iter::once(header.as_str()).chain(reading.rows()).chain(remarks.iter().map(String::as_str));
        lines.collect::<Vec<_>>().join("\n")
    }

    fn print_reading(&mut self, scene: &Scene, sight: &Sight, layout: &Layout) -> String {
        let mut text = self.header(scene);
        let others = [
            self.ocr_hint(scene, &sight.tree),
            self.missing_effect(scene, &sight.tree),
            self.other_windows(scene),
        ]
        .into_iter()
        .flatten();
        let bound = &mut self.session.apps[scene.handle];
        bound.reads += 1;
        let baseline = &mut bound.windows.memory(scene.window.id).baseline;
        let reading = Reading::new(&sight.tree, baseline, layout);
        text += &format!(" — read #{}", bound.reads);
        text += match (reading.is_diff, reading.rows().len()) {
            (false, _) => "",
            (true, 0) if reading.left_out.folded_changes == 0 => " — no change",
            (true, _) => " — changes since last read (~ changed, + added):",
        };
        let closing: String =
            remarks(sight, &reading).into_iter().chain(others).map(|it| format!("\n{it}")).collect();
        let room = self.output.room().saturating_sub(closing.len() + CUT_NOTE_BYTES);
        let mut printed = 0;
        for row in reading.rows() {
            if text.len() + row.len() >= room {
                break;
            }
            text.push('\n');
            text.push_str(row);
            printed += 1;
        }
        let unprinted = reading.rows().len() - printed;
        if unprinted > 0 {
            text += &format!(
                "\n[Read cut: {unprinted} more lines did not fit in this result. The next getAXState() prints them.]"
            );
        }
        text += &closing;
        self.output.write_line(&text);
        reading.commit(printed, &sight.tree, baseline, &mut self.session.registry);
        text
    }

    pub(crate) fn header(&self, scene: &Scene) -> String {
        if let Some(tab) = &scene.permit.app().tab {
            return self.tab_header(scene, tab);
        }
        let name = scene.app_name().replace(char::is_control, " ");
        let minimized = if scene.window.minimized { " (minimized)" } else { "" };
        let (window, view) = (self.mention_window(scene), scene.view);
        format!("{name} — {window}{minimized} — image {}x{}", view.width, view.height)
    }

    /// A first look names the app's other windows. Later ones are left to the result's notices.
    fn other_windows(&mut self, scene: &Scene) -> Option<String> {
        let bound = self.bound(scene.handle);
        let (is_first_look, windows) = (bound.reads == 0, &mut bound.windows);
        windows.told.include(&scene.window);
        let mut others = Vec::new();
        for window in windows.open.iter().filter(|window| is_first_look && window.id != scene.window.id) {
            if window.kind != WindowKind::Accessory {
                windows.told.include(window);
                others.push(windows.announce(window));
            }
        }
        (!others.is_empty()).then(|| format!("also open: {}", others.join(", ")))
    }
}

fn no_options() -> Result<Options<'static>> {
    Options::new("getApp", "option", &Value::Null, &[])
}

fn remarks(sight: &Sight, reading: &Reading) -> Vec<String> {
    const REACH: &str =
        "getAXState({root}) opens a branch and table() reads rows; find and actions reach them all.";
    let LeftOut { beyond_limits, folded, off_screen, folded_changes } = reading.left_out;
    let limited = (beyond_limits > 0)
        .then(|| format!("({beyond_limits} more elements are past maxNodes or maxDepth. {REACH})"));
    let outlined = match (folded, folded_changes) {
        (0, 0) => None,
        (0, changes) => Some(format!("({changes} elements outside the outline are new or changed.)")),
        _ => Some(format!(
            "(Outline: {folded} elements are left out, {off_screen} of them off screen. {REACH})"
        )),
    };
    let partial = sight
        .tree
        .is_partial()
        .then(|| "(This read is incomplete: see the lines marked \"not fully read\".)".into());
    let bare = "(This window shows no accessible elements. Use getText() and {ocr: \"words\"} targets, or getScreenshot().)";
    let note = sight.note.clone().or(sight.tree.is_empty().then(|| bare.into()));
    [outlined, limited, partial, note].into_iter().flatten().collect()
}
