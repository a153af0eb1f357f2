// Keep the chart on this page for reading offline. Only its markup is kept, never a script.
import { recall, remember } from "../storage.js";

const MOST = 12;
const { content: game, dataset } = document.querySelector("meta[name=chart]");

const chart = document.getElementById("chart").cloneNode(true);
for (const part of chart.querySelectorAll(".buttons, p.unprinted, .rings")) part.remove();
for (const link of chart.querySelectorAll("a")) link.replaceWith(...link.childNodes);
for (const cell of chart.querySelectorAll("td")) cell.classList.remove("marked", "differs");
chart.querySelector(".printed")?.classList.remove("printed");

const saved = { game, name: dataset.name, url: location.pathname + location.search, html: chart.innerHTML };
const others = (recall("charts") ?? []).filter((other) => other.game !== game);
remember("charts", [saved, ...others].slice(0, MOST));

// There is no worker without HTTPS, or in some private windows. Nothing is promised then.
navigator.serviceWorker
  ?.register(dataset.worker)
  .then(() => navigator.serviceWorker.ready)
  .then(() => {
    document.getElementById("saved-note").hidden = !localStorage.getItem("charts");
    // Or the browser may drop the charts when it is short of room, or after a week away.
    return navigator.storage?.persist?.();
  })
  .catch(() => {});
