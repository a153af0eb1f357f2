"""Real Chromium, against real `manage.py play` servers."""

import os
import shutil

import pytest
from django.conf import settings
from playwright.sync_api import Error, sync_playwright

from benchmarks.processes import Site
from tests.browser.table import Table

QUIET = [
    "--disable-background-networking", "--disable-component-update", "--disable-quic",
    "--disable-sync", "--no-first-run",
]  # fmt: skip


@pytest.fixture(scope="package")
def playwright():
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # It runs an event loop, beside which Django would refuse to use the database.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright


def launch(playwright, *preferred):
    names = [
        os.environ.get("CHROMIUM"),
        *preferred,
        "chromium",
        "chromium-browser",
        "google-chrome",
    ]
    path = next(filter(None, map(shutil.which, filter(None, names))), None)
    try:
        return playwright.chromium.launch(executable_path=path, args=QUIET)
    except Error:
        if path:
            raise
        pytest.skip("No Chromium: install it, or set CHROMIUM to its path.")


@pytest.fixture(scope="package")
def browser(playwright):
    """The headless shell draws no window of its own, which saves a second for each test."""
    with launch(playwright, "chromium-headless-shell") as browser:
        yield browser


@pytest.fixture(scope="package")
def stacked_site(browser, deck_server):
    with Site(
        settings.DATA_DIR, workers=1, DECK_SOURCE="api", DECK_API_URL=deck_server.url
    ) as site:
        yield site


@pytest.fixture(scope="package")
def local_site(browser):
    with Site(settings.DATA_DIR, workers=1) as site:
        yield site


@pytest.fixture
def sit(request, browser, deck_server):
    """Open a table in a new browser. `top` stacks the deck; without it the shuffle is local."""
    tables = []

    def open_table(name="classic", top=None, size=(1280, 720), site=None, **options):
        site = site or request.getfixturevalue("local_site" if top is None else "stacked_site")
        deck_server.reset()
        deck_server.top = top
        options = {"reduced_motion": "reduce", "base_url": site.url} | options
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        tables.append(Table(context.new_page(), name))
        return tables[-1]

    yield open_table
    for table in tables:
        table.page.context.close()
    assert [error for table in tables for error in table.errors] == []
