// Draws any page of the home from the host's description of it. It is loaded when one is first shown.

import { follow, goBack } from "../browsing.js";
import { h } from "../dom.js";
import { change, open, state } from "../state.js";
import { sharedPage } from "../telegram.js";
import { keepTurning } from "../television.js";
import { say } from "../words.js";
import { row as cards } from "./card.js";
import { icon, iconButton, toastLine } from "./parts.js";
import { plain } from "./score.js";

const FEW = 12; // offers in a group; more are short, as a round's card points are

if (sharedPage) keepTurning();

export function home({ page, connected, sending, dialog }) {
  const { path, title, subtitle, sections, tabs, back = "" } = page;
  return h(
    "main.home",
    { key: path, class: sharedPage && "shared", "data-path": path, "aria-busy": sending },
    h(
      "header.bar",
      back !== null && iconButton("home.back", "back", goBack),
      h(".heading", h("h1", text(title)), subtitle && h("small", text(subtitle))),
      iconButton("menu.title", "menu", () => open("settings")),
    ),
    tabs && h("nav.segments", tabs.map(button)),
    h(".scroll", sections.map(section)),
    h(
      ".notice",
      !connected && h("p.busy", { role: "status" }, say("web.lost.title")),
      !dialog && toastLine(),
    ),
  );
}

/** It may hold a player's name, which must not turn its neighbours round. */
const text = (words) => h("bdi", words);

function section({ name, title, lines, link, rows, columns, grid, chart, form, offers, notes }, at) {
  return h(
    "section",
    { key: `${name} ${at}`, "data-name": name },
    title && h("h2", text(title)),
    lines?.map((it) => h("p", it)),
    link && h("code", link),
    rows && h("ul.entries", rows.map(entry)),
    columns && h(".columns", { tabindex: 0 }, columns.map(section)),
    grid && table(grid),
    chart && graph(chart),
    form && fields(form, `${name} ${at}`),
    offers?.map((group) => h(".choice", { class: group.length > FEW && "many" }, group.map(button))),
    notes?.map((it) => h("small", it)),
  );
}

function button(offer, at) {
  const { name, label, urged, chosen } = offer;
  const onclick = () => follow(offer);
  return h(
    "button",
    { key: `${name} ${at}`, name: `home.${name}`, class: urged && "main", "aria-pressed": chosen, onclick },
    label,
  );
}

function entry({ title, detail, aside, marked, sides, cards: held, offer }) {
  const side = ({ names, score, won }, team) =>
    h("span.side", { class: [`team${team}`, won && "won"] }, text(names), score && h("b", score));
  const content = [
    h(
      "span.about",
      title && h(sides ? "small" : "strong", text(title)),
      detail && h("small", detail),
      sides?.map(side),
      held && cards(held),
    ),
    aside && h("b.aside", aside),
    offer && icon("onward"),
  ];
  const shared = { class: marked && "marked" };
  return h(
    "li",
    offer
      ? h("button.entry", { ...shared, name: `home.${offer.name}`, onclick: () => follow(offer) }, content)
      : h(".entry", shared, content),
  );
}

function table({ head, lines, wide = 1, own = [] }) {
  const cell = (tag) => (it, at) => h(tag, { class: at === wide && "wide" }, at === wide ? text(it) : it);
  return h(
    "table.grid",
    h("thead", h("tr", head.map(cell("th")))),
    h(
      "tbody",
      lines.map((line, at) => h("tr", { class: own.includes(at) && "marked" }, line.map(cell("td")))),
    ),
  );
}

/** The figures beside it say the same, so a screen reader passes it by. */
function graph(series) {
  const [low, high] = [Math.min(0, ...series.flat()), Math.max(1, ...series.flat())];
  const y = (value) => 38 - (36 * (value - low)) / (high - low);
  const line = (values, team) => {
    const points = values.map((it, at) => `${(100 * at) / (values.length - 1)} ${y(it)}`);
    return h("path", { class: `team${team}`, d: `M${points.join("L")}` });
  };
  return h(
    ".graph",
    { "aria-hidden": true },
    h(".scale", h("small", plain(high)), h("small", plain(low))),
    h(
      "svg",
      { viewBox: "0 0 100 40", preserveAspectRatio: "none" },
      h("path.zero", { d: `M0 ${y(0)}H100` }),
      series.map(line),
    ),
  );
}

/** What is being typed outlasts the host's new drawings of the page. */
function fields({ fields, offer }, place) {
  const key = (at) => `${state.page.path} ${place} ${at}`;
  const value = (it, at) => state.typed[key(at)] ?? it.value ?? "";
  const field = (it, at) =>
    h(
      "label",
      it.label,
      h("input", {
        name: `field.${at}`,
        value: value(it, at),
        placeholder: it.example,
        maxlength: 64,
        autocomplete: "off",
        oninput: ({ target }) => change({ typed: { ...state.typed, [key(at)]: target.value } }),
      }),
    );
  const onsubmit = async (event) => {
    event.preventDefault();
    if (await follow(offer, fields.map(value))) change({ typed: {} });
  };
  return h(
    "form",
    { onsubmit },
    fields.map(field),
    h("button", { name: `home.${offer.name}`, class: offer.urged && "main" }, offer.label),
  );
}
