"""A TCP relay on loopback that counts the bytes between sites and their coordinator."""

import socket
import socketserver
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

LOOPBACK = "127.0.0.1"


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as probe:
        return int(probe.getsockname()[1])


class Relay(socketserver.ThreadingTCPServer):
    """Listens on `port`. `bytes` is the traffic so far, both directions summed."""

    daemon_threads = True
    request_queue_size = socket.SOMAXCONN  # a full queue would add a second's retry to the timings

    def __init__(self, target_port: int) -> None:
        super().__init__((LOOPBACK, 0), _Connection)
        self.port: int = self.server_address[1]
        self.target_port = target_port
        self.bytes = 0
        self._counting = threading.Lock()

    def copy(self, source: socket.socket, sink: socket.socket) -> None:
        with suppress(OSError):  # either end may hang up at any time
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while chunk := source.recv(1 << 18):
                with self._counting:
                    self.bytes += len(chunk)
                sink.sendall(chunk)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_WR)


class _Connection(socketserver.BaseRequestHandler):
    server: Relay

    def handle(self) -> None:
        # While the target is down, the caller sees a closed connection.
        with suppress(ConnectionError), socket.create_connection((LOOPBACK, self.server.target_port)) as target:
            replies = threading.Thread(target=self.server.copy, args=(target, self.request), daemon=True)
            replies.start()
            self.server.copy(self.request, target)
            replies.join()


@contextmanager
def counting_relay(target_port: int) -> Iterator[Relay]:
    with Relay(target_port) as relay:
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        try:
            yield relay
        finally:
            relay.shutdown()
