"""The console and network logs, and made-up replies."""

import json

from harness import eventually


def test_logs_and_requests_show_only_approved_origins(desktop, site, show, configure):
    site.serve(
        "/api", lambda _: (200, {"Content-Type": "application/json", "Set-Cookie": "id=hush"}, '{"n": 1}')
    )
    abroad = site.serve("/abroad", lambda _: (200, {"Access-Control-Allow-Origin": "*"}, "hush"), "other")
    talk = "<script>console.log('{0}'); fetch('/missing-{0}').then(() => report('{0}'))</script>"
    friend = site.page(talk.format("friend"), "/friend", "friend")
    stranger = site.page(talk.format("hush"), "/stranger", "other")
    show(talk.format("earlier"))
    site.hears(["earlier"])
    page = site.page(
        f"""<iframe src="{friend}"></iframe><iframe src="{stranger}"></iframe><script>
        console.warn("%s of %d", "one", 2, {{a: "b"}}, [1]);
        Promise.all([
          fetch("/api", {{method: "POST", body: "asked", headers: {{Authorization: "hush"}}}}),
          fetch("{abroad}", {{method: "POST", body: "hush"}}),
        ].map(async (answer) => (await answer).text())).then(() => report("done"));
        throw new Error("broken")</script>""",
        "/page",
        "next",
    )
    desktop.run(f"await tab.goto('{page}')")
    site.hears(lambda reports: len(reports) == 4)
    configure(approval="allowlist", allow=[site.origin("next"), site.origin("friend")])

    logs = desktop.value("await tab.logs({clear: true})")
    assert sorted((it["level"], it["text"]) for it in logs) == [
        ("error", "Failed to load: HTTP 404"),
        ("error", "Uncaught Error: broken"),
        ("log", "friend"),
        ("warning", 'one of 2 {a: "b"} [1]'),
    ]
    assert desktop.value("await tab.logs()") == []

    requests = desktop.value("await tab.network()")
    assert {"url": abroad, "status": 200} in requests
    assert "missing-friend" in json.dumps(requests)
    assert not [word for word in ["hush", "earlier"] if word in json.dumps(requests)]
    assert desktop.value("await tab.network({url: /api|abroad/, bodies: true, clear: true})") == [
        {
            "method": "POST",
            "url": site.origin("next") + "/api",
            "status": 200,
            "type": "fetch",
            "requestBody": "asked",
            "body": '{"n": 1}',
        },
        {"url": abroad, "status": 200},
    ]
    assert desktop.value("await tab.network({url: 'api'})") == []

    desktop.run("await tab.evaluate(() => { for (let n = 0; n < 600; n++) console.log(n) })")
    assert desktop.value("(await tab.logs()).map((it) => +it.text)") == list(range(100, 600))


def test_routes_answer_in_frames_and_popups(desktop, site, show):
    ask = "<script>fetch('/api/n?x=1').then((it) => it.json()).then(report, () => report('failed'))</script>"
    site.serve("/api/n", lambda _: (200, {}, '"real"'))
    framing = site.page(f"<iframe src='{site.page(ask, '/ask', 'other')}'></iframe>", "/framing")
    show("Home")
    desktop.run(f"""await tab.route("**/api/*", {{status: 299, json: "made up"}})
        await tab.route("/new", {{body: "<title>Made up</title>"}})
        await tab.goto("{site.origin()}/new")""")
    assert desktop.value("await tab.evaluate('document.title')") == "Made up"
    desktop.run(f"await tab.goto('{framing}'); await tab.evaluate(() => void open('/ask'))")
    site.hears(["made up"] * 2)
    put = f"fetch('{site.origin('other')}/api/n', {{method: 'PUT'}}).then((it) => it.status)"
    assert desktop.value(f"await tab.evaluate(() => {put})") == 299
    desktop.run(f"await tab.route(/API/i, 'abort'); await tab.goto('{site.origin()}/ask')")
    site.hears(["made up", "made up", "failed"])
    assert desktop.value("(await tab.network()).some((it) => it.failure === 'net::ERR_FAILED')")
    assert not site.received("/api/n")
    desktop.run("await tab.route(/API/i, null); await tab.unroute('**/api/*'); await tab.reload()")
    site.hears(["made up", "made up", "failed", "real"])
    for wrong, words in [
        ("route('api', 'abort')", "glob"),
        ("route('**')", "needs a reply"),
        ("route('**', {status: 1})", "status must be"),
        ("route('**', {headers: {a: 'b\\nc'}})", "headers must be"),
        ("unroute('**/never')", "No route"),
    ]:
        assert words in desktop.fail(f"await tab.{wrong}")


def test_a_route_cannot_speak_for_an_unapproved_origin(desktop, site, show, configure):
    other = site.origin("other")
    configure(approval="allowlist", allow=[site.origin()])
    show("Home")
    reply = desktop.run(f"""const ran = "fetch('/ran')"
        const headers = {{"Set-Cookie": "made=up; SameSite=None; Secure"}}
        await tab.route("**/made.html", {{body: `<script>${{ran}}</script>`}})
        await tab.route("**/made.js", {{body: ran, contentType: "text/javascript"}})
        await tab.route("**/data", {{body: "data", headers}})
        await tab.evaluate(async (other) => {{
          const load = (tag, path) => new Promise((done) => document.body.append(
            Object.assign(document.createElement(tag), {{src: other + path, onload: done, onerror: done}})));
          await Promise.all([load("iframe", "/made.html"), load("script", "/made.js")]);
          report(await (await fetch(other + "/data", {{credentials: "include"}})).text());
          await fetch(other + "/after", {{credentials: "include", mode: "no-cors"}});
        }}, "{other}")""")
    site.hears(["data"])
    assert reply.count("aborted a request") == 2
    assert site.received("/after")[0].headers["Cookie"] is None
    assert not site.received("/ran")


def test_a_password_challenge_is_declined(desktop, site, show):
    url = site.serve("/private", lambda _: (401, {"WWW-Authenticate": 'Basic realm="x"'}, "Keep out"))
    show("Home")
    assert desktop.value("await tab.evaluate(async () => (await fetch('/private')).status)") == 401
    assert "HTTP password" in desktop.run(f"await tab.goto('{url}')")
    eventually(lambda: desktop.value("await tab.evaluate('document.body.innerText')"), "Keep out")
