import graphlib
import gzip
import json
import posixpath
import re
from importlib import resources

import pytest

from lan_node.server import downloads
from lan_node.server.page_files import files, served
from telegram_front.render.scene import TEAM_MARKS
from tichu_core.coach.viewer import inline
from tichu_core.text import LANGUAGES, catalogue

SCRIPTS = "".join(body.decode() for path, body in files().items() if path.endswith(".js"))


def test_the_page_comes_with_a_policy_that_allows_only_its_own_script():
    answer = served("/?from=qr")
    headers = dict(answer.headers)
    assert (answer.status, headers["Content-Type"]) == (200, "text/html; charset=utf-8")
    assert b'src="main.js"' in answer.body
    assert re.match(
        r"default-src 'none'; script-src 'self' 'sha256-\S+';", headers["Content-Security-Policy"]
    )
    assert "unsafe" not in headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "path",
    [
        *("", "/draw", "/draw/", "//main.js", "/MAIN.JS", "/main.js\0", "/serving.py", "/../serving.py"),
        *("/%2e%2e/serving.py", "/draw/../main.js", "/..\\serving.py", "/" + "a" * 10**5, __file__),
    ],
    ids=lambda path: ascii(path[:20]),
)
def test_nothing_else_is_given_out(path):
    answer = served(path)
    assert (answer.status, answer.body) == (404, b"Not found\n")


def test_a_file_is_squeezed_for_a_browser_that_can_take_it():
    answer = served("/main.js", "gzip, deflate")
    assert gzip.decompress(answer.body) == served("/main.js").body
    assert dict(answer.headers)["Content-Length"] == str(len(answer.body))


def test_a_file_that_the_browser_has_is_not_sent_again():
    tag = dict(served("/main.js").headers)["ETag"]
    assert served("/main.js", "", tag).status == 304
    assert served("/dom.js", "", tag).status == 200


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_key_that_the_script_spells_out_is_served(language):
    words = json.loads(served(f"/words/{language}.json").body)
    whole = re.findall(r'"((?:web|core|present|lan\.notice)\.[\w.]+)"', SCRIPTS)
    buttons = re.findall(r'(?:\bbutton|iconButton)\("([\w.]+)"', SCRIPTS)
    assert len(whole) > 40
    assert {*whole, *(f"web.{key}" for key in buttons)} <= words.keys()


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_words_use_only_shapes_that_the_script_knows(language):
    templates = " ".join(json.loads(served(f"/words/{language}.json").body).values())
    shapes = set(re.findall(r"\{\w+:([^}]*)\}", templates))
    assert {shape for shape in shapes if "|" not in shape} == {"rank"}


def test_no_word_of_the_catalogue_is_left_over():
    names = {re.sub(r"^(place)_.*", r"\1", key.split(".")[-1]) for key in catalogue("en", "web")}
    assert [name for name in names if name not in SCRIPTS + served("/").body.decode()] == []


def test_a_download_is_an_attachment_whose_address_serves_one_saving():
    path = "/" + downloads.offer("game.tichu", b"\0game")
    first, second, third = (served(path) for _ in range(3))
    assert dict(first.headers)["Content-Disposition"] == 'attachment; filename="game.tichu"'
    assert (first.body, second.body, third.status) == (b"\0game", b"\0game", 404)


def test_the_page_makes_no_blob_link_and_its_policy_allows_none():
    assert "blob" not in (SCRIPTS + dict(served("/").headers)["Content-Security-Policy"]).lower()


def test_no_module_imports_itself_by_way_of_others():
    imports = {
        path: {
            posixpath.normpath(posixpath.join(path, "..", it))
            for it in re.findall(r'(?:from |import ?\(?)"(\.[^"]+)"', body.decode())
        }
        for path, body in files().items()
        if path.endswith(".js")
    }
    assert set().union(*imports.values()) == imports.keys() - {"/main.js", "/boot.js"}
    graphlib.TopologicalSorter(imports).prepare()  # raises, and names the circle


def test_a_script_is_served_as_it_was_written():
    assert served("/main.js").body == resources.files("lan_node").joinpath("page/main.js").read_bytes()


def test_the_teams_have_the_colours_that_they_have_in_the_chat():
    colours = re.findall(
        r"--team(\d): #(\w\w)\w\w(\w\w);", served("/style.css").body.decode() + inline.style()
    )
    assert len(colours) == 8  # two teams in two themes, on the page and in the viewer
    for team, red, blue in colours:
        assert TEAM_MARKS[int(team)] == ("🔶" if red > blue else "🔷")
