"""Every offer of a practice table, through a puzzle, a deal that is tried again, and the lesson."""

from random import Random

from tests.offers.walk import Walk
from tests.practising import practising
from tichu_core.coach.lesson import guided_deal
from tichu_core.coach.puzzles import shipped
from tichu_core.coach.retry import from_position
from tichu_core.rules.game import Rules, new_game
from tichu_core.rules.round import shuffled
from tichu_core.table import commands as do
from tichu_core.table.exercise import Control, Phase
from tichu_core.table.state import Status


class PracticeWalk(Walk):
    def __init__(self, exercise, tried):
        super().__init__(1, set())
        self.bench, self.people, self.passing, self.tried = practising(exercise), ("ann",), None, tried

    def run(self):
        while self.bench.table.status is Status.PLAYING:
            self.then(*self.next_step())
        self.try_every_offer()
        return self.faults

    def next_step(self):
        attempt = self.bench.table.current.attempt
        if attempt.phase is Phase.ANSWERED:
            return "ann", do.Practise(Control.PLAY_ON, attempt.mark)
        if attempt.scripted:
            return None, do.Act(attempt.scripted[0], self.bench.table.decision, attempt.scripted[1])
        return super().next_step()

    def try_offer(self, person, offer):
        self.tried.add((person, offer.name))
        super().try_offer(person, offer)


def test_every_offer_at_every_moment(caplog):
    tried, near_the_end = set(), new_game(Rules(), shuffled(Random(1)), (990, 985))
    for exercise in (shipped(4), from_position(near_the_end, 1), guided_deal()):
        assert PracticeWalk(exercise, tried).run() == {}
    assert tried == {("ann", it) for it in (*Control, "grand", "no_grand", "tichu", "leave")}
    assert not caplog.records
