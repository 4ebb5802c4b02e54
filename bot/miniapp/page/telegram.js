// What Telegram adds: the launch, a buzz, and its own colors. The table works with only the first.

const SCRIPT = "https://telegram.org/js/telegram-web-app.js";
const query = new URLSearchParams(location.search);
const fragment = new URLSearchParams(location.hash.slice(1));

export const launch = fragment.get("tgWebAppData") ?? "";
export const launchedGame = query.get("game") ?? query.get("tgWebAppStartParam") ?? "";

function appSince(version) {
  const app = window.Telegram?.WebApp;
  return app?.isVersionAtLeast(version) ? app : null;
}

// `kind` is "light" or "heavy" for a knock, and "success", "warning" or "error" for news.
export function buzz(kind) {
  const haptics = appSince("6.1")?.HapticFeedback;
  if (kind === "light" || kind === "heavy") haptics?.impactOccurred(kind);
  else haptics?.notificationOccurred(kind);
}

function matchColors() {
  const palette = getComputedStyle(document.documentElement);
  appSince("6.9")?.setHeaderColor(palette.getPropertyValue("--sky").trim());
  appSince("7.10")?.setBottomBarColor(palette.getPropertyValue("--panel").trim());
}

function settleIn() {
  appSince("6.0")?.ready();
  appSince("6.0")?.expand();
  // A finger that holds a card must not drag the whole app down.
  appSince("7.7")?.disableVerticalSwipes();
  matchColors();
  new MutationObserver(matchColors).observe(document.documentElement, {
    attributeFilter: ["data-light"],
  });
}

// Telegram covers a page until it has loaded, so a script that hangs must not be part of that.
// Outside Telegram, as in the playground, it is not asked for.
addEventListener("load", () => {
  if ((fragment.get("tgWebAppPlatform") ?? "unknown") === "unknown") return;
  document.head.append(
    Object.assign(document.createElement("script"), { src: SCRIPT, onload: settleIn }),
  );
});
