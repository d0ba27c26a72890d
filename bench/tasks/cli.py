"""The `bench/task` command."""

import argparse
import base64
import json
import random
import re
import shlex
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress

from stdio_client import Json, text_of

from . import meter, packages
from .catalogue import TASKS
from .run import COMMAND, Run, TaskError
from .solutions import FOLLOW_UPS, SOLUTIONS

Options = argparse.Namespace
# A replay is all of a task in one call.
REPLAY_MS = 120_000


def list_tasks(_: Options) -> int:
    """List the tasks, and those that are up."""
    for name, entry in TASKS.items():
        print(f"{name:<16} {entry.set_up.__doc__}")
    for run in Run.all():
        print(f"Up: {run.id}")
    return 0


def start(options: Options) -> int:
    """Set a task up on a private desktop, and print its prompt."""
    if lacking := " ".join(packages.missing(TASKS[options.name].packages)):
        raise TaskError(
            f"{options.name} needs packages that this machine lacks. On Debian: apt install {lacking}"
        )
    run = Run.start(options.name, random.randrange(10_000) if options.seed is None else options.seed)
    first = run.ask("next")
    if options.json:
        print(json.dumps({"run": run.id, "mcp": [str(COMMAND), "mcp", "--run", str(run.folder)], **first}))
        return 0

    def line(command: str, name: str = run.id) -> str:
        return shlex.join([str(COMMAND), command, "--run", name])

    print(f"Run {run.id}, seed {first['seed']}\n\n{first['prompt']}\n")
    print(f"MCP server:         {line('mcp', str(run.folder))}")
    print(f"Or, from a shell:   {line('js')} 'SCRIPT'   (or the script on standard input)")
    print(f"Tool descriptions:  {line('tools')}")
    if first["of"] > 1:
        print(f"Next of {first['of']} requests: {line('next')}")
    print(f"When done:          {line('judge')}")
    return 0


def next_request(options: Options) -> int:
    """Print the next request of a task that has several."""
    request = Run.find(options.run).ask("next")
    print(f"Request {request['request']} of {request['of']}\n\n{request['prompt']}")
    return 0


def mcp(options: Options) -> int:
    """Serve MCP on the task's desktop, metered: Glovebox, or the server after `--`."""
    run = Run.find(options.run)
    env = run.ask("environment")
    server = options.server or [env["GLOVEBOX_BINARY"], "mcp"]
    try:
        return meter.relay(server, env, run.meter)
    except FileNotFoundError:
        raise TaskError(f"{server[0]} was not found. Give the server's full path.") from None


def tools(options: Options) -> int:
    """Print what an MCP client is told about the tools."""
    for tool in Run.find(options.run).ask("mcp", "tools/list", {})["tools"]:
        print(f"# {tool['name']}\n{tool['description']}\n")
    return 0


def call_js(run: Run, code: str, timeout_ms: int | None = None) -> Json:
    arguments = {"code": code} | ({"timeout_ms": timeout_ms} if timeout_ms else {})
    return dict(run.ask("mcp", "tools/call", {"name": "js", "arguments": arguments}))


def js(options: Options) -> int:
    """Make one metered `js` call on a lasting session. Pictures are saved to files."""
    run = Run.find(options.run)
    result = call_js(run, sys.stdin.read() if options.code == "-" else options.code, options.timeout)
    print(text_of(result))
    for block in result["content"]:
        if block["type"] == "image":
            suffix = "." + block["mimeType"].partition("/")[2]
            with tempfile.NamedTemporaryFile(
                dir=run.folder, prefix="picture-", suffix=suffix, delete=False
            ) as file:
                file.write(base64.b64decode(block["data"]))
            print(f"Picture: {file.name}")
    return int(bool(result.get("isError")))


