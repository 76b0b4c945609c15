"""The SuperLink's Fleet API and state, in the coordinator's process. Its Control and Runtime APIs are never mounted."""

import asyncio
import gc
import hashlib
import threading
import time
from base64 import b64encode
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from http import HTTPStatus

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat, load_ssh_public_key
from fastapi import FastAPI, HTTPException, Request
from flwr.app import Message
from flwr.app.message import remove_content_from_message
from flwr.common.constant import NOOP_ACCOUNT_NAME, NOOP_FLWR_AID, SUPERLINK_NODE_ID, Status
from flwr.proto.fleet_pb2 import DeactivateNodeRequest
from flwr.server.superlink.linkstate import LinkStateFactory
from flwr.server.superlink.linkstate.in_memory_linkstate import InMemoryLinkState
from flwr.supercore.constant import FLEET_HTTP_PUBLIC_KEY_HEADER, FLWR_IN_MEMORY_DB_NAME, NOOP_FEDERATION_ID, TaskType
from flwr.supercore.corestate import in_memory_corestate
from flwr.supercore.error import http_error_translator
from flwr.supercore.fab import Fab
from flwr.supercore.object_store import ObjectStoreFactory
from flwr.supercore.protobuf.translation import ProtobufTranslationMiddleware
from flwr.supercore.task_identity import TaskIdentity
from flwr.superlink.federation import NoOpFederationManager
from flwr.superlink.routers.fleet.node_auth import NodeAuthMiddleware, authenticate_node
from flwr.superlink.routers.fleet.router import router
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.requests import ClientDisconnect
from starlette.types import Message as Event
from starlette.types import Receive, Scope, Send

from recipe_federation.flower import objects
from recipe_federation.flower.patches import replace, require

PULL = "/v1/fleet/pull-messages"
BODY_LIMITS = {
    "/v1/fleet/activate-node": 2**20,
    "/v1/fleet/deactivate-node": 2**20,
    "/v1/fleet/send-node-heartbeat": 2**20,
    "/v1/fleet/get-run": 2**20,
    "/v1/fleet/get-fab": 2**20,
    PULL: 2**20,
    "/v1/fleet/pull-object": 2**20,
    "/v1/fleet/confirm-message-received": 2**20,
    "/v1/fleet/push-messages": 2**20,
    "/v1/fleet/push-object": 2**30,
}
BUNDLE = b"unused"  # A run must have one. No site opens it.
HEARTBEAT_SECONDS = 7  # A node is gone after twice this in silence.
HOLD_SECONDS = 10  # How long an idle node's request for a message is kept waiting.
GARBAGE_BYTES = 2**25

# Flower allows three minutes for an upload, too few for a slow line. The round's own time-out bounds it.
replace(in_memory_corestate, OBJECT_PUSH_SESSION_TTL_SECONDS=24 * 3600)
require(InMemoryLinkState, "activate_node", "acknowledge_node_heartbeat", "store_message_ins")


class _State(InMemoryLinkState):
    def activate_node(self, node_id: int, heartbeat_interval: float) -> bool:
        with self.lock:
            self.deactivate_node(node_id)  # A restarted site need not wait for its old self to time out.
            return super().activate_node(node_id, HEARTBEAT_SECONDS)

    def acknowledge_node_heartbeat(self, node_id: int, heartbeat_interval: float) -> bool:
        return super().acknowledge_node_heartbeat(node_id, HEARTBEAT_SECONDS)

    def store_message_ins(self, message: Message) -> str | None:
        """Refuse: Flower would let a site push an instruction to another, in the coordinator's name."""
        return None

    def instruct(self, message: Message) -> bool:
        return super().store_message_ins(message) is not None


