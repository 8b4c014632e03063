"""The picture of an explorer that a saved notebook keeps."""

from unittest import mock

import ipywidgets as widgets
import pytest

from course_tools import server
from course_utils.explore import stored
from course_utils.explore.scene import Scene, button, checkbox, moving, panels, slider


@pytest.fixture
def explorer():
    figure, (ax,) = panels(1, height=0.8)
    ax.set_axis_off()
    line = moving(ax)

    def update(height, **_):
        line.set_data([0, 0.05], [0, height / 20])
        return f"<{height}>"

    controls = {
        "height": slider("height", 0, 0, 1, 0.05),
        "tick": checkbox("tick"),
        "again": button("Again"),
        "pick": widgets.Dropdown(options=[("<i>", 1)], description="pick"),
        "some": widgets.SelectMultiple(options="abc", value=("a", "c"), description="some"),
        "empty": widgets.Text(description="empty"),
    }
    return stored.Stored(Scene(figure, update, "A line.", controls, still_at={"height": 1}))


@pytest.fixture
def display():
    with mock.patch.object(stored, "display") as display:
        yield display


def test_it_is_renewed_only_when_asked_for_and_behind(explorer, display):
    explorer._ipython_display_()
    explorer.picture.asked = 1
    explorer.scene.controls["height"].value = 0.5
    explorer.scene.controls["again"].click()
    assert display.call_count == 2 and explorer.picture.stored == [1, False]
    explorer.picture.asked = 2
    assert explorer.picture.stored == [2, True]
    _, first, second = display.call_args_list
    assert second.kwargs["update"] and second.kwargs["display_id"] == first.kwargs["display_id"]
    assert second.args[0]["image/png"] != first.args[0]["image/png"]
    words = "height: 0.50 · ☐ tick · Again × 1 · pick: &lt;i&gt; · some: a, c</strong>\n&lt;0.5&gt;"
    assert words in second.args[0]["text/html"]

    explorer.scene.controls["tick"].value = True
    explorer.result()
    assert "☑ tick" in display.call_args.args[0]["text/html"]


def test_only_a_shipped_picture_uses_still_at(explorer, monkeypatch):
    opening = explorer.still()[0]["image/png"]
    with monkeypatch.context() as patch:
        patch.setenv(stored.BUILDING, "1")
        shipped = explorer.still()[0]["image/png"]
    assert explorer.still()[0]["image/png"] == opening != shipped
    explorer.scene.controls["height"].value = 1
    assert explorer.still()[0]["image/png"] == shipped


def test_a_save_keeps_the_picture_alone_and_leaves_other_widgets(explorer, display):
    explorer._ipython_display_()
    own = {"data": widgets.IntSlider()._repr_mimebundle_()}
    live, still = ({"data": call.args[0]} for call in display.call_args_list)
    cells = [{"outputs": [{"text": "printed"}, live, still, own]}, {"source": "prose"}]
    server.keep_stills({"cells": cells})
    assert cells == [{"outputs": [{"text": "printed"}, still, own]}, {"source": "prose"}]
    assert server.WIDGET_VIEW in own["data"]
