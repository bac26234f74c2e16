"""Every type that is stored, its fields and values, and made-up specimens in which each of those is set."""

from datetime import date, datetime
from enum import Enum
from functools import cache
from random import Random

from msgspec import NODEFAULT, Struct, inspect
from msgspec.structs import fields

from lan_node.node.state import NodeState
from telegram_front.notify.profiles import Profile
from tichu_core.club.calendar import Calendar
from tichu_core.club.night import Night
from tichu_core.club.queue import Queue
from tichu_core.club.tournament import Tournament
from tichu_core.coach.daily import Wishes
from tichu_core.host.audience import _Predictor
from tichu_core.records.packing import pack, unpack
from tichu_core.store.daily import Evening
from tichu_core.store.history import PastGame
from tichu_core.store.losses import Job
from tichu_core.store.migrations.table import unpack_table
from tichu_core.store.solvers import Solver
from tichu_core.store.statistics import Career
from tichu_core.store.tables import Logged
from tichu_core.table.pace import Outage
from tichu_core.table.played import PlayedRound
from tichu_core.table.state import Table

# Each is stored by itself. The rest, such as options, deals and sheets, are found inside them.
STORED = {
    "table": Table,
    "logged": Logged,
    "round": PlayedRound,
    "game": PastGame,
    "career": Career,
    "job": Job,
    "night": Night,
    "tournament": Tournament,
    "calendar": Calendar,
    "queue": Queue,
    "solver": Solver,
    "wishes": Wishes,
    "evening": Evening,
    "outage": Outage,
    "predictor": _Predictor,
    "profile": Profile,
    "seat": NodeState,
}


def unpacked(name, packed):
    return unpack_table(packed) if name == "table" else unpack(packed, STORED[name])


def declared(kind):
    """Each struct, field and enum's member that a value of this type can hold."""
    found, waiting = set(), [inspect.type_info(kind)]
    while waiting:
        it = waiting.pop()
        if isinstance(it, inspect.EnumType):
            found |= {(it.cls, member.name) for member in it.cls}
        elif isinstance(it, inspect.StructType | inspect.NamedTupleType):
            if (it.cls, "") not in found:
                found |= {(it.cls, ""), *((it.cls, field.name) for field in it.fields)}
                waiting += [field.type for field in it.fields]
        else:
            waiting += [*getattr(it, "types", ()), *getattr(it, "item_types", ())]
            waiting += [
                getattr(it, name) for name in ("item_type", "key_type", "value_type") if hasattr(it, name)
            ]
    return found


def held(value):
    """What a value holds of `declared`. A field at its default does not count: it may be new."""
    kind = type(value)
    if isinstance(value, Enum):
        return {(kind, value.name)}
    if isinstance(value, dict):
        return held([*value, *value.values()])
    if not (isinstance(value, Struct) or hasattr(kind, "_fields")):
        return set().union(*map(held, value)) if isinstance(value, tuple | list) else set()
    values = {name: getattr(value, name) for name in _defaults(kind)}
    given = [name for name, default in _defaults(kind).items() if values[name] != default]
    return {(kind, name) for name in ("", *given)} | held(list(values.values()))


@cache
def _defaults(kind):
    if not issubclass(kind, Struct):
        return dict.fromkeys(kind._fields, NODEFAULT) | kind._field_defaults
    return {
        it.name: it.default if it.default_factory is NODEFAULT else it.default_factory()
        for it in fields(kind)
    }


def specimens(kind):
    """Packed values, which together hold all that is `declared`. They have the right types, and no sense."""
    chance, info, missing, found = Random(0), inspect.type_info(kind), declared(kind), []
    for _ in range(5000):
        if new := held(value := _made_up(info, chance)) & missing:
            found.append(pack(value, small=False))
            if not (missing := missing - new):
                return found
    raise AssertionError(f"No specimen holds {missing}.")


def _made_up(it, chance):
    match it:
        case inspect.StructType() | inspect.NamedTupleType():
            return it.cls(**{field.name: _made_up(field.type, chance) for field in it.fields})
        case inspect.UnionType():
            return _made_up(chance.choice(it.types), chance)
        case inspect.TupleType():
            return tuple(_made_up(each, chance) for each in it.item_types)
        case inspect.VarTupleType():
            return (_made_up(it.item_type, chance),)
        case inspect.ListType():
            return [_made_up(it.item_type, chance)]
        case inspect.DictType():
            return {_made_up(it.key_type, chance): _made_up(it.value_type, chance)}
        case inspect.EnumType():
            return chance.choice(list(it.cls))
        case inspect.LiteralType():
            return chance.choice(it.values)
        case inspect.IntType():
            return chance.randrange(2, 4) if it.ge is None else chance.choice((it.ge, it.le or it.ge + 1))
        case inspect.BoolType():
            return chance.random() < 0.5
    return {
        inspect.FloatType: 1.5,
        inspect.StrType: "a",
        inspect.BytesType: b"b",
        inspect.NoneType: None,
        inspect.DateType: date(2027, 3, 1),
        inspect.DateTimeType: datetime(2027, 3, 1, 20),
    }[type(it)]
