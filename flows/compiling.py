"""Says so when the models are being compiled, which would otherwise look like a hang."""

from contextlib import AbstractContextManager
from typing import Any

from numba.core.event import Listener, install_listener

from gamerec.flows.progress import say


class _Announcer(Listener):
    has_spoken = False

    def on_start(self, event: Any) -> None:
        if not self.has_spoken:
            self.has_spoken = True
            say("Compiling the models for this machine. Later runs reuse them.")

    def on_end(self, event: Any) -> None:
        pass


def announced_compiling() -> AbstractContextManager[object]:
    """Numba sends this event only for what its cache lacks."""
    return install_listener("numba:compile", _Announcer())
