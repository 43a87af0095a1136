from page.pages import button, ready


def test_the_first_game_needs_under_200_kb_before_compression(phone):
    page = phone()
    button(page, "Play").click()
    ready(page)
    sizes = page.evaluate(
        """performance.getEntries()
        .filter((each) => each.entryType === "navigation" || each.name.includes("/static/"))
        .map((each) => each.decodedBodySize)"""
    )
    assert 50_000 < sum(sizes) < 200_000
