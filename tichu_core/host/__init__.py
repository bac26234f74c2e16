"""The core's only I/O: arbiters that run tables, and the store that keeps them."""

from tichu_core.host.arbiter import Arbiter, Change
from tichu_core.host.database import StoreError
from tichu_core.host.host import Host
from tichu_core.host.store import Store

__all__ = ["Arbiter", "Change", "Host", "Store", "StoreError"]
