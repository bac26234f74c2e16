"""A process's memory and CPU time, as Linux reports it."""

import os
import re
from pathlib import Path


def megabytes(pid, field="VmRSS"):
    """`VmHWM` is the peak."""
    return int(re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
