"""One built site for all the tests of the website. COURSE_SITE names a build to test instead."""

import os
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote

import pytest
from filelock import FileLock
from playwright.sync_api import expect

from course_tools.cli import main
from tests import lab
from tests.browser.needs import require, require_site_extra
from tests.static_server import serve

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    if "COURSE_SITE" in os.environ:
        return Path(os.environ["COURSE_SITE"]).resolve()
    require_site_extra()
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    folder = shared / "www" / "mes leçons"
    with FileLock(shared / "www.lock"):
        if not folder.exists():
            main(["site", "--out", str(folder)])
    return folder


@pytest.fixture(scope="session")
def with_python(site):
    require(
        (site / "editor").exists(), "the site was built without Python: it needs npm and a network"
    )


# For a module, since other tests start a Playwright of their own, and a thread can hold only one.
@pytest.fixture(scope="module")
def chromium():
    require(lab.CHROMIUM, lab.NO_BROWSER)
    with lab.browser() as page:
        yield page.context.browser


@pytest.fixture(scope="module")
def home(chromium, site):
    """The site's address, which is under a sub-path."""
    with serve(site.parent) as address:
        yield f"{address}{site.name}/"


@pytest.fixture
def page(chromium, home, site):
    """A first visit. Whatever the test does, no script may fail and no request leave the site."""
    page = chromium.new_page(viewport={"width": 1280, "height": 1000}, base_url=home)
    faults, requests = [], []
    page.on("pageerror", faults.append)
    page.on("response", lambda response: response.status >= 400 and faults.append(response.url))
    page.on("request", lambda request: requests.append(unquote(request.url)))
    yield page
    page.close()
    assert faults == []
    assert [r for r in requests if not r.startswith((home, unquote(site.as_uri()), "data:"))] == []


@pytest.fixture(scope="session")
def axe(tmp_path_factory):
    require(npm := shutil.which("npm"), "no npm on PATH to fetch axe-core with")
    folder = tmp_path_factory.mktemp("axe")
    shutil.copy(Path(__file__).parents[2] / "package.json", folder)
    command = [npm, "install", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]
    fetched = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    require(fetched.returncode == 0, f"npm could not fetch axe-core: {fetched.stderr}")
    return folder / "node_modules/axe-core/axe.min.js"
