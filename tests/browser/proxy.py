"""A loopback relay whose connections can be cut: with notice to both ends, or with none."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, address):
        self.target = ("127.0.0.1", int(address.rpartition(":")[2]))
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        self.awake, self.sockets, self.lock = True, [], threading.Lock()
        self.silent, self.dead = False, set()
        self.losing_replies = False  # set it, and the silence starts with the next form's reply
        threading.Thread(target=self._accept, daemon=True).start()

    def sleep(self):
        with self.lock:  # or a connection that is just being made would outlive the cut
            self.awake = False
        for end in self.sockets:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def go_silent(self):
        """Every connection, and each that is made until `wake`, stays open and carries nothing."""
        with self.lock:
            self.silent = True
            self.dead.update(self.sockets)

    def wake(self):
        self.awake, self.silent = True, False

    def _accept(self):
        while True:
            near, _ = self.listener.accept()
            with self.lock:
                far = socket.socket()
                if not self.awake or far.connect_ex(self.target):  # the server may have stopped
                    near.close()
                    far.close()
                    continue
                self.sockets += [near, far]
                if self.silent:
                    self.dead.update([near, far])
            for pair in ((near, far), (far, near)):
                threading.Thread(target=self._copy, args=pair, daemon=True).start()

    def _copy(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if self.losing_replies and b"application/json" in data and data[:5] == b"HTTP/":
                    self.losing_replies = False
                    self.go_silent()
                if sink not in self.dead:
                    sink.sendall(data)
            if sink not in self.dead:
                sink.shutdown(socket.SHUT_WR)
