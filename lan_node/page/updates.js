// Takes in each update from the host: keeps what the player was doing, and draws their notice to what matters.

import { check, setGifts } from "./picking.js";
import { askLost } from "./points_lost.js";
import { sound } from "./sound.js";
import { NO_GIFTS, change, close, flash, open, state, toast } from "./state.js";
import { followStory } from "./story.js";
import { guardNewQuestion } from "./tap_guard.js";
import { say } from "./words.js";

const LOG = 40;
const SHORT = 620; // pixels of height, as in practice.css
const TOAST = 64; // letters of a line of talk; its dialog has the rest
// The events that the table itself shows well enough.
const QUIET =
  /^(began|dealt|posed|exchanged|played|passed|trick_won|went_out|went_away|seat_asked|move_asked|device_asked|rematched|round_over|game_over|ended|closed)$/;
let counted = 0;

export function update({ view, events, wording, screen, record, broadcast, ticket, game_file }) {
  const before = state.view;
  const { game } = view;
  view.names = wording.names;
  const lines = events.map(({ event }, at) => ({ event, text: wording.events[at], key: counted++ }));
  const anew = view.decision !== before?.decision;
  const log = [...state.log, ...lines].slice(-LOG);
  change({ view, wording, screen, record, log, connected: true, timer: timer(view, anew) });
  change({ broadcast, ticket, gameFile: game_file?.length ? game_file : null });
  guardNewQuestion(view, screen);
  if (view.status !== before?.status) change({ dialog: null, dealt: null });
  events.forEach((event, at) => notice(event, lines[at].text, view));
  if (!game) return;

  if (game.result) change({ dealt: { round: game.sheet.length, hands: game.result.deal.hands } });
  if (game.result && view.seat !== null && !view.practice) askLost(view);
  if (anew || game.calls[view.seat] !== before?.game?.calls[view.seat]) change({ hint: null });
  if (view.votes.some(({ id }) => !before?.votes.some((it) => it.id === id))) change({ hint: null });
  if (anew) followStory();
  if (view.practice) practised(view.practice, before?.practice, events);
  if (game.sheet.length !== before?.game?.sheet.length) change({ picked: [], ...NO_GIFTS });
  const held = (card) => game.hand.includes(card);
  change({ picked: state.picked.filter(held), anchor: state.anchor.filter(held) });
  if (!state.gifts.every((card) => card === null || held(card))) change(NO_GIFTS);
  if (view.ahead.gift && state.gifts.every((card) => card === null)) setGifts(view.ahead.gift.cards);
  check();
  if (screen.prompt.asked && anew) sound("turn");
}

/** Nothing that was picked lasts into other cards, and a step of the lesson is read whole. */
function practised(now, before, events) {
  if (events.some(({ event }) => event === "posed"))
    change({ picked: [], log: [], dealt: null, toast: null, ...NO_GIFTS });
  if (now.phase !== before?.phase) change({ picked: [] });
  if (now.wanted && now.lesson !== before?.lesson && innerHeight <= SHORT) open("teaching");
}

/** A new line of talk, or another table that has come to wait, is shown for a moment. */
export function beside(frame) {
  const before = state.beside;
  change({ beside: frame });
  if (!before) return;
  const line = frame.talk?.lines.at(-1);
  if (
    line &&
    !line.own &&
    line.number !== before.talk?.lines.at(-1)?.number &&
    state.dialog?.name !== "reactions"
  ) {
    const letters = [...`\u2068${line.name}\u2069: ${line.text}`];
    toast(letters.slice(0, TOAST).join("") + (letters.length > TOAST ? "…" : ""));
  }
  const waiting = frame.waiting.find(({ table }) => !before.waiting.some((it) => it.table === table));
  if (waiting) (sound("turn"), toast(waiting.label));
}

/** The running timer is kept unless its end has moved, so that its bar drains evenly. */
function timer({ seconds_left: seconds }, anew) {
  const ends = Date.now() + 1000 * seconds;
  if (!seconds) return null;
  return !anew && Math.abs(ends - state.timer?.ends) < 1000 ? state.timer : { seconds, ends };
}

function notice({ event, seat, play, yes, reaction }, text, { seat: mine, game }) {
  if (event === "seat_moved" && state.dialog?.name === "invite" && state.dialog.facts.seat === seat) close();
  if (event === "called" || play?.kind === "bomb") {
    sound(play ? "bomb" : "call");
    toast(text, true);
  } else if (event === "reminded") {
    if (seat === mine) (sound("turn"), toast(text));
  } else if (reaction && game && !game.result && seat !== mine) {
    flash("reaction", say(`core.reaction.${reaction}`), 4, { seat });
  } else if (event === "filled") {
    sound("turn");
  } else if (event === "seat_moved" || event === "went_further") {
    toast(text, true);
  } else if (game && !QUIET.test(event) && !yes && (seat !== mine || /timed_out|reacted/.test(event))) {
    if (!state.toast?.loud) toast(text); // the log has it, and a loud one is not cut short
  }
}
