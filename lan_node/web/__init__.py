"""The phone page: its files are in `page/`, and `served` says what is given out for a path."""

from lan_node.web.serving import Served, served

__all__ = ["Served", "served"]
