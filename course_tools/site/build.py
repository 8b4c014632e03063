"""Builds the whole site in a temporary folder, and publishes it only if it is sound."""

import json
import os
import re
import shutil
import tempfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote

from nbformat import NotebookNode

from course_tools.building import notebook_path, source_paths
from course_tools.lessons import NOTEBOOKS
from course_tools.site import (
    answering,
    archive,
    asks,
    front,
    markup,
    publishing,
    running,
    runtime,
    stock,
    work,
)
from course_tools.site.pages import TEMPLATES, Page
from course_utils.explore.widget import Picture

STATIC = Path(__file__).with_name("static")


def build(out: Path) -> None:
    publishing.check_destination(out)
    notebooks = {notebook_path(source): running.read(source) for source in source_paths()}
    with tempfile.TemporaryDirectory() as draft:
        python = runtime.prepare()
        # Each thread waits on a kernel of its own. If one fails, `map` cancels those not yet started.
        with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
            pictures = pool.submit(stock.files)
            pages = list(pool.map(make_page, notebooks, notebooks.values()))
        save(pictures.result() | work.files(pages), Path(draft))
        write(pages, Path(draft))
        runtime.write(python, answering.surroundings(notebooks.values()), Path(draft))
        publishing.check_links(Path(draft))
        publishing.publish(Path(draft), out)


def make_page(path: Path, notebook: NotebookNode) -> Page:
    running.run(notebook)
    asks.check(path.stem, notebook)
    place = PurePosixPath(path.relative_to(NOTEBOOKS).as_posix())
    page = Page(place.with_suffix(".html"), notebook)
    print(f"built {page.path}", flush=True)
    return page


def save(files: Mapping[Any, bytes], folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def write(pages: list[Page], folder: Path) -> None:
    archive_name, course = archive.course()
    (folder / archive_name).write_bytes(course)
    shown = front.content(pages) | {"archive": archive_name, "megabytes": round(len(course) / 1e6)}
    documents = {
        name: TEMPLATES.get_template(name).render(shown, pages=pages, page=None, root="")
        for name in ("index.html", "search.html")
    }
    for page in pages:
        documents[str(page.path)] = TEMPLATES.get_template("lesson.html").render(
            pages=pages, page=page, root="../" * len(page.path.parent.parts)
        )
    index = [
        {
            "page": page.title,
            "address": f"{page.path}#{quote(section['id'])}",
            "heading": section["heading"],
            "text": section["text"],
        }
        for page in pages
        for section in page.terms + page.sections
    ]
    texts = documents | {
        "static/sections.js": f"const SECTIONS = {json.dumps(index, ensure_ascii=False)};\n",
        "static/widget.css": str(Picture._css),
    }
    files = {Path(name): text.encode() for name, text in texts.items()}
    files |= {Path(name): content for page in pages for name, content in page.files.items()}

    shutil.copytree(STATIC, folder / "static", dirs_exist_ok=True)
    save(files, folder)
    formulas = re.findall("<math.*?</math>", "".join(documents.values()), re.DOTALL)
    markup.write_font(set(unescape("".join(formulas))), folder / "static/maths.woff")
