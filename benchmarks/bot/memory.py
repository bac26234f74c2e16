"""A process's memory, as Linux reports it."""

import re
from pathlib import Path


def megabytes(pid, field="VmRSS"):
    """`VmHWM` is the peak."""
    return int(re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
