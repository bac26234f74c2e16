"""The fixed seeds. `python -m benchmarks.whole_product` runs fresh ones, and tells any one's steps."""

from collections import Counter

import pytest

from tests.simulation.trial import trial


@pytest.mark.parametrize("seed", range(24))
def test_the_laws_hold(seed):
    outcome = trial(seed)
    assert not outcome.broken, str(outcome)


def test_a_seed_always_runs_the_same_way():
    assert trial(9) == trial(9)


@pytest.mark.parametrize(
    ("only", "wanted"),
    [
        (
            ["game_on_a_train", "hand_back"],
            ["came_back at the bot", "hands read in chats", "scores read in chats"],
        ),
        (["tournament", "organise"], ["standings counted", "rated results counted", "results counted"]),
        (
            ["lose_the_disk", "restore_into_the_live_store"],
            ["restores after a lost disk", "restores into a live store"],
        ),
        (
            ["evening_in_the_pub", "organise", "kitchen_table"],
            ["sheets read in chats", "sheets counted", "typed rounds counted", "championships counted"],
        ),
        (["duplicate", "organise"], ["twins with other scores", "pages pried into", "matchpoints counted"]),
        (
            ["tournament", "direct", "end_the_season_tonight"],
            ["tournaments beside another", "director's changes", "seasons closed"],
        ),
        (
            ["daily_deals"],
            ["daily deals pried into", "daily results read in chats", "daily deals read on pages"],
        ),
    ],
    ids=[
        "offline and back",
        "a tournament",
        "restores",
        "real cards",
        "duplicate",
        "a season",
        "daily deals",
    ],
)
def test_the_people_get_far_enough_for_the_laws_to_bite(only, wanted):
    """They find their buttons by label, and the laws read messages, so new wording could blind either."""
    counts = Counter()
    for seed in range(8):
        outcome = trial(seed, only=only)
        assert not outcome.broken, str(outcome)
        counts += outcome.counts
        if all(counts[it] for it in wanted):
            return
    pytest.fail(f"never got to {[it for it in wanted if not counts[it]]}")
