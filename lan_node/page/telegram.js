// The page as a Telegram Mini App: its launch data, and the events that go to and from the Telegram client.

import { change } from "./state.js";

const given = new URLSearchParams(location.hash.slice(1));
const root = document.documentElement;

function parsed(json) {
  try {
    return JSON.parse(json) ?? {};
  } catch {
    return {};
  }
}

/** At a bot's public address, a code only watches. */
export const isPublic = "public" in root.dataset;

/** What Telegram opened the page with, if it did. */
export const launch = isPublic &&
  given.get("tgWebAppData") && {
    data: given.get("tgWebAppData"),
    table: new URLSearchParams(location.search).get("table") ?? "",
    // On a computer, nothing tells the page that another window covers it.
    maybeHidden: !/^(android|ios)/.test(given.get("tgWebAppPlatform")),
    language: parsed(new URLSearchParams(given.get("tgWebAppData")).get("user")).language_code,
  };

/** The path of the event's page to which a public link leads. */
export const sharedPage = isPublic && given.get("event") && `public/${given.get("event")}`;

export function post(eventType, eventData = {}) {
  if (!launch) return;
  if (window.TelegramWebviewProxy)
    window.TelegramWebviewProxy.postEvent(eventType, JSON.stringify(eventData));
  else if (parent !== window) parent.postMessage(JSON.stringify({ eventType, eventData }), "*");
}

/** Has Telegram ask whom to send it to. */
export const share = (url) =>
  post("web_app_open_tg_link", { path_full: `/share/url?url=${encodeURIComponent(url)}` });

const HAPTICS = {
  pick: { type: "selection_change" },
  turn: { type: "notification", notification_type: "success" },
  call: { type: "impact", impact_style: "medium" },
  bomb: { type: "impact", impact_style: "heavy" },
};

export const haptic = (name) => post("web_app_trigger_haptic_feedback", HAPTICS[name]);

let backShown = false;

export function showBackButton(shown) {
  if (shown !== backShown) post("web_app_setup_back_button", { is_visible: (backShown = shown) });
}

/** The chat's colours as the page's own, with `dark`; or null if Telegram gives none. */
function palette({ bg_color: ground, text_color: ink }) {
  if (![ground, ink].every((it) => /^#[0-9a-f]{6}$/i.test(it))) return null;
  const channels = (colour) => colour.match(/\w\w/g).map((pair) => parseInt(pair, 16));
  const mixed = (share) =>
    `rgb(${channels(ground).map((it, at) => Math.round(it + share * (channels(ink)[at] - it)))})`;
  const [red, green, blue] = channels(ground);
  return {
    dark: 0.3 * red + 0.59 * green + 0.11 * blue < 128,
    colours: { ground, ink, panel: mixed(0.05), raised: mixed(0.13), line: mixed(0.25), pale: mixed(0.72) },
  };
}

const inset = (prefix) => (sides) => {
  for (const side of ["top", "right", "bottom", "left"]) {
    root.style.setProperty(`--${prefix}-${side}`, `${+sides[side] || 0}px`);
  }
};

/** `onVisible` is told whenever the page comes into view or goes out of it. */
export function startMiniApp(onVisible, onBack) {
  let active = true;
  const tellVisible = () => onVisible(active && !document.hidden);
  const handlers = {
    theme_changed: ({ theme_params }) => change({ chatTheme: palette(theme_params ?? {}) }),
    safe_area_changed: inset("device"),
    content_safe_area_changed: inset("chat"),
    back_button_pressed: onBack,
    visibility_changed: ({ is_visible }) => ((active = is_visible), tellVisible()),
  };
  const receiveEvent = (name, data) => Object.hasOwn(handlers, name) && handlers[name](data ?? {});
  Object.assign(window, { Telegram: { WebView: { receiveEvent } }, TelegramGameProxy: { receiveEvent } });
  addEventListener("message", ({ source, data }) => {
    if (source === parent) receiveEvent(parsed(data).eventType, parsed(data).eventData);
  });
  document.addEventListener("visibilitychange", tellVisible);
  receiveEvent("theme_changed", { theme_params: parsed(given.get("tgWebAppThemeParams")) });
  post("iframe_ready", { reload_supported: false });
  post("web_app_ready");
  post("web_app_expand");
  post("web_app_setup_swipe_behavior", { allow_vertical_swipe: false }); // a swipe picks cards
  post("web_app_request_safe_area");
  post("web_app_request_content_safe_area");
}
