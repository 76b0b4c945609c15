"""A server on loopback that speaks OpenAI's protocol, and answers as a test tells it to."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from recipe.supervise.teacher import server


class Asked:
    """One request."""

    def __init__(self, path, headers, body):
        self.path, self.headers, self.body = path, headers, json.loads(body)
        self.text = self.body["messages"][-1]["content"]
        self.passages = self.text.partition("<passages>")[2].rpartition("</passages>")[0]
        self.question = re.search(r"^Question \((.*?)\)", self.text.rpartition("</passages>")[2], re.M)[1]
        self.schema = self.body["response_format"]["json_schema"]["schema"]
        self.patient = (re.findall(r"Chart (\S+)\.", self.passages) or [None])[0]


class MockTeacher(ThreadingHTTPServer):
    """`answer` gives the reply's content, or a function that writes a whole response."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        self.answer = lambda asked: {"quote": "", "value": "not met"}

    def settings(self, **keys):
        return {"url": self.url, "model": "mock"} | keys

    def patients(self):
        """Those asked about since the last call."""
        requests, self.requests = self.requests, []
        return [asked.patient for asked in requests]

    def handle_error(self, request, client_address):
        """A client that gives up is no fault."""


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        asked = Asked(self.path, self.headers, self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(asked)
        answer = self.server.answer(asked)
        if callable(answer):
            answer(self)
        else:
            self.complete(json.dumps(answer))

    def complete(self, content, finish_reason="stop"):
        self.reply(200, json.dumps({"choices": [{"message": {"content": content}, "finish_reason": finish_reason}]}))

    def reply(self, status, text="", **headers):
        self.send_response(status)
        for name, value in ({"Content-Length": len(text.encode())} | headers).items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def start_teacher(monkeypatch):
    monkeypatch.setattr(server, "PAUSES", (0.01, 0.01))
    started = []

    def start():
        started.append(MockTeacher())
        threading.Thread(target=started[-1].serve_forever, args=(0.01,), daemon=True).start()
        return started[-1]

    yield start
    for mock in started:
        mock.shutdown()
        mock.server_close()


@pytest.fixture
def teacher(start_teacher):
    return start_teacher()


class StrokeUnit:
    """One patient in three has had a stroke, and the recipe only describes it."""

    secret = "Zanzibarite"

    def __init__(self, ward, teacher):
        self.ward, self.teacher = ward, teacher
        self.recipe = "task: cohort\ncriteria:\n  stroke: {description: The patient has had a stroke.}"
        self.notes = {}
        self.admit(12)
        teacher.answer = self.right_answer

    def admit(self, patients):
        for number in range(len(self.notes), patients):
            finding = "Walks well, and sleeps well." if number % 3 else "Had a stroke last winter."
            self.notes[f"p{number}"] = f"Chart p{number}. {self.secret} ward. {finding}"

    @staticmethod
    def right_answer(asked):
        if "stroke" in asked.passages:
            return {"quote": "had a  STROKE", "value": "met"}
        return {"quote": "", "value": "not met"}

    def site(self, more=None, **settings):
        return self.ward.write(self.recipe, self.notes, teacher=self.teacher.settings(**settings), **more or {})

    def run(self, more=None, **settings):
        import recipe

        self.done = recipe.run(self.site(more, **settings), self.ward.out, forget_removed=True)
        return self.done.manifest["teacher"]["answers"]["stroke"]

    def warnings(self):
        return [problem["message"] for problem in self.done.manifest["problems"] if problem["place"] == "teacher"]

    def stored(self):
        return b"".join(path.read_bytes() for path in self.ward.out.rglob("*") if path.is_file())


@pytest.fixture
def unit(ward, teacher):
    return StrokeUnit(ward, teacher)