class Link:
    """A `Line` to the rounds, and an ASGI app to the gateway."""

    def __init__(self, sites: dict[str, bytes]) -> None:
        stores, manager = ObjectStoreFactory(), NoOpFederationManager()
        self._state = _State(manager, stores.store())
        self._names: dict[int, str] = {}
        self._nodes: dict[str, int] = {}
        for name, openssh in sites.items():
            key = load_ssh_public_key(openssh).public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
            node = self._state.create_node(NOOP_FLWR_AID, NOOP_ACCOUNT_NAME, key, HEARTBEAT_SECONDS)
            self._names[node], self._nodes[b64encode(key).decode()] = name, node
        self._start_run()
        self._app = FastAPI(openapi_url=None)
        self._app.include_router(router)
        self._app.add_middleware(NodeAuthMiddleware)
        self._app.add_middleware(ProtobufTranslationMiddleware)
        self._app.add_middleware(BaseHTTPMiddleware, dispatch=http_error_translator)
        self._app.state.linkstate_factory = LinkStateFactory(FLWR_IN_MEMORY_DB_NAME, manager, stores)
        self._app.state.linkstate_factory.state_instance = self._state
        self._changed = threading.Condition()
        self._waiting: dict[str, Message] = {}
        self._wake: dict[int, Callable[[], object]] = {}

    def _start_run(self) -> None:
        bundle = self._state.store_fab(Fab(hashlib.sha256(BUNDLE).hexdigest(), BUNDLE, {}))
        self._run = self._state.create_run(
            "siterecipe/rounds", "1.0.0", bundle, {}, NOOP_FEDERATION_ID, None, NOOP_FLWR_AID, TaskType.SERVER_APP
        )
        (task,) = self._state.task_store.values()
        task.status.status = Status.RUNNING
        TaskIdentity.task_id, TaskIdentity.run_id, TaskIdentity.node_id = task.task_id, self._run, SUPERLINK_NODE_ID

    def online(self) -> dict[int, str]:
        return {node: self._names[node] for node in self._state.get_nodes(self._run)}

    def send_and_receive(self, messages: Sequence[Message], timeout: float) -> list[Message]:
        deadline = time.monotonic() + timeout
        try:
            for message in messages:
                self._send(message)
            with self._changed:
                while self._awaits_a_node() and (left := deadline - time.monotonic()) > 0:
                    self._changed.wait(min(left, 0.25))
            return [reply for message in messages if (reply := self._reply_to(message))]
        finally:
            for message in messages:
                self._forget(message)
            self._state.delete_sessions_in_run(self._run)
            self._release_bodies()

    def _send(self, message: Message) -> None:
        objects.put(self._state.object_store, message)
        envelope = remove_content_from_message(message)
        with self._changed:
            if self._state.instruct(envelope):
                self._waiting[envelope.metadata.message_id] = envelope
                if wake := self._wake.get(envelope.metadata.dst_node_id):
                    wake()

    def _awaits_a_node(self) -> bool:
        online = self.online()
        return any(message.metadata.dst_node_id in online for message in self._waiting.values())

    def _reply_to(self, message: Message) -> Message | None:
        # Whatever is wrong with a reply, be it cut short or malformed, it counts as none.
        with suppress(Exception):
            reply = self._state.message_ins_id_to_message_res_id[message.metadata.message_id]
            return objects.get(self._state.object_store, self._state.message_res_store[reply])
        return None

    def _forget(self, message: Message) -> None:
        name = message.metadata.message_id
        with self._changed, self._state.lock:
            self._waiting.pop(name, None)
            self._state.object_store.delete(self._state.message_ins_id_to_message_res_id.get(name, ""))
            self._state.object_store.delete(name)
            self._state.delete_messages({name})

    def _release_bodies(self) -> None:
        """The middleware leaves each request in a reference cycle, and Python's collector counts objects, not bytes."""
        run = self._state.run_ids[self._run].run
        if run.bytes_sent + run.bytes_recv > GARBAGE_BYTES:
            run.bytes_sent = run.bytes_recv = 0
            gc.collect()

    def refuse(self, request: Request) -> HTTPStatus | None:
        """Flower's check of the signature, made before the body is read. Flower repeats it against the body."""
        node = self._nodes.get(request.headers.get(FLEET_HTTP_PUBLIC_KEY_HEADER, ""))
        if node is None:
            return HTTPStatus.FORBIDDEN
        claim = {"protobuf_request": DeactivateNodeRequest(node_id=node)}
        try:
            authenticate_node(Request({**request.scope, "app": self._app, "state": claim}))
        except HTTPException:
            return HTTPStatus.UNAUTHORIZED
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"] != PULL:
            # On a copy, or the connection would keep the parsed body until its next request.
            return await self._app({**scope, "state": {}}, receive, send)
        request = Request(scope, receive)
        node = self._nodes[request.headers[FLEET_HTTP_PUBLIC_KEY_HEADER]]
        try:
            unread = [{"type": "http.request", "body": await request.body()}]
            await self._hold(node, receive)
        except ClientDisconnect:
            self._state.deactivate_node(node)
            return None

        async def replay() -> Event:
            return unread.pop() if unread else await receive()

        return await self._app(scope, replay, send)

    async def _hold(self, node: int, receive: Receive) -> None:
        """Keep a request for a message waiting until there is one, so that nobody polls."""
        ready = asyncio.Event()
        with self._changed:
            self._wake[node] = partial(asyncio.get_running_loop().call_soon_threadsafe, ready.set)
            for name, message in list(self._waiting.items()):
                if message.metadata.dst_node_id != node:
                    continue
                if message.metadata.delivered_at:
                    # A node takes one message at a time: asking again, it has answered this one or lost it.
                    del self._waiting[name]
                    self._changed.notify_all()
                else:
                    ready.set()
        hung_up, woken = asyncio.ensure_future(receive()), asyncio.ensure_future(ready.wait())
        try:
            await asyncio.wait([hung_up, woken], timeout=HOLD_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            if hung_up.done():
                raise ClientDisconnect
        finally:
            hung_up.cancel()
            woken.cancel()
