// Draws the menu, and the dialogs that it leads to.

import { offerNamed, send, take } from "../actions.js";
import { h } from "../dom.js";
import LANGUAGES from "../languages.js";
import { choose, close, open, state } from "../state.js";
import { isPublic, launch } from "../telegram.js";
import { say } from "../words.js";
import { optionsLine } from "./options.js";
import {
  button,
  dialog,
  exitButton,
  iconButton,
  offerButton,
  segments,
  tableInvitation,
  toggle,
} from "./parts.js";
import { seatRow } from "./seat.js";
import { storyButton } from "./story.js";

// The offers that have a place of their own. Any other goes in the menu.
const PLACED = /^(begin|shuffle|rematch|grand|no_grand|tichu|return|hint|review|record|auto_pass|leave|end)$/;

export const menuButton = () => iconButton("menu.title", "menu", () => open("menu"));

function setting(name, choices, value) {
  const one = ([key, label]) => ({ key, label, chosen: key === value, pick: () => choose({ [name]: key }) });
  return segments(`menu.${name}`, say(`web.menu.${name}`), choices.map(one));
}

export const languages = () => [
  setting("language", Object.entries(LANGUAGES), document.documentElement.lang),
  h("small", say("core.model_written")),
];

export function menuDialog() {
  const { view, screen, settings } = state;
  const themes = ["auto", "light", "dark"].map((it) => [it, say(`web.menu.${it}`)]);
  const autoPass = offerNamed("auto_pass");
  const grave = (name) => offerButton(offerNamed(name), { class: "grave" });
  return dialog(
    say("web.menu.title"),
    h(
      ".tiles",
      view.game && [
        storyButton(),
        button("menu.players", () => open("players")),
        screen.options.length > 0 && button("options.title", () => open("options")),
      ],
      screen.actions.filter((it) => !PLACED.test(it.name)).map((it) => offerButton(it, { then: close })),
    ),
    languages(),
    setting("theme", themes, settings.theme),
    toggle("menu.sound", say("web.menu.sound"), settings.sound, () => choose({ sound: !settings.sound })),
    autoPass && toggle(autoPass.name, autoPass.label, view.auto_pass, () => take(autoPass)),
    h(".tiles", (launch || view.seat === null) && exitButton(), grave("leave"), grave("end")),
  );
}

export function reactionsDialog() {
  const one = (reaction) =>
    h(
      "button",
      { name: reaction, onclick: () => (close(), send({ command: "react", reaction })) },
      say(`core.reaction.${reaction}`),
    );
  return dialog(say("web.menu.react"), ["well_played", "sorry", "hurry_up"].map(one));
}

export function playersDialog() {
  const { view, screen, standing } = state;
  return dialog(
    say("web.menu.players"),
    view.seats.map((_, seat) => seatRow(state, seat)),
    tableInvitation(state),
    h("p", optionsLine(screen)),
    !isPublic && h("p", say(standing.backup ? "web.lobby.backup" : "web.lobby.no_backup")),
  );
}
