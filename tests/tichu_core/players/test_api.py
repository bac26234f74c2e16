"""The page for bot authors is true."""

import doctest
import re
from pathlib import Path

from tichu_core import api

PAGE = Path(__file__).parents[3] / "docs" / "api.md"


def test_the_pages_examples_run():
    text = PAGE.read_text("utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", text, re.DOTALL)[1], names)
    examples = doctest.DocTestParser().get_doctest(text.replace("```", ""), names, PAGE.name, str(PAGE), 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted
    assert not failed


def test_the_page_names_everything_that_is_public():
    assert not [name for name in api.__all__ if not re.search(rf"`{name}\b", PAGE.read_text("utf-8"))]
