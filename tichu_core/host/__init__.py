"""The core's only I/O: the arbiter and the store."""


class StoreError(Exception):
    """The store could not read or write."""
