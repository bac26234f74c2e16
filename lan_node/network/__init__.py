"""The only part of a node that touches sockets. The rest sees the two protocols of `ways.py`."""
