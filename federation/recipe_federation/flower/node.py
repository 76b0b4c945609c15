"""A SuperNode process that hands each message to its parent, through its standard streams.

It runs Flower's own loop in process isolation, without the local Runtime API: a port would let any user of the
machine take the site's tasks. It writes pickles: a message to answer, SENT, or the reason why it gives up.
"""

import logging
import os
import pickle
import queue
import signal
import sys
import threading
import time
from http import HTTPStatus
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NoReturn

import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from flwr.app import Message
from flwr.app.message import remove_content_from_message
from flwr.common.constant import HEARTBEAT_CALL_TIMEOUT, HEARTBEAT_DEFAULT_INTERVAL
from flwr.proto.fleet_pb2 import ActivateNodeRequest
from flwr.supercore import heartbeat
from flwr.supercore.object_store import ObjectStoreFactory
from flwr.supercore.primitives.asymmetric import public_key_to_bytes
from flwr.supernode import start_client_internal as supernode
from flwr.supernode.fleet_http_client import FleetHttpClient
from flwr.supernode.node_auth_http_interceptor import NodeAuthHttpInterceptor
from flwr.supernode.nodestate import NodeStateFactory

from recipe_federation.credentials import read_authority, read_private_key
from recipe_federation.flower import objects
from recipe_federation.flower.patches import replace
from recipe_federation.supervisor import RESTART, SENT

_REFUSALS: dict[int, str] = {
    HTTPStatus.FORBIDDEN: "this site's key is not enrolled. Send the public key to the coordinator",
    HTTPStatus.UNAUTHORIZED: "the clocks of this machine and of the coordinator differ. Set both to the right time",
}
_replies: queue.SimpleQueue[Message] = queue.SimpleQueue()
_push_messages = supernode._push_messages


def main(address: str, authority_file: str, key_file: str) -> NoReturn:
    logging.getLogger("flwr").setLevel(logging.WARNING)
    threading.Thread(target=_read_replies, daemon=True).start()
    authority, key = read_authority(Path(authority_file)), read_private_key(Path(key_file))
    if refusal := _wait_for_link(address, authority, key):
        _tell(refusal)
        os._exit(1)
    replace(heartbeat, HEARTBEAT_DEFAULT_INTERVAL=HEARTBEAT_CALL_TIMEOUT + 3)  # A beat every 2.4 s.
    replace(
        supernode,
        time=SimpleNamespace(sleep=lambda _: time.sleep(0.01)),  # The coordinator holds an idle request instead.
        get_fused_config_from_fab=lambda *_: {},  # The bundle is not even opened.
        _push_messages=_answer,
    )
    try:
        supernode.start_client_internal(
            state_factory=NodeStateFactory(ObjectStoreFactory()),
            server_address=address,
            node_config={},
            root_certificates=authority,
            insecure=False,
            authentication_keys=(key, key.public_key()),
            max_retries=2,
            isolation="process",
            runtime_dependency_install=False,
        )
    except SystemExit:
        os._exit(RESTART)  # Flower's way out when a restarted coordinator no longer knows its node id.
    os._exit(RESTART)


def _wait_for_link(address: str, authority: bytes, key: ec.EllipticCurvePrivateKey) -> str | None:
    """Wait until the coordinator accepts this site, or say why it never will."""
    request = ActivateNodeRequest(
        public_key=public_key_to_bytes(key.public_key()), heartbeat_interval=HEARTBEAT_DEFAULT_INTERVAL
    )
    signer = NodeAuthHttpInterceptor(key, key.public_key())
    with FleetHttpClient.from_server_address(address, False, authority, [signer]) as client:
        while True:
            try:
                client.ActivateNode(request)
                return None
            except httpx.HTTPStatusError as error:
                if error.response.status_code in _REFUSALS:
                    return _REFUSALS[error.response.status_code]
            except httpx.TransportError as error:
                if "mismatch" in str(error):
                    return "its certificate is for another host name. Use the name that it was made for"
                if "CERTIFICATE_VERIFY_FAILED" in str(error):
                    return "its certificate is not trusted, or has expired. Ask the coordinator for its ca.crt"
            time.sleep(0.5)


def _answer(state: Any, object_store: Any, **connection: Any) -> None:
    """Stand in for the ClientApp, then let Flower send the reply."""
    (envelope,) = state.get_messages_legacy(is_reply=False)
    name = envelope.metadata.message_id
    state.record_message_processing_start(name)
    _tell(objects.get(object_store, envelope))
    object_store.delete(name)
    reply = _replies.get()
    state.record_message_processing_end(name)
    objects.put(object_store, reply)
    state.store_message(remove_content_from_message(reply))
    del reply
    _push_messages(state=state, object_store=object_store, **connection)
    state.task_store.clear()  # Flower would keep a record of every message.
    state.time_store.clear()
    _tell(SENT)


def _tell(what: Message | str) -> None:
    pickle.dump(what, sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)
    sys.stdout.buffer.flush()


def _read_replies() -> None:
    try:
        while True:
            _replies.put(pickle.load(sys.stdin.buffer))
    finally:
        # The parent has left or was killed. Sign off if that is quick.
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(2)
        os._exit(RESTART)


if __name__ == "__main__":
    main(*sys.argv[1:])
