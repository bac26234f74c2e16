"""Every dialog in every state, in both themes and at each size. PICTURES=DIR photographs faults."""

import os
from collections import defaultdict
from pathlib import Path

import pytest

from tests.lan_node.page.faults import FAULTS, LANGUAGE, NAMES
from tests.lan_node.page.gallery import SIZES
from tests.lan_node.page.phone import chromium
from tests.lan_node.page.scene import DEAL, GIFTS, staged
from tichu_core.records.notation import read_cards
from tichu_core.table import commands as do
from tichu_core.table.options import Timer
from tichu_core.text import Words

pytestmark = pytest.mark.real_time

# The buttons that lead to each dialog. Each way is tried in every state that has its buttons.
WAYS = {
    "menu": ["menu.title"],
    "reactions": ["menu.react"],
    "players": ["menu.title", "menu.players"],
    "invite": ["menu.title", "menu.players", "move_seat"],
    "options": ["menu.title", "options.title"],
    "story": ["menu.title", "story"],
    "confirm": ["menu.title", "end"],
    "score": ["score"],
    "review": ["score", "review"],
    "replay": ["score", "replay.title"],
    "readings": ["play"],
    "ahead": ["ahead"],
    "votes": ["votes"],
    "predict": ["audience.predict"],
    "gameFile": [],  # only a game that tickets opened has its button, so it is opened by name
}
AT_HOME = {"settings", "pastReplay"}  # which test_home.py looks at
IN_PRACTICE = {"teaching"}  # and test_practice.py
ALWAYS = {"menu", "reactions", "players", "invite", "story", "confirm", "score", "review", "replay"}

# Follows each way, and keeps the dialogs that it finds, so that every size can open them again at once.
FIND = """async (ways) => {
  const { state, change, open } = await import("./state.js");
  const { ask } = await import("./net/client.js");
  const frame = () => new Promise(requestAnimationFrame);
  window.found = { screen: null };
  search: for (const [name, buttons] of Object.entries(ways)) {
    if (name === "readings" && !state.picked.length) continue;
    change({ dialog: null, toast: null });
    if (!buttons.length) open(name);
    for (const button of buttons) {
      await frame();
      const it = [...document.querySelectorAll(`[name="${button}"]:enabled`)].at(-1);
      if (!it) continue search;
      it.click();
    }
    await ask("story").catch(() => {}); // which the host answers after what the button asked
    do await frame();
    while (document.querySelector("dialog .busy"));
    if (state.dialog?.name === name) found[name] = state.dialog;
  }
  return Object.keys(found);
}"""
LOOK = f"""async (names) => {{
  const {{ change }} = await import("./state.js");
  const faults = {{}};
  for (const name of names) {{
    change({{ dialog: found[name], toast: null }});
    faults[name] = await ({FAULTS})();
    if (found[name] && !document.querySelector("dialog")) faults[name].push("it has closed");
  }}
  return faults;
}}"""
LONGEST_CAPTION = """async (play) => {
  const { state } = await import("./state.js");
  state.wording.trick.fill(play);
  state.view.game.wish = 10;
}"""
DIALOGS = "import('./draw/dialogs.js').then(({ DIALOGS }) => Object.keys(DIALOGS))"
CLOSE = "import('./state.js').then(({ close }) => close())"


class Check:
    def __init__(self, scene):
        self.scene = scene
        self.seen = {}  # by state, its dialogs
        self.faults = defaultdict(list)

    async def look(self, phone, state, only=WAYS):
        await self.scene.shown(phone)
        names = await phone.page.evaluate(FIND, {name: WAYS[name] for name in only})
        self.seen[state] = set(names)
        for width, height in (*SIZES[1:], SIZES[0]):  # it ends upright, for the next taps
            await phone.page.set_viewport_size({"width": width, "height": height})
            for name, found in (await phone.page.evaluate(LOOK, names)).items():
                for fault in found:
                    self.faults[f"{name}: {fault}"].append(f"{state} {width}x{height}")
                if found and (directory := os.environ.get("PICTURES")):
                    await phone.page.evaluate(LOOK, [name])
                    await phone.page.screenshot(path=Path(directory, f"{state}-{name}-{width}x{height}.png"))
        await phone.page.evaluate(CLOSE)
        assert not phone.errors


async def open_hands(scene):
    for seat in range(4):
        await scene.send(seat, do.OpenHands(True))


async def hint(phone):
    await phone.tap("hint")
    await phone.control("advice").wait_for()


