"""A phone in real Chromium, used by touch. Tests that use it are marked `real_time`.

async with chromium() as browser:
    phone = await Phone.open(browser, url)
    await phone.sit("Mina")
    await phone.tap("begin")
    await phone.play_until(lambda view: view.status == "over")
"""

import asyncio
import shlex
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey
from playwright.async_api import async_playwright, expect

from lan_node.protocol import codec, frames
from lan_node.protocol.encrypted import PATH
from lan_node.protocol.noise import Channel, Handshake
from tests import needs
from tichu_core.players.levels import decide
from tichu_core.records.notation import read_cards, read_choice
from tichu_core.rules.cards import spread
from tichu_core.rules.choices import Give, GiveDragon, Grand, Pass, Play, Tichu, Wish
from tichu_core.table.events import Played

# Without these, Chromium calls its maker's servers as it starts.
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE = 30  # seconds
_DRAWN = "seq => +document.querySelector('main')?.dataset.seq >= seq"
_NEXT_FRAME = "new Promise(requestAnimationFrame)"
# The page's secret for each handshake is pinned, so that a test can read its sockets.
_SECRET = bytes([7] * 32)
_PIN_SECRET = """{
  const random = crypto.getRandomValues.bind(crypto);
  crypto.getRandomValues = (bytes) => (bytes.length === 32 ? bytes.fill(7) : random(bytes));
}"""
# Telegram's own browser neither saves nor frames such a link.
NO_BLOBS = "URL.createObjectURL = () => { throw new Error('blob: links are refused here') }"
expect.set_options(timeout=1000 * PATIENCE)


@asynccontextmanager
async def chromium(*flags, namespace=None):
    """The browser; inside the named network namespace, if one is given."""
    program = needs.program("chromium", "chromium-browser")
    with tempfile.TemporaryDirectory() as directory:
        if namespace:
            command = shlex.join([needs.program("ip"), "netns", "exec", namespace, program])
            program = Path(directory, "chromium")
            program.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
            program.chmod(0o700)
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=program, args=[*QUIET, *flags])
            try:
                yield browser
            finally:
                await browser.close()


def taps_for(choice, game, picked):
    """What to tap to make a choice, as CSS selectors."""
    match choice:
        case Grand(call):
            taps = ["grand", "sure.yes"] if call else ["no_grand"]
        case Tichu():
            taps = ["tichu", "sure.yes"]
        case Give(cards):
            taps = ["slot.0", "slot.1", "slot.2", *reversed(cards), "gifts.give"]
        case Play(cards, phoenix):
            taps = [*(set(spread(cards)) ^ set(picked)), "play"]
            if sum(play.cards == cards for play in game.plays) > 1:
                taps.append(f"reading.{phoenix}")
        case Pass():
            taps = ["play.pass"]
        case Wish(rank):
            taps = [f"wish.{rank}"]
        case GiveDragon(to):
            taps = ["dragon.right" if to == (game.seat + 1) % 4 else "dragon.left"]
    return [f'[name="{it}"]' if isinstance(it, str) else f'.card[value="{it}"]' for it in taps]


