"""The real network: ports, WebSockets, polling, and the limits on connections."""
