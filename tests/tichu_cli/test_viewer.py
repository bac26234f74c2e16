"""`tichu replay --html`, and its page in a real browser."""

import gzip
import json
import re
import subprocess
import sys
from argparse import Namespace

import pytest
from playwright.sync_api import sync_playwright

from tests import needs
from tests.tichu_core.records.test_tch import finished, played, record
from tichu_cli.records import viewer_file
from tichu_core.coach.viewer import ViewedGame, viewer_html
from tichu_core.records.replay import replay_file
from tichu_core.records.writing import RoundRecord, write_tch
from tichu_core.rules.game import Rules
from tichu_core.text import Words

NAMES = ("</script><b>", "<img/src=x>", "$data", "민수")
# Clicks a button until it is disabled, and says at each stop how many cards are held, and what happened.
WALK = """(id) => {
    const held = () => document.querySelectorAll(".held .face").length;
    const look = () => [held(), document.getElementById("text").textContent];
    const button = document.getElementById(id), seen = [look()];
    while (!button.disabled) { button.click(); seen.push(look()); }
    return seen;
}"""


def tichu(*words, cwd, stdin=b""):
    command = [
        sys.executable,
        "-c",
        "from tichu_cli.main import main; raise SystemExit(main())",
        "--lang",
        "en",
    ]
    done = subprocess.run([*command, *words], cwd=cwd, input=stdin, capture_output=True, check=False)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=needs.program("chromium", "chromium-browser"))


@pytest.fixture
def opened(browser, tmp_path):
    """Fails the test if the page raises, or asks the network for anything."""
    page, faults = browser.new_page(viewport={"width": 360, "height": 640}), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))

    def open_(html):
        (tmp_path / "shown.html").write_text(html, "utf-8")
        page.goto((tmp_path / "shown.html").as_uri())
        return page

    yield open_
    page.close()
    assert not faults


def steps_to_the_end_and_back(page, rounds):
    forward = page.evaluate(WALK, "next")
    assert len(forward) == sum(3 + len(it.history) for it in rounds)
    assert "ends {} : {}.".format(*rounds[-1].tally.score) in forward[-1][1]
    assert [cards for cards, _ in forward[:3]] == [32, 56, 56]
    assert page.evaluate(WALK, "previous") == forward[::-1]


def test_every_real_record_steps_to_its_end_and_back(opened):
    files = sorted(needs.shared("records/real").glob("*.tch"))
    assert len(files) == 4
    for file in files:
        rounds = [RoundRecord(it.names, it.round) for it in replay_file(file) if it.round]
        steps_to_the_end_and_back(
            opened(viewer_html("en", [ViewedGame(rounds)])), [it.round for it in rounds]
        )


def test_the_command_writes_a_viewer_with_notes_in_which_names_stay_text(opened, tmp_path):
    (tmp_path / "game.gz").write_bytes(gzip.compress(record(1, 2, names=NAMES).encode()))
    status, out, _ = tichu("replay", "game.gz", "--html", "out.html", cwd=tmp_path)
    assert (status, out.splitlines()[-1]) == (0, "Wrote 2 rounds to out.html.")
    page = opened((tmp_path / "out.html").read_text("utf-8"))
    assert page.locator(".about .plate").all_inner_texts() == list(NAMES)
    assert not page.locator("img").count()
    steps_to_the_end_and_back(page, [finished(1), finished(2)])
    page.locator("#notes button").first.click()
    assert "Why: " in page.inner_text("#note")
    page.keyboard.press("End")
    page.keyboard.press("ArrowDown")
    assert page.input_value("#round") == "1"
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert all(
        min(it.bounding_box()["width"], it.bounding_box()["height"]) >= 44
        for it in page.locator("nav button").all()
    )


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("game.tch --html game.tch", "is one of the records"),
        ("game.tch --html no/such/folder.html", "cannot be written"),
        ("- --html out.html", "no finished round"),
    ],
)
def test_a_viewer_that_cannot_be_written_says_why_and_harms_nothing(tmp_path, words, said):
    (tmp_path / "game.tch").write_text(record(1), "utf-8")
    status, _, err = tichu("replay", *words.split(), cwd=tmp_path)
    assert (status, said in err) == (1, True)
    assert [(it.name, it.read_text("utf-8")) for it in tmp_path.iterdir()] == [("game.tch", record(1))]


def test_ctrl_c_while_the_notes_are_made_leaves_a_viewer_without_them(tmp_path, monkeypatch):
    def interrupted(rounds, words):
        raise KeyboardInterrupt

    monkeypatch.setattr(viewer_file, "_notes", interrupted)
    games = [ViewedGame([RoundRecord(NAMES, finished(1))])]
    args = Namespace(words=Words("en"), html=tmp_path / "out.html", no_notes=False, json=False)
    with pytest.raises(KeyboardInterrupt):
        viewer_file.write_viewer(games, args)
    assert args.html.read_text("utf-8") == viewer_html("en", games)


def test_json_keeps_the_first_fault_and_lists_the_later_ones(tmp_path):
    bad = record(1).replace("Ergebnis", "(0)south: Xy\nErgebnis")
    status, out, _ = tichu("replay", "-", "--json", cwd=tmp_path, stdin=(bad + record(2) + bad).encode())
    found = json.loads(out)
    assert (status, len(found["rounds"]), found["error"]["line"]) == (1, 3, len(bad.splitlines()) - 1)
    assert len(found["later_errors"]) == 1


def test_a_game_won_short_of_1000_ends_as_won_in_the_viewer(tmp_path):
    kept, game = played(Rules(300), (100, 45))
    (tmp_path / "a.tch").write_text(write_tch(kept, game), "utf-8")
    status, sheet, _ = tichu("replay", "a.tch", "--html", "a.html", "--no-notes", cwd=tmp_path)
    assert status == 0 and "{:>5} : {:<5}".format(*game.totals).strip() in sheet
    chances = re.findall(r'"chance":(\d+)', (tmp_path / "a.html").read_text("utf-8"))
    assert int(chances[-1]) == 100 - 100 * game.winner


@pytest.mark.parametrize("seed", range(1, 9))
def test_the_end_shows_where_the_last_players_tricks_and_hand_go(seed):
    names, tally = ("A", "B", "C", "D"), finished(seed).tally
    html = viewer_html("en", [ViewedGame([RoundRecord(names, finished(seed))])])
    end = json.loads(re.search(r'id="data">(.*)</script>', html)[1])["rounds"][0]["steps"][-1]
    if tally.double_victory:
        assert not end["handed"] and " is last" not in end["text"]
        return
    (last,) = {0, 1, 2, 3} - set(tally.out)
    first = names[tally.out[0]]
    told = rf"{names[last]} is last. Their tricks \((\S+)\) go to {first}, and their hand \((\S+)\)"
    tricks, hand = re.search(told, end["text"].replace("−", "-")).groups()
    assert end["handed"][str(last)].replace("−", "-") == f"{tricks} → {first}"
    teams = [sum(end["points"][team::2]) + int(hand) * (team != last % 2) for team in (0, 1)]
    assert tuple(teams) == tally.points
