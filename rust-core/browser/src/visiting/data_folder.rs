//! Where the user's browser listens, by the file that it leaves in its data folder.

use std::fs;
use std::io::{Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::path::{Path, PathBuf};
use std::time::Duration;

use desktop::Result;

/// Inside the folder for settings, on Linux and on macOS.
const USUAL: &str = "google-chrome chromium microsoft-edge BraveSoftware/Brave-Browser";
const USUAL_ON_MAC: [&str; 4] =
    ["Google/Chrome", "Chromium", "Microsoft Edge", "BraveSoftware/Brave-Browser"];
const USUAL_ON_WINDOWS: [&str; 4] =
    ["Google/Chrome", "Chromium", "Microsoft/Edge", "BraveSoftware/Brave-Browser"];
/// Inside the home folder.
const CONFINED: &str = "snap/chromium/common/chromium .var/app/com.google.Chrome/config/google-chrome \
    .var/app/org.chromium.Chromium/config/chromium .var/app/com.microsoft.Edge/config/microsoft-edge \
    .var/app/com.brave.Browser/config/BraveSoftware/Brave-Browser";
const PORT_FILE: &str = "DevToolsActivePort";
const PROBE_TIME: Duration = Duration::from_secs(2);
const TURN_ON: &str = "Ask the user to open chrome://inspect/#remote-debugging in their browser, version 144 or later, \
    and to tick \"Allow remote debugging for this browser instance\". Until then, gb.listTabs({all: true}) finds the \
    user's tabs by accessibility.";

#[derive(Clone, PartialEq, Eq)]
pub struct Endpoint {
    pub address: SocketAddr,
    pub path: String,
    pub pid: Option<u32>,
}

pub fn endpoint(given: Option<&Path>) -> Result<Endpoint> {
    let folders = given.map_or_else(|| Ok(usual_folders()), |folder| checked(folder).map(|it| vec![it]))?;
    let with_file: Vec<&PathBuf> = folders.iter().filter(|folder| folder.join(PORT_FILE).is_file()).collect();
    let live = with_file.iter().filter_map(|folder| Some((folder, read(folder).filter(answers)?)));
    let (live_folders, mut endpoints): (Vec<&&PathBuf>, Vec<Endpoint>) = live.unzip();
    match (endpoints.pop(), with_file.first()) {
        (Some(only), _) if endpoints.is_empty() => Ok(only),
        (Some(_), _) => {
            Err(invalid!("Several browsers allow remote debugging. Give one as dataDir: {live_folders:?}."))
        }
        (None, Some(folder)) => Err(gone!(
            "No browser answers at the port that {:?} names, so it has quit or its remote debugging is off. {TURN_ON}",
            folder.join(PORT_FILE)
        )),
        (None, None) => Err(gone!("No running browser has remote debugging turned on. {TURN_ON}")),
    }
}

fn checked(folder: &Path) -> Result<PathBuf> {
    os::expand_tilde(folder).filter(|full| full.is_absolute() && full.is_dir()).ok_or_else(|| {
        invalid!(
            "dataDir must be the full path of the browser's data folder, which holds its profiles, and {folder:?} is \
             none. chrome://version shows a profile's path."
        )
    })
}

fn usual_folders() -> Vec<PathBuf> {
    let home = std::env::home_dir().unwrap_or_default();
    let settings = std::env::var_os("XDG_CONFIG_HOME").map_or(home.join(".config"), PathBuf::from);
    let mut folders: Vec<PathBuf> = USUAL.split_whitespace().map(|name| settings.join(name)).collect();
    folders.extend(CONFINED.split_whitespace().map(|name| home.join(name)));
    folders.extend(USUAL_ON_MAC.map(|name| home.join("Library/Application Support").join(name)));
    if let Some(local) = std::env::var_os("LOCALAPPDATA").map(PathBuf::from) {
        folders.extend(USUAL_ON_WINDOWS.map(|name| local.join(name).join("User Data")));
    }
    folders
}

fn read(folder: &Path) -> Option<Endpoint> {
    let file = fs::read_to_string(folder.join(PORT_FILE)).ok()?;
    let mut words = file.split_whitespace();
    let address = SocketAddr::from((Ipv4Addr::LOCALHOST, words.next()?.parse().ok()?));
    let path = words.next().filter(|path| path.starts_with("/devtools/browser"))?.to_owned();
    // The browser's lock is a link to "HOST-PID".
    let lock = fs::read_link(folder.join("SingletonLock")).ok();
    let pid = lock.and_then(|lock| lock.to_str()?.rsplit('-').next()?.parse().ok());
    Some(Endpoint { address, path, pid })
}

/// Another program may have the port by now, and its silence would pass for a browser that is asking its user.
fn answers(endpoint: &Endpoint) -> bool {
    let probe = || {
        let mut stream = TcpStream::connect_timeout(&endpoint.address, PROBE_TIME)?;
        stream.set_read_timeout(Some(PROBE_TIME))?;
        stream.write_all(
            format!("GET /json/version HTTP/1.1\r\nHost: {}\r\n\r\n", endpoint.address).as_bytes(),
        )?;
        let mut start = [0; 5];
        stream.read_exact(&mut start).map(|()| start == *b"HTTP/")
    };
    probe().unwrap_or(false)
}
