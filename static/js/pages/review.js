// The server grades a long history a little at a time. Keep asking until it has finished.
import { fetchPatiently } from "../requests.js";

while (document.getElementById("grading")) {
  const response = await fetchPatiently(location.href, {}).catch(() => null);
  if (!response?.ok) break; // The page's own link still carries on.
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  document.getElementById("summary").replaceWith(page.getElementById("summary") ?? "");
  // Grading finds more rounds with mistakes.
  const [shown, found] = [document, page].map((each) => each.getElementById("found"));
  if (found && !shown.isEqualNode(found)) shown.replaceWith(found);
}
