import base64
import zlib
from itertools import combinations
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from tests.positions import hidden_shuffled, random_round, refusal
from tests.stored.samples import SAMPLES
from tests.tables import PEOPLE, Bench
from tichu_core import present
from tichu_core.players.levels import decide
from tichu_core.records.packing import pack, unpack
from tichu_core.records.steps import write_move, write_round
from tichu_core.rules.choices import Pass, Take
from tichu_core.rules.game import Rules
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Stage, shuffled
from tichu_core.rules.view import awaited, stage_of, view
from tichu_core.table import commands as do
from tichu_core.table import events
from tichu_core.table.options import Timer
from tichu_core.table.pace import DAY, Conditions, TimeOut, next_due
from tichu_core.table.state import Status, Table
from tichu_core.table.step import step
from tichu_core.table.tickets import key_id, replayed
from tichu_core.text import Words
from tichu_core.tickets.belonging import belongs, is_checked
from tichu_core.tickets.collection import Collection
from tichu_core.tickets.hand_back import MAX_FILE, read_file, write_file
from tichu_core.tickets.keys import joined, unseal
from tichu_core.tickets.ticket import PREFIX, covered, issue_all, read_link, write_link

SECRET = bytes(range(32))


def play(bench, moves):
    """As `normal` would, with seeded deals."""
    for _ in range(moves):
        table = bench.table
        if table.status is not Status.PLAYING:
            break
        if stage_of(table.game) is Stage.OVER:
            bench.table, _ = step(table, do.Entry(do.NextRound(), 0, deal=shuffled(Random(table.decision))))
            continue
        seat = awaited(table.game)[0]
        choice, person = decide("normal", view(table.game, seat), 0), table.sitter(seat).person
        if person is None or choice == Take():
            bench.order(do.Act(seat, table.decision, choice))
        else:
            bench.send(person, do.Choose(table.decision, choice))
    return bench


def cloud(moves=20, people=PEOPLE, **options):
    return play(Bench(*people, **options).begin(), moves)


def links(bench):
    return [write_link(it) for it in issue_all(SECRET, bench.table).values()]


def collected(each):
    collection = Collection()
    for link in each:
        collection.add(read_link(link))
    return collection


def laptop(each, opening=b"opening1"):
    bench = Bench()
    bench.table = collected(each).open(dict(enumerate(PEOPLE)), opening, "CODE")
    return bench


def send(bench, data, person="ann"):
    return bench.order(do.OfferGame(person, read_file(SECRET, data)))


def bring_back(bench, offline):
    send(bench, write_file(offline.table))
    bench.answer("ann", True)
    return bench.answer("bo", True)


def relinked(data):
    return PREFIX + base64.urlsafe_b64encode(data + zlib.crc32(data).to_bytes(4)).decode()


@pytest.mark.parametrize("seed", range(4))
def test_a_round_at_any_moment_is_its_steps(seed):
    for game, _, _ in random_round(seed):
        assert replayed(Rules(), (0, 0), write_round(game.round))[0] == game


@pytest.mark.parametrize("people", [PEOPLE, PEOPLE[:2]])
def test_from_every_stage_the_same_round_goes_on_and_comes_back_as_one_game(people):
    bench, stages = cloud(0, people, hints=False), set()
    while stages != set(Stage) and bench.table.status is Status.PLAYING:
        if (stage := stage_of(bench.table.game)) not in stages and play(bench, stage is Stage.GRAND):
            stages.add(stage)
            before, offline = bench.table, laptop(links(bench))
            assert (offline.table.game.round, offline.table.game.totals) == (
                before.game.round,
                before.game.totals,
            )
            assert events.CameBack() in bring_back(bench, play(offline, 130))
            after = bench.table
            assert (after.game.round, after.game.totals) == (
                offline.table.game.round,
                offline.table.game.totals,
            )
            assert [it.round.tally for it in after.rounds()] == list(after.game.sheet)
            assert (
                tuple(map(sum, zip(*(it.score for it in after.game.sheet), strict=True))) == after.game.totals
            )
            assert after.seq > offline.table.seq and after.deal_decision > offline.table.decision
            assert after.current.unrated and unpack(pack(after), Table) == after
            bench.table = before
        play(bench, 1)
    assert stages == set(Stage)


