"""The catalogue of each language, and the wording that the fronts share."""

from tichu_core.text.catalogue import LANGUAGES, WRITTEN_AS, catalogue, language_of, system_language
from tichu_core.text.words import Said, Words

__all__ = ["LANGUAGES", "WRITTEN_AS", "Said", "Words", "catalogue", "language_of", "system_language"]
