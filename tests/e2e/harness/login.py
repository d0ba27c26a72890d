"""A headless login to GNOME, KDE or sway, with buses of its own. It runs inside the Debian 13 root."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from .desktop import BINARY, FIXTURES, SYSTEM_PYTHON, Desktop, Workbench, clean_environment
from .waiting import eventually

# In points.
WIDTH, HEIGHT = 1280, 800
COMPOSITORS = {
    "GNOME": "gnome-shell --headless --wayland --virtual-monitor {pixels} --wayland-display wayland-1",
    "KDE": f"kwin_wayland --virtual --width {WIDTH} --height {HEIGHT} --scale {{scale}} --no-lockscreen"
    " --socket wayland-1 --xwayland",
    "sway": "sway --config {home}/sway.conf",
}
GNOME_SETTINGS = """
[org/gnome/shell]
welcome-dialog-last-shown-version='999'

[org/gnome/desktop/interface]
enable-animations=false
"""
# Each compositor tells the programs that it starts where its X display is.
REPORT = "sh -c 'env > {home}/env.draft; mv {home}/env.draft {home}/env'"


class Login(Desktop):
    """`prepare` runs before the compositor starts, as an earlier login would have."""

    def __init__(self, name, home, prepare=lambda login: None, scale=1):
        self.name, self.home, self.binary, self.as_user, self.children = name, home, BINARY, {}, []
        self.state = home / "state"
        self.state.mkdir(mode=0o700)
        self.runtime = Path(tempfile.mkdtemp(prefix="login-"))
        shutil.copytree(FIXTURES / "config", home / ".config")
        with (home / ".config/glib-2.0/settings/keyfile").open("a") as settings:
            settings.write(GNOME_SETTINGS)
        bus = f"unix:path={self.runtime}/bus"
        self.env = clean_environment(home) | {
            "GLOVEBOX_HOME": str(self.state),
            "XDG_RUNTIME_DIR": str(self.runtime),
            "XDG_CURRENT_DESKTOP": name,
            # Without it KWin finds no desktop files, and so trusts no program with its own protocols.
            "XDG_MENU_PREFIX": "plasma-",
            "XDG_SESSION_TYPE": "wayland",
            "WAYLAND_DISPLAY": "wayland-1",
            "DBUS_SESSION_BUS_ADDRESS": bus,
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={self.runtime}/system",
            "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
            # Drawing with software OpenGL takes seconds to start.
            "GSK_RENDERER": "cairo",
        }
        self.log = (home / "login.log").open("w")
        self.configure(approval="allow-all")
        try:
            self.start_buses()
            prepare(self)
            self.start_compositor(scale)
        except BaseException:
            self.end_processes()
            raise

    def start(self, *command):
        return self.spawn(*command, stdin=subprocess.DEVNULL, stdout=self.log, stderr=self.log)

    def start_buses(self):
        # The system's bus is one that can start no service.
        system = self.home / "system.conf"
        policy = '<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>'
        listen = f"<listen>{self.env['DBUS_SYSTEM_BUS_ADDRESS']}</listen>"
        system.write_text(f'<busconfig>{listen}<policy context="default">{policy}</policy></busconfig>')
        self.start("dbus-daemon", f"--config-file={system}")
        self.start("dbus-daemon", "--session", f"--address={self.env['DBUS_SESSION_BUS_ADDRESS']}")
        eventually(lambda: (self.runtime / "bus").exists() and (self.runtime / "system").exists())
        if self.name != "sway":
            self.start("pipewire")

    def start_compositor(self, scale):
        report = REPORT.format(home=self.home)
        pixels = f"{WIDTH * scale:.0f}x{HEIGHT * scale:.0f}"
        (self.home / "sway.conf").write_text(f"output * resolution {pixels} scale {scale}\nexec {report}\n")
        command = COMPOSITORS[self.name].format(pixels=pixels, scale=scale, home=self.home).split()
        settings = ["WLR_BACKENDS=headless", "WLR_RENDERER=pixman", "WLR_LIBINPUT_NO_DEVICES=1"]
        self.compositor = self.start(
            "env", "--unset=WAYLAND_DISPLAY", *settings, *command, *[report] * (self.name == "KDE")
        )
        if self.name == "GNOME":
            eventually(lambda: "GNOME Shell started" in self.logged(), timeout=90)
            self.env["DISPLAY"] = self.logged().partition("Using public X11 display ")[2].partition(",")[0]
            self.env["XAUTHORITY"] = str(next(self.runtime.glob(".mutter-Xwaylandauth.*")))
            self.scale_gnome(pixels, scale)
        else:
            eventually((self.home / "env").exists, timeout=60)
            told = dict(line.partition("=")[::2] for line in (self.home / "env").read_text().splitlines())
            self.env |= {name: told[name] for name in ("DISPLAY", "XAUTHORITY", "SWAYSOCK") if name in told}
        self.tool("dbus-update-activation-environment", "--all")

    def scale_gnome(self, pixels, scale):
        name = "org.gnome.Mutter.DisplayConfig"
        call = ["gdbus", "call", "--session", "--dest", name, "--object-path", "/" + name.replace(".", "/")]
        serial = re.search(r"uint32 (\d+)", self.tool(*call, "--method", f"{name}.GetCurrentState"))[1]
        monitors = f"[(0, 0, {scale:.1f}, 0, true, [('Meta-0', '{pixels}@60.000', {{}})])]"
        self.tool(*call, "--method", f"{name}.ApplyMonitorsConfig", serial, 1, monitors, "{}")

    def open_pad(self, script="wayland_pad.py", *arguments):
        """A native window, bound to `app`. The user's own is to be opened after it."""
        record = self.home / "pad.json"
        record.unlink(missing_ok=True)
        child = self.start(SYSTEM_PYTHON, FIXTURES / "pads" / script, *arguments, record)
        pad = Workbench(self, child.pid, "", record)
        self.bind_native(child.pid)
        eventually(
            lambda: self.value("(await gb.listApps({emit: false})).find(it => it.active)?.pid ?? 0"),
            child.pid,
        )
        return pad

    def bind_native(self, pid):
        eventually(lambda: pid in self.value("(await gb.listWindows()).map(window => window.pid)"))
        self.run(f"var app = await gb.getApp({{pid: {pid}}})")

    def has_pictures(self):
        """Of native windows. KWin takes none without a graphics device."""
        return self.name != "KDE" or Path("/dev/dri").exists()

    def answer_consent(self, answer):
        """Has the user answer the portal's next question. sway asks none."""
        return self.name == "sway" or self.start(SYSTEM_PYTHON, FIXTURES / "consent.py", answer)

    def end_remote_sessions(self):
        """Closes them in the desktop's part of the portal, as its indicator's stop button does."""
        part = f"org.freedesktop.impl.portal.desktop.{self.name.lower()}"
        tree = ["--session", "--dest", part, "--object-path", "/org/freedesktop/portal/desktop/session"]
        for path in re.findall(
            r"node (\S+/session/\S+/\S+) {", self.tool("gdbus", "introspect", "--recurse", *tree)
        ):
            self.tool(
                "gdbus", "call", *tree[:-1], path, "--method", "org.freedesktop.impl.portal.Session.Close"
            )

    def await_code_dialog(self):
        """The number that allows an app for this session, once the dialog that shows it has the focus."""

        host = self.host_pid()

        def code():
            found = self.tool("pgrep", "--list-full", "--parent", host, "zenity", check=False)
            pid, _, command = found.partition(" ")
            is_ready = found and any(node["focused"] for node in self.witness(pid))
            return is_ready and re.search(r"Type (\d+)", command)[1]

        return eventually(code)

    def host_pid(self):
        return eventually(lambda: re.search(r"pid (\d+)", self.cli("doctor").text))[1]

    def logged(self):
        return (self.home / "login.log").read_text(errors="replace")

    def close(self):
        try:
            self.cli("quit")
        finally:
            self.end_processes()

    def end_processes(self):
        """Only a clean end of the compositor removes Xwayland's socket and lock file."""
        for child in reversed(self.children):
            with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(child.pid, signal.SIGTERM)
                child.wait(timeout=5)
            with suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)
            child.wait()
        self.log.close()
        shutil.rmtree(self.runtime, ignore_errors=True)
