"""The wire that nodes and browsers share: its frames, their bytes and its limits. See docs/protocol.md."""
