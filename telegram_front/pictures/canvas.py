"""The felt that pictures are drawn on, and their colours. A phone shows about three pixels to the point."""

import io
import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from PIL import Image, ImageDraw

from telegram_front.pictures.lettering import line

WIDTH, MARGIN = 960, 30
FELT, PANEL, GRID = "#12382f", "#1c4b3f", "#386859"
WHITE, PALE, INK = "#ffffff", "#b4d0c5", "#14231f"
GOLD, WON, LOST = "#ffd666", "#7be39a", "#ff9088"
TEAMS = ("#ffb454", "#7cc8ff")  # Told apart by those who confuse red and green, too.
SMALL, PLAIN, LARGE, HUGE = 30, 36, 46, 72
SMOOTHING = 3  # Pillow draws jagged shapes, so they are drawn larger and reduced.

Point = tuple[float, float]


class Canvas:
    def __init__(self, height: int) -> None:
        self.image = Image.new("RGB", (WIDTH, height), FELT)

    def text(
        self,
        at: Point,
        text: str,
        size: int = PLAIN,
        colour: str = WHITE,
        *,
        bold: bool = False,
        align: Literal["left", "centre", "right"] = "left",
        widest: float = math.inf,
    ) -> int:
        """Writes a line whose middle is at the height given, and returns its width."""
        mask = line(text, size, bold, widest)
        x = at[0] - mask.width * {"left": 0, "centre": 0.5, "right": 1}[align]
        self.image.paste(colour, (round(x), round(at[1] - mask.height / 2)), mask)
        return mask.width

    def box(self, at: Point, width: int, height: int, colour: str = PANEL, radius: int = 18) -> None:
        self.image.paste(colour, (round(at[0]), round(at[1])), rounded(width, height, radius))

    def dot(self, at: Point, radius: int, colour: str) -> None:
        self.box((at[0] - radius, at[1] - radius), 2 * radius, 2 * radius, colour, radius)

    def rule(self, y: float, left: float, right: float, colour: str = GRID) -> None:
        self.image.paste(colour, (round(left), round(y) - 1, round(right), round(y) + 1))

    def path(self, points: Sequence[Point], colour: str, thickness: int) -> None:
        mask = Image.new("L", (2 * self.image.width, 2 * self.image.height))
        ImageDraw.Draw(mask).line([(2 * x, 2 * y) for x, y in points], 255, 2 * thickness, "curve")
        self.image.paste(colour, mask=mask.reduce(2))

    def stamp(self, at: Point, image: Image.Image) -> None:
        self.image.paste(image, (round(at[0]), round(at[1])), image)

    def photo(self) -> bytes:
        """A JPEG: Telegram would make it one anyway, and a PNG takes several times as long."""
        file = io.BytesIO()
        self.image.save(file, "JPEG", quality=82, subsampling=0)
        return file.getvalue()


@lru_cache(maxsize=64)
def rounded(width: int, height: int, radius: int) -> Image.Image:
    mask = Image.new("L", (SMOOTHING * width, SMOOTHING * height))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), SMOOTHING * radius, 255)
    return mask.reduce(SMOOTHING)


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def number(points: int) -> str:
    return str(points).replace("-", "−")
