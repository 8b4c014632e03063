"""A local proxy that delays what passes between a browser and a server, as a distant hub does."""

import contextlib
import queue
import socket
import socketserver
import threading
import time
from urllib.parse import urlsplit


class Link(socketserver.ThreadingTCPServer):
    """`delay` is added to each round trip, in seconds. Nothing passes while `open` is clear."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, address):
        super().__init__(("127.0.0.1", 0), Connection)
        target = urlsplit(address)
        self.target = target.hostname, target.port
        self.address = target._replace(netloc=f"127.0.0.1:{self.server_address[1]}").geturl()
        self.delay, self.open = 0.0, threading.Event()
        self.open.set()


class Connection(socketserver.BaseRequestHandler):
    def handle(self):
        with contextlib.suppress(OSError), socket.create_connection(self.server.target) as far:
            threading.Thread(target=self.carry, args=(far, self.request), daemon=True).start()
            self.carry(self.request, far)

    def carry(self, source, sink):
        parcels = queue.SimpleQueue()
        sender = threading.Thread(target=self.deliver, args=(parcels, sink), daemon=True)
        sender.start()
        with contextlib.suppress(OSError):
            while data := source.recv(1 << 16):
                parcels.put((time.monotonic() + self.server.delay / 2, data))
        parcels.put(None)
        sender.join()

    def deliver(self, parcels, sink):
        with contextlib.suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for due, data in iter(parcels.get, None):
                time.sleep(max(0, due - time.monotonic()))
                self.server.open.wait()
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)


@contextlib.contextmanager
def link_to(address):
    with Link(address) as link:
        threading.Thread(target=link.serve_forever, daemon=True).start()
        try:
            yield link
        finally:
            link.open.set()
            link.shutdown()
