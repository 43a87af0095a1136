import pytest
from page.pages import accessible, button, fits
from playwright.sync_api import expect
from support.games import play_out, table_at

from pigpig.record import Dice
from pigpig.record.backup import Backup, line_of, write_backup
from pigpig.table import ladder


def add(page, path):
    with page.expect_file_chooser() as choosing:
        button(page, "Add from a backup").click()
    choosing.value.set_files(path)
    return expect(page.locator(".card").get_by_role("status"))


@pytest.mark.both
def test_a_backup_brings_its_stars_and_can_be_saved_again(server, phone, tmp_path):
    dice = (Dice.seeded(seed)._replace(source="fair") for seed in (1, 2, 3))
    games = [play_out(table_at(ladder.challenge("Zoë", 1, dice=each))) for each in dice]
    stars = max(game.stars for game in games)
    backup, other = tmp_path / "backup.json", tmp_path / "other.json"
    (text,) = write_backup(Backup(list(map(line_of, games)), {"Zoë": 3}))
    backup.write_text(text, encoding="utf-16")
    other.write_text("not a backup")

    page = phone("backup")
    add(page, other).to_contain_text("Nothing was added")
    add(page, backup).to_have_text("Added 3 games.")
    with page.expect_download() as saving:
        button(page, "Save a backup").click()
    expect(page.get_by_text("The backup holds 3 games.")).to_be_visible()
    add(page, saving.value.path()).to_have_text("Added 0 games. 3 games were here already.")
    fits(page)
    accessible(page)
    page.goto(f"{server.url}/#players")
    assert stars
    expect(page.get_by_role("button", name=f"Zoë {stars} star")).to_be_visible()
    expect(page.locator(".entry")).to_have_attribute("aria-current", "true")  # And no Piggy.
