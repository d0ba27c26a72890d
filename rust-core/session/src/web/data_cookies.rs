//! A tab's cookies. Each site that they are for passes the gate.

use desktop::{Cookie, Error, Result};
use serde_json::{Value, json};

use crate::Script;
use crate::args::{Args, Options, kind};

const FIELDS: &[&str] =
    &["name", "value", "url", "domain", "path", "expires", "httpOnly", "secure", "sameSite"];

impl Script<'_> {
    pub(crate) fn cookies(&mut self, args: &Args) -> Result<Value> {
        let url: Option<String> = args.options(0, &[&["url"]])?.get("url", "a URL")?;
        let (web, permit) = self.web_tab(args.handle)?;
        let url = url.unwrap_or_else(|| permit.app().id.clone());
        self.admit(self.tab_at(&url)?)?;
        Ok(json!(web.cookies(&self.context, permit.app(), &url)?))
    }

    pub(crate) fn set_cookies(&mut self, args: &Args) -> Result<Value> {
        args.options(1, &[])?;
        let list = args.get(0).as_array().ok_or_else(|| {
            Error::invalid(format!(
                "setCookies needs an array of {{name, value}}, and got {}.",
                kind(args.get(0))
            ))
        })?;
        let (_, permit) = self.web_tab(args.handle)?;
        let cookies = list.iter().map(|it| self.cookie(it, &permit.app().id)).collect::<Result<Vec<_>>>()?;
        let mut origins: Vec<&str> = cookies.iter().map(|(origin, _)| origin.as_str()).collect();
        origins.sort_unstable();
        origins.dedup();
        self.step.note("count", cookies.len());
        self.step.note("origins", origins.clone());
        for origin in origins {
            self.admit(self.tab_at(origin)?)?;
        }
        self.change_tab(args.handle, |web, context, tab| web.set_cookies(context, tab, &cookies))?;
        Ok(Value::Null)
    }

    pub(crate) fn clear_cookies(&mut self, args: &Args) -> Result<Value> {
        args.options(0, &[])?;
        self.change_tab(args.handle, |web, context, tab| web.clear_cookies(context, tab))?;
        Ok(Value::Null)
    }

    /// The cookie, and the origin that it is for.
    fn cookie(&self, value: &Value, own_origin: &str) -> Result<(String, Cookie)> {
        const SAME_SITE: &str = "\"Strict\", \"Lax\" or \"None\"";
        let fields = Options::new("setCookies", "field", value, &[FIELDS])?;
        let text = |name| fields.get::<String>(name, "a string");
        let required = |name| text(name)?.ok_or_else(|| fields.wrong(name, "a string"));
        let cookie = Cookie {
            name: required("name")?,
            value: required("value")?,
            domain: text("domain")?.unwrap_or_default(),
            path: text("path")?.unwrap_or("/".into()),
            expires: fields.get::<f64>("expires", "a number of seconds since 1970")?.filter(|at| *at >= 0.0),
            http_only: fields.is_on("httpOnly")?,
            secure: fields.is_on("secure")?,
            same_site: fields.get("sameSite", SAME_SITE)?,
        };
        if cookie.same_site.as_deref().is_some_and(|it| !matches!(it, "Strict" | "Lax" | "None")) {
            return Err(fields.wrong("sameSite", SAME_SITE));
        }
        if !cookie.path.starts_with('/') {
            return Err(fields.wrong("path", "a path that begins with /"));
        }
        let origin = self.tab_at(text("url")?.as_deref().unwrap_or(own_origin))?.id;
        if cookie.domain.is_empty() {
            return Ok((origin, cookie));
        }
        let host = cookie.domain.strip_prefix('.').unwrap_or(&cookie.domain);
        if host.is_empty() || host.contains(['/', '\\', '@', '?', '#']) {
            return Err(fields.wrong("domain", "a host's name, such as \"example.com\""));
        }
        // A cookie has no scheme or port, so the gate is asked about the domain at the origin's.
        let scheme = if origin.starts_with("http://") { "http" } else { "https" };
        let port = origin.rsplit_once(':').and_then(|(_, port)| port.parse::<u16>().ok());
        let port = port.map(|port| format!(":{port}")).unwrap_or_default();
        Ok((self.tab_at(&format!("{scheme}://{host}{port}"))?.id, cookie))
    }
}
