//! A tab's console and requests, and the replies that a script makes up for it.

use std::collections::BTreeMap;
use std::sync::Arc;

use desktop::{Error, Result, RouteReply, RouteRule, TrafficQuery, UrlTest};
use serde_json::{Value, json};
use tree::Pattern;

use crate::Script;
use crate::args::{self, Args, Options, kind};

impl Script<'_> {
    pub(crate) fn logs(&mut self, args: &Args) -> Result<Value> {
        let clear = args.options(0, &[&["clear"]])?.is_on("clear")?;
        let (web, permit) = self.web_tab(args.handle)?;
        Ok(json!(web.logs(&self.context, permit.app(), clear)?))
    }

    pub(crate) fn network(&mut self, args: &Args) -> Result<Value> {
        let options = args.options(0, &[&["clear", "url", "bodies"]])?;
        let url = match options.raw("url") {
            Value::Null => None,
            Value::String(part) if !part.contains('*') => {
                Some(url_test(args.call, &json!(format!("**{part}**")))?.1)
            }
            pattern => Some(url_test(args.call, pattern)?.1),
        };
        let query = TrafficQuery { url, bodies: options.is_on("bodies")?, clear: options.is_on("clear")? };
        let (web, permit) = self.web_tab(args.handle)?;
        Ok(json!(web.network(&self.context, permit.app(), &query)?))
    }

    pub(crate) fn route_requests(&mut self, args: &Args) -> Result<Value> {
        args.options(2, &[])?;
        let (pattern, matches) = url_test(args.call, args.get(0))?;
        let reply = match args.get(1) {
            Value::Null if args.all().len() > 1 => return self.unroute_requests(args),
            Value::String(word) if word == "abort" => None,
            Value::Object(_) => Some(reply(args.get(1))?),
            other => {
                return Err(Error::invalid(format!(
                    "route needs a reply: {{status, headers, contentType, body or json}}, \"abort\", or null to remove the route. It got {}.",
                    kind(other)
                )));
            }
        };
        self.step.note("reply", reply.as_ref().map_or(json!("abort"), |reply| json!(reply.status)));
        let rule = RouteRule { pattern, matches, reply };
        self.change_tab(args.handle, |web, context, tab| web.route(context, tab, rule))?;
        Ok(Value::Null)
    }

    pub(crate) fn unroute_requests(&mut self, args: &Args) -> Result<Value> {
        args.options(1, &[])?;
        let given = Some(args.get(0)).filter(|it| !it.is_null());
        let pattern = given.map(|it| url_test(args.call, it)).transpose()?.map(|(pattern, _)| pattern);
        self.change_tab(args.handle, |web, context, tab| match (web.unroute(context, tab, pattern.as_deref())?, &pattern) {
            (0, Some(pattern)) => Err(Error::invalid(format!(
                "No route has the pattern {pattern}. Write it as it was given to route, or remove them all with unroute()."
            ))),
            _ => Ok(Value::Null),
        })
    }
}

/// The pattern as it was written, and its test.
fn url_test(call: &str, value: &Value) -> Result<(String, UrlTest)> {
    let (written, pattern) = match (value, args::pattern(value)?) {
        (Value::String(glob), _) if glob.starts_with(['*', '/']) || glob.contains("://") => {
            (value.to_string(), Pattern::regex(&glob_to_regex(glob), "")?)
        }
        (_, Some(regex)) if regex.is_regex() => (format!("/{}/", regex.source()), regex),
        _ => {
            return Err(Error::invalid(format!(
                "{call} needs a RegExp, or a glob that is a whole URL or begins with ** or /, as in \"**/api/*\"."
            )));
        }
    };
    Ok((written, Arc::new(move |url| pattern.matches(url))))
}

/// `*` stops at a slash and `**` does not. A bare path is on any host, and a query may follow.
fn glob_to_regex(glob: &str) -> String {
    let literal = |text: &str| -> String {
        text.chars()
            .flat_map(|it| r"\.+?()|[]{}^$".contains(it).then_some('\\').into_iter().chain([it]))
            .collect()
    };
    let part = |part: &str| part.split('*').map(literal).collect::<Vec<_>>().join("[^/]*");
    let host = if glob.starts_with('/') { "[a-z]+://[^/]*" } else { "" };
    let glob =
        if glob.starts_with('*') && !glob.starts_with("**") { format!("*{glob}") } else { glob.into() };
    format!(r"^{host}{}(\?.*)?$", glob.split("**").map(part).collect::<Vec<_>>().join(".*"))
}

fn reply(value: &Value) -> Result<RouteReply> {
    const HEADERS: &str = "an object of header names and one-line strings";
    let fields =
        Options::new("route", "field", value, &[&["status", "headers", "contentType", "body", "json"]])?;
    let (body, usual_type) =
        match (fields.get::<String>("body", "a string; use json for other values")?, value.get("json")) {
            (Some(_), Some(_)) => {
                return Err(Error::invalid("A route's reply has a body or json, not both."));
            }
            (None, Some(json)) => (json.to_string(), "application/json"),
            (Some(body), None) if body.trim_start().starts_with('<') => (body, "text/html; charset=utf-8"),
            (body, None) => (body.unwrap_or_default(), "text/plain; charset=utf-8"),
        };
    let given: BTreeMap<String, String> = fields.get("headers", HEADERS)?.unwrap_or_default();
    let mut headers = BTreeMap::from([("content-type".to_owned(), usual_type.to_owned())]);
    headers.extend(given.into_iter().map(|(name, value)| (name.to_ascii_lowercase(), value)));
    headers.extend(fields.get("contentType", "a string")?.map(|it| ("content-type".to_owned(), it)));
    // The browser would refuse such a reply, and leave the request waiting.
    let is_name = |name: &str| {
        !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric() || "-_.".contains(it))
    };
    if headers.iter().any(|(name, value)| !is_name(name) || value.contains(char::is_control)) {
        return Err(fields.wrong("headers", HEADERS));
    }
    Ok(RouteReply { status: fields.count("status", 200..=599)?.unwrap_or(200) as u16, headers, body })
}
