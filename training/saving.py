"""Writes weights."""

from pathlib import Path

import numpy as np

from tichu_core.players.strong.model import Array


def save(arrays: dict[str, Array], out: Path) -> None:
    """A run that is killed leaves its last checkpoint whole."""
    partial = out.with_suffix(".partial.npz")
    np.savez_compressed(partial, allow_pickle=False, **arrays)
    partial.replace(out)
