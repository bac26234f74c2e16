"""Cards and games as text: typed plays, .tch records and resume codes."""
