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
if (charts.length) show(charts.find((chart) => chart.url === location.pathname + location.search) ?? charts[0]);
