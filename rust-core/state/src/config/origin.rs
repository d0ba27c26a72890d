//! The entries of `allow` and `deny` that name a web origin and not an app.

use url::Url;

/// The origin of an entry that is a URL, spelt as a tab's is.
pub fn origin_of_entry(entry: &str) -> Option<String> {
    let url = Url::parse(entry.trim()).ok()?;
    match url.scheme() {
        "http" | "https" => Some(url.origin().ascii_serialization()),
        "file" => Some("file://".into()),
        "data" => Some("data:".into()),
        _ => None,
    }
}

/// Whether the entry is the origin's host, bare or with the origin's port.
pub fn is_host_of(entry: &str, origin: &str) -> bool {
    let entry = entry.trim().trim_end_matches('/');
    // A closing dot names the same server.
    let host = |url: &Url| url.host_str().map(|host| host.trim_end_matches('.').to_owned());
    let (Ok(named), Ok(origin)) = (Url::parse(&format!("http://{entry}")), Url::parse(origin)) else {
        return false;
    };
    let port = entry.rsplit_once(':').and_then(|(_, port)| port.parse::<u16>().ok());
    !entry.contains('/')
        && host(&named) == host(&origin)
        && port.is_none_or(|port| origin.port_or_known_default() == Some(port))
}
