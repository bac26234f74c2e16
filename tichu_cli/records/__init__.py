"""What the commands that read or write records share."""
