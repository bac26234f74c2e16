"""What every command has of its process: flags, signals, output and the exit status."""
