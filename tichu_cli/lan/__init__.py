"""What the commands for a local network share."""
