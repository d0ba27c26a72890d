"""Answers the calls of LiveApps.swift, in the stand-ins."""

import json
import queue
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path
from socketserver import StreamRequestHandler, ThreadingUnixStreamServer
from urllib.parse import unquote, urlparse

from .element import CANNOT_COMPLETE, INVALID_ELEMENT, ROOT_ID, Element, encode
from .pasteboard import Pasteboard

MESSAGING_TIMEOUT = 1.0


class Calls:
    def __init__(self, desk):
        self.desk = desk

    def find(self, pid, element):
        app = self.desk.apps.get(pid)
        found = app if element == ROOT_ID else Element.by_id.get(element)
        return found if app and app.is_running and found and found.app is app else None

    def apps(self):
        def describe(app):
            names = {"name": app.name, "bundleId": app.bundle_id, "bundlePath": str(self.desk.bundle(app))}
            return {"pid": app.pid, "started": 1_700_000_000_000, "policy": app.policy, **names}

        return {"apps": [{"app": describe(it), "running": it.is_running} for it in self.desk.apps.values()]}

    def windows(self):
        return {"windows": self.desk.window_list()}

    def front(self):
        return {"pid": self.desk.front.pid}

    def activate(self, pid):
        self.desk.activate(self.desk.apps[pid])

    def launch(self, pid, urls):
        self.desk.apps[pid].launch([Path(unquote(urlparse(url).path)) for url in urls])

    def open(self, path, new_copy_of):
        """What `open.py` asks for."""
        kinds = {app.bundle_id: type(app) for app in self.desk.apps.values()}
        app = self.desk.install(kinds[new_copy_of]) if new_copy_of else self.desk.finder
        app.launch([Path(path)])

    def quit(self, pid):
        self.desk.apps[pid].quit()

    def read(self, pid, element, attributes):
        if not (found := self.find(pid, element)):
            return {}
        values = {name: found.attribute(name) for name in attributes}
        encoded = {name: encode(value) for name, value in values.items() if value is not None}
        abilities = {"actions": found.actions(), "settable": found.settable()}
        return {"element": {"attributes": encoded, "windowId": found.window_id(), **abilities}}

    def set(self, pid, element, attribute, value):
        if not (found := self.find(pid, element)):
            return {"result": INVALID_ELEMENT}
        [(kind, payload)] = value.items()
        if kind == "elements":
            payload = [self.find(pid, member) for member in payload]
        return {"result": getattr(found, f"set_{attribute}")(payload) or 0}

    def perform(self, pid, element, action):
        if not (found := self.find(pid, element)):
            return {"result": INVALID_ELEMENT}
        return {"result": getattr(found, f"do_{action}")() or 0}

    def record(self, pid, bytes):
        self.desk.on_record(self.desk.apps[pid], bytearray(bytes))

    def post(self, event):
        self.desk.on_event(event)


class Connection(StreamRequestHandler):
    def handle(self):
        desk, request = self.server.desk, json.loads(self.rfile.readline() or "{}")
        if not request:
            return
        call = request.pop("call")
        if call == "listen":
            return self.pass_on_announcements()
        with desk.lock:
            desk.pasteboard = Pasteboard(request.pop("pasteboard"))
            answer = getattr(Calls(desk), call)(**request) or {}
            answer["copied"] = desk.pasteboard.copied
        if answer.get("result") == CANNOT_COMPLETE:
            time.sleep(MESSAGING_TIMEOUT)
        self.send(answer)

    def pass_on_announcements(self):
        announcements = queue.SimpleQueue()
        self.server.desk.listeners.append(announcements)
        self.send({})
        for announcement in iter(announcements.get, None):
            self.send(announcement)

    def send(self, message):
        # The host is killed at the end of a test.
        with suppress(ConnectionError):
            self.wfile.write(json.dumps(message).encode() + b"\n")


class Server(ThreadingUnixStreamServer):
    request_queue_size = 64

    def __init__(self, path, desk):
        super().__init__(str(path), Connection)
        self.desk = desk
        self.faults = []
        threading.Thread(target=self.serve_forever, args=[0.02]).start()

    def handle_error(self, request, client_address):
        self.faults.append(traceback.format_exc())

    def close(self):
        self.shutdown()
        for timer in self.desk.timers:
            timer.cancel()
        for listener in self.desk.listeners:
            listener.put(None)
        self.server_close()
