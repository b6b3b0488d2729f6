"""Pages take turns at the processor.

Python runs one thread at a time, and many busy threads lose so much in switching that a burst of clicks snowballs. So
each run waits for the one before it, but only briefly: a slow run carries on in the background and holds nobody up.
"""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

TURN_SECONDS = 0.05


@dataclass
class _Ticket:
    has_started: threading.Event = field(default_factory=threading.Event)
    is_done: threading.Event = field(default_factory=threading.Event)
    expires: float = 0


_latest: deque[_Ticket] = deque(maxlen=1)
_lock = threading.Lock()


@contextmanager
def turn() -> Iterator[None]:
    ticket = _Ticket()
    with _lock:
        ahead = list(_latest)
        _latest.append(ticket)
    for other in ahead:
        other.has_started.wait()
        other.is_done.wait(other.expires - time.monotonic())
    ticket.expires = time.monotonic() + TURN_SECONDS
    ticket.has_started.set()
    try:
        yield
    finally:
        ticket.is_done.set()
