// The offline page: show the charts that save-chart.js has kept.
import { recall } from "../storage.js";

const $ = (selector) => document.querySelector(selector);
const charts = recall("charts") ?? [];

function show(chart) {
  $("#chart").innerHTML = chart.html;
  $("#chart").hidden = false;
  $("#saved [aria-current]")?.removeAttribute("aria-current");
  buttons[charts.indexOf(chart)].setAttribute("aria-current", "true");
}

const buttons = charts.map((chart) =>
  Object.assign(document.createElement("button"), { className: "button", textContent: chart.name, onclick: () => show(chart) }),
);
$("#saved").append(...buttons);
$("#none").hidden = charts.length > 0;
const exact = charts.find(({ url }) => url === location.pathname + location.search);
const alike = charts.find(({ url }) => url.startsWith(`${location.pathname}?`));
if (charts.length) show(exact ?? alike ?? charts[0]);
