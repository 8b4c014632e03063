"""What a browser test needs: without it the test is skipped, or fails if `CI` is set."""

import importlib.util
import os

import pytest


def require(present, reason, **options):
    if not present:
        assert not os.environ.get("CI"), reason
        pytest.skip(reason, **options)


def require_site_extra():
    present = all(map(importlib.util.find_spec, ["math_core", "ziamath"]))
    require(present, "the `site` extra is not installed", allow_module_level=True)
