// Shows each alert that is pushed, and opens its table on a click. It handles no request, and keeps nothing.
const within = (path) => new URL(path, self.registration.scope).href;

async function show({ title, body, path, tag }) {
  const pictures = { icon: within("static/icons/192.png"), badge: within("static/icons/badge.png") };
  // A table's latest alert takes the place of the one before.
  await self.registration.showNotification(title, { body, tag, renotify: true, data: within(path), ...pictures });
}

async function openTable(address) {
  const pages = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = pages.find((page) => page.url.split(/[?#]/)[0] === address);
  await (open ? open.focus() : self.clients.openWindow(address));
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openTable(event.notification.data));
});
