"""What a host does about the players of an all-together game."""

from hypothesis import given
from hypothesis import strategies as st
from together.rooms import Together, classes

from pigpig import Rules
from pigpig.engine import PigError
from pigpig.record.format import claim_of
from pigpig.record.room import Member, Room, TogetherOptions
from pigpig.room.refusal import Refused
from pigpig.room.state import Attendance
from pigpig.room.together import AllTogether
from pigpig.store import Store


def test_a_winner_who_is_removed_after_the_end_is_gone_from_the_result(server, pigpig):
    room = Together.on_one_screen(server, "Ann", "Rude", "Cy", rounds=1, real_dice=True)
    for seat, face in enumerate((6, 5)):
        room.act("go", dice=[face])
        room.act("tap", seat=seat, move="hold")
    assert room.act("go", dice=[1])["winners"] == [1]
    now = room.act("remove", id=2)
    assert now["page"]["game"]["result"] == "Ann wins with 6 points!"
    csv = classes(server, f"/{classes(server)['classes'][0]['id']}/csv")["text"]
    assert "Rude" not in f"{now}{csv}{Store().history()}"
    assert "verifies" in pigpig("verify", Store().history()[0].id).stdout
    for id in (1, 3):
        room.act("remove", id=id)
    assert Store().history()[0].players == ["", "", ""]


def test_a_winner_who_leaves_after_the_end_has_still_won(server, dice):
    dice(6, 1)
    room = Together.open(server, "Ben", rounds=1)
    room.roll()
    room.choose(0, "stay")
    room.roll()
    room.act("leave", token=room.tokens[1])
    assert (room.get()["winners"], Store().history()[0].players) == ([1], ["Host", "Ben"])


def test_a_roll_is_taken_back_though_players_have_come_and_gone_since(server):
    room = Together.on_one_screen(server, "Ann", "Ben", "Cy", rounds=1, real_dice=True)
    room.act("go", dice=[6])
    for seat in (0, 1):
        room.act("tap", seat=seat, move="hold")
    room.act("go", dice=[4])
    room.act("add", name="Di")
    assert room.act("remove", id=2)["page"]["game"]["can_undo"]
    now = room.act("undo")
    assert (now["turn"], now["scores"], now["chosen"]) == (6, [0, 0, 0, 0], [0])
    assert room.act("go", dice=[1])["status"] == "over"
    room.act("add", name="Ed")
    room.act("undo")
    server.restart()
    now = room.get()
    assert (now["players"], now["still_in"]) == (["Ann", "", "Cy", "Di", "Ed"], [0, 2])


@given(st.lists(st.tuples(st.sampled_from("ggghhuuar"), st.integers(1, 4)), max_size=30))
def test_whatever_the_host_does_on_one_screen_the_record_replays(actions):
    members, host = (Member(1, "Ann"), Member(2, "Ben")), Member(0, "", "key")
    options = TogetherOptions("class", 2, safe_start=True, real_dice=True)
    room = Room("together", Rules.preset("classic"), options, members, host, shared=False)
    state = AllTogether(room, attendance=Attendance("key")).beginning().begun("game")
    for n, (action, number) in enumerate(actions):
        roll, members = state.room.options.roll, state.room.members
        try:
            match action:
                case "g":
                    state = state.go_on("key", roll, (number,))
                case "h":
                    held = dict.fromkeys(state.choosers[:number], "hold")
                    state = AllTogether(state.room, state.record, state.attendance, choices=held)
                case "u" if state.can_undo:
                    state = state.undo("key", roll)
                case "a":
                    state = state.add("key", f"Late {n}")
                case "r":
                    state = state.remove("key", members[number % len(members)].id)
        except (PigError, Refused):
            continue
        record = state.record
        assert set(state.choices) <= set(state.choosers) or action == "r"
        assert record.names == state.room.names[: len(record.names)]
        assert record.over or len(record.names) == len(state.room.members)
    assert claim_of(state.record).replay().game == state.record.game


def test_the_host_hands_a_seat_to_a_new_device_even_in_a_locked_room(server, dice):
    dice(6, 1, 4)
    room = Together.open(server, "Ann", "Ben", rounds=2)
    room.roll()
    room.choose(2, "stay")
    room.roll()
    ids, lost = room.get()["page"]["ids"], room.tokens[1]
    room.act("lock", locked=True)
    room.act("hand-over", id=ids[1], token=room.tokens[2], status=403)
    room.act("hand-over", id=ids[0], status=409)
    room.act("hand-over", id=ids[1])
    server.restart()
    assert room.post("seats", {"name": "Di"}, status=409)["error"] == "locked"
    assert room.join(" ann")["seat"] == 1
    room.post("seats", {"name": "Ann"}, status=409)
    room.roll()
    assert room.choose(1, "hold")["scores"] == [6, 6, 0]
    room.tokens[1] = lost
    assert room.choose(1, "stay", status=403)["error"] == "wrong_token"
