"""Run by each of nbval's kernels as it starts. nbval ignores pixels, so none are painted."""


def _paint_no_pixels():
    from matplotlib.figure import Figure
    from PIL import Image

    def save_blank(figure, file, format, dpi, **_):
        if figure.get_constrained_layout():  # an explorer is already laid out, and drawn as SVG
            figure.draw_without_rendering()
        Image.new("RGB", (int(figure.get_figwidth() * dpi), 1)).save(file, format)

    Figure.savefig = save_blank


def _store_as_built():
    import os

    os.environ["COURSE_BUILDING"] = "1"


_paint_no_pixels()
_store_as_built()
