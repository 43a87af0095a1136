"""The score pad."""

from random import Random

import pytest
from page.pages import accessible, button, fits, heading, hurried, moves_in, room_of, said, visit
from playwright.sync_api import expect


@pytest.mark.both(slow="app")
def test_a_game_at_the_kitchen_table_with_slips_and_a_monster(server, phone):
    page = hurried(phone("pass", size=(320, 568)))
    page.get_by_label("Two dice").check()
    page.get_by_label("Goal").fill("30")
    button(page, "Add a bot").click()
    page.get_by_role("button", name="Gobble").click()
    page.get_by_role("switch", name="Real dice").check()
    button(page, "Start").click()
    room, prompt = room_of(server, page), page.locator(".prompt")

    def tap(*faces):
        for face in faces:
            button(page, str(face)).click()

    for name, face in (("Pinky", 6), ("Bluey", 2), ("Gobble", 6), ("Pinky", 2)):
        expect(prompt).to_have_text(f"Roll one die for {name}")
        tap(face)
    expect(prompt).to_have_text("Roll one die for Gobble")
    button(page, "Take back").click()
    expect(prompt).to_have_text("Roll one die for Pinky")
    tap(5)
    expect(page.locator(".banked .die")).to_have_count(1)
    tap(3)

    expect(page.locator(".banner")).to_have_text("Pinky's turn")
    tap(2)
    expect(page.locator(".tray .die").first).to_have_attribute("data-face", "2")
    button(page, "Take back").click()
    tap(3, 4, 1, 5)
    said(page, "Pinky rolls 1 and 5. Bust! 7 points lost.")
    button(page, "Take back").click()
    expect(page.locator(".pot")).to_have_text("7 this turn")
    expect(page.locator(".bubble")).to_contain_text("Pinky's last roll is taken back.")
    accessible(page)
    fits(page)
    button(page, "Hold").click()
    expect(page.locator(".banner")).to_have_text("Bluey's turn")
    expect(button(page, "1")).to_be_enabled()
    page.keyboard.type("12")

    expect(prompt).to_have_text("Roll for Gobble")
    page.reload()
    expect(prompt).to_have_text("Roll for Gobble")
    tap(6, 6, 6, 6, 6, 6)
    heading(page, "Gobble wins!")
    visit(page, "games")
    page.locator(".entry").click()
    heading(page, "Gobble wins!")
    button(page, "Take back").click()
    expect(page.locator(".pot")).to_have_text("24 this turn")
    assert room.get()["page"]["remark"] is None
    tap(6, 1)
    expect(page.locator(".banner")).to_have_text("Pinky's turn")
    tap(6, 6, 6, 5)
    heading(page, "Pinky wins!")
    assert room.get()["scores"] == [30, 0, 0]
    button(page, "Check dice").click()
    expect(page.locator(".verdict")).to_have_text("These were your own dice.")
    expect(button(page, "Swap dice and play")).to_have_count(0)


def test_faces_are_taken_only_for_real_dice_and_only_if_they_can_be_rolled(server):
    family = {"players": [{"name": "Ann"}, {"name": "Ben"}], "rules": "two-dice"}
    fair, real = (server.private("/page/games", family | {"real": on}) for on in (False, True))
    seq = real.get()["seq"]
    fair.post("enter", {"seq": seq, "dice": [6, 6]}, 0, 400)
    for faces in ([], [6], [6, 7], [0, 1], [1, 2, 3]):
        real.post("enter", {"seq": seq, "dice": faces}, 0, 400)
    real.post("moves", {"seq": seq, "move": "roll"}, 0, 400)
    real.post("undo", {"seq": seq}, 0, 409)
    real.post("enter", {"seq": seq, "dice": [6, 6]}, None, 401)
    real.post("enter", {"seq": seq, "dice": [6, 6]}, 0, 200)
    real.post("enter", {"seq": seq, "dice": [6, 6]}, 0, 409)
    assert (moves_in(fair), moves_in(real)) == ([], ["roll 6 6"])


def test_any_run_of_rolls_holds_and_slips_can_be_taken_back_to_the_start(server):
    chance = Random(1)
    for house in ({"dice": 2, "roll_off": True, "doubles_force_roll": True}, {"sides": 2}):
        players = [{"name": "Ann"}, {"bot": "frazzle"}, {"name": "Ben", "head_start": 2}]
        game = {"players": players, "real": True, "goal": 14, "house": house}
        room = server.private("/page/games", game)

        def waits(now):
            return now["status"] == "over" or now["page"]["pad"]["dice"]

        while (now := room.until(waits))["status"] != "over":
            page, seen, pick = now["page"], {"seq": now["seq"]}, chance.random()
            if pick < 0.2 and page["undo"] is not None:
                room.post("undo", seen, 0)
            elif pick < 0.4 and page["can_hold"] and not page["pad"]["prompt"]:
                room.move("hold", now)
            else:
                faces = [chance.randint(1, page["sides"]) for _ in range(page["pad"]["dice"])]
                room.post("enter", seen | {"dice": faces}, 0)
        assert room.get("dice")["ok"]
        assert room.get("review")["chart"][-1][now["winner"]] == 1
        while (now := room.until(waits))["page"]["undo"] is not None:
            room.post("undo", {"seq": now["seq"]}, 0)
        assert (now["scores"], now["turn"], now["page"]["pad"]["seat"]) == ([0, 0, 2], 0, 0)
