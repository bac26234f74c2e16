"""Who sends a club a command, and from where."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from tichu_core.club import commands as do
from tichu_core.club import signups
from tichu_core.club.signups import Member, SignUps
from tichu_core.present.club.offers import needs_organiser
from tichu_core.rules.refusal import Refusal


@dataclass(frozen=True)
class Sender:
    person: str  # empty for one who writes in the club's own name
    name: str
    home: str
    club: str  # empty in private
    title: str  # the club's name
    id: str  # of the command; the same if it comes again
    is_organiser: Callable[[], Awaitable[bool]]  # asked only where it matters, for it may be slow

    @property
    def member(self) -> Member:
        return Member(self.person, self.name)

    async def require_organiser(self) -> None:
        if not await self.is_organiser():
            raise Refusal("club.refusal.not_admin")

    async def require_right(self, command: do.Command) -> None:
        if needs_organiser(command):
            await self.require_organiser()

    def signed_up(self, entered: SignUps, command: do.OnSignUps, limit: int) -> tuple[SignUps, str]:
        """The sign-ups after the command, and the name of its receipt."""
        match command:
            case do.SignUp(seeking=seeking):
                return signups.add(
                    entered, self.member, limit, seeking
                ), "seeking" if seeking else "signed_up"
            case do.Partner(person=person):
                return signups.join(entered, self.member, person, limit), "paired"
            case do.DropOut():
                return signups.remove(entered, self.person), "dropped_out"
