"""Room codes and tokens."""

import re
import secrets
from hashlib import sha256
from typing import Any

from pigpig.record.room import CODE_LENGTH, SCREEN, Key, Room

# No vowels, so no words; and none of G, L, Q and V, which pass for C, I, O and U.
LETTERS = "BCDFHJKMNPRSTWXZ"

# What still reads as a word, or as a rude one, without its vowels.
_WORDS = re.compile(
    "CWM|NTH|TSK|CRWT|FC?K|FCX|FX|PHC?K|SHT|CNT|KNT|DC?K|WT[FH]|STF|PRN|WNK|BT?CH|CRP|SCK|PNS"
    "|RTD|SPZ|MF|NZ|SX|THC|BJ|JZ|PMS|STD|BDSM|WHR|JWS|PKS|KMS|SPC|CHNK|TRD|FRT|DMN|DMB"
)


def new_code() -> str:
    """A shared room's code: four different letters that are easy to read out and spell nothing."""
    while _WORDS.search(code := "".join(secrets.SystemRandom().sample(LETTERS, CODE_LENGTH))):
        pass
    return code


def new_private_code() -> str:
    """The code of a game on one device, which nobody can guess."""
    return secrets.token_hex(12).upper()


def new_token() -> str:
    """The secret that holds a seat."""
    return secrets.token_urlsafe(24)


def key_of(token: str) -> str:
    """All that the server keeps of a token."""
    return sha256(token.encode(errors="replace")).hexdigest()


def owner_of(key: str) -> str:
    """The owner of the games of the browser whose token has this key."""
    return f"browser:{key}"


def screen_token(room: Room[Any]) -> str | None:
    """The secret in the big screen's link. It can only watch."""
    founder = room.people[0].key if room.people else None
    return founder and key_of(f"screen of {founder}")[:24]


def seat_key(room: Room[Any], key: Key) -> Key:
    """Whom a key stands for: its own holder, its browser's seat, the `SCREEN`, or nobody."""
    if key is None or any(member.key == key for member in room.people):
        return key
    owner = owner_of(key)
    for member in room.people:
        if member.key and owner in (member.browser, room.owner):
            return member.key
    return SCREEN if (token := screen_token(room)) and key == key_of(token) else None
