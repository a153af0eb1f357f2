// The server grades a long history a little at a time. Keep asking until it has finished.
while (document.getElementById("grading")) {
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) break; // The page's own link still carries on.
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  document.getElementById("summary").replaceWith(page.getElementById("summary") ?? "");
}
