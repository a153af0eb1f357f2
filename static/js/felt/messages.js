// What the script itself has to say: to a screen reader, and between the hands.

const SLOW_MS = 500;
const FLASH_MS = 1500;
const SENTENCE_MS = 6000;
const $ = (selector) => document.querySelector(selector);
const paragraph = (className, textContent) => Object.assign(document.createElement("p"), { className, textContent });
// Behind a modal dialog, a message would be dim and silent.
const front = () => $("dialog[open]:not(#between)") ?? $("#between[open]") ?? $("main");

/** One live region says what each move changed. It speaks once it has settled in its place. */
export function announce(sentences) {
  const announcer = $("#announcer");
  front().append(announcer);
  setTimeout(() => (announcer.textContent = sentences.join(" ")), 60);
}

/** Before the felt is replaced, since its dialog would take the live region away. */
export function hush() {
  $("#announcer").textContent = "";
  $("main").append($("#announcer"));
}

export function showError(message) {
  $(".notice")?.remove();
  $(".pressed")?.classList.remove("pressed");
  $("#fairness")?.close();
  const notice = $("#trouble").content.firstElementChild.cloneNode(true);
  notice.firstElementChild.textContent = message;
  place(notice);
  notice.querySelector("button").focus({ preventScroll: true });
}

/** Until the next press. */
export function say(text) {
  place(paragraph("aside why", text));
  announce([text]);
}

/** Say why a button is off. */
export const explain = (button) => say(button.title);

function place(message) {
  if ($("#between[open]")) return $("#next").after(message);
  $(".middle").prepend(message);
  $(".middle").scrollTop = 0;
  markOverflow();
}

export function dismiss() {
  $(".why")?.remove();
  markOverflow();
}

export function closeHint() {
  $(".hint")?.remove();
  $(".suggested")?.classList.remove("suggested");
  markOverflow();
}

/** A phone shows no scroll bar, so say when a message goes on below. */
export function markOverflow() {
  const middle = $(".middle");
  middle.classList.toggle("more", middle.scrollHeight > middle.scrollTop + middle.clientHeight + 4);
}

document.addEventListener("scroll", ({ target }) => target === $(".middle") && markOverflow(), true);
document.addEventListener("click", ({ target }) => target.matches(".middle.more") && target.scrollBy(0, 0.7 * target.clientHeight));

/** Confirm a setting that a key has changed. */
export function flash(text) {
  $(".flashed")?.remove();
  const note = paragraph("flashed", text);
  $("main").append(note);
  announce([text]);
  setTimeout(() => note.remove(), FLASH_MS);
}

// The page may come with one, as after signing in.
for (const note of document.querySelectorAll(".flashed")) setTimeout(() => note.remove(), SENTENCE_MS);

/** Show that a request is slow, if it is. */
export async function whileWaiting(request) {
  const waiting = paragraph("waiting", "Waiting for the site…");
  const timer = setTimeout(() => {
    $("main").append(waiting);
    announce([waiting.textContent]);
  }, SLOW_MS);
  try {
    return await request;
  } finally {
    clearTimeout(timer);
    waiting.remove();
  }
}
