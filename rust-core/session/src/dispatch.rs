//! The calls that a worker can make. Its process is not trusted, so every argument is checked here.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use desktop::{Error, Result};
use serde_json::Value;

use crate::args::Args;
use crate::{Image, Script};

impl Script<'_> {
    pub(crate) fn dispatch(&mut self, method: &str, params: Value) -> Result<Value> {
        match method {
            "print" => self.print(params["text"].as_str().unwrap_or_default()),
            "emitImage" => self.emit_image(params["data"].as_str().unwrap_or_default()),
            "getApp" => self.get_app(&Args::new(method, &params)),
            "listApps" => self.list_apps(&Args::new(method, &params)),
            "openTab" => self.open_tab(&Args::new(method, &params)),
            "getTab" => self.get_tab(&Args::new(method, &params)),
            "listTabs" => self.list_tabs(&Args::new(method, &params)),
            "listWindows" => self.list_windows(),
            "getState" => self.get_state(&Args::new(method, &params)),
            "permissions" => self.permissions(),
            "save" => self.save(&Args::new(method, &params)),
            "readSaved" => self.read_saved(&Args::new(method, &params)),
            "listSaved" => self.list_saved(),
            "export" => self.export(&Args::new(method, &params)),
            _ => self.dispatch_to_app(&Args::new(method, &params)),
        }
    }

    fn dispatch_to_app(&mut self, args: &Args) -> Result<Value> {
        if args.handle >= self.session.apps.len() {
            return Err(Error::invalid(format!("{} needs an app. Get one with gb.getApp(name).", args.call)));
        }
        self.working_in = Some(args.handle);
        match args.call {
            "goto" => self.action(args, Self::goto),
            "back" | "forward" | "reload" => self.action(args, Self::go_through_history),
            "close" => self.action(args, Self::close_tab),
            "quit" if self.is_tab(args.handle) => self.action(args, Self::close_tab),
            "pageText" => self.page_text(args),
            "url" | "title" => self.url_or_title(args),
            "dialog" => self.dialog(args),
            "acceptDialog" | "dismissDialog" => self.action(args, Self::answer_dialog),
            "evaluate" => self.action(args, Self::evaluate),
            "cookies" => self.cookies(args),
            "setCookies" => self.action(args, Self::set_cookies),
            "clearCookies" => self.action(args, Self::clear_cookies),
            "storage" => self.storage(args),
            "logs" => self.logs(args),
            "network" => self.network(args),
            "route" => self.action(args, Self::route_requests),
            "unroute" => self.action(args, Self::unroute_requests),
            "emulate" => self.action(args, Self::emulate),
            "downloads" => self.downloads(args),
            "view" => self.view(args.handle),
            "lastRoute" => Ok(self.bound(args.handle).last_route.into()),
            "windows" => self.windows(args.handle),
            "getAXState" => self.get_ax_state(args),
            "getScreenshot" => self.get_screenshot(args),
            "getAXStateAndScreenshot" => self.get_state_and_screenshot(args),
            "getText" => self.get_text(args),
            "find" => self.find(args),
            "nodes" => self.nodes(args),
            "text" => self.text(args),
            "table" => self.table(args),
            "frame" => self.frame(args),
            "center" => self.center(args),
            "listActions" => self.list_actions(args),
            "waitForChange" => self.wait_for_change(args),
            "settle" => self.wait_until_stable(args),
            "window" => self.window(args),
            "moveWindow" => self.action(args, Self::move_window),
            "resizeWindow" => self.action(args, Self::resize_window),
            "minimizeWindow" => self.action(args, Self::minimize_window),
            "restoreWindow" => self.action(args, Self::restore_window),
            "raiseWindow" => self.action(args, Self::raise_window),
            "closeWindow" => self.action(args, Self::close_window),
            "quit" => self.action(args, Self::quit),
            "upload" => self.action(args, Self::upload),
            "pdf" => self.pdf(args),
            "paste" => self.action(args, Self::paste),
            "activate" => self.action(args, Self::activate),
            "click" | "doubleClick" | "rightClick" => self.action(args, Self::click),
            "fill" => self.action(args, Self::fill),
            "select" => self.action(args, Self::select),
            "contextMenu" => self.action(args, Self::context_menu),
            "menu" => self.action(args, Self::menu),
            "menus" => self.menus(args),
            "scrollTo" => self.action(args, Self::scroll_to),
            "waitFor" | "expect" => self.wait_for(args),
            "hover" => self.action(args, Self::hover),
            "scroll" => self.action(args, Self::scroll),
            "drag" => self.action(args, Self::drag),
            "pressKey" => self.action(args, Self::press_key),
            "typeText" => self.action(args, Self::type_text),
            "setValue" => self.action(args, Self::set_value),
            "focus" => self.action(args, Self::focus),
            "selectText" => self.action(args, Self::select_text),
            "performSecondaryAction" => self.action(args, Self::perform_secondary_action),
            other => Err(Error::invalid(format!(
                "There is no call {}. help() lists them.",
                tree::quote(other, 40)
            ))),
        }
    }

    fn print(&mut self, text: &str) -> Result<Value> {
        self.output.write(text);
        self.check_flood()
    }

    fn emit_image(&mut self, data: &str) -> Result<Value> {
        let bytes = BASE64_STANDARD.decode(data).unwrap_or_default();
        let image = Image::recognize(bytes).ok_or_else(|| {
            Error::invalid(
                "emitImage takes the bytes of a PNG, JPEG, GIF or WebP picture, such as a screenshot.",
            )
        })?;
        self.output.attach(image);
        self.check_flood()
    }

    pub(crate) fn check_flood(&self) -> Result<Value> {
        match self.output.is_flooded() {
            true => Err(self.stop("the script went on printing far past the output limit".into())),
            false => Ok(Value::Null),
        }
    }
}
