"""Frames that are drawn ahead are the live ones, and drawing them leaves a scene as it was."""

import asyncio
import gc
import random
import threading
from types import SimpleNamespace

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from course_utils import explore
from course_utils.explore import ahead, layers
from course_utils.explore.catalogue import all_scenes, find_scene
from course_utils.explore.scene import Scene, checkbox, moving, panels, slider
from course_utils.explore.widget import Explorer
from tests.lesson_cells import undrawn

SCENES = [
    pytest.param(name, id=f"{find_scene(name).__module__.split('.')[2][1:3]}-{name}")
    for name in all_scenes()
]


def listen(explorer):
    sent = []
    explorer.picture.send = sent.append
    return sent


def request(explorer, key, positions):
    wanted = {"slider": list(explorer.ahead.sliders).index(key), "ticket": 1}
    message = {"at": explorer.ahead.positions(), "wanted": [wanted | {"positions": positions}]}
    explorer.ahead.receive(explorer.picture, message, [])


def held(explorer, key, positions):
    """The frames that the browser would be sent, by position."""
    sent = listen(explorer)

    async def wait():
        request(explorer, key, positions)
        while explorer.ahead.timer:
            await asyncio.sleep(0)

    asyncio.run(wait())
    background = {"background": explorer.picture.background}
    return {message["position"]: background | message["frame"] for message in sent}


def live(explorer):
    frame = explorer.picture.get_state("frame")["frame"]
    parts = {part: frame[part] for part in ("svg", "text", "handles")}
    return parts | {"background": explorer.picture.background}


def small(change, figure=None, **controls):
    """An explorer of one line and one slider. `change(n, line)` does the scene's own work."""
    figure = figure or panels(1)[0]
    line = moving(figure.axes[0])
    line.set_data([0, 0.5], [0, 0.5])

    def update(n, **_):
        return str(change(n, line))

    return Explorer(Scene(figure, update, "A line.", {"n": slider("n", 1, 0, 4), **controls}))


@pytest.fixture
def no_background():
    with undrawn():
        yield


@pytest.mark.slow
@pytest.mark.parametrize("name", SCENES)
def test_each_slider_is_drawn_ahead_as_it_is_live_and_the_scene_is_unchanged(name, no_background):
    explorer, plain = (Explorer(find_scene(name)()) for _ in range(2))
    rng = random.Random(0)
    for serial, (key, control) in enumerate(explorer.ahead.sliders.items()):
        if explorer.scene.drag:
            explorer.picture.drag = plain.picture.drag = [serial, 0, 150 + 20 * serial, 100]
        if hasattr(control, "options"):
            trait, grid = "index", list(range(len(control.options)))
        else:
            count = int((control.max - control.min) / control.step + 1e-9) + 1
            trait, grid = "value", [round(control.min + k * control.step, 9) for k in range(count)]
        positions = rng.sample([p for p in grid if p != ahead.position(control)], 2)
        result, values = explorer.result(), explorer.scene.values()

        frames = held(explorer, key, positions)

        assert explorer.result() is result and explorer.scene.values() == values
        assert layers.foreground(explorer.scene.figure) == plain.picture.frame["svg"]
        assert not explorer.scene.figure.stale
        explorer.draw()
        assert live(explorer) == live(plain)
        for position in positions:
            for each in (explorer, plain):
                setattr(each.scene.controls[key], trait, position)
            assert frames[position] == live(explorer) == live(plain)


def test_a_dragged_point_outlives_the_frames_of_the_slider_that_would_reset_it(no_background):
    explorer = explore.curve_fit()
    untouched = live(explorer)
    explorer.picture.drag = [1, 4, 150, 40]
    dragged = live(explorer)
    assert held(explorer, "N", [11, 9, 10])[10] == untouched != dragged
    assert held(explorer, "M", [4, 2, 3])[3] == dragged
    explorer.draw()
    assert live(explorer) == dragged


@pytest.mark.slow
def test_the_workbench_is_drawn_ahead_on_a_large_table_and_keeps_its_result(no_background):
    x, y = np.random.default_rng(0).random((2, 90_000))
    table = pd.DataFrame({"x": x, "y": y, "id": [f"s{row // 3}" for row in range(len(x))]})
    explorer = explore.your_table(table, "x", "y", group="id")
    study = explorer.result()
    frames = held(explorer, "M", [2, 0])
    explorer.scene.controls["M"].value = 2
    assert frames[2] == live(explorer) and explorer.result() is study


@pytest.mark.slow
@pytest.mark.parametrize(("name", "key"), [("adjust_or_not", "a"), ("bowl_slice", "angle")])
def test_panels_of_equal_aspect_are_drawn_ahead_between_still_pictures(name, key):
    explorer = getattr(explore, name)()
    explorer.still()
    frames = held(explorer, key, [0, 1.25])
    explorer.still()
    explorer.scene.controls[key].value = 0
    assert frames[0] == live(explorer)


