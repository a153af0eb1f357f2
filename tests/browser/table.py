from functools import partial

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

AXE_CORE = Axe().axe_script
SIZES = [
    (320, 568), (360, 640), (375, 553), (390, 844), (568, 320), (844, 390), (768, 1024),
    (1024, 768), (1280, 720), (1366, 620), (2560, 1440),
]  # fmt: skip
AUDITED = [(360, 640), (1280, 720)]
# The page takes its fonts from the system. Each pair is for the text and for the headings.
FONTS = {
    "wide": ("DejaVu Sans", "DejaVu Serif"),
    "narrow": ("Nimbus Roman", "Nimbus Roman"),
    "Palatino": ("Nimbus Sans", "P052"),
}


class Table:
    """A page at a table, worked as a person would work it."""

    def __init__(self, page, name):
        self.page, self.errors, self.requests = page, [], []
        self.last_key = None
        self.stand = "Stay" if name in ("classic", "simple") else "Stand"
        page.set_default_timeout(15_000)
        expect.set_options(timeout=15_000)
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", lambda m: "Content Security" in m.text and self.errors.append(m.text))
        page.on("request", lambda request: self.requests.append(request))
        page.goto(f"/table/{name}/")
        self.dialog = page.get_by_role("dialog")
        self.tally = page.locator("#tally")
        self.mark = page.locator("#fair .mark")
        self.messages = page.get_by_role("group", name="Messages")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self._answered(self.button(name).click)

    def hurry(self, *selectors):
        """Press without waiting out the guards against a double tap, which have their own tests."""
        for selector in selectors:
            self._answered(partial(self.page.locator(selector).dispatch_event, "click"))

    def key(self, *keys):
        for key in keys:
            if key == self.last_key:
                self.page.wait_for_timeout(470)  # Sooner would be a bounce.
            if key == "Enter":
                expect(self.page.locator("[data-early]")).to_have_count(0)
            self.last_key = key
            self._answered(lambda key=key: self.page.keyboard.press(key))

    def _answered(self, act):
        self.page.locator("#felt").evaluate("felt => felt.dataset.old = ''")
        act()
        expect(self.page.locator("#felt:not([data-old], .dealing)")).to_be_visible()

    def finish(self):
        for _ in range(10):
            if self.page.locator("#deal").count():
                return
            self.hurry("#decline, #stay")
        raise AssertionError("The round doesn't end.")

    def play(self, rounds=1):
        for _ in range(rounds):
            self.hurry("#deal")
            self.finish()

    def open_panel(self):
        self.tap("#fair")
        expect(self.page.locator("#fairness[open]:not([data-early])")).to_be_visible()

    def tap(self, selector):
        """By its place, since the dialog between rounds may lie over it."""
        expect(self.page.locator("[data-early], .dealing")).to_have_count(0)
        box = self.page.locator(selector).bounding_box()
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def choose(self, **settings):
        """In the sheet. Each is a control's id, with True or False for a switch."""
        self.tap("#open-settings")
        for name, value in settings.items():
            control = self.page.locator(f"#settings #{name}")
            if not control.is_visible():
                self.page.get_by_text("Counting cards").click()
            control.set_checked(value) if isinstance(value, bool) else control.select_option(value)
        done = self.button("Done").click
        self._answered(done) if settings.keys() - {"speed", "sound"} else done()

    def new_shoe(self):
        self.open_panel()
        self.press("New shoe")

    def set_seed(self, seed):
        self.open_panel()
        self.page.get_by_label("Your seed").fill(seed)
        self.button("Close").click()

    def see_check(self):
        """Gives the verdict."""
        self.open_panel()
        self.page.get_by_role("link", name="See the check").click()
        return self.page.locator("#verdict")

    def cards(self, whose):
        hand = self.page.get_by_role("region", name=f"{whose}'s hand")
        return [card.get_attribute("aria-label") for card in hand.get_by_role("img").all()]

    def points(self, whose):
        return self.page.get_by_text(f"{whose} points:").locator("..")

    def box(self, selector):
        return self.page.locator(selector).evaluate("e => e.getBoundingClientRect().toJSON()")

    @property
    def counts(self):
        """The lines of the Fair shuffle panel."""
        return self.page.locator("#counts li").all_text_contents()

    @property
    def posts(self):
        return [r.url.split("/")[-2] for r in self.requests if r.method == "POST"]

    def assert_accessible(self):
        expect(self.page.locator("[data-early]")).to_have_count(0)
        if not self.page.evaluate("Boolean(window.axe)"):
            self.page.evaluate(AXE_CORE)
        assert self.page.evaluate(_VIOLATIONS) == []

    def assert_fits(self, *, upright=True):
        """No sideways scroll, 44 px targets, 12 px text, and with `upright` all on the screen."""
        problems = self.page.evaluate(_IN_EACH_FONT, [FONTS | {"its own": ("", "")}, upright])
        assert not any(problems.values()), (self.page.viewport_size, problems)

    def assert_suits(self, sizes=SIZES, **options):
        """The page as it stands fits each screen, and passes axe-core on a phone and a laptop."""
        own = self.page.viewport_size
        for size in sizes:
            self.page.set_viewport_size({"width": size[0], "height": size[1]})
            self.assert_fits(**options)
            if size in AUDITED:
                self.assert_accessible()
        self.page.set_viewport_size(own)


