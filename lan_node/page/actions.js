// What the page's buttons ask of the host. A refusal is shown as a toast.

import { ask, request } from "./net/client.js";
import { hold, setGifts } from "./picking.js";
import { enter, goHome, showJoin } from "./session.js";
import { change, open, state, toast } from "./state.js";
import { keep } from "./storage.js";
import { isPublic, launch } from "./telegram.js";

const tell = ({ text }) => toast(text);

export const send = (command) => request(command).catch(tell);

/** A move answers the view that is on the screen, which may be a moment behind the last that came. */
export async function move(choice, decision = state.drawn.decision) {
  if (state.sending) return;
  change({ sending: true });
  const done = await send({ command: "choose", decision, choice });
  change({ sending: false });
  if (done && choice.choice === "pass") hold([]);
}

export const offerNamed = (name, offers = state.screen.actions) => offers.find((it) => it.name === name);

/** The offer that asks this question, for as long as the host makes it. */
export function offerAsking(question) {
  const { actions, seats, votes, ahead } = state.screen;
  const offers = [...actions, ...[...seats, ...votes, ahead].flatMap((it) => it?.offers ?? [])];
  return offers.find((it) => it.question === question);
}

// The offers that have no request.
const OWN_WORK = {
  hint: askHint,
  review,
  game_review: reviewGame,
  daily_result: () => goHome(`daily/of/${state.view.id}`),
  record: saveRecord,
  move_seat: invite,
  game_file: saveGameFile,
};

/** At a public address Telegram says who sits where, and its web views save no files: the chat has those. */
export function canTake({ name, request }) {
  if (isPublic && (name === "move_seat" || name === "ask_to_move")) return false;
  if (isPublic && request?.command === "sit" && state.view.seat === null) return false;
  if (name === "daily_result" && !launch) return false;
  return !(launch && name === "record") && (!!request || name in OWN_WORK);
}

/** Does what one of the host's offers says. `seat` is the one that it was offered on. */
export function take(offer, seat) {
  const { name, question, request } = offer;
  if (question) return open("confirm", { ...offer, act: () => take({ name, request }, seat) });
  if (!request) return OWN_WORK[name](seat);
  if (request.command === "choose") return move(request.choice, request.decision);
  // A spectator must first give a name.
  if (request.command === "sit" && state.view.seat === null) return showJoin("", undefined, request.seat);
  if (request.command === "leave" && !state.connected) return showJoin();
  if (request.command === "hand_back" && state.view.carried_before)
    return send(request).then((done) => done && open("gameFile"));
  send(request);
}

export const suggestGifts = () => setGifts((state.wording.gift ?? state.screen.ahead.gift).cards);

function askHint() {
  const { decision } = state.view;
  ask("hint").then(({ choice, text }) => {
    if (state.view?.decision !== decision) return;
    if (choice?.choice === "give") setGifts(choice.cards);
    else hold(choice?.cards ?? []);
    change({ hint: text, toast: null });
  }, tell);
}

function review() {
  const waiting = { title: offerNamed("review").label, round: state.view.game.sheet.length };
  const show = ({ text, retries }) =>
    state.dialog?.facts === waiting && open("review", { ...waiting, text, retries });
  open("review", waiting);
  ask("review").then(show, show);
}

function reviewGame() {
  const waiting = { title: offerNamed("game_review").label };
  const show = ({ text }) => state.dialog?.facts === waiting && open("review", { ...waiting, text });
  open("review", waiting);
  ask("game_review").then(show, show);
}

/** Only a bot has practice tables, and it is Telegram that says whose one is. */
export const canRetry = () => !!launch && state.view.seat !== null;

export const retry = (round, place) => ask("retry", { round, place }).then(({ text }) => enter(text), tell);

function invite(seat) {
  ask("invite", { seat }).then((answer) => open("invite", { seat, answer }), tell);
}

export const cheer = (choice) => ask("respond", { choice }).catch(tell);

const KEPT_PREDICTIONS = 40;

export const hasPredicted = (choice) => state.predicted.includes(`${state.view.id} ${choice}`);

export function predict(choice) {
  const made = `${state.view.id} ${choice}`;
  const note = () => {
    change({ predicted: [...state.predicted, made].slice(-KEPT_PREDICTIONS) });
    keep("predicted", state.predicted);
  };
  return ask("respond", { choice }).then(note, tell);
}

/** The host makes one at a time for each client, so the round cannot be changed meanwhile. */
export function loadReplay(round) {
  if (state.replay?.making) return;
  change({ replay: { round, making: true } });
  ask("replay", { round }).then(
    ({ text }) => change({ replay: { round, viewer: text } }),
    ({ text }) => change({ replay: { round, problem: text } }),
  );
}

/** Telegram's browser saves only from an address. With the host gone, others still save what the page has. */
function saveFile(about, name, bytes) {
  const save = (href) => Object.assign(document.createElement("a"), { href, download: name }).click();
  if (state.connected && !state.view.closed) return ask(about).then(({ url }) => save(url), tell);
  const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  save(`data:application/octet-stream;base64,${btoa(text)}`);
}

function saveGameFile() {
  saveFile("save_game", "game.tichu", state.gameFile);
}

function saveRecord() {
  saveFile("save_record", `tichu-${state.view.code}.tch`, new TextEncoder().encode(state.record));
}
