// Show the countdown's cards one at a time. Without a script they all lie face up.
import { announce } from "./messages.js";
import { guard } from "./presses.js";

const $ = (selector) => document.querySelector(selector);

/** Called with each new felt. */
export function begin() {
  if (!$(".pile")) return;
  const question = $("#asking").textContent;
  const cards = [...$(".pile").children];
  let turned = 0;

  function turn() {
    const isOver = turned === cards.length;
    cards.forEach((card, place) => (card.hidden = place !== turned));
    $(".top progress").value = turned;
    $("#asking").textContent = isOver ? question : `Card ${turned + 1} of ${cards.length}`;
    [$("#moves").hidden, $("#turning").hidden] = [!isOver, isOver];
    announce([isOver ? question : cards[turned++].firstElementChild.getAttribute("aria-label")]);
    if (!isOver) return;
    $("#moves").focus();
    guard({ result: true });
  }

  $(".pile").classList.add("single");
  $(".pile").removeAttribute("tabindex");
  $("#turn").addEventListener("click", turn);
  turn();
  $("#turn").focus();
}
