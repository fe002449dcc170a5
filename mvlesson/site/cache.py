"""The user's cache of the browser's Python. Nothing in it is used without being checked.

downloads/ has the files that `fetch` pins. built/ has entries that were made from them, and each
begins with the SHA-256 of its name and content. A damaged entry counts as absent.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from filelock import FileLock

from mvlesson.errors import LessonError
from mvlesson.pages.cache import CACHE, users_cache
from mvlesson.site import fetch

_KEPT = 30 * 24 * 3600  # seconds for which an entry that nothing has used stays
_SEAL = sha256().digest_size


class Cache:
    def __init__(self, folder: Path) -> None:
        self.downloads, self.built = folder / "downloads", folder / "built"

    def get(self, name: str) -> bytes | None:
        """Returns an entry, or None if it is absent or damaged."""
        file = self.built / name
        if not file.exists():
            return None
        stored = file.read_bytes()
        seal, content = stored[:_SEAL], stored[_SEAL:]
        if seal != _seal(name, content):
            return None
        file.touch()
        return content

    def put(self, name: str, content: bytes) -> None:
        (self.built / name).write_bytes(_seal(name, content) + content)


def _seal(name: str, content: bytes) -> bytes:
    return sha256(name.encode() + content).digest()


@contextmanager
def opened() -> Iterator[Cache]:
    """Locks the cache for this process, and fetches any download that is missing or damaged."""
    folder = users_cache()
    cache = Cache(folder)
    try:
        cache.built.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock"):
            fetch.download(cache.downloads)
            yield cache
            for file in cache.built.iterdir():
                if file.stat().st_mtime < time.time() - _KEPT:
                    file.unlink()
    except OSError as error:
        raise LessonError(
            f"Cannot keep Python for the browser in {folder}: {error.strerror}. "
            f"Set {CACHE} to another folder."
        ) from None
