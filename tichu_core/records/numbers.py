"""Reads whole numbers as people type them."""

import re
import unicodedata

THOUSANDS = r"[,.'’]"  # English and Korean, German and Greek, and Swiss
_NUMBER = re.compile(rf"[+-]?(?:[0-9]{{1,3}}(?:(?:{THOUSANDS}| )[0-9]{{3}})+|[0-9]+)")
_LONGEST = 40  # characters


def read_number(text: str) -> int | None:
    """From the likes of `1000`, `1.000` and `-1 000`. None for anything else, such as `10.5`."""
    text = unicodedata.normalize("NFKC", text).strip()
    return int(re.sub(r"[^0-9-]", "", text)) if len(text) <= _LONGEST and _NUMBER.fullmatch(text) else None
