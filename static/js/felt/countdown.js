// Show the countdown's cards one at a time. Without a script they all lie face up.
import { announce } from "./messages.js";
import { recall, remember } from "../storage.js";

// The answers wait until the tapping has stopped for this long, as they come under the thumb.
const PAUSE_MS = 500;
const $ = (selector) => document.querySelector(selector);

/** Called with each new felt. */
export function begin() {
  if (!$(".pile")) return;
  const question = $("#asking").textContent;
  const cards = [...$(".pile").children];
  const moves = $("#moves");
  // A reload goes on from the same card.
  const [deck, place] = [$("#felt").dataset.url, recall("countdown")];
  let turned = place?.deck === deck ? place.turned : 0;
  let timer;

  function turn() {
    const isOver = turned === cards.length;
    remember("countdown", { deck, turned });
    cards.forEach((card, at) => (card.hidden = at !== turned));
    $(".top progress").value = turned;
    $("#asking").textContent = isOver ? question : `Card ${turned + 1} of ${cards.length}`;
    [moves.hidden, $("#turning").hidden] = [!isOver, isOver];
    announce([isOver ? question : cards[turned++].firstElementChild.getAttribute("aria-label")]);
    if (isOver) wait();
  }

  function wait() {
    moves.inert = true;
    clearTimeout(timer);
    timer = setTimeout(() => Object.assign(moves, { inert: false }).focus(), PAUSE_MS);
  }

  $(".pile").classList.add("single");
  $(".pile").removeAttribute("tabindex");
  for (const part of [$("#turn"), $(".pile")]) part.addEventListener("click", () => moves.hidden && turn());
  $("#controls").addEventListener("pointerdown", () => moves.inert && wait());
  turn();
  $("#turn").focus();
}
