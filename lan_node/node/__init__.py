"""A laptop at a table: it hosts or follows, and takes over when the host is lost."""
