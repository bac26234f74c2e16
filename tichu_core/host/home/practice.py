"""The ways to a person's practice table."""

from collections.abc import Sequence

from tichu_core.coach.lesson import guided_deal
from tichu_core.host.home.part import Done, Part, Visitor, unknown
from tichu_core.host.host import Host
from tichu_core.host.practice import practise
from tichu_core.present.home import playing
from tichu_core.present.home.page import Section


class Practising(Part):
    def __init__(self, host: Host) -> None:
        self._host = host

    async def on_home(self, visitor: Visitor) -> Sequence[Section]:
        return (playing.practice(visitor.words),)

    async def act(self, visitor: Visitor, rest: list[str], typed: Sequence[str]) -> Done:
        if rest not in (["puzzle"], ["lesson"]):
            unknown()
        person, wanted = visitor.person, guided_deal() if rest == ["lesson"] else None
        arbiter = await practise(self._host, person, visitor.name, wanted, home=person, front=self._host.role)
        return Done(table=arbiter.id)
