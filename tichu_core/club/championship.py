"""A tournament's standings under championship scoring: by victory points, and then by score."""

from collections.abc import Iterable

from tichu_core.club.matches import How, Match, Standing
from tichu_core.club.sheets.sheet import CHAMPIONSHIP_DEALS

# A win without playing counts as the narrowest: a victory point more than half, and half of the card points.
FREE_VICTORY, FREE_SCORE = CHAMPIONSHIP_DEALS + 1, 50 * CHAMPIONSHIP_DEALS


def ranked(rows: list[Standing], matches: Iterable[Match]) -> list[Standing]:
    """Fewer forfeits come first, or a leader could stay away to deny a rival the points of a high win."""
    by_entrant = {row.entrant: row for row in rows}
    for match in matches:
        if (result := match.result) is None:
            continue
        for team, side in enumerate(match.sides):
            victory, score = result.victory[team], result.score[team]
            for row in (by_entrant[entrant] for entrant in side):
                if result.how is How.PLAYED:
                    row.victory, row.score = row.victory + victory, row.score + score
                elif row.entrant in result.winners:
                    row.victory += max(victory, FREE_VICTORY)
                    row.score += max(score, FREE_SCORE)
                else:
                    row.score += min(score, 0)
    merits = {row.entrant: (-row.forfeits, row.victory, row.score) for row in rows}
    for row in rows:
        row.place = 1 + sum(it > merits[row.entrant] for it in merits.values())
    return sorted(rows, key=lambda row: (row.place, row.entrant))
