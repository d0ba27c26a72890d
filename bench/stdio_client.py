"""The least MCP client that can time a call."""

import json
import os
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import IO, Any

Json = dict[str, Any]


def text_of(result: Json) -> str:
    return "".join(block.get("text", "") for block in result.get("content", []))


class Client:
    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self.requests = requests
        self.replies = replies
        self.last_id = 0

    def send(self, **message: object) -> None:
        self.requests.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self.requests.flush()

    def request(self, method: str, **params: object) -> Json:
        self.last_id += 1
        self.send(id=self.last_id, method=method, params=params)
        for line in self.replies:
            message = json.loads(line)
            if message.get("id") == self.last_id:
                if "error" in message:
                    raise RuntimeError(f"{method} failed: {message}")
                return dict(message["result"])
        raise RuntimeError(f"The server exited during {method}.")

    def result(self, tool: str, **arguments: object) -> Json:
        """The call must succeed."""
        result = self.request("tools/call", name=tool, arguments=arguments)
        if result.get("isError"):
            raise RuntimeError(f"{tool} failed: {text_of(result)}")
        return result

    def call(self, tool: str, **arguments: object) -> str:
        return text_of(self.result(tool, **arguments))


@contextmanager
def connect(command: Sequence[str], variables: Mapping[str, str], quiet: bool = False) -> Iterator[Client]:
    env, pipe, log = {**os.environ, **variables}, subprocess.PIPE, subprocess.DEVNULL if quiet else None
    with subprocess.Popen(command, env=env, stdin=pipe, stdout=pipe, stderr=log) as server:
        assert server.stdin and server.stdout
        try:
            client = Client(server.stdin, server.stdout)
            name = {"name": "bench", "version": "1"}
            client.request("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=name)
            client.send(method="notifications/initialized")
            yield client
        finally:
            server.terminate()