class Phone:
    """`view` is the last that the page was sent, `frames` all that it was sent, and `errors` its script's."""

    def __init__(self, page):
        self.page = page
        self.view = None
        self.frames = []
        self.errors = []
        self.saw_play = None  # when it was last told of one, by `time.monotonic`
        self.requests = []
        self._welcomes = 0
        page.set_default_timeout(1000 * PATIENCE)
        page.on("websocket", self._record)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", lambda it: "Content Security" in it.text and self.errors.append(it.text))

    @classmethod
    async def open(
        cls, browser, url, *, language="en", dark=True, size=(360, 640), scale=1, motion=False, **more
    ):
        context = await browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=scale,
            is_mobile=True,
            has_touch=True,
            locale=language,
            color_scheme="dark" if dark else "light",
            reduced_motion="no-preference" if motion else "reduce",
            **more,
        )
        await context.add_init_script(_PIN_SECRET)
        await context.add_init_script(NO_BLOBS)
        phone = cls(await context.new_page())
        await phone.page.goto(url)
        return phone

    def _record(self, socket):
        if not socket.url.endswith(PATH):
            socket.on("framereceived", self._heard)
            socket.on("framesent", self._said)
            return
        ends = []

        def received(message):
            if ends:
                return self._heard(ends[0].decrypt(message))
            _, page = Handshake(X25519PrivateKey.from_private_bytes(_SECRET)).finish(message)
            return ends.extend([page, Channel(page.receiving, page.sending)])

        socket.on("framereceived", received)
        socket.on("framesent", lambda message: ends and self._said(ends[1].decrypt(message)))

    def _said(self, data):
        if isinstance(frame := codec.from_client(data, len(data)), frames.Request):
            self.requests.append(frame.id)

    def _answered(self, id):
        return any(
            isinstance(it, frames.Answer | frames.Refused) and it.id == id for it in reversed(self.frames)
        )

    def _heard(self, data):
        self.frames.append(frame := codec.from_host(data))
        self._welcomes += isinstance(frame, frames.Welcome)
        if isinstance(frame, frames.Update):
            self.view = frame.view
            if any(isinstance(event, Played) for event in frame.events):
                self.saw_play = time.monotonic()

    def control(self, name):
        """A button or field, by its name: for most, its key in web.toml. One in an open dialog comes last."""
        return self.page.locator(f'[name="{name}"]').last

    def card(self, card):
        return self.page.locator(f'.card[value="{card}"]')

    async def tap(self, *names):
        for name in names:
            await self.control(name).tap()

    async def sees(self, text, where="#page"):
        await expect(self.page.locator(where)).to_contain_text(text)

    async def until(self, holds=lambda view: True, seconds=PATIENCE):
        """Waits for a view of which this holds, and for the page to have drawn it."""
        async with asyncio.timeout(seconds):
            while not ((view := self.view) and holds(view)):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        await self.page.wait_for_function(_DRAWN, arg=view.seq)
        await self.page.evaluate(_NEXT_FRAME)  # in which it draws the effect of the last tap
        assert not self.errors, self.errors
        return view

    async def sit(self, name, code=None):
        await self.control("name").fill(name)
        await self._join("join.sit", code)

    async def watch(self, code=None):
        await self._join("join.watch", code)

    async def _join(self, button, code):
        if code is not None:
            await self.control("code").fill(code)
        await self.tap(button)
        await self.until()

    async def reload(self):
        welcomes = self._welcomes
        await self.page.reload()
        return await self.until(lambda _: self._welcomes > welcomes)

    async def picked(self):
        cards = self.page.locator('.card[aria-pressed="true"]')
        await self.page.evaluate(_NEXT_FRAME)
        return await cards.evaluate_all("cards => cards.map(card => +card.value)")

    async def pick(self, cards):
        """Taps until just these cards are picked. They may be typed, as in `9 9`."""
        cards = read_cards(cards, self.view.game.hand) if isinstance(cards, str) else cards
        for card in set(cards) ^ set(await self.picked()):
            await self.card(card).tap()

    async def swipe(self, first, last):
        """Draws a finger from one card to another, too fast for the cards between to be reported."""
        touch = await self.page.context.new_cdp_session(self.page)
        for kind, card in (("touchStart", first), ("touchMove", last)):
            box = await self.card(card).bounding_box()
            point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
            await touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        await touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        await touch.detach()

    async def move(self, choice):
        """Makes a choice, or a typed move, by touch, and waits until the host has answered."""
        game = (await self.until()).game
        choice = read_choice(choice, game) if isinstance(choice, str) else choice
        made = len(self.requests)
        if await self.control("close").count():
            await self.tap("close")
        for selector in taps_for(choice, game, await self.picked()):
            await self.page.locator(selector).last.tap()
        await self.until(lambda _: self.requests[made:] and self._answered(self.requests[-1]))

    async def play_until(self, done, seconds=PATIENCE):
        """Plays as the `normal` computer would, until `done(view)`. `seconds` bounds each wait for a turn.

        A move is begun afresh if the table moves on beneath it, as at a bomb or a change of host.
        """
        while not done(view := await self.until(lambda it: done(it) or (it.game and it.game.asked), seconds)):
            moving = asyncio.create_task(self.move(decide("normal", view.game, 0)))
            asked = (view.decision, self._welcomes)
            try:
                while not moving.done() and (self.view.decision, self._welcomes) == asked:
                    await asyncio.wait([moving], timeout=0.02)
                if moving.done():
                    moving.result()
            finally:
                moving.cancel()
        return view
