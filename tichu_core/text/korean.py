"""Korean particles, whose form depends on how the word before them ends."""

import unicodedata
from functools import lru_cache

_RIEUL = 8
# How digits and letters end when they are read aloud: 1 for a consonant, `_RIEUL` for ㄹ.
_READ_ALOUD = dict.fromkeys("036mn", 1) | dict.fromkeys("178l", _RIEUL)


@lru_cache(maxsize=8192)
def particle(word: str, forms: str) -> str:
    """The fitting one of `forms`: that after a consonant, a slash, then that after a vowel (`이/가`)."""
    closed, _, open_ = forms.partition("/")
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFC", word))).lower()
    last = letters[-1:]
    final = (ord(last) - ord("가")) % 28 if "가" <= last <= "힣" else _READ_ALOUD.get(last, 0)
    if letters.endswith("ng"):
        final = 1
    return open_ if not final or (final == _RIEUL and closed.startswith("으")) else closed
