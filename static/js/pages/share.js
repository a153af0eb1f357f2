// Links that are made from a form as it now stands, not as it was last sent.

function linkFrom(form, path) {
  const fields = [...new FormData(form)].filter(([name, value]) => value && name !== "csrfmiddlewaretoken");
  return Object.assign(new URL(path, location.href), { search: new URLSearchParams(fields) });
}

document.addEventListener("click", async ({ target }) => {
  if (target.matches("a[data-from-form]")) {
    target.href = linkFrom(target.closest("form"), target.pathname);
  }
  if (!target.matches("[data-copy]")) return;
  const link = linkFrom(target.form, target.dataset.copy);
  try {
    await navigator.clipboard.writeText(link);
    target.textContent = "Copied";
  } catch {
    history.replaceState(null, "", link);
    target.textContent = "Copy it from the address bar";
  }
});

document.addEventListener("input", () => {
  for (const button of document.querySelectorAll("[data-copy]")) button.textContent = "Copy link";
});
