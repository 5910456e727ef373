"""Makes threads switch more often during long work, so that the writer is not held up.

The writer gives up the interpreter's lock at every row, and a busy thread keeps it for 5 ms each time.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

_SHORT_TURN, _USUAL_TURN = 0.0001, sys.getswitchinterval()
_busy_threads = 0


@contextmanager
def switching_often() -> Iterator[None]:
    """Shortens the threads' turns during long work on another thread.

    At other times that would only cost CPU.
    """
    global _busy_threads
    _busy_threads += 1
    sys.setswitchinterval(_SHORT_TURN)
    try:
        yield
    finally:
        _busy_threads -= 1
        if not _busy_threads:
            sys.setswitchinterval(_USUAL_TURN)
