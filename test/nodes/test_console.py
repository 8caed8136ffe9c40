"""The page in a real Chromium, against the real nodes and the simulated robot.

The tests are one story, in order. With ORS3D_PICTURES set, they leave screenshots in that folder.
"""

import os
import re
import shutil
import signal
import socket
import wave
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from ors3d_ros import msg, srv

PHONE, LAPTOP = {"width": 390, "height": 800}, {"width": 1280, "height": 800}
COUNT_CHIMES = """window.chimes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { window.chimes += 1; start.call(this, at); };"""
PARAMETERS = """/**/console: {ros__parameters: {whisper: openai/whisper-tiny}}
/**/executor: {ros__parameters: {answer_time: 3600.0}}"""


@pytest.fixture(scope="module")
def microphone(spoken, tmp_path_factory):
    """A file that Chromium plays as its microphone, and the seconds that it lasts."""
    samples = np.pad(spoken("Wipe the desk for 4 minutes.").samples, 16000)
    with wave.open(str(file := tmp_path_factory.mktemp("microphone") / "said.wav"), "wb") as sound:
        sound.setparams((1, 2, 16000, 0, "NONE", ""))
        sound.writeframes((20000 * samples).astype("<i2").tobytes())
    return file, len(samples) / 16000


@pytest.fixture(scope="module")
def house(make_graph, microphone, tmp_path_factory):
    graph, params = make_graph(), tmp_path_factory.mktemp("console") / "params.yaml"
    params.write_text(PARAMETERS)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    moving = "use_sim_time:=true", "navigate:=true", "step_mode:=action", f"params_file:={params}"
    up = graph.start("cli", "up", "console:=true", f"console_port:={port}", *moving)
    graph.start("cli", "sim", "--seed", "4", "--rooms", "2", "--flawless", "--tour", "--speed", "8")
    graph.wait_for(lambda: "The console is at" in graph.log.read_text(), 120)
    sound = (
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={microphone[0]}%noloop",
    )
    expect.set_options(timeout=90_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=sound)
        faults, url = [], f"http://127.0.0.1:{port}/"

        def page(**options):
            opened = browser.new_context(permissions=["microphone"], **options).new_page()
            opened.set_default_timeout(90_000)
            opened.add_init_script(COUNT_CHIMES)
            opened.on("pageerror", faults.append)
            opened.on("request", lambda own: own.url.startswith(url) or faults.append(own.url))
            opened.goto(url)
            return opened

        phone, laptop = page(viewport=PHONE), page(viewport=LAPTOP, color_scheme="dark")
        yield SimpleNamespace(graph=graph, up=up, phone=phone, laptop=laptop, url=url)
        browser.close()
    assert not faults


@pytest.fixture
def phone(house):
    tap(house.phone, "Chores", exact=False)
    return house.phone


def tap(page, name, exact=True):
    page.get_by_role("button", name=name, exact=exact).first.click()


def region(page, name):
    return page.get_by_role("region", name=name, exact=isinstance(name, str))


def chore(page, text):
    return region(page, "Chores").get_by_role("listitem").filter(has_text=text)


def plan(page, request):
    page.get_by_label("What should I do?").fill(request)
    tap(page, "Plan it")
    expect(region(page, "Shall I start?").locator("blockquote")).to_have_text(request)
    return region(page, "Shall I start?")


def shows(image):
    expect(image).not_to_have_js_property("naturalWidth", 0)


def picture(page, name):
    if folder := os.environ.get("ORS3D_PICTURES"):
        page.wait_for_timeout(1200)
        page.screenshot(path=Path(folder, f"{name}.png"))


def come_to_rest(page):
    tap(page, "Cancel the rest")
    expect(page.locator("#status")).to_have_text("Idle")


