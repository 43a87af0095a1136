"""Replies and feeds come in the language that their reader asks for."""

import json

from support import made_up

from pigpig.languages import language
from pigpig.messages import listing
from pigpig.service.encoding import Broadcast, encode


def test_a_broadcast_is_encoded_once_for_each_language(home):
    made_up.install(home)
    greek, room = language(made_up.TAG), Broadcast({"who": [listing(["Ann", "Zoë"])]})
    assert json.loads(encode(room)) == {"who": ["Ann and Zoë"]}
    assert json.loads(encode(room, greek)) == {"who": [f"Ann {made_up.made_up('and')} Zoë"]}
    assert encode(room, greek) is encode(room, language(made_up.TAG))