def test_a_background_is_drawn_ahead_whatever_came_before():
    explorer = small(lambda n, line: line.axes.set_ylim(0, 100**n))
    before = live(explorer)
    frames = held(explorer, "n", [3, 0])
    assert live(explorer) == before and explorer.scene.figure.axes[0].get_ylim() == (0, 100)
    for n in (0, 3):
        explorer.scene.controls["n"].value = n
        assert frames[n] == live(explorer) != before


def remembering():
    """Scenes with a history, each with a way to read it."""
    seen, rng, total, table = (
        [],
        np.random.default_rng(0),
        np.zeros(10**6),
        pd.DataFrame({"n": [0]}),
    )
    most, count = SimpleNamespace(n=0), 0

    def counter(n, line):
        nonlocal count
        count += 1
        return count

    def large_array(n, line):
        total[0] += n
        return total[0]

    def data_frame(n, line):
        table.loc[0, "n"] += n
        return table["n"][0]

    def record(n, line):
        most.n = max(most.n, n)
        return most.n

    return {
        "list": (lambda n, _: seen.append(n) or seen, lambda: list(seen)),
        "generator": (lambda n, _: rng.random(), lambda: rng.bit_generator.state),
        "numpy": (lambda n, _: np.random.random(), lambda: np.random.get_state()[2]),  # noqa: NPY002
        "random": (lambda n, _: random.random(), random.getstate),
        "counter": (counter, lambda: count),
        "large array": (large_array, lambda: total[0]),
        "data frame": (data_frame, lambda: table["n"][0]),
        "record": (record, lambda: most.n),
        "trail": (lambda n, line: line.set_data(2 * [[*line.get_xdata(), n / 99]]), lambda: 0),
        "colour": (lambda n, line: n == 4 and line.set_color("red"), lambda: 0),
    }


@pytest.mark.parametrize("kind", remembering())
def test_a_scene_with_a_history_keeps_it_and_stays_live(kind, no_background):
    change, read = remembering()[kind]
    explorer = small(change)
    state, marks = read(), layers.foreground(explorer.scene.figure)
    assert held(explorer, "n", [2, 0, 1, 3, 4]) == {}
    assert read() == state and layers.foreground(explorer.scene.figure) == marks


def test_a_scene_that_cannot_be_copied_stays_live(no_background):
    lock = threading.Lock()
    explorer = small(lambda n, _: (lock.locked(), n))
    assert held(explorer, "n", [2, 0]) == {}
    explorer.scene.controls["n"].value = 2
    assert explorer.picture.frame["text"] == "(False, 2)"


def test_frames_set_no_control_print_nothing_and_leave_errors_to_the_live_one(
    no_background, capsys
):
    tick = checkbox("large")

    def change(n, line):
        print(n)
        tick.value = n > 2
        return 12 // n

    explorer = small(change, figure=plt.subplots()[0], tick=tick)
    figures = plt.get_fignums()
    frames = held(explorer, "n", [2, 0, 3, 4])
    assert {n: frame["text"] for n, frame in frames.items()} == {2: "6", 3: "4", 4: "3"}
    assert not tick.value and capsys.readouterr().out == "1\n" and plt.get_fignums() == figures
    plt.close(explorer.scene.figure)


def test_nothing_is_copied_until_asked_and_no_frame_enters_the_widgets_state(no_background):
    explorer = small(lambda n, _: n)
    explorer.scene.controls["n"].value = 2
    assert not explorer.ahead.twin.copies
    state = explorer.picture.get_state()
    assert len(held(explorer, "n", [3, 1])) == 2 and explorer.picture.get_state() == state


def test_no_garbage_is_collected_while_a_frame_is_drawn_ahead(no_background):
    explorer = small(lambda n, _: n == 1 or gc.isenabled())
    assert held(explorer, "n", [2])[2]["text"] == "False" and gc.isenabled()


def test_an_interrupted_frame_says_so_and_the_next_is_drawn(no_background):
    def change(n, line):
        if n == 2:
            raise KeyboardInterrupt
        return n

    explorer = small(change)
    for n, text in [(2, "KeyboardInterrupt\n"), (3, "3")]:
        explorer.scene.controls["n"].value = n
        assert explorer.picture.frame["text"] == text


def test_frames_come_one_to_a_turn_and_stop_when_another_control_changes(no_background):
    explorer = small(lambda n, _: n, tick=checkbox("tick"))
    sent = listen(explorer)

    async def interrupt():
        request(explorer, "n", [2, 0, 1, 3, 4])
        while not sent:
            await asyncio.sleep(0)
        explorer.scene.controls["tick"].value = True
        assert explorer.ahead.timer is None
        await asyncio.sleep(10 * ahead.PAUSE)

    asyncio.run(interrupt())
    assert sent[0]["position"] == 2 and sent[1:] == [{"outdated": True}]