def tap_the_map(page, house, place):
    left, bottom, right, top = page.request.get(f"{house.url}api/state").json()["map"]["bounds"]
    assert left < place[0] < right
    assert bottom < place[1] < top
    to_screen = "(svg, [x, y]) => new DOMPoint(x, -y).matrixTransform(svg.getScreenCTM()).toJSON()"
    at = page.locator("#picker-map svg").evaluate(to_screen, [float(own) for own in place[:2]])
    page.mouse.click(at["x"], at["y"])


def named(home, label):
    return next(item for item in home.items if item.label == label)


def test_it_says_what_it_waits_for_and_then_shows_the_home(house, phone):
    expect(phone.locator("#waiting-for")).to_contain_text("Not ready yet")
    expect(phone.locator("#map .room")).to_contain_text(["kitchen"], timeout=400_000)
    house.graph.wait_for(lambda: house.graph.timers[0].header.stamp.sec > 45, 300)  # the tour
    expect(phone.locator("#waiting-for")).to_be_empty(timeout=400_000)
    expect(phone.locator("#map .robot")).to_be_visible()
    expect(phone.get_by_text("This is no emergency stop")).to_be_in_viewport()
    assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_plan_shows_what_was_understood_on_both_pages_and_can_be_changed(house, phone):
    request = "Run the dishwasher for 20 minutes and wipe the desk (3 minutes) every evening."
    card = plan(phone, request)
    expect(card.locator("mark")).to_have_text("every evening")
    expect(card).to_contain_text(re.compile(r"saves \d min"))
    expect(card.locator(".track .running")).to_have_count(1)
    shows(card.get_by_alt_text("Photograph of the dishwasher"))
    picture(phone, "plan")
    expect(region(house.laptop, "Shall I start?").locator("mark")).to_have_text("every evening")
    picture(house.laptop, "laptop")
    tap(phone, "Change")
    expect(phone.get_by_label("What should I do?")).to_have_value(request)
    expect(region(house.laptop, "Shall I start?")).to_have_count(0)


def test_a_spoken_request_is_planned_and_can_be_dropped(phone, microphone):
    tap(phone, "Speak")
    expect(phone.locator("#speak")).to_have_text("Done speaking")
    phone.wait_for_timeout(1000 * microphone[1] + 1500)
    tap(phone, "Done speaking")
    expect(region(phone, "Shall I start?")).to_contain_text("4 min")
    tap(phone, "Drop")
    expect(region(phone, "Shall I start?")).to_have_count(0)


def test_a_late_tap_confirms_no_other_plan(house, phone):
    plan(phone, "Wipe the desk (2 minutes).")
    held = []
    phone.route("**/api/do", lambda route: held.append(route))
    tap(phone, "Start")
    plan(house.laptop, "Wipe the fridge (2 minutes).")
    held[0].continue_()
    phone.unroute("**/api/do")
    expect(phone.locator("#toast")).to_contain_text("has changed")
    expect(phone.locator("#status")).to_have_text("Idle")
    tap(house.laptop, "Drop")
    phone.locator("#toast").click()


def test_work_is_watched_and_steered(house, phone):
    plan(phone, "Run the dishwasher for 90 minutes and wipe the desk (40 minutes).")
    phone.get_by_role("button", name="Start", exact=True).dblclick()
    washing, desk = chore(phone, "dishwasher"), chore(phone, "desk")
    expect(phone.locator("#map .route").last).to_have_attribute("points", re.compile(r"\d"))
    expect(washing.get_by_role("timer")).to_contain_text(re.compile(r"1:2\d:\d\d left"))
    expect(region(phone, "Now")).to_contain_text("wipe the desk")
    picture(phone, "work")
    tap(house.laptop, "Pause")
    expect(phone.locator("#status")).to_have_text("Paused")
    tap(phone, "5 more minutes", exact=False)
    expect(phone.locator("#toast")).to_contain_text("I will recheck")
    tap(phone, "Skip: wipe the desk", exact=False)
    expect(desk).to_contain_text("A person skipped it")
    tap(phone, "Resume")
    tap(phone, "It has finished", exact=False)
    expect(chore(house.laptop, "dishwasher").locator(".pill")).to_have_text("done")
    expect(region(phone, "What I said")).to_contain_text("The work has ended")


