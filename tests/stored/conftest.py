import json
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest


@contextmanager
def open_review_page(run, site):
    """Start `recipe review`, open its link, and give a function that makes the page's calls."""
    command = [sys.executable, "-m", "recipe", "review", run, "--site", site, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = urlsplit(next(line.strip() for line in server.stdout if "http://127.0.0.1" in line))
            browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
            browser.open(link.geturl()).close()
            headers = {"X-Token": parse_qs(link.query)["token"][0]}

            context = {"queue": "score"}

            def call(action, /, **body):
                request = Request(f"http://{link.netloc}/api/{action}", json.dumps(context | body).encode(), headers)
                with browser.open(request) as reply:
                    return json.load(reply)

            info = call("info")
            context |= {"edition": info["edition"], "recipe": info["title"]}
            yield call
        finally:
            server.kill()


@pytest.fixture
def review_page():
    return open_review_page
