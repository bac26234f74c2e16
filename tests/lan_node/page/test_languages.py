import pytest
from playwright.async_api import expect

from tests.lan_node.page.phone import chromium
from tests.lan_node.page.scene import staged
from tichu_core.text import Words

pytestmark = pytest.mark.real_time

LOADED = "performance.getEntriesByType('resource').flatMap((it) => it.name.match(/\\w+\\.json/) ?? [])"
SIGNED = "import('./draw/score.js').then(({ signed }) => [-1050, 995, 10000].map(signed))"


@pytest.mark.parametrize("tag", ["de-CH", "gsw-CH"])
async def test_a_regional_tag_finds_its_language_which_alone_is_loaded_and_sets_the_separator(tag):
    async with chromium() as browser, staged(browser) as scene:
        phone = await scene.phone(language=tag)
        await expect(phone.control("join.sit")).to_have_text(Words("de").text("web.join.sit"))
        assert await phone.page.evaluate(LOADED) == ["de.json"]
        assert await phone.page.evaluate(SIGNED) == ["−1.050", "+995", "+10.000"]
        await phone.tap("menu.language.en")
        await phone.sees("model-written")
        assert await phone.page.evaluate(SIGNED) == ["−1,050", "+995", "+10,000"]
