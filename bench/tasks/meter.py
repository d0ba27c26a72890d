"""A proxy in front of any stdio MCP server, which notes each tool call and the size of its reply."""

import base64
import json
import struct
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from stdio_client import Json, text_of

# The JPEG markers that begin a frame, whose header has the size.
JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def note(log: Path, **event: object) -> None:
    with log.open("ab", buffering=0) as file:
        file.write(json.dumps(event).encode() + b"\n")


def events(log: Path) -> list[Json]:
    return [json.loads(line) for line in log.read_text().splitlines()]


def totals(log: Path) -> Json:
    noted = events(log)
    calls: list[int] = []
    for event in noted:
        if event["event"] == "request":
            calls.append(0)
        elif event["event"] == "call":
            calls[-1] += 1
    replies = [event for event in noted if event["event"] == "reply"]
    sizes = [size for reply in replies for size in reply["pixels"]]
    return {
        "calls": sum(calls),
        "calls_per_request": calls,
        "failed_calls": sum(reply["failed"] for reply in replies),
        "text_bytes": sum(len(reply["text"].encode(errors="replace")) for reply in replies),
        "image_pixels": sum(size or 0 for size in sizes),
        "unmeasured_images": sizes.count(None),
    }


def pixels(picture: bytes) -> int | None:
    """None unless it is a PNG or a JPEG."""
    with suppress(struct.error):
        if picture.startswith(b"\x89PNG"):
            width, height = struct.unpack_from(">II", picture, 16)
            return int(width * height)
        at = 2
        while picture.startswith(b"\xff\xd8"):
            marker, length, height, width = struct.unpack_from(">xBHxHH", picture, at)
            if marker in JPEG_FRAMES:
                return int(width * height)
            at += 2 + length
    return None


def note_reply(log: Path, message: Json) -> None:
    result = message.get("result") or {}
    other = message.get("error") or result.get("structuredContent")
    images = [block["data"] for block in result.get("content", []) if block["type"] == "image"]
    note(
        log,
        event="reply",
        text=text_of(result) or (json.dumps(other) if other else ""),
        pixels=[pixels(base64.b64decode(image)) for image in images],
        failed="error" in message or bool(result.get("isError")),
    )


def messages(line: bytes) -> list[Json]:
    """What is not JSON-RPC passes unmetered, for the other side to refuse."""
    try:
        parsed = json.loads(line)
    except ValueError:
        return []
    return [each for each in (parsed if isinstance(parsed, list) else [parsed]) if isinstance(each, dict)]


def relay(command: Sequence[str], env: Mapping[str, str], log: Path) -> int:
    """Joins this process's standard input and output to the server, and returns its exit status."""
    awaited: set[str] = set()

    def pass_requests(server: IO[bytes]) -> None:
        # Not sys.stdin, whose lock Python needs at exit while this thread may still be reading.
        with suppress(BrokenPipeError), server, open(0, "rb", closefd=False) as client:
            for line in client:
                for message in messages(line):
                    if message.get("method") == "tools/call":
                        awaited.add(repr(message.get("id")))
                        note(log, event="call", params=message.get("params"))
                server.write(line)
                server.flush()

    with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        threading.Thread(target=pass_requests, args=[server.stdin], daemon=True).start()
        for line in server.stdout:
            for message in messages(line):
                if "method" not in message and repr(message.get("id")) in awaited:
                    awaited.remove(repr(message.get("id")))
                    note_reply(log, message)
            sys.stdout.buffer.write(line)
            sys.stdout.buffer.flush()
    return server.returncode
