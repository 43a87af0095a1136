"""The letters that a screen takes, which follow its prompts from language to language."""

from unicodedata import normalize

from pigpig.messages import Message, pgettext
from pigpig.terminal.tty.language import translate

_NAMES = {
    "Enter": pgettext("a key", "Enter"),
    "Esc": pgettext("a key", "Esc"),
    "Space": pgettext("a key", "Space"),
}


class Keys:
    """One screen's letters, by the names that its code uses. `q` leaves every screen.

    The English letters always work, so a translation that would take another's is not used.
    """

    def __init__(self, **letters: Message) -> None:
        self._letters = {**letters, "q": pgettext("the key for Leave", "q")}

    def shown(self, name: str) -> str:
        """What the player is told to press."""
        typed = [letter for letter, meant in self._meanings().items() if meant == name]
        return typed[-1] if typed else translate(_NAMES.get(name, name))

    def meant(self, typed: str) -> str:
        """The name of what was typed. An input method's full-width forms count as plain ones."""
        plain = normalize("NFKC", typed).lower()
        return self._meanings().get(plain, plain)

    def _meanings(self) -> dict[str, str]:
        meanings = {name: name for name in self._letters}
        for say in (str, translate):
            for name, letter in self._letters.items():
                if len(typed := say(letter).lower()) == 1 and typed.isalpha():
                    meanings.setdefault(typed, name)
        return meanings


NO_LETTERS = Keys()
