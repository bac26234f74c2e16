// Draws the wait for a host that is out of reach, and says whose device is needed.

import { h } from "../dom.js";
import { seekAt } from "../net/client.js";
import { toast } from "../state.js";
import { isPublic, launch, post } from "../telegram.js";
import { say } from "../words.js";
import { button, chatButton, exitButton, toastLine } from "./parts.js";
import { gameFileButton, resumeCode } from "./score.js";

const DENIALS = 4; // a host that is starting denies its table for a moment

/** The host has come back without the table, and no other node offers to take it over. */
export const isGone = ({ sought }) =>
  sought[location.host]?.denials >= DENIALS && !Object.values(sought).some((it) => it?.voters);

export function waiting(state) {
  const gone = isGone(state);
  return h(
    ".lost-host",
    h(
      ".panel",
      { role: "alert" },
      gone ? h("h2", say("web.lost.gone_title")) : h("h2.busy", say("web.lost.title")),
      h("p", gone ? say("web.lost.gone") : reason(state)),
      !gone && mayGoOn(state) && h("p.problem", say(isPublic ? "web.telegram.timer" : "web.lost.own")),
      !gone && !isPublic && h("small", say("web.lost.advice")),
      gameFileButton(state),
      state.ticket ? ticketOffer(state.ticket) : resumeCode(state.view),
      !isPublic && h("details", h("summary", say("web.lost.moved")), newAddress()),
      toastLine(),
      launch ? chatButton() : exitButton(),
    ),
  );
}

/** The page cannot tell the host's silence from its own, in which the table does not wait for this player. */
function mayGoOn({ view: { seat, seats, status, paused, options }, connected }) {
  if (connected || seat === null || status !== "playing" || paused) return false;
  return isPublic ? options.timer !== "none" : seats.some((it, at) => at !== seat && !it.computer);
}

function reason({ view, standing: { backup, devices = [] }, connected, sought }) {
  if (connected) return say("lan.refusal.held");
  if (isPublic) return say(view.seat === null ? "web.join.no_signal" : "web.telegram.lost");
  const [own, ...voters] = devices;
  const host = own?.name ? say("web.lost.laptop", own) : say("web.lost.host");
  const names = (some) => some.map((it) => it.name).join(", ");
  if (!backup) return say("web.lost.waiting", { host });
  // The successors answer voters alone, so a spectator can only name them all.
  const heard =
    view.seat === null ? [[]] : Object.values(sought).flatMap((it) => (it?.voters ? [it.voters] : []));
  const [missing] = heard
    .map((ids) => voters.filter((it) => !ids.includes(it.voter)))
    .sort((a, b) => a.length - b.length);
  if (!missing) return say("web.lost.no_successor", { host, names: names(voters.filter((it) => it.laptop)) });
  return say(missing.length ? "web.lost.needed" : "web.lost.electing", { host, names: names(missing) });
}

function ticketOffer(url) {
  const onfocus = ({ target }) => target.select();
  return [
    h("small", say("web.telegram.ticket_means")),
    button("telegram.ticket", () => post("web_app_open_link", { url }), { class: "main" }),
    h(
      "details",
      h("summary", say("web.telegram.copy")),
      h("textarea", { readonly: "", value: url, onfocus }),
    ),
  ];
}

function newAddress() {
  const onsubmit = (event) => {
    event.preventDefault();
    const field = event.target.address;
    try {
      seekAt(new URL(`http://${field.value.trim().replace("http://", "")}`).host);
    } catch {
      toast(say("web.lost.bad_address"));
    }
  };
  const label = { "aria-label": say("web.lost.address"), placeholder: location.host };
  return h(
    "form.pair",
    { onsubmit },
    h("input", { name: "address", inputmode: "url", ...label }),
    button("lost.seek", null, { type: "submit" }),
  );
}
