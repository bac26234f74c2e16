"""Times the draw of each round of a tournament with the most entrants, in each format.

Someone withdraws after each round, so that there are byes and the draw has to look ahead.

python -m benchmarks.club_pairing
"""

import time
from random import Random

from tichu_core.club import tournament_results, tournament_rounds
from tichu_core.club.signups import Member, SignUp
from tichu_core.club.tournament import MOST_ENTRANTS, MOST_ROUNDS, Format, Tournament
from tichu_core.table.options import Options


def draws(format, chance):
    """The seconds of CPU that each draw takes. The very first includes the matching library's import."""
    people = MOST_ENTRANTS * (1 if format is Format.CHANGING_PARTNERS else 2)
    entered = tuple(SignUp((Member(str(number), f"Player {number}"),)) for number in range(people))
    it = Tournament("t", "home", "club", Options(), format, rounds=MOST_ROUNDS, signups=entered)
    while not it.over:
        began = time.process_time()
        it = (
            tournament_rounds.next_round(it, chance, 0)
            if it.round
            else tournament_rounds.start(it, {}, chance, 0)
        )
        yield time.process_time() - began
        for match in it.undecided:
            score = (1000, 100 * chance.randrange(10))
            it = tournament_results.played(it, match.number, score[:: chance.choice((1, -1))])
        if not it.over:
            it = tournament_results.withdraw(it, chance.randrange(MOST_ENTRANTS))


def main():
    for format in Format:
        first, *later = draws(format, Random(1))
        print(
            f"{format}, {MOST_ENTRANTS} entrants: the first draw takes {1000 * first:.0f} ms,",
            f"and the slowest of {len(later)} more {1000 * max(later):.0f} ms",
        )


if __name__ == "__main__":
    main()
