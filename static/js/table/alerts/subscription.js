// This browser's subscription to Web Push. It has one for the whole site.
import { _ } from "../../messages.js";
import { page } from "../../page.js";

export const canPush = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;
export const isAllowed = () => canPush && Notification.permission === "granted";
/** Only Safari on an iPhone or iPad has this, and there alerts need the site to be on the Home Screen. */
export const mustInstall = !canPush && navigator.standalone === false;

const bytesOf = (key) => Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));

/** Resolves to the fields for the server, or throws an error with a sentence. `afresh` drops an old subscription. */
export async function subscribe(serverKey, afresh) {
  if ((await Notification.requestPermission()) !== "granted") {
    throw new Error(_("Notifications from this site are not allowed. Allow them in the browser’s settings first."));
  }
  try {
    await navigator.serviceWorker.register(`${page.root}/service-worker.js`);
    const { pushManager } = await navigator.serviceWorker.ready;
    const applicationServerKey = bytesOf(serverKey);
    const old = await pushManager.getSubscription();
    const isOurs = String(new Uint8Array(old?.options.applicationServerKey)) === String(applicationServerKey);
    if (afresh || !isOurs) await old?.unsubscribe();
    const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
    const { endpoint, keys } = subscription.toJSON();
    return { endpoint, ...keys };
  } catch {
    throw new Error(
      _("This browser could not reach its push service. A private window has none. A webhook still works."),
    );
  }
}