def test_a_cancel_stops_the_arm(phone):
    plan(phone, "Wipe the desk (60 minutes).")
    tap(phone, "Start")
    expect(phone.get_by_role("button", name="This step is done")).to_be_visible()
    phone.wait_for_timeout(5000)
    come_to_rest(phone)
    expect(chore(phone, "desk").locator(".pill")).to_have_text("cancelled")


def test_which_one_is_a_choice_of_photographs_that_chimes(house, phone):
    chimes = phone.evaluate("chimes")
    plan(phone, "Wipe the chair (30 minutes).")
    tap(phone, "Start")
    question = region(phone, "Which one is the chair?")
    shows(question.locator("img").nth(1))
    words = [text[3:] for text in question.locator(".choice").all_inner_texts()]
    assert len(set(words)) == len(words)
    assert phone.evaluate("chimes") > chimes
    phone.evaluate("scrollTo(0, 0)")
    picture(phone, "question")
    region(house.laptop, "Which one is the chair?").locator(".choice").nth(1).click()
    expect(question).to_have_count(0)
    expect(region(phone, "Now")).to_contain_text("wipe the chair")
    come_to_rest(phone)
    tap(phone, "Names")
    phone.once("dialog", lambda dialog: dialog.accept())
    tap(phone, "Forget chair")
    expect(region(phone, "Names").get_by_role("listitem")).to_have_count(0)


def test_none_of_these_lets_a_person_tap_it_on_the_map_and_in_a_photograph(house, phone, home):
    names = house.graph.client.follow(msg.Names, "names")
    plan(phone, "Dust the chair (30 minutes).")
    tap(phone, "Start")
    tap(phone, "None of these")
    expect(phone.get_by_role("dialog").get_by_role("button", name="Pause")).to_be_in_viewport()
    tap_the_map(phone, house, (desk := named(home, "desk")).foot)
    shows(photo := phone.get_by_alt_text("Photograph of the spot that you tapped"))
    with phone.expect_response("**/api/tap") as tapped:
        photo.click()
    assert tapped.value.ok
    picture(phone, "picker")
    tap_the_map(phone, house, desk.foot)
    phone.wait_for_timeout(2000)
    tap(phone, "It is there")
    house.graph.wait_for(lambda: names and names[0].names)
    assert (
        np.linalg.norm(np.reshape(names[0].names[0].box, (2, 3)).mean(0)[:2] - desk.foot[:2]) < 0.7
    )
    come_to_rest(phone)
    house.graph.client.order(srv.ForgetName, "forget_name", name="chair")


def test_names_and_rooms_are_taught_by_keyboard_and_stay_text(house):
    page, odd = house.laptop, "<img src=x onerror=alert(1)> & co"
    page.get_by_role("button", name="Names", exact=True).press("Enter")
    page.get_by_role("button", name="Name a thing").press("Enter")
    page.get_by_label("Name", exact=True).fill(odd)
    option = page.get_by_role("option", name=re.compile("^refrigerator")).first
    page.get_by_label("Or choose from what I know").select_option(option.get_attribute("value"))
    page.get_by_label("Name", exact=True).press("Enter")
    expect(region(page, "Names").locator("strong")).to_have_text([odd])
    for button, name in ((f"Rename {odd}", "Bertha"), ("Name the bedroom", "HQ")):
        expect(page.get_by_role("dialog")).to_be_hidden()
        page.get_by_role("button", name=button).press("Enter")
        page.get_by_label("Name", exact=True).fill(name)
        page.keyboard.press("Enter")
    expect(page.locator("#picker-note")).to_contain_text("ends in a word for a room")
    expect(page.locator("#picker-use")).to_be_enabled()
    page.get_by_label("Name", exact=True).fill("Sam's room")
    page.keyboard.press("Enter")
    expect(region(page, "Rooms")).to_contain_text("sam's room")
    expect(region(page, "Names").locator("strong")).to_have_text(["bertha"])
    unnamed = (
        "[...document.querySelectorAll('input, textarea, select')].filter(e => !e.labels.length)"
    )
    assert (
        page.evaluate(f"{unnamed}.length + document.querySelectorAll('img:not([alt])').length") == 0
    )
    tap(page, "Chores")


