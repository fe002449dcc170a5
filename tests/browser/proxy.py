"""A loopback relay whose connections can be cut, as a phone's are when it sleeps."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, address):
        self.target = ("127.0.0.1", int(address.rpartition(":")[2]))
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        self.awake, self.sockets, self.lock = True, [], threading.Lock()
        threading.Thread(target=self._accept, daemon=True).start()

    def sleep(self):
        with self.lock:  # or a connection that is just being made would outlive the cut
            self.awake = False
        for end in self.sockets:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def wake(self):
        self.awake = True

    def _accept(self):
        while True:
            near, _ = self.listener.accept()
            with self.lock:
                if not self.awake:
                    near.close()
                    continue
                far = socket.create_connection(self.target)
                self.sockets += [near, far]
            for pair in ((near, far), (far, near)):
                threading.Thread(target=self._copy, args=pair, daemon=True).start()

    @staticmethod
    def _copy(source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
