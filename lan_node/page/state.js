// All that the page draws from, and the one way to change it.

import { keep, recall } from "./storage.js";

export const NO_GIFTS = {
  gifts: [null, null, null], // for the next seat, the partner and the previous seat
  slot: 2, // the gift that the next tap fills
  warning: "", // the host's, about these gifts
};

export const state = {
  settings: { language: null, theme: "auto", sound: true, name: "", ...recall("settings") },
  code: "", // as typed on the join screen
  problem: "",
  mayRetry: false, // coming in again could get past the problem
  joining: false,
  returning: false,
  carrying: null, // while tickets are collected: {sent, gathering}
  chatTheme: null, // Telegram's
  page: null, // of the home, in place of a table
  typed: {}, // into its forms, or as talk
  beside: null, // in a Mini App, what the host says is beside the table
  view: null, // the host's, with each seat's name in `names`
  wording: null,
  screen: null, // what the host says to show and to offer
  record: "", // of a game that is over
  story: null,
  replay: null, // {round}, and then `making`, `viewer` or `problem`
  broadcast: null, // for a spectator
  predicted: recall("predicted") ?? [], // this spectator's latest choices, each after its table's id
  ticket: "", // in a Mini App, the link that carries this seat offline
  gameFile: null, // takes a carried game back to Telegram
  drawn: null, // the view that is on the screen
  wantedSeat: null,
  standing: {},
  sought: {}, // by address, what a node has said since the host was lost: {voters} or {denials}
  connected: false,
  log: [], // {event, text, key}, the newest last
  dealt: null, // the hands of the last finished round
  lost: null, // {round}, and then `text`: this seat's points lost in the last finished round
  timer: null, // {seconds, ends}
  picked: [],
  anchor: [], // those of the picked cards that were picked by hand
  objection: "", // the host's reason why the picked cards are no play
  ...NO_GIFTS,
  hint: null,
  sending: false,
  dialog: null, // {name, facts}; draw/dialogs.js has the names
  toast: null,
  shield: null,
  fresh: null,
  reaction: null,
};

let draw;
let due = false;

export function drawWith(drawer) {
  draw = drawer;
  draw(state);
}

export function change(changes) {
  Object.assign(state, changes);
  if (due) return;
  due = true;
  requestAnimationFrame(() => {
    due = false;
    draw?.(state);
  });
}

export function choose(settings) {
  change({ settings: { ...state.settings, ...settings } });
  keep("settings", state.settings);
}

/** Shows a toast or a seat's reaction for a while. */
export function flash(field, text, seconds, more) {
  const shown = { text, ...more, key: performance.now() };
  change({ [field]: shown });
  setTimeout(() => state[field] === shown && change({ [field]: null }), 1000 * seconds);
}

export const toast = (text, loud) => flash("toast", text, 3 + text.length / 50, { loud });
export const open = (name, facts = {}) => change({ dialog: { name, facts } });
export const close = () => change({ dialog: null });
