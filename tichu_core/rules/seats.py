"""The four seats, in playing order. Seats 0 and 2 are team 0; seats 1 and 3 are team 1."""

from typing import Final, TypeAlias, TypeVar

T = TypeVar("T")

Seat: TypeAlias = int
PerSeat: TypeAlias = tuple[T, T, T, T]
Score: TypeAlias = tuple[int, int]

SEATS: Final = (0, 1, 2, 3)


def after(seat: Seat) -> Seat:
    return (seat + 1) & 3


def partner_of(seat: Seat) -> Seat:
    return (seat + 2) & 3


def before(seat: Seat) -> Seat:
    return (seat + 3) & 3


def team_of(seat: Seat) -> int:
    return seat & 1


def others(seat: Seat) -> tuple[Seat, Seat, Seat]:
    """The next seat, the partner and the previous seat: the order in which gifts are listed."""
    return after(seat), partner_of(seat), before(seat)


def with_seat(values: PerSeat[T], seat: Seat, value: T) -> PerSeat[T]:
    a, b, c, d = values
    if seat < 2:
        return (value, b, c, d) if seat == 0 else (a, value, c, d)
    return (a, b, value, d) if seat == 2 else (a, b, c, value)


def at(values: PerSeat[int], seat: Seat) -> int:
    """`values[seat]`, for the hot paths: compiled, indexing by a variable boxes all four numbers."""
    if seat < 2:
        return values[0] if seat == 0 else values[1]
    return values[2] if seat == 2 else values[3]
