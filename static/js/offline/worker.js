// The service worker. It always asks the network first, and keeps only the offline page and its
// files, so it can't serve an old script while the site can be reached. /service-worker.js sets
// `shell`, and a new version deletes the last one's files.
const { version, page, files } = self.shell;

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
  event.respondWith(fetch(request).catch(() => caches.match(isPage ? page : pathname, { cacheName: version, ignoreVary: true })));
});