# Only the violations: the rest of the results take longer to send than the audit does.
_VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.map(
  ({ id, nodes }) => [id, nodes.map(({ html, failureSummary }) => `${html}: ${failureSummary}`)])"""
_MISFITS = """upright => {
  const found = [], root = document.documentElement;
  const say = (e, why) => found.push(`${e.tagName} ${e.className.baseVal ?? e.className} ` +
    `${e.textContent.trim().slice(0, 20)}: ${why}`);
  if (root.scrollWidth > innerWidth) say(root, "scrolls sideways");
  if (upright && root.scrollHeight > innerHeight) say(root, "scrolls");
  const parts = "a, button, input, .card, .points, .aside, dialog, #tally";
  for (const e of document.querySelectorAll(parts)) {
    // A link in a sentence, or one of a chart's eleven columns, can't be 44 px.
    if (!e.checkVisibility() || e.matches("p > a:not(.button), .offer li a, .chart a")) continue;
    const target = e.matches("[type=checkbox], [type=radio]") ? e.closest("label") : e;
    const box = target.getBoundingClientRect();
    if (e.matches("a, button, input") && Math.min(box.width, box.height) < 43.9) say(e, "is small");
    if (box.left < 0 || box.right > innerWidth) say(e, "is off the side");
    const scrolled = e.parentElement.closest("dialog, .middle");
    if (upright && !scrolled && (box.top < 0 || box.bottom > innerHeight + 0.5))
      say(e, "is off the screen");
    if (e.matches("dialog, .button, #bet, #tally") && e.scrollWidth > e.clientWidth)
      say(e, "is cut off");
    if (e.matches(".result") && e.scrollHeight > e.clientHeight) say(e, "scrolls");
  }
  for (const e of document.querySelectorAll("body *")) {
    const hasText = [...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim());
    const size = parseFloat(getComputedStyle(e).fontSize) * (e.getScreenCTM?.()?.a ?? 1);
    if (hasText && e.checkVisibility() && size < 11.99) say(e, `has text of ${size} px`);
  }
  // Nothing lies on a card's corner index, or on a hand's points.
  const covers = [...document.querySelectorAll(".result[open], .middle, .controls .button, .bank")];
  for (const e of document.querySelectorAll(".slot, .points")) {
    const a = e.getBoundingClientRect(), card = e.firstElementChild.getBoundingClientRect();
    if (e.matches(".slot") && a.width < card.width * 0.21) say(e, "hides its index");
    const bottom = e.matches(".slot") ? a.top + a.height * 0.32 : a.bottom;
    const labels = e.matches(".slot") ? [...document.querySelectorAll(".points, .fate")] : [];
    for (const b of [...covers, ...labels].map((cover) => cover.getBoundingClientRect()))
      if (b.left < a.right && a.left < b.right && b.top + 1 < bottom && a.top + 1 < b.bottom)
        say(e, "is covered");
  }
  return found;
}"""
# The page's own fonts come last, and stay.
_IN_EACH_FONT = f"""([fonts, upright]) => {{
  const {{ style }} = document.documentElement, problems = {{}};
  for (const [name, [text, headings]] of Object.entries(fonts)) {{
    style.fontFamily = text && `"${{text}}", sans-serif`;
    style.setProperty("--serif", headings && `"${{headings}}", serif`);
    problems[name] = ({_MISFITS})(upright);
  }}
  return problems;
}}"""
