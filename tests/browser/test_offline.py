"""Installing the site, charts offline, and an upgrade."""

import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from playwright.sync_api import expect

from benchmarks.processes import ROOT, Site
from tests.browser.conftest import launch

CACHED = """async () => {
  const opened = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
  return (await Promise.all(opened.map((cache) => cache.keys()))).flat().map(({ url }) => url);
}"""
ACTIVE = """async () => {
  const { active } = await navigator.serviceWorker.ready;
  while (active.state !== "activated") await new Promise((done) => setTimeout(done, 20));
}"""


@pytest.fixture
def site(browser, tmp_path):
    """With static files of its own, which a test may edit as an upgrade would."""
    shutil.copytree(ROOT / "static", tmp_path / "sources")
    shutil.copytree(settings.STATIC_ROOT, tmp_path / "static")
    (tmp_path / "upgradable.py").write_text(
        f"from blackjack_site.settings import *\nSTATICFILES_DIRS = [{str(tmp_path / 'sources')!r}]"
    )
    with Site(
        tmp_path, workers=1, DJANGO_SETTINGS_MODULE="upgradable", PYTHONPATH=str(tmp_path)
    ) as site:
        yield site


def test_chromium_finds_the_site_installable(playwright, local_site):
    with launch(playwright) as whole_browser:  # The headless shell installs nothing.
        page = whole_browser.new_page()
        page.goto(local_site.url)
        session = page.context.new_cdp_session(page)
        assert session.send("Page.getAppManifest")["errors"] == []
        errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}


def test_the_icons_have_their_stated_sizes(sit):
    page = sit().page
    for icon in page.request.get("/manifest.webmanifest").json()["icons"]:
        side = int.from_bytes(page.request.get(icon["src"]).body()[16:20])
        assert icon["sizes"] == f"{side}x{side}"


def test_opened_charts_can_be_read_offline_and_an_upgrade_leaves_no_old_script(sit, site, tmp_path):
    table = sit(site=site, size=(390, 844))
    page = table.page
    for url in ("/strategy/?soft17=hit&rsa=yes", "/strategy/?table=classic"):
        page.goto(url)
    page.evaluate(ACTIVE)
    before = page.evaluate(CACHED)

    site.stop()
    page.goto("/strategy/?soft17=hit&rsa=yes")
    expect(page.get_by_role("heading", name="Las Vegas 3:2 chart")).to_be_visible()
    expect(page.locator("td.double").first).to_have_css("background-color", "rgb(29, 122, 69)")
    table.assert_fits(upright=False)
    table.assert_accessible()
    page.goto("/")
    table.button("Classic").click()
    expect(page.get_by_role("heading", name="Classic chart")).to_be_visible()

    with (tmp_path / "sources/js/storage.js").open("a") as script:
        script.write("document.title = 'Upgraded';\n")
    site.start()
    page.get_by_role("link", name="Try again").click()
    expect(page).to_have_title("Upgraded")
    page.evaluate("async () => (await navigator.serviceWorker.ready).update().then(() => {})")
    (old,) = (url for url in before if "/storage." in url)
    for _ in range(100):
        if old not in page.evaluate(CACHED):
            break
        page.wait_for_timeout(100)
    assert old not in page.evaluate(CACHED)
    page.evaluate(ACTIVE)

    site.stop()
    page.goto("/learn/")
    expect(page).to_have_title("Upgraded")
    expect(page.get_by_role("heading", name="Classic chart")).to_be_visible()


@pytest.mark.parametrize("trouble", ["502", "silence"])
def test_saved_charts_open_behind_a_failing_proxy_or_a_weak_signal(sit, site, trouble):
    page, over = sit(site=site).page, threading.Event()
    for url in ("/strategy/?decks=4", "/strategy/?decks=4&soft17=hit"):
        page.goto(url)
        expect(page.get_by_text("This chart is saved on this device")).to_be_visible()
    page.evaluate(ACTIVE)
    site.stop()

    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            over.wait() if trouble == "silence" else self.send_error(502)

        do_HEAD = do_GET

    with ThreadingHTTPServer(("127.0.0.1", urlsplit(site.url).port), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever).start()
        try:
            page.goto("/learn/", timeout=30_000)
            names = ["4 decks · Dealer hits soft 17", "4 decks"]
            expect(page.locator("#saved button")).to_have_text(names)
        finally:
            over.set()
            proxy.shutdown()


def test_offline_reading_is_promised_only_with_a_service_worker(sit):
    page = sit().page
    page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    page.goto("/strategy/")
    page.wait_for_function("() => window.asked")
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    page.reload(wait_until="networkidle")
    expect(page.locator("#saved-note")).to_be_hidden()