def solve(options: Options) -> int:
    """Run the reference solution, printing its scripts and their replies."""
    run = Run.find(options.run)
    request = run.ask("current")
    if request["task"] not in SOLUTIONS:
        raise TaskError(f"{request['task']} has no reference solution. Do it with `bench/task js`.")
    while True:
        solution = (SOLUTIONS if request["request"] == 1 else FOLLOW_UPS)[request["task"]]
        scripts = solution(request["prompt"])
        with suppress(StopIteration):
            code = next(scripts)
            while True:
                result = call_js(run, code)
                print(f">>> {code}\n{text_of(result)}\n", flush=True)
                if result.get("isError"):
                    raise TaskError("A script of the reference solution failed.")
                code = scripts.send(text_of(result))
        if request["request"] == request["of"]:
            return 0
        request = run.ask("next")


def replay(options: Options) -> int:
    """Export the calls so far, run that script on a fresh copy of the task, and judge the copy."""
    run = Run.find(options.run)
    request, script = run.ask("current"), run.ask("export")
    copy = Run.start(request["task"], request["seed"])
    try:
        # The copy has its own home folder, and its own port for a page.
        ports = (re.findall(r"127\.0\.0\.1:\d+", it["prompt"]) for it in (request, copy.ask("next")))
        for old, new in [(str(run.folder), str(copy.folder)), *zip(*ports, strict=True)]:
            script = script.replace(old, new)
        result = call_js(copy, f"await ({script.removeprefix('export default ')})()", REPLAY_MS)
        report = copy.ask("verdict")
    finally:
        copy.stop()
    passed = report["passed"] and not result.get("isError")
    print(
        script, "The replay passed." if passed else f"{text_of(result)}\nFAIL: {report['reason']}", sep="\n"
    )
    return int(not passed)


def transcript(options: Options) -> int:
    """Print the calls so far, and their replies."""
    for event in meter.events(Run.find(options.run).meter):
        if event["event"] == "call":
            arguments = event["params"].get("arguments") or {}
            print(f">>> {event['params']['name']}: {arguments.get('code') or json.dumps(arguments)}")
        elif event["event"] == "reply":
            print(event["text"], end="\n\n")
    return 0


def judge(options: Options) -> int:
    """Say whether the task was done and what it took, and tear it down."""
    run = Run.find(options.run)
    report = run.ask("verdict") | meter.totals(run.meter)
    if not options.keep:
        run.stop()
    if options.json:
        print(json.dumps(report))
    else:
        outcome = "PASS" if report["passed"] else f"FAIL: {report['reason']}"
        print(f"{report['task']}, seed {report['seed']}: {outcome}")
        costs = (
            "{calls} calls ({failed_calls} failed), {text_bytes:,} text bytes, {image_pixels:,} image pixels"
        )
        print(costs.format_map(report))
        if report["unmeasured_images"]:
            print(f"Left out: {report['unmeasured_images']} images that were neither PNG nor JPEG.")
    return 0 if report["passed"] else 1


def stop(options: Options) -> int:
    """Tear a task down without judging it."""
    Run.find(options.run).stop()
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench/task", description="See docs/tasks.md.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(name: str, action: Callable[[Options], int], on_a_run: bool = True) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=action.__doc__, description=action.__doc__)
        command.set_defaults(action=action)
        if on_a_run:
            command.add_argument("--run", help="the id that `start` printed; needed if several tasks are up")
        return command

    add("list", list_tasks, on_a_run=False)
    starting = add("start", start, on_a_run=False)
    starting.add_argument("name", choices=TASKS)
    starting.add_argument("--seed", type=int, help="picks the data; random by default")
    starting.add_argument("--json", action="store_true")
    add("mcp", mcp).add_argument("server", nargs="*")
    calling = add("js", js)
    calling.add_argument("code", nargs="?", default="-")
    calling.add_argument("--timeout", type=int, metavar="MS", help="the call's timeout_ms")
    add("tools", tools)
    add("next", next_request)
    add("solve", solve)
    add("replay", replay)
    add("transcript", transcript)
    judging = add("judge", judge)
    judging.add_argument("--keep", action="store_true", help="leave the task up")
    judging.add_argument("--json", action="store_true")
    add("stop", stop)
    options = parser.parse_args()
    try:
        return int(options.action(options))
    except TaskError as error:
        print(error, file=sys.stderr)
        return 1
