"""What must hold of each step from one table to the next, whoever asked for it."""

from tichu_core import present
from tichu_core.rules.choices import Tichu
from tichu_core.rules.seats import team_of
from tichu_core.table import commands as do
from tichu_core.table.state import Status, VoteKind
from tichu_core.text import Words

EN = Words("en")


def a_vote_that_was_promised_is_held(before, after, person, offer, told):
    if offer and offer.meaning in (EN.text("present.meaning.end"), EN.text("present.meaning.vote_out")):
        assert after.table.votes, "one tap settled it"


def whoever_acts_plays_their_own_cards(before, after, person, offer, told):
    if offer and offer.request and not isinstance(offer.request, do.AutoPass | do.Leave):
        assert after.table.closed or not after.view(person).stood_in


def a_new_game_begins_with_no_stand_in(before, after, person, offer, told):
    if after.table.games > before.table.games:
        assert not any(it.stand_in for it in after.table.people.values())


def no_call_is_offered_that_must_fail(before, after, person, offer, told):
    for sitter in after.table.people.values():
        game = after.view(sitter.person).game
        assert not (game and game.out and Tichu() in game.choices)


def a_result_goes_on_naming_those_who_played(before, after, person, offer, told):
    for viewer in (None, *(it.person for it in after.table.people.values())):
        old, new = before.view(viewer), after.view(viewer)
        if old.status is new.status is Status.OVER:
            assert EN.names(old) == EN.names(new)


def a_change_of_options_in_a_game_is_told(before, after, person, offer, told):
    if before.table.status is Status.PLAYING and before.table.options != after.table.options:
        assert told


def whoever_is_moved_to_the_other_team_is_told(before, after, person, offer, told):
    for seat, sitter in before.table.people.items():
        now = after.table.seat_of(sitter.person)
        if sitter.person != person and now is not None and team_of(now) != team_of(seat):
            shown = after.view(sitter.person)
            assert shown.status is Status.OVER or EN.text("present.notice.moved") in present.notices(
                EN, shown
            )


def nobody_changes_score_by_one_tap(before, after, person, offer, told):
    old, new = before.table.seat_of(person), after.table.seat_of(person)
    if offer and before.view(None).carried and None not in (old, new) and team_of(old) != team_of(new):
        assert offer.question or before.view(person).own.unsure


def no_vote_vanishes_in_silence(before, after, person, offer, told):
    if before.table.status is after.table.status is Status.PLAYING:
        gone = {it.id for it in before.table.votes} - {it.id for it in after.table.votes}
        kinds = {it.kind for it in before.table.votes if it.id in gone} - {VoteKind.MOVE_SEAT}
        answered = offer and isinstance(
            offer.request, do.Reply | do.Vote | do.OpenHands | do.Pause | do.AskForPartner
        )
        assert not kinds or answered or {type(it).__name__ for it in told} & _ENDS_A_VOTE


_ENDS_A_VOTE = {"VoteLapsed", "VoteDropped", "SeatDeclined", "Left", "PartnerLapsed"}
LAWS = (
    a_vote_that_was_promised_is_held,
    whoever_acts_plays_their_own_cards,
    a_new_game_begins_with_no_stand_in,
    no_call_is_offered_that_must_fail,
    a_result_goes_on_naming_those_who_played,
    a_change_of_options_in_a_game_is_told,
    whoever_is_moved_to_the_other_team_is_told,
    nobody_changes_score_by_one_tap,
    no_vote_vanishes_in_silence,
)
