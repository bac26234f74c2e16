"""The operator's commands run in another process, so they leave their orders and bans in the store."""

from tichu_core.store.database import Sql
from tichu_core.store.key_value import delete_value, put_value

BANS = "banned"  # the space whose keys are banned people
ORDERS = "orders"  # the space whose keys are a verb, a blank, and what it applies to


def ask_end(sql: Sql, table_id: str) -> None:
    put_value(sql, ORDERS, f"end {table_id}", True)


def ask_rewind(sql: Sql, table_id: str) -> None:
    put_value(sql, ORDERS, f"rewind {table_id}", True)


def ask_rescan(sql: Sql) -> None:
    put_value(sql, ORDERS, "rescan ", True)


def banned(sql: Sql) -> set[str]:
    return {person for (person,) in sql("SELECT key FROM notes WHERE space = ?", BANS)}


def set_banned(sql: Sql, person: str, banned: bool) -> None:
    if banned:
        put_value(sql, BANS, person, True)
    else:
        delete_value(sql, BANS, person)
    put_value(sql, ORDERS, f"review {person}", True)
