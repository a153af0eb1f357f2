// Send a refused form again, once. A second request would cancel the answer to the first.
const button = document.getElementById("resend");
const timer = setTimeout(() => button.click(), 1000 * button.dataset.wait);
document.getElementById("retrying").hidden = false;
document.addEventListener("submit", () => {
  clearTimeout(timer);
  button.disabled = true;
});
