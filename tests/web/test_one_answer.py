"""The page leads with the terminal's answer."""

from browsers import expect


def test_the_page_names_the_terminals_day_and_gives_a_stop_its_odds(visit, cli):
    user = visit()
    page, trip = user.page, ["kingdom", "Aldermouth", "Vessary", "--rules", "5e", "--hours-per-day", "14"]
    user.click("Aldermouth", "Vessary")
    page.get_by_label("Rules").select_option("5e")
    expect(page.locator("#arrival")).to_contain_text("5e rules")
    page.get_by_label("Hours a day").fill("14")
    page.keyboard.press("Tab")
    arrival, span = cli("route", *trip).out.splitlines()[0].removeprefix("Likely arrival: ").split(". ")
    expect(page.locator("#arrival .great")).to_have_text(arrival.capitalize())
    expect(page.locator("#arrival .range")).to_have_text(span)
    expect(page.locator("#itinerary")).to_contain_text("Without dice: arrive on day 4")

    user.type("Add a stop", "Fleecefold")
    user.type("Deadline at stop 1", "1")
    expect(page.locator(".verdict")).to_contain_text("chance of meeting every deadline")
    expect(page.locator(".verdict")).to_contain_text("Fleecefold: half are there by day 1")
