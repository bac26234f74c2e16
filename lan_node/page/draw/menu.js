// Draws the menu, and the dialogs that it leads to.

import { offerNamed, send, take } from "../actions.js";
import { h } from "../dom.js";
import LANGUAGES from "../languages.js";
import { change, choose, close, open, state } from "../state.js";
import { isPublic, launch } from "../telegram.js";
import { say } from "../words.js";
import { inviteButton, talk } from "./beside.js";
import { optionsLine } from "./options.js";
import {
  button,
  chatButton,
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
const PLACED =
  /^(begin|shuffle|rematch|grand|no_grand|tichu|return|hint|review|game_review|daily_result|record|auto_pass|leave|end|take_back|show_answer|play_on)$/;

export const menuButton = () => iconButton("menu.title", "menu", () => open("menu"));

function setting(name, choices, value) {
  const one = ([key, label]) => ({ key, label, chosen: key === value, pick: () => choose({ [name]: key }) });
  return segments(`menu.${name}`, say(`web.menu.${name}`), choices.map(one));
}

export const languages = () => [
  setting("language", Object.entries(LANGUAGES), document.documentElement.lang),
  h("small", say("core.model_written")),
];

export const talkButton = () =>
  iconButton("menu.react", "react", () => (change({ toast: null }), open("reactions")));

function settings() {
  const { theme, sound } = state.settings;
  const themes = ["auto", "light", "dark"].map((it) => [it, say(`web.menu.${it}`)]);
  return [
    languages(),
    setting("theme", themes, theme),
    toggle("menu.sound", say("web.menu.sound"), sound, () => choose({ sound: !sound })),
  ];
}

export const settingsDialog = () => dialog(say("web.menu.title"), settings());

export function menuDialog() {
  const { view, screen } = state;
  const autoPass = offerNamed("auto_pass");
  const grave = (name) => offerButton(offerNamed(name), { class: "grave" });
  return dialog(
    say("web.menu.title"),
    h(
      ".tiles",
      view.game && [
        storyButton(),
        !view.practice && button("menu.players", () => open("players")),
        screen.options.length > 0 && button("options.title", () => open("options")),
      ],
      screen.actions.filter((it) => !PLACED.test(it.name)).map((it) => offerButton(it, { then: close })),
    ),
    settings(),
    autoPass && toggle(autoPass.name, autoPass.label, view.auto_pass, () => take(autoPass)),
    h(".tiles", launch ? chatButton() : view.seat === null && exitButton(), grave("leave"), grave("end")),
  );
}

export function reactionsDialog() {
  const one = (reaction) =>
    h(
      "button",
      { name: reaction, onclick: () => (close(), send({ command: "react", reaction })) },
      say(`core.reaction.${reaction}`),
    );
  const reactions = ["well_played", "sorry", "hurry_up"].map(one);
  return dialog(say("web.menu.react"), state.beside?.talk ? [h(".pair", reactions), talk()] : reactions);
}

export function playersDialog() {
  const { view, screen, standing } = state;
  return dialog(
    say("web.menu.players"),
    view.seats.map((_, seat) => seatRow(state, seat)),
    inviteButton(),
    tableInvitation(state),
    h("p", optionsLine(screen)),
    !isPublic && h("p", say(standing.backup ? "web.lobby.backup" : "web.lobby.no_backup")),
  );
}
