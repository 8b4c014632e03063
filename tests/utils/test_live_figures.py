"""The mechanism under every explorer."""

import pytest

from course_utils import explore
from course_utils.explore.scene import Scene, moving, panels, slider
from course_utils.explore.widget import Explorer


@pytest.fixture
def explorer():
    figure, (ax,) = panels(1)
    line = moving(ax, color="black")

    def update(n):
        line.set_data([0, 0.05], [0, 1 / (20 * (3 - n))])
        if n == 2:
            ax.set_title("changed")
        return f"n is {n}"

    return Explorer(Scene(figure, update, "A line.", {"n": slider("n", 0, 0, 3)}))


def test_the_background_is_sent_again_only_when_it_changes(explorer):
    explorer._repr_mimebundle_()
    background, frame = explorer.picture.background, explorer.picture.frame
    explorer.scene.controls["n"].value = 1
    assert explorer.picture.background is background and explorer.picture.frame != frame
    explorer.scene.controls["n"].value = 2
    assert "changed" in explorer.picture.background


def test_an_error_is_shown_and_then_cleared(explorer):
    explorer.scene.controls["n"].value = 3
    assert explorer.picture.frame["error"] and "ZeroDivisionError" in explorer.picture.frame["text"]
    explorer.scene.controls["n"].value = 1
    assert explorer.picture.frame["text"] == "n is 1" and "error" not in explorer.picture.frame


def test_layers_follow_the_theme_and_style_nothing_else(explorer):
    for layer in (explorer.picture.background, explorer.picture.frame["svg"]):
        assert "currentColor" in layer and "#000000" not in layer and "<style" not in layer


def test_making_the_still_picture_does_not_move_the_layers():
    explorer = explore.curve_fit()
    frame = explorer.picture.frame
    bundle, _ = explorer.still()
    explorer.draw()
    assert explorer.picture.frame == frame
    assert "image/png" in bundle


def test_a_setting_out_of_range_or_a_wrong_name_is_refused():
    with pytest.raises(ValueError, match="M must be a whole number from 0 to 9"):
        explore.curve_fit(M=12)
    with pytest.raises(AttributeError, match=r"'curvefit'.*dir\(explore\)"):
        explore.curvefit()