def test_the_latest_panel_wins_and_an_altered_one_does_not_spoil_the_rest():
    bench = cloud()
    early, later = links(bench), links(play(bench, 3))
    liar = read_link(early[0])
    liar = write_link(replace(liar, clear=replace(liar.clear, seq=10**6, totals=(990, 0))))
    offline = laptop([liar, *early[1:3], later[3]])
    assert (offline.table.game.round, offline.table.game.totals) == (bench.table.game.round, (0, 0))


def test_the_laptop_says_who_is_missing_and_can_go_on_from_the_score_without_them():
    bench = cloud(150)
    old = links(cloud(5))
    collection = collected([old[3], *links(bench)[:2]])
    assert (collection.missing, collection.other_key, collection.complete) == ([2, 3], [3], False)
    assert refusal(collection.open, {}, b"opening1", "CODE") == "tickets_missing"
    resume = collection.resume()
    assert (resume.totals, resume.initials) == (bench.table.game.totals, ("A", "B", "", ""))


def test_one_person_alone_gets_only_the_clear_part():
    (ticket,) = map(read_link, links(cloud(people=["ann"])))
    assert (ticket.share, ticket.sealed, collected([write_link(ticket)]).complete) == (b"", b"", False)


def test_the_key_is_new_each_round_and_when_the_people_change():
    bench = cloud()
    keys = [key_id(bench.table), key_id(play(bench, 1).table), key_id(play(bench, 130).table)]
    bench.send("di", do.Leave())
    assert keys[0] == keys[1] < keys[2] < key_id(bench.table)


def test_no_three_players_tickets_of_a_whole_game_open_a_round_and_no_length_tells_a_card():
    bench, chance, shares, tickets = cloud(0, target=300), Random(0), [set() for _ in PEOPLE], []
    while bench.table.status is Status.PLAYING:
        table = bench.table
        for seat in range(4):
            ticket = issue_all(SECRET, table)[seat]
            other = issue_all(SECRET, table.with_current(game=hidden_shuffled(table.game, None, chance)))[
                seat
            ]
            assert (other.clear, other.share) == (ticket.clear, ticket.share)
            assert len(write_link(other)) == len(write_link(ticket)) <= 1500
            shares[seat].add(ticket.share)
        tickets.append(ticket)
        play(bench, 1)
    assert len({it.sealed[:12] for it in tickets}) == len(tickets)  # no nonce comes twice
    by_key = {it.clear.key: it for it in tickets}.values()
    for three in combinations(shares, 3):
        known = set().union(*three)
        keys = [joined(it) for size in (1, 2, 3, 4) for it in combinations(known, size)]
        assert not any(unseal(key, it.sealed, covered(it.clear)) for it in by_key for key in keys)


@pytest.mark.parametrize(
    "paste",
    [
        lambda link: f"\ufeff {link}\r\n",
        lambda link: f'My ticket: "{link}" there',
        lambda link: "\r\n".join(link[at : at + 70] for at in range(0, len(link), 70)),
        lambda link: link.partition("=")[2],
        lambda link: link.replace("#ticket=", "%23ticket%3D"),
    ],
)
def test_a_ticket_reads_however_it_was_pasted(paste):
    link = links(cloud())[0]
    assert read_link(paste(link)) == read_link(link)


def test_a_bad_ticket_gets_its_reason():
    link = links(cloud())[0]
    ticket = read_link(link)
    cases = {
        "hello": "ticket_unknown",
        link[:-30]: "ticket_damaged",
        link[:200] + ("A" if link[200] != "A" else "B") + link[201:]: "ticket_damaged",
        write_link(replace(ticket, share=bytes(32))): "ticket_altered",
        write_link(replace(ticket, clear=replace(ticket.clear, seat=1))): "ticket_altered",
        relinked(b"\x02 whatever comes next"): "ticket_newer",
        link * 20: "ticket_too_long",
    }
    assert {text: refusal(read_link, text) for text in cases} == cases
    other = replace(ticket, clear=replace(ticket.clear, table="other"))
    assert refusal(collected([link]).add, other) == "ticket_other_table"


