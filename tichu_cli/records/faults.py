"""Words what is wrong with a record."""

from tichu_core.records.replay import BadRecord
from tichu_core.table.names import printable
from tichu_core.text import Words


def fault_line(words: Words, name: str, bad: BadRecord) -> str:
    place = f"{name}:{bad.line}" if bad.line else name
    return printable(f"{place}: {words.refusal(bad.refusal)}")
