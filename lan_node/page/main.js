// Starts the page: loads its words and artwork, and draws the right screen after each change.

import { goBack } from "./browsing.js";
import { handInLink } from "./carrying.js";
import { h, patch } from "./dom.js";
import { DIALOGS } from "./draw/dialogs.js";
import { closed, joinScreen, launching } from "./draw/join.js";
import { lobby } from "./draw/lobby.js";
import { table } from "./draw/table.js";
import { ticketScreen } from "./draw/ticket.js";
import { waiting } from "./draw/waiting.js";
import { renew, setInView } from "./net/client.js";
import { start } from "./session.js";
import { change, close, drawWith, state } from "./state.js";
import LANGUAGES, { WRITTEN_AS } from "./languages.js";
import { shield } from "./tap_guard.js";
import { launch, post, sharedPage, showBackButton, startMiniApp } from "./telegram.js";
import { templates } from "./words.js";

const root = document.documentElement;
const dark = matchMedia("(prefers-color-scheme: dark)");

let home; // what draws a page of the home: null while it loads

function loadHome() {
  home = null;
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: "style/home.css" });
  const styled = new Promise((done) => (document.head.appendChild(link).onload = done));
  Promise.all([import("./draw/home.js"), styled]).then(
    ([module]) => ((home = module.home), change({})),
    () => link.dispatchEvent(new Event("error")), // on which boot.js starts again
  );
}

function entrance({ page, carrying }) {
  if (page && home === undefined) loadHome();
  return (page && home) || (launch || sharedPage ? launching : carrying ? ticketScreen : joinScreen);
}

function draw(state) {
  const { view, dialog, log, connected, standing } = state;
  applySettings(state);
  state.drawn = view;
  const screen = (!view ? entrance(state) : view.closed ? closed : view.game ? table : lobby)(state);
  screen.attributes["data-seq"] = view?.seq; // by which a test knows that a view has been drawn
  screen.attributes["data-fresh"] = !!state.fresh;
  // A host may well quit once the game is won, and the result must then stay in sight.
  const cutOff = view && !view.closed && view.status !== "over" && (!connected || standing.held);
  screen.attributes.inert = cutOff ? "" : null;
  const opened = !cutOff && dialog && DIALOGS[dialog.name](dialog.facts);
  showBackButton(!!opened || (!!state.page && state.page.back !== null));
  const guard = state.shield && shield(state.shield);
  if (opened && guard) opened.children.push(guard); // an open dialog is above all else
  const spoken = h(
    ".unseen",
    { role: "log" },
    log.slice(-6).map(({ key, text }) => h("p", { key }, text)),
  );
  const layers = [screen, spoken, cutOff && waiting(state), opened || guard];
  patch(document.getElementById("page"), layers.filter(Boolean));
}

let loading; // the language whose words were last asked for

async function applyLanguage(chosen) {
  const tags = [chosen, launch?.language, ...navigator.languages, "en"];
  const bare = tags.map((tag) => `${tag}`.toLowerCase().split(/[-_]/)[0]);
  const language = bare.map((it) => WRITTEN_AS[it] ?? it).find((it) => Object.hasOwn(LANGUAGES, it));
  if (loading === language) return;
  loading = language;
  const loaded = await load(`words/${language}.json`, "json");
  if (loading !== language) return;
  Object.assign(templates, loaded);
  root.lang = language;
  change({ log: [] });
  renew();
}

const NO_COLOURS = {};
let colours = NO_COLOURS; // those of Telegram's theme that are set

function applySettings({ settings: { language, theme }, chatTheme }) {
  applyLanguage(language);
  const chat = theme === "auto" && chatTheme;
  const shade = theme === "auto" ? ((chat ? chat.dark : dark.matches) ? "dark" : "light") : theme;
  const wanted = chat ? chat.colours : NO_COLOURS;
  if (root.dataset.theme === shade && colours === wanted) return;
  for (const name in { ...colours, ...wanted }) root.style.setProperty(`--${name}`, wanted[name] ?? "");
  [root.dataset.theme, colours] = [shade, wanted];
  const color = getComputedStyle(root).getPropertyValue("--ground").trim();
  document.querySelector("[name=theme-color]").content = color;
  for (const part of ["header", "background"]) post(`web_app_set_${part}_color`, { color });
}

// The artwork joins the document, so that no card needs the host again. Only this old interface parses it.
const load = (path, responseType) =>
  new Promise((done) => {
    const request = Object.assign(new XMLHttpRequest(), {
      responseType,
      onload: () => done(request.response),
      onerror: () => setTimeout(() => done(load(path, responseType)), 500),
    });
    request.open("GET", path);
    request.send();
  });

const arrive = () => handInLink() || start();

async function main() {
  const [art] = await Promise.all([load("art.svg", "document"), applyLanguage(state.settings.language)]);
  document.body.append(art.documentElement);
  if (launch) startMiniApp(setInView, () => (state.dialog ? close() : goBack()));
  arrive(); // first, or a slow phone would show a form without the link's code
  drawWith(draw);
  dark.onchange = () => change({});
  window.onhashchange = () =>
    sharedPage || location.hash.startsWith("#event=") ? location.reload() : arrive();
}

if (root.className !== "too-old") main();
