"""Why something cannot be done."""


class Refusal(Exception):
    """A code and its facts, which `Words.refusal` puts into the player's language."""

    def __init__(self, code: str, **facts: int | str) -> None:
        super().__init__(code, facts)
        self.code = code
        self.facts = facts
