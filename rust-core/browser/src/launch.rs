//! Finding a browser, and starting it with the protocol's pipes as its descriptors 3 and 4.

use std::fs::{self, File};
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use desktop::{Error, Result, TabRequest};

const PROGRAMS: &str = "google-chrome google-chrome-stable chromium chromium-browser microsoft-edge \
    microsoft-edge-stable chrome";
const MAC_APPS: &[&str] = &["Google Chrome", "Chromium", "Microsoft Edge"];
const LOG: &str = "glovebox-browser.log";

const FLAGS: &[&str] = &[
    "--remote-debugging-pipe",
    "--no-startup-window",
    "--no-first-run",
    "--no-default-browser-check",
    "--window-size=1280,940",
    // It contacts nothing that a script did not ask for.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-component-extensions-with-background-pages",
    "--disable-default-apps",
    "--disable-extensions",
    "--disable-domain-reliability",
    "--disable-client-side-phishing-detection",
    "--disable-breakpad",
    "--disable-sync",
    "--no-pings",
    // It shows the user no keychain or permission prompt, and makes no sound.
    "--password-store=basic",
    "--use-mock-keychain",
    "--mute-audio",
    "--deny-permission-prompts",
    "--hide-crash-restore-bubble",
    // A tab that nobody sees has to behave like one in front.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-hang-monitor",
    "--disable-smooth-scrolling",
    "--disable-back-forward-cache",
    "--allow-pre-commit-input",
    // Tabs that shared a process would hang together, and a page loaded ahead would bypass the gate.
    "--disable-features=ProcessPerSiteUpToMainFrameThreshold,Prerender2,PaintHolding,Translate,MediaRouter,\
     OptimizationHints,AutofillServerCommunication,NetworkTimeServiceQuerying,HttpsUpgrades",
];

pub struct Started {
    pub child: Child,
    pub to_browser: PipeWriter,
    pub from_browser: PipeReader,
}

/// `configured` is the config's `browser.path`.
pub fn find(configured: Option<&Path>) -> Result<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let on_path = |name: &Path| std::env::split_paths(&path).map(|it| it.join(name)).find(|it| can_run(it));
    if let Some(configured) = configured {
        let in_bundle = configured.file_stem().map(|name| configured.join("Contents/MacOS").join(name));
        return on_path(configured).or([Some(configured.into()), in_bundle].into_iter().flatten().find(|it| can_run(it))).ok_or_else(|| {
            Error::failed(format!(
                "The config's browser.path, {}, is not a program. Ask the user to mend it with: glovebox config set browser.path PATH",
                configured.display()
            ))
        });
    }
    let folders = [Some("/Applications".into()), std::env::home_dir().map(|home| home.join("Applications"))];
    let bundled = folders.iter().flatten().flat_map(|folder: &PathBuf| {
        MAC_APPS.iter().map(move |name| folder.join(format!("{name}.app/Contents/MacOS/{name}")))
    });
    let named = PROGRAMS.split_whitespace().filter_map(|name| on_path(name.as_ref()));
    named.chain(bundled).find(|program| can_run(program)).ok_or_else(|| {
        Error::failed(
            "Tabs need Chrome, Chromium or Edge, and none was found. Ask the user to install one (on Debian: \
             sudo apt install chromium; on macOS: brew install --cask google-chrome), or to name it with: \
             glovebox config set browser.path PATH",
        )
    })
}

fn can_run(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

pub fn start(request: &TabRequest, profile: &Path) -> Result<Started> {
    let program = find(request.program.as_deref())?;
    spawn(&program, request, profile)
        .map_err(|error| Error::failed(format!("{} could not be started: {error}.", program.display())))
}

fn spawn(program: &Path, request: &TabRequest, profile: &Path) -> io::Result<Started> {
    crate::profile::prepare(profile, request.profile.is_some())?;
    let ((commands, to_browser), (from_browser, answers)) = (io::pipe()?, io::pipe()?);
    let ends = [out_of_the_way(commands.into())?, out_of_the_way(answers.into())?];
    let mut command = Command::new(program);
    let mut folder = std::ffi::OsString::from("--user-data-dir=");
    folder.push(profile);
    command.args(FLAGS).arg(folder).args(request.headless.then_some("--headless"));
    command.args(request.profile.is_some().then_some("--restore-last-session"));
    // SAFETY: geteuid has no preconditions.
    command.args((unsafe { libc::geteuid() } == 0).then_some("--no-sandbox"));
    command.args(&request.arguments).env("GLOVEBOX_OWNED", "1").process_group(0);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(profile.join(LOG))?);
    let numbers = ends.each_ref().map(AsRawFd::as_raw_fd);
    // SAFETY: dup2 is async-signal-safe, and both descriptors stay open until the spawn has returned.
    unsafe {
        command.pre_exec(move || match libc::dup2(numbers[0], 3).min(libc::dup2(numbers[1], 4)) {
            -1 => Err(io::Error::last_os_error()),
            _ => Ok(()),
        });
    }
    Ok(Started { child: command.spawn()?, to_browser, from_browser })
}

/// A copy whose number is neither 3 nor 4.
fn out_of_the_way(end: OwnedFd) -> io::Result<OwnedFd> {
    // SAFETY: `end` is open, and the new descriptor belongs to nothing else.
    unsafe {
        match libc::fcntl(end.as_raw_fd(), libc::F_DUPFD_CLOEXEC, 5) {
            -1 => Err(io::Error::last_os_error()),
            copy => Ok(OwnedFd::from_raw_fd(copy)),
        }
    }
}

/// Why a browser ended before it answered.
pub fn failure(profile: &Path) -> Error {
    let log = fs::read_to_string(profile.join(LOG)).unwrap_or_default();
    if log.contains("ProcessSingleton") || log.contains("in use") {
        return Error::failed(
            "That profile is open in another browser, perhaps for a Glovebox on another display. Close it there, or use another profile.",
        );
    }
    let mut lines: Vec<&str> = log.lines().rev().filter(|line| !line.trim().is_empty()).take(3).collect();
    lines.reverse();
    Error::failed(format!(
        "The browser ended as it started. Ask the user to check browser.path and browser.args in the config. It said: {:?}",
        lines.join("\n").chars().take(600).collect::<String>()
    ))
}
