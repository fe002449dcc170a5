"""The socket that the course listens on, and the addresses that reach it."""

import socket
import sys
from ipaddress import ip_address

import psutil

from mvlesson.course import DEFAULT_PORT
from mvlesson.errors import LessonError

OPEN_FILES = 10_240  # This is the most that every macOS grants. A visitor takes about 7.


def allow_open_files() -> None:
    """Raises the limit on open files, since macOS allows only 256 at first. Windows has none."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def listen(host: str, port: int | None) -> socket.socket:
    """A socket on that port. With None, it is on the default port if free, or else on any."""
    address = (host, DEFAULT_PORT if port is None else port)
    try:
        listener = socket.create_server(address, family=_family(host))
    except OSError as error:
        if port is None:
            return listen(host, 0)
        raise LessonError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    # asyncio sets this only on sockets that it makes. Without it, each reply waits some 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def addresses(host: str, port: int) -> list[str]:
    """This computer's own address for the course first, then any to share with a room."""
    if not ip_address(host).is_unspecified:
        return [_url(host, port)]
    family = _family(host)
    hosts = ["::1" if family == socket.AF_INET6 else "127.0.0.1"]
    for card in psutil.net_if_addrs().values():
        for entry in card:
            if entry.family == family and _can_be_shared(entry.address):
                hosts.append(entry.address)
    return [_url(name, port) for name in hosts]


def _family(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET


def _can_be_shared(host: str) -> bool:
    address = ip_address(host)
    return not (address.is_loopback or address.is_link_local)


def _url(host: str, port: int) -> str:
    if _family(host) == socket.AF_INET6:
        host = f"[{host}]"
    return f"http://{host}:{port}/"
