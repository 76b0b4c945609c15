"""Requests to the one address that the site file names.

A server's reply may repeat the notes or the key, so no message here holds any of it, nor a library's exception.
"""

import json
import os
import re
import threading
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

import urllib3
from pydantic import BaseModel, Field, ValidationError
from urllib3 import exceptions

from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.teacher_settings import TeacherSettings

PAUSES = (0.5, 2.0, 8.0)  # seconds before each new attempt
_LONGEST_PAUSE = 120  # whatever Retry-After asks
_LARGEST_REPLY = 1_000_000  # bytes
# As servers say it. An error may repeat the notes, in which "context" or "too long" alone are common.
_TOO_LONG = re.compile(
    rb"context[ _](?:size|length|window|limit)|n_ctx|max(?:imum)?[ _]model[ _]len"
    rb"|(?:prompt|input|request|messages?) (?:is |are )?too (?:long|large)",
    re.IGNORECASE,
)


class NoAnswer(Exception):
    """One request failed, and others may not. The text is a cause and a next step, for the user."""


class TooLong(NoAnswer):
    def __init__(self) -> None:
        super().__init__("the request was too long for the model. Lower teacher.context, or raise the server's.")


class BadReply(NoAnswer):
    """The model answered, but not in the schema."""


class _Response(NamedTuple):
    status: int
    body: bytes
    retry_after: str


class _Message(BaseModel):
    content: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


class Reply(NamedTuple):
    text: str
    is_cut: bool


def read_key(settings: TeacherSettings) -> str:
    """Empty if the server needs none."""
    key = os.environ.get(settings.key_variable, "").strip().strip("\"'")
    if not key and "key_variable" in settings.model_fields_set:
        raise ConfigError("teacher: the environment variable that key_variable names is not set. Set it to the key.")
    if not (key.isascii() and key.isprintable()):
        raise ConfigError("teacher: the key in the environment has a line break or an accent. Copy it again.")
    return key


class Server:
    """Safe to share between threads. urllib3's pool reads no proxy variable and no .netrc."""

    def __init__(self, settings: TeacherSettings) -> None:
        self._settings = settings
        headers = {"Content-Type": "application/json"}
        if key := read_key(settings):
            headers["Authorization"] = f"Bearer {key}"
        self._pool = urllib3.PoolManager(maxsize=settings.parallel, headers=headers, timeout=settings.timeout)
        self._closed = threading.Event()

    def close(self) -> None:
        """The threads that are still at work send nothing more."""
        self._closed.set()
        self._pool.clear()

    def complete(self, messages: Sequence[dict[str, str]], schema: dict[str, Any], tokens: int) -> Reply:
        """Raises NoAnswer, or a RecipeError if no other request could succeed either."""
        request = {
            "model": self._settings.model,
            "messages": messages,
            "temperature": 0,
            "max_tokens": tokens,
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "answer", "strict": True, "schema": schema},
            },
        }
        response = self._post_patiently(json.dumps(request).encode())
        _check_status(response)
        try:
            choice = _Completion.model_validate_json(response.body).choices[0]
        except ValidationError:
            raise NoAnswer("the reply was not a chat completion. Check teacher.url.") from None
        return Reply(choice.message.content or "", choice.finish_reason == "length")

    def _post_patiently(self, body: bytes) -> _Response:
        pause = 0.0
        failure: Exception = NoAnswer("the run was stopped.")
        for next_pause in (*PAUSES, 0):
            if self._closed.wait(pause):
                break
            pause = next_pause
            try:
                response = self._post(body)
            except (exceptions.HTTPError, OSError) as error:
                failure = self._explain(error)
                continue
            if not _may_pass(response):
                return response
            if re.fullmatch(r"[0-9]{1,9}", response.retry_after):
                pause = min(int(response.retry_after), _LONGEST_PAUSE)
            remedy = "Lower teacher.parallel." if response.status == 429 else "See the server's log."
            failure = NoAnswer(f"the server kept answering with status {response.status}. {remedy}")
        raise failure

    def _post(self, body: bytes) -> _Response:
        deadline = time.monotonic() + self._settings.timeout
        url = f"{self._settings.url}/chat/completions"
        with self._pool.request("POST", url, body=body, redirect=False, retries=False, preload_content=False) as reply:
            content = b""
            while len(content) < _LARGEST_REPLY and (part := reply.read1(_LARGEST_REPLY)):
                content += part
                if time.monotonic() > deadline:
                    raise TimeoutError
            return _Response(reply.status, content, reply.headers.get("Retry-After", ""))

    def _explain(self, error: Exception) -> Exception:
        if isinstance(error, exceptions.ConnectTimeoutError):  # which a refusal and an unknown name are too
            return _stop(f"nothing answers at {self._settings.url}. Start the server, or correct teacher.url.")
        if isinstance(error, exceptions.SSLError):
            return _stop("the TLS connection failed. Check https in teacher.url, or name your CA in SSL_CERT_FILE.")
        if isinstance(error, exceptions.TimeoutError | TimeoutError):
            return NoAnswer(f"no reply came within {self._settings.timeout:g} s. Raise teacher.timeout.")
        return NoAnswer("the connection kept breaking. See the server's log.")


def _is_too_long(response: _Response) -> bool:
    return response.status == 413 or (response.status in (400, 422, 500) and bool(_TOO_LONG.search(response.body)))


def _may_pass(response: _Response) -> bool:
    return (response.status in (408, 429) or response.status >= 500) and not _is_too_long(response)


def _check_status(response: _Response) -> None:
    status = response.status
    if 300 <= status < 400:
        raise _stop("the server redirects, and notes go only to the address in the site file. Correct teacher.url.")
    if status in (401, 403):
        raise _stop(f"the server refuses the key (status {status}). Put it in the variable of teacher.key_variable.")
    if status in (404, 405):
        raise _stop(f"status {status}. Check teacher.model, and teacher.url, which most often ends with /v1.")
    if _is_too_long(response):
        raise TooLong
    if status != 200:
        raise NoAnswer(f"the server refused the request (status {status}). It must take a JSON schema; see its log.")


def _stop(cause: str) -> RecipeError:
    return RecipeError(f"teacher: {cause} Finished answers are kept.")
