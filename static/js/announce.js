// One live region says what each move changed.

/** Behind a modal dialog the region would be silent, so it moves in, and speaks once settled. */
export function announce(sentences) {
  const announcer = document.getElementById("announcer");
  document.querySelector("dialog[open]")?.append(announcer);
  setTimeout(() => (announcer.textContent = sentences.join(" ")), 60);
}