@pytest.mark.timeout(600)
async def test_every_dialog_can_be_read_in_every_state():
    async with chromium() as browser, staged(browser, deals=(DEAL, DEAL), target=10_000) as scene:
        check = Check(scene)
        phone = await scene.seated(NAMES[0], NAMES[1:], language=LANGUAGE)
        await scene.to_first_lead(phone)
        await scene.finish_round()
        await check.look(phone, "result")

        await scene.arbiter.order(do.NextRound())
        await scene.play(0, "no", "grand", "no", "grand")
        await scene.shown(phone)
        await hint(phone)
        await phone.tap("slot.0", "slot.1", "slot.2")
        for card in read_cards("9 2 3", phone.view.game.hand):
            await phone.card(card).tap()
        await check.look(phone, "exchange", only=())
        await scene.play(0, *GIFTS)
        await scene.play(2, "tichu")
        await scene.shown(phone)
        await phone.pick("5 6 7 8 ph")
        await check.look(phone, "lead", only=["readings"])
        await scene.play(0, "1")
        await open_hands(scene)
        await scene.shown(phone)
        await hint(phone)
        await check.look(phone, "wish", only=())
        await scene.send(0, do.OpenHands(False))

        await scene.play(0, "k")
        await scene.play(1, "k", "a", "x")
        await scene.shown(phone)
        await phone.pick([])
        await check.look(phone, "turn")
        await hint(phone)
        await check.look(phone, "hint", only=WAYS.keys() - {"readings"})
        await phone.tap("advice")
        await phone.pick([])
        options = scene.arbiter.view(None).options
        await scene.arbiter.order(do.Configure.of(options, timer=Timer.SLOW))
        await scene.send(1, do.Pause(True))
        await check.look(phone, "paused")
        await scene.send(1, do.Pause(False))

        await scene.play(0, "x", "x")
        await scene.send(3, do.Vote())
        await check.look(phone, "vote", only=["votes", "ahead"])
        await phone.tap("no")
        await scene.arbiter.order(do.Configure.of(options))
        await scene.play_on(until=lambda game: game.top and game.top.cards.bit_count() > 1)
        screen = await scene.phone(language=LANGUAGE)
        await screen.watch()
        await check.look(screen, "watching", only=["predict"])
        await open_hands(scene)
        await scene.shown(screen)
        await screen.page.evaluate(
            LONGEST_CAPTION, Words(LANGUAGE).text("core.play.full_house", rank=12, other=13)
        )
        await check.look(screen, "watching with hands open")
        await check.look(phone, "hands open")
        dialogs = await phone.page.evaluate(DIALOGS)

    assert not check.faults, "\n".join(f"{what} ({', '.join(at)})" for what, at in check.faults.items())
    for state in ("turn", "hint", "paused", "hands open"):
        assert check.seen[state] >= ALWAYS, state
    assert set().union(*check.seen.values()) == {"screen", *dialogs} - AT_HOME - IN_PRACTICE, (
        "a new dialog needs its way in WAYS"
    )


# A selector, the style that is planted on it, and a part of what must be reported.
PLANTED = [
    ("[name=story]", "color: #bbb", "when light"),
    ("[name=story]", "color: #444", "when dark"),
    (".tiles", "opacity: 0.3", "contrast"),
    ("[name=story]", "background: linear-gradient(#000, #fff)", "contrast"),
    ("dialog h2", "height: 8px; overflow: hidden", "is clipped"),
    ("dialog small", "display: block; width: 20px", "is broken"),
    ("[name=story]", "translate: 50%", "story and menu.players overlap"),
    ("[name=story]", "translate: -100%", "story is off the side"),
    ("[name=story]", "min-height: 0; height: 0", "story has no size"),
    ("[name=story]", "min-height: 0; height: 40px", "story is under 44 px"),
    ("[name=story]", "height: 44px; font-size: 60px", "story spills"),
]
PLANT = "([selector, style]) => { document.querySelector(selector).style.cssText = style }"


async def test_each_rule_notices_a_planted_fault():
    async with chromium() as browser, staged(browser) as scene:
        phone = await scene.seated()
        await scene.to_first_lead(phone)
        await phone.tap("menu.title")
        await phone.control("story").wait_for()
        assert await phone.page.evaluate(FAULTS) == []
        for selector, style, fault in PLANTED:
            await phone.page.evaluate(PLANT, [selector, style])
            assert fault in "\n".join(await phone.page.evaluate(FAULTS)), style
            await phone.page.evaluate(PLANT, [selector, ""])
