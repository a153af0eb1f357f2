// Share a result through the device's own sheet, or else the clipboard, or else by hand.
const $ = (selector) => document.querySelector(selector);

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    $("#share-note").textContent = "Copied. Paste it to a friend.";
  } catch {
    $("#by-hand").open = true;
    getSelection().selectAllChildren($("#shared"));
    $("#share-note").textContent = "Now copy it, and paste it to a friend.";
  }
}

$("#share").addEventListener("click", () => {
  const text = $("#shared").textContent;
  const sheet = matchMedia("(pointer: coarse)").matches && navigator.share?.({ text }); // eslint-disable-line no-restricted-properties -- optional
  if (sheet) sheet.catch(({ name }) => name === "NotAllowedError" && copy(text));
  else copy(text);
});