def mutated(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(min(len(data), chance.choice([40, 160, len(data)])))
        data[at : at + chance.randint(0, 2)] = chance.randbytes(chance.randint(0, 2))
    return bytes(data)


def test_no_mutation_of_a_ticket_does_more_than_get_refused():
    bench, chance, refused = cloud(), Random(1), 0
    first, *rest = links(bench)
    for _ in range(1500):
        try:
            link = relinked(mutated(b"\x01" + msgspec.msgpack.encode(read_link(first)), chance))
            collection = collected([*rest, link])
            collection.resume()
            assert laptop([*rest, link]).table.game.round == bench.table.game.round
        except Refusal as found:
            refused += bool(Words("en").refusal(found))
    assert 300 < refused < 1500


def test_no_mutation_of_a_file_or_of_its_moves_changes_the_table():
    bench, chance = cloud(), Random(2)
    offline = play(laptop(links(bench)), 60)
    data, from_tickets, before = write_file(offline.table), offline.table.from_tickets, bench.table
    for _ in range(1000):
        if (changed := mutated(data, chance)) != data:
            assert refusal(send, bench, changed).startswith("file_")
    illegal = 0
    for _ in range(200):
        game = replace(from_tickets.game, steps=mutated(from_tickets.game.steps, chance))
        try:
            send(bench, write_file(replace(offline.table, from_tickets=replace(from_tickets, game=game))))
        except Refusal as found:
            illegal += found.code == "file_illegal"
        assert bench.table.game == before.game
        bench.table = before
    assert illegal > 150


def test_a_bad_file_gets_its_reason():
    bench = cloud()
    offline = laptop(links(bench))
    data, from_tickets = write_file(offline.table), offline.table.from_tickets

    def with_game(**changes):
        return write_file(
            replace(
                offline.table, from_tickets=replace(from_tickets, game=replace(from_tickets.game, **changes))
            )
        )

    out_of_turn = write_move((awaited(bench.table.game)[0] + 1) % 4, Pass())
    cases = {
        b"PK\3\4": "file_unknown",
        data + bytes(MAX_FILE): "file_too_large",
        data.replace(b"game\0\1", b"game\0\2"): "file_newer",
        data[:-1]: "file_forged",
        with_game(origin=replace(from_tickets.game.origin, totals_before=(900, 0))): "file_forged",
        with_game(steps=out_of_turn): "file_illegal",
    }
    assert {it: refusal(send, bench, it) for it in cases} == cases
    assert refusal(read_file, bytes(32), data) == "file_other_bot"
    assert refusal(send, bench, data, "ed") == "file_stranger"


def test_the_question_says_what_it_replaces_and_a_no_or_silence_leaves_the_bots_game():
    bench = cloud(hints=False)
    data = write_file(play(laptop(links(bench)), 10).table)
    game = play(bench, 3).table.game
    send(bench, data)
    (vote,) = present.votes(Words("en"), bench.view("bo"))
    assert "checked its 10 moves" in vote.detail and "replaces 3 moves" in vote.detail
    assert send(bench, data) == []
    assert refusal(bench.send, "cy", do.Pause(False)) == "file_waiting"
    for person in ("ann", "cy"):
        bench.answer(person, True)
    assert bench.due().at == DAY
    bench.answer("bo", False)
    assert (bench.table.game, bench.table.current.offered, bench.table.current.unrated) == (game, None, None)
    send(bench, data)
    bench.order(bench.due().what)
    assert (bench.table.game, bench.table.current.offered) == (game, None)


def test_only_one_opening_counts_and_a_later_file_only_if_it_extends_an_untouched_game():
    bench = cloud()
    each = links(bench)
    offline, rival = play(laptop(each), 5), play(laptop(each, b"opening2"), 9)
    earlier, old_button = write_file(offline.table), bench.table.decision
    bring_back(bench, play(offline, 5))
    assert send(bench, write_file(offline.table)) == []
    assert refusal(send, bench, earlier) == "file_stale"
    assert refusal(send, bench, write_file(rival.table)) == "file_other_game"
    assert refusal(bench.play, "ann", Pass(), old_button) == "stale"
    assert events.CameBack() in bring_back(bench, play(offline, 5))
    play(bench, 3)
    assert refusal(send, bench, write_file(play(offline, 5).table)) == "file_stale"


def test_a_game_goes_out_twice_and_ends_offline_after_its_set_rounds():
    bench = cloud(140, rounds=3)
    first = play(laptop(links(bench)), 30)
    stale = write_file(play(laptop(links(bench), b"opening3"), 2).table)
    assert is_checked(first.table, read_link(links(bench)[2]))
    bring_back(bench, first)
    again = links(play(bench, 5))
    assert belongs(first.table, read_link(again[0])) and not is_checked(first.table, read_link(again[0]))
    first.send("ann", do.HandBack(True))
    assert not belongs(first.table, read_link(again[0]))
    second = play(laptop(again, b"opening2"), 1000)
    second.send("ann", do.Rematch())
    second.begin()
    assert isinstance(bring_back(bench, play(second, 10))[-1], events.GameOver)
    assert (bench.table.status, len(bench.table.rounds())) == (Status.OVER, 3)
    assert refusal(send, bench, stale) == "file_game_over"


def test_handing_back_stops_the_laptops_table_until_someone_says_that_the_file_was_lost():
    offline = laptop(links(cloud()))
    offline.send("bo", do.HandBack(True))
    offline.table = unpack(pack(offline.table), Table)
    assert (offline.computers(), refusal(offline.send, "ann", do.Pause(False))) == (None, "handed_back")
    offers = present.actions(Words("en"), offline.view("ann"))
    offline.send("ann", present.offered(offers, "keep_here").request)
    assert play(offline, 1).table.from_tickets.game.steps
    assert refusal(cloud().send, "ann", do.HandBack(True)) == "not_carried"


def test_a_table_with_tickets_pauses_once_when_a_second_person_misses_a_turn():
    bench = cloud(0, timer=Timer.LIVE)

    def due():
        bench.table = replace(bench.table, reminded=True)
        return next_due(bench.table, Conditions(0, tickets=True)).what

    assert due() == TimeOut(0)
    bench.order(do.Act(0, bench.table.decision, bench.view("ann").game.choices[0], timed_out=True))
    quiet = bench.table
    assert (due(), bench.order(due())) == (do.PauseQuiet(), [events.WentQuiet()])
    assert (type(due()), bench.send("ann", do.GoOffline())) == (do.Close, [])
    bench.table = quiet
    play(bench, 1)
    assert due() == TimeOut(2)


def test_a_ticket_and_a_file_of_the_first_format_still_open():
    each = (SAMPLES / "release_2/small-tickets.txt").read_text().split()
    assert laptop(each).table.game.round == cloud().table.game.round
    bench = cloud()
    send(bench, (SAMPLES / "release_2/small.tichu").read_bytes())
    assert bench.table.current.offered.game.round == play(laptop(each), 130).table.game.round


def test_two_people_of_one_name_keep_their_numbers_on_the_laptop():
    bench = cloud()
    seated = zip(bench.table.seats, ("Urs", "Bo", "urs", "Di"), (9, 2, 5, 7), strict=True)
    seats = tuple(replace(sitter, name=name, number=number) for sitter, name, number in seated)
    bench.table = replace(bench.table, seats=seats)
    shown = ("Urs 2", "Bo", "urs", "Di")
    assert Words("en").names(bench.view(None)) == shown
    assert collected(links(bench)[:1]).latest.shown == shown
    assert Words("en").names(laptop(links(bench)).view(None)) == shown
