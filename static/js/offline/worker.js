// The service worker. It always asks the network first, and keeps only the offline page and its
// files, so it can't serve an old script while the site can be reached. /service-worker.js sets
// `shell`, and a new version deletes the last one's files.
const { version, page, files } = self.shell;

const PATIENCE_MS = 3000;

/** The site's own refusals say when to try again. A proxy's, when the site is down, don't. */
async function fromSite(request) {
  const response = await fetch(request);
  if (response.status >= 502 && !response.headers.has("Retry-After")) throw new Error("The site is down.");
  return response;
}

/** A page may wait long in the site's queue, but only while the site answers something quick. */
async function patiently(request) {
  const answer = fromSite(request);
  for (;;) {
    const early = await Promise.race([answer, new Promise((resume) => setTimeout(resume, PATIENCE_MS))]);
    if (early) return early;
    const probe = new Request(page, { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) });
    await Promise.race([answer, fromSite(probe)]);
  }
}

self.addEventListener("install", (event) => {
  event.waitUntil(caches.open(version).then((cache) => cache.addAll([page, ...files])).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  const deleteOthers = (names) => Promise.all(names.filter((name) => name !== version).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(deleteOthers));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  // Downloads and the admin are left to the browser.
  const isPage = request.mode === "navigate" && pathname.endsWith("/") && !pathname.startsWith("/admin/");
  if (request.method !== "GET" || !(isPage || files.includes(pathname))) return;
  event.respondWith(patiently(request).catch(() => caches.match(isPage ? page : pathname, { cacheName: version, ignoreVary: true })));
});
