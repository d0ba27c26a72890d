"""AT-SPI with nothing above it. It shares no code with Glovebox."""

import os
import struct
import time
from collections.abc import Sequence
from typing import Any

from jeepney import DBusAddress, HeaderFields, Message, MessageType, new_method_call
from jeepney.bus import get_bus
from jeepney.io.blocking import open_dbus_connection, prep_socket

# A bus name and a path.
Object = tuple[str, str]
DAEMON = ("org.freedesktop.DBus", "/org/freedesktop/DBus")
REGISTRY = "org.a11y.atspi.Registry"


def call(on: Object, interface: str, method: str, signature: str = "", *arguments: object) -> Message:
    interface = interface if "." in interface else f"org.a11y.atspi.{interface}"
    return new_method_call(DBusAddress(on[1], on[0], interface), method, signature or None, arguments)


def get(on: Object, interface: str, name: str) -> Message:
    return call(on, "org.freedesktop.DBus.Properties", "Get", "ss", f"org.a11y.atspi.{interface}", name)


class Wire:
    """A connection that sends calls in one write, and decodes nothing until all are answered."""

    def __init__(self, address: str) -> None:
        self.socket = prep_socket(get_bus(address), timeout=10)
        self.socket.settimeout(30)
        self.unread = bytearray()
        self.serial = 0

    def exchange(self, calls: Sequence[Message]) -> tuple[float, list[bytes]]:
        """The milliseconds from the first byte sent to the last received, and the raw answers."""
        encoded = b"".join(each.serialise(serial) for serial, each in enumerate(calls, self.serial + 1))
        self.serial += len(calls)
        answers: list[bytes] = []
        started = time.perf_counter()
        self.socket.sendall(encoded)
        while len(answers) < len(calls):
            if not (received := self.socket.recv(1 << 20)):
                raise ConnectionError("The accessibility connection closed.")
            self.unread += received
            self.split_off(answers)
        return (time.perf_counter() - started) * 1000, answers

    def split_off(self, answers: list[bytes]) -> None:
        while len(self.unread) >= 16:
            body, _, fields = struct.unpack_from("=III", self.unread, 4)
            length = 16 + (fields + 7) // 8 * 8 + body
            if len(self.unread) < length:
                return
            if self.unread[1] != MessageType.signal.value:
                answers.append(bytes(self.unread[:length]))
            del self.unread[:length]

    def ask(self, calls: Sequence[Message]) -> list[Any]:
        """The first value of each answer, or `None` for an error."""
        answers = [Message.from_buffer(answer) for answer in self.exchange(calls)[1]]
        answers.sort(key=lambda answer: answer.header.fields[HeaderFields.reply_serial])
        is_value = [it.header.message_type == MessageType.method_return and it.body for it in answers]
        return [answer.body[0] if has else None for answer, has in zip(answers, is_value, strict=True)]


def open_bus() -> Wire:
    address = os.environ.get("AT_SPI_BUS_ADDRESS")
    if not address:
        with open_dbus_connection("SESSION") as session:
            launcher = call(("org.a11y.Bus", "/org/a11y/bus"), "org.a11y.Bus", "GetAddress")
            address = session.send_and_get_reply(launcher).body[0]
    bus = Wire(address)
    bus.ask([call(DAEMON, DAEMON[0], "Hello")])
    return bus


def root_of(bus: Wire, pid: int) -> Object:
    [roots] = bus.ask([call((REGISTRY, "/org/a11y/atspi/accessible/root"), "Accessible", "GetChildren")])
    pids = bus.ask([call(DAEMON, DAEMON[0], "GetConnectionUnixProcessID", "s", root[0]) for root in roots])
    name, path = roots[pids.index(pid)]
    return name, path
