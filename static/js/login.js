// A second press would cancel the first answer, which carries the session's only new key.
let sent = false;
document.addEventListener("submit", (event) => {
  if (!event.target.matches("#login-form, #logout-form, [data-once]")) return;
  if (sent) event.preventDefault();
  sent = true;
  setTimeout(() => (sent = false), 5000);
});