def test_an_answer_points_at_its_objects_and_a_goal_can_be_planned(phone):
    tap(phone, "Ask")
    box = phone.get_by_label("Ask about the home")
    box.fill("Where is the dishwasher?")
    box.press("Enter")
    expect(region(phone, "Answer")).to_contain_text("Where is the dishwasher?The dishwasher is")
    shows(phone.get_by_alt_text("Photograph of the dishwasher"))
    expect(phone.locator("#map svg")).to_have_accessible_name(re.compile("Marked: dishwasher"))
    box.fill("Get the kitchen ready for dinner")
    box.press("Enter")
    tap(phone, "Plan these chores")
    expect(region(phone, "Shall I start?")).to_be_visible()
    tap(phone, "Drop")


def test_set_up_has_the_doctors_findings(phone):
    tap(phone, "Set up")
    tap(phone, "Run the checks")
    expect(phone.locator("#findings li", has_text="/navigate_to_pose")).to_contain_text("ok")
    expect(region(phone, "The agent").get_by_role("listitem")).to_have_count(3)


def test_a_lost_link_hides_all_that_could_be_stale(phone):
    phone.context.set_offline(True)
    expect(region(phone, "No link to the robot")).to_be_visible(timeout=10_000)
    expect(phone.locator("#map")).to_be_hidden()
    phone.context.set_offline(False)
    expect(phone.locator("#map svg")).to_be_visible()


def test_a_restart_is_shown_and_an_alarm_stays_until_it_is_answered(house, phone):
    plan(phone, "Run the dishwasher for 4 minutes and dust the giraffe (2 minutes).")
    tap(phone, "Start")
    expect(chore(phone, "dishwasher").locator(".pill")).to_have_text("running")
    nodes = psutil.Process(house.up.pid).children()
    executor = next(node for node in nodes if "ors3d_ros.nodes.executor" in node.cmdline())
    house.up.send_signal(signal.SIGSTOP)  # so that it is not started again at once
    try:
        executor.kill()
        expect(region(phone, "The agent is not running")).to_be_visible(timeout=10_000)
        expect(region(phone, "Chores")).to_have_count(0)
    finally:
        house.up.send_signal(signal.SIGCONT)
    expect(phone.locator("#status")).to_have_text("Paused")
    expect(region(house.laptop, "Alarm")).to_contain_text("overdue", timeout=200_000)
    phone.reload()
    tap(phone, "I have seen to it")
    expect(region(house.laptop, "Alarm")).to_have_count(0)
    tap(phone, "Mark done", exact=False)
    expect(chore(phone, "giraffe")).to_contain_text("A person did it")


def test_a_chore_that_failed_can_be_tried_again(house, phone):
    house.graph.client.tell("cancel_all")
    tap(phone, "Resume")
    goal = house.graph.client.follow(msg.Goal, "goal")
    plan(phone, "Wipe the desk (60 minutes).")
    tap(phone, "Start")
    status = house.graph.client.follow(msg.TaskStatus, "task_status")

    def fail_it():
        if goal and goal[0].active:
            request = srv.ReportStep.Request(
                goal_id=goal.pop().id, outcome=srv.ReportStep.Request.FAILED
            )
            house.graph.client.call(srv.ReportStep, "report_step", request)
        return status and [own.state for own in status[0].subtasks] == ["failed"]

    house.graph.wait_for(fail_it, 120)
    expect(chore(phone, "desk")).to_contain_text("reported as failed")
    tap(phone, "Retry", exact=False)
    expect(chore(phone, "desk").locator(".pill")).to_have_text("in hand")
    come_to_rest(phone)
