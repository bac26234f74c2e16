"""The page in WebKit or Firefox, through WebDriver. Tests that use it are marked `real_time`."""

import asyncio
import os
import subprocess
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common import TimeoutException, WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

from tests import needs
from tests.lan_node.page.phone import PATIENCE, taps_for

# The last such element, once it is enabled and a finger on its corner would touch it.
_TOUCHABLE = """
const it = [...document.querySelectorAll(arguments[0])].at(-1);
if (!it || it.disabled || it.getAttribute("aria-disabled") === "true") return null;
it.scrollIntoView({ block: "nearest" });
const box = it.getBoundingClientRect();
const hit = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
return it.contains(hit) && !it.getAnimations().length ? it : null;
"""
_PICKED = "return [...document.querySelectorAll('.card[aria-pressed=true]')].map((card) => +card.value)"


def _webkit(stack):
    driver, xvfb = needs.program("WebKitWebDriver"), needs.program("Xvfb")
    screen = stack.enter_context(
        subprocess.Popen([xvfb, "-displayfd", "1"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    )
    stack.callback(screen.terminate)
    environment = os.environ | {"DISPLAY": f":{int(screen.stdout.readline())}", "no_proxy": "*"}
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit*/MiniBrowser")))
    options.add_argument("--automation")
    options.accept_insecure_certs = True
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=environment))


def _firefox(_stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = needs.program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # or it calls its maker's servers as it starts
    options.set_preference("network.proxy.type", 0)
    return webdriver.Firefox(options, webdriver.FirefoxService(needs.program("geckodriver")))


@asynccontextmanager
async def browser(engine):
    with ExitStack() as stack:
        driver = await asyncio.to_thread({"webkit": _webkit, "firefox": _firefox}[engine], stack)
        try:
            await asyncio.to_thread(driver.set_window_size, 500, 900)
            page = Browser(driver)
            await page.until("return innerWidth <= 500")  # or the page may still move under the first tap
            yield page
        finally:
            await asyncio.to_thread(driver.quit)


class Browser:
    def __init__(self, driver):
        self.driver = driver

    async def open(self, url):
        await asyncio.to_thread(self.driver.get, url)

    async def enter_frame(self):
        await asyncio.to_thread(self.driver.switch_to.frame, 0)

    async def run(self, script, *given):
        return await asyncio.to_thread(self.driver.execute_script, script, *given)

    async def until(self, script, *given):
        return await self._wait(lambda driver: driver.execute_script(script, *given), str(given))

    async def _wait(self, holds, what):
        wait = WebDriverWait(self.driver, PATIENCE, 0.05, [WebDriverException])
        try:
            return await asyncio.to_thread(wait.until, holds, what)
        except TimeoutException as error:
            error.add_note(f"The page says: {await self.run('return document.body.innerText')}")
            raise

    async def sees(self, text):
        await self.until("return document.querySelector('#page').textContent.includes(arguments[0])", text)

    async def drawn(self, seq):
        await self.until("return +document.querySelector('main').dataset.seq >= arguments[0]", seq)

    async def click(self, selector):
        def clicked(driver):
            return (found := driver.execute_script(_TOUCHABLE, selector)) and not found.click()

        await self._wait(clicked, selector)

    async def tap(self, *names):
        for name in names:
            await self.click(f'[name="{name}"]')

    async def fill(self, name, text):
        await asyncio.to_thread((await self.until(_TOUCHABLE, f'[name="{name}"]')).send_keys, text)

    async def move(self, choice, view):
        await self.drawn(view.seq)
        for selector in taps_for(choice, view.game, await self.run(_PICKED)):
            await self.click(selector)
        await self.drawn(view.seq + 1)
