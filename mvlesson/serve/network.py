"""The socket that the course listens on, and the addresses that reach it."""

import socket
import sys
from ipaddress import ip_address

import psutil

from mvlesson.course import DEFAULT_PORT
from mvlesson.errors import LessonError

OPEN_FILES = 10_240  # the most that every macOS grants; a visitor takes about 7


def allow_open_files() -> None:
    """macOS starts a program with 256, which a class uses up. Windows has no such setting."""
    if sys.platform != "win32":
        import resource

        limits = resource.getrlimit(resource.RLIMIT_NOFILE)
        soft, hard = (OPEN_FILES if n == resource.RLIM_INFINITY else n for n in limits)
        if soft < (wanted := min(hard, OPEN_FILES)):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, limits[1]))


def listen(host: str, port: int | None) -> socket.socket:
    """A port that was asked for must be free; the default gives way to any free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    address = (host, DEFAULT_PORT if port is None else port)
    try:
        listener = socket.create_server(address, family=family)
    except OSError as error:
        if port is None:
            return listen(host, 0)
        raise LessonError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    # asyncio sets this only on sockets that it makes. Without it, each reply waits some 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def addresses(host: str, port: int) -> list[str]:
    """This computer's own address for the course first, then any to share with a room."""
    hosts = [host]
    if ip_address(host).is_unspecified:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        mine = [
            a.address for card in psutil.net_if_addrs().values() for a in card if a.family == family
        ]
        others = [a for a in mine if not (ip_address(a).is_loopback or ip_address(a).is_link_local)]
        hosts = ["::1" if ":" in host else "127.0.0.1", *others]
    return [f"http://{f'[{name}]' if ':' in name else name}:{port}/" for name in hosts]
