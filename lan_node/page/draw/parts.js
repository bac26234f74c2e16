// The small parts that every screen is made of.

import { canTake, offerAsking, take } from "../actions.js";
import { h } from "../dom.js";
import { goHome, showJoin } from "../session.js";
import { close, state } from "../state.js";
import { isPublic, launch, post } from "../telegram.js";
import { say } from "../words.js";

export const icon = (name, more) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true, ...more }, h("use", { href: `#${name}` }));

/** A button that says `web.<key>`. The key is also its name, by which tests find it in any language. */
export function button(key, onclick, { facts, sign, ...more } = {}) {
  const label = say(`web.${key}`, facts);
  return h("button", { type: "button", key, name: key, onclick, ...more }, sign && icon(sign), label);
}

export function iconButton(key, sign, onclick, more) {
  const label = say(`web.${key}`);
  return h(
    "button.round",
    { key, name: key, onclick, "aria-label": label, title: label, ...more },
    icon(sign),
  );
}

/** A player's name, kept from turning its neighbours round or pushing them aside. */
export const named = (name) => h("bdi.name", name);

/** The button for one of the host's offers, if there is the offer. `sign` makes it an icon. */
export function offerButton(offer, { seat, sign, then, ...more } = {}) {
  if (!offer || !canTake(offer)) return null;
  const { name, label } = offer;
  const shared = { key: name, name, onclick: () => (then?.(), take(offer, seat)), ...more };
  if (!sign) return h("button", shared, label);
  return h("button.round", { ...shared, "aria-label": label, title: label }, icon(sign));
}

export const chatButton = () => button("telegram.to_chat", () => post("web_app_close"));

/** Goes away from this table, and keeps any seat at it. */
export const exitButton = (more) =>
  launch ? button("home.title", () => goHome(), more) : button("lost.other", () => showJoin(), more);

/** One of several values; `choices` are {key, label, chosen, pick}. */
export function segments(name, label, choices) {
  const one = ({ key, label, chosen, pick }) =>
    h("button", { name: `${name}.${key}`, "aria-pressed": chosen, onclick: pick }, label);
  return h(
    ".setting",
    { key: name, role: "group", "aria-label": label },
    h("span", label),
    h(".segments", choices.map(one)),
  );
}

export const toggle = (name, label, on, flip) =>
  h("button.switch", { key: name, name, role: "switch", "aria-checked": on, onclick: flip }, label);

/** The toast takes a place of its own on each screen, so that it covers nothing. */
export function toastLine() {
  const { key, text, loud } = state.toast ?? {};
  return text && h("p.toast", { key, class: loud && "loud", role: "alert" }, text);
}

export const dialog = (title, ...content) => framed("dialog", title, null, content);

/** Fills the screen. `control` goes beside its title. */
export const fullDialog = (title, control, ...content) => framed("dialog.full", title, control, content);

function framed(name, title, control, content) {
  const onclick = (event) => event.target === event.currentTarget && close();
  const head = h("header", toastLine(), h("h2", title), control, iconButton("close", "close", close));
  return h(
    name,
    { key: state.dialog.name, "aria-label": title, onclose: close, onclick },
    h(".content", head, content),
  );
}

/** With a `name`, the question is an offer's, and lasts no longer than that. */
export function confirmDialog({ name, question, meaning, act }) {
  const current = name ? offerAsking(question) : { meaning };
  if (!current) return close();
  return dialog(
    question,
    h("p", current.meaning),
    h(
      ".pair",
      h("button.danger", { name: "sure.yes", onclick: () => (close(), act()) }, say("present.offer.yes")),
      h("button", { name: "sure.no", onclick: close }, say("present.offer.no")),
    ),
  );
}

export const countdown = (timer) =>
  timer && h(".countdown", { key: timer.ends, "--seconds": `${timer.seconds}s` });

/** At a public address the table's code only watches, so it is of no use where spectators are off. */
export function tableInvitation({ view: { code, options }, standing }) {
  if (!isPublic) return invitation(say("web.lobby.invite"), code, standing);
  return options.watchers && invitation(say("web.lobby.watch"), code, standing);
}

/** How to get in: a QR code, and the code and address that it holds. */
export function invitation(title, code, { url, qr }) {
  const dots = qr.flatMap((row, y) => [...row].map((bit, x) => (+bit ? `M${x} ${y}h1v1h-1z` : "")));
  const viewBox = `-3 -3 ${qr.length + 6} ${qr.length + 6}`;
  return h(
    "section.panel.invitation",
    h(
      "svg.qr",
      { viewBox, role: "img", "aria-label": say("web.invite.qr") },
      h("rect", { x: -3, y: -3, width: "100%", height: "100%", fill: "#fff" }),
      h("path", { d: dots.join("") }),
    ),
    h("div", h("small", title), h("code", code), h("span", url.split("/#")[0].split("//")[1])),
  );
}
