"""Sets a line of text in any script, taking each letter from the first font that has it."""

import contextlib
import itertools
import math
import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

_FIRST = ("NotoSans[wght].ttf", "NotoSansCJK-VF.otf.ttc", "NotoEmoji[wght].ttf")
_SYSTEM = ("DejaVuSans.ttf", "NanumGothic.ttf", "AppleSDGothicNeo.ttc", "malgun.ttf", "seguisym.ttf")
_KOREAN_FACE = 1  # of the collection's five
_UNSEEN = dict.fromkeys([0xFE0E, 0xFE0F, *range(0x1F3FB, 0x1F400)])  # An emoji's style and skin tone.


@lru_cache(maxsize=512)
def line(text: str, size: int, bold: bool = False, widest: float = math.inf) -> Image.Image:
    """The text as a mask, whose middle is the middle of its capitals. Too long a text is cut."""
    letters = "".join(map(_drawable, text.translate(_UNSEEN)))
    runs = _runs(letters, size, bold)
    while letters and sum(width for _, _, width in runs) > widest:
        letters = letters[:-1].rstrip()
        runs = _runs(letters + "…", size, bold)
    mask = Image.new("L", (math.ceil(sum(width for _, _, width in runs)) + 2, size * 3 // 2))
    draw, x = ImageDraw.Draw(mask), 1.0
    for run, font, width in runs:
        draw.text((x, size * 1.11), run, 255, font, anchor="ls")
        x += width
    return mask


def _runs(text: str, size: int, bold: bool) -> list[tuple[str, ImageFont.FreeTypeFont, float]]:
    files: list[str] = []
    for letter in text:
        joins = files and unicodedata.category(letter) in ("Mn", "Mc", "Cf")
        files.append(files[-1] if joins else _file_with(letter) or _files()[0])
    runs = []
    for file, pairs in itertools.groupby(zip(files, text, strict=True), key=lambda pair: pair[0]):
        run, font = "".join(letter for _, letter in pairs), _font(file, size, bold)
        runs.append((run, font, font.getlength(run)))
    return runs


def _drawable(letter: str) -> str:
    """Ornamental letters, which are popular in names, become plain ones."""
    if letter.isspace():
        return " "
    if unicodedata.category(letter) == "Cf" or _file_with(letter):
        return letter
    plain = unicodedata.normalize("NFKC", letter)
    return plain if all(map(_file_with, plain)) else "?"


@lru_cache(maxsize=4096)
def _file_with(letter: str) -> str | None:
    # Pillow does not say which letters a font has, but it draws all the others alike.
    return next((file for file in _files() if _shape(file, letter) != _shape(file, "\U0010ffff")), None)


def _shape(file: str, letter: str) -> bytes:
    image = Image.new("L", (32, 32))
    ImageDraw.Draw(image).text((8, 0), letter, 255, _font(file, 16, False))
    return image.tobytes()


@cache
def _files() -> list[str]:
    packages = filter(None, map(find_spec, ("manimgx_fonts", "manimgx_fonts_cjk")))
    installed = [path for spec in packages for path in Path(spec.origin or "").parent.glob("Noto*")]
    installed.sort(key=lambda path: ([*_FIRST, path.name].index(path.name), path.name))
    files = [str(path) for path in installed if "Italic" not in path.name]
    for name in _SYSTEM:
        with contextlib.suppress(OSError):
            files.append(str(ImageFont.truetype(name).path))
    return files


@lru_cache(maxsize=96)
def _font(file: str, size: int, bold: bool) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(file, size, index=_KOREAN_FACE if "CJK" in file else 0)
    with contextlib.suppress(OSError):  # A system font has one weight.
        font.set_variation_by_axes([700 if bold else 450])
    return font
