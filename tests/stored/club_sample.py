"""What the samples of format 2 hold of a club. Each field is set somewhere, so a renamed one shows."""

from tichu_core.club.matches import How, Match, Result
from tichu_core.club.night import Night, NightTable
from tichu_core.club.queue import Drawn, OnCall, Party, Queue
from tichu_core.club.signups import Member, SignUp
from tichu_core.club.tournament import Format, Schedule, Tournament
from tichu_core.table.options import Level, Options, Timer

CLUB = "tg:-5"
OPTIONS = Options(500, True, Level.EASY, Timer.LIVE, False, False, 4, 30)

_NAMES = ("Ann", "보라", "Cy", "Di", "Ed", "Flo")
_A, _B, _C, _D, _E, _F = (Member(f"tg:{number}", name) for number, name in enumerate(_NAMES, 1))
_SIGNUPS = (SignUp((_A, _C)), SignUp((_B,)), SignUp((_E,), seeking=True), SignUp((_F,)))
NIGHT = Night(
    *("n1", CLUB, CLUB, 9.5, _SIGNUPS, 2, (NightTable(3, (_A, _B, _C, None), True),), 3),
    *(("tg:5", "tg:6"), ("tg:5",), ("tg:6",), 39.5, "Club"),
)
_MATCHES = (
    Match(1, 1, ((0,), (1,)), result=Result(How.ENTERED, (0,), (505, 95)), before=Result(How.WALKOVER, (1,))),
    Match(0, 1, ((2,), ()), result=Result(How.BYE, (2,))),
    Match(2, 2, ((1,), (2,)), result=Result(How.PLAYED, (2,), (-20, 520)), edits=1),
    Match(3, 3, ((0,), (2,)), 99.5, (("tg:1", 9.5),), attempt=2, playing=True),
)
TOURNAMENT = Tournament(
    *("t1", CLUB, CLUB, OPTIONS, Format.ROUND_ROBIN, Schedule.WEEKS, 3, (SignUp((Member("tg:7", "Gus"),)),)),
    *(((_A, _C), (_B, _D), (_E, _F)), (1,), 3, _MATCHES, True, "Club"),
)
QUEUE = Queue(
    (Party(SignUp((_A, _B)), 1.5, "token", True),),
    (OnCall(_C, 2.5, 3.5),),
    (Drawn("q2", (_D, None, _E, None)),),
    ("q1",),
)
