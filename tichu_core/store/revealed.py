"""The names of the hidden deals that have become public. None is ever taken back, so a restore only adds."""

from tichu_core.store.database import Sql
from tichu_core.store.key_value import put_value

_SPACE = "revealed"
# A test of a row of `games`.
PUBLIC = f"(hidden_by = '' OR EXISTS (SELECT 1 FROM notes WHERE space = '{_SPACE}' AND key = hidden_by))"


def names(sql: Sql) -> set[str]:
    return {name for (name,) in sql("SELECT key FROM notes WHERE space = ?", _SPACE)}


def add(sql: Sql, name: str) -> None:
    put_value(sql, _SPACE, name, True)
