// Show a chart's cell without leaving the page. If that fails, its link still leads there.
import "./house-rules.js";
import "./game.js";
import "./print.js";

const $ = (selector) => document.querySelector(selector);
let latest;

function mark(link) {
  $(".chart .marked a")?.removeAttribute("aria-current");
  $(".chart .marked")?.classList.remove("marked");
  link?.setAttribute("aria-current", "true");
  link?.parentNode.classList.add("marked");
}

function close() {
  $(".chart .marked a")?.focus();
  mark(null);
  $("#cell").hidden = true;
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest(".chart a, [data-close]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (link.matches("[data-close]")) return close();
  mark((latest = link));
  const response = await fetch(link.href, { headers: { "X-Requested-With": "fetch" } }).catch(() => null);
  if (!response?.ok) return location.assign(link.href);
  const html = await response.text();
  if (link !== latest) return;
  $("#cell").outerHTML = html;
  $("#cell").focus({ preventScroll: true });
  link.scrollIntoView({ block: "nearest" });
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && close());
