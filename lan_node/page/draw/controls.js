// Draws what the viewer can do now, under their thumb.

import { move, offerNamed, suggestGifts } from "../actions.js";
import { h } from "../dom.js";
import { bombs, cycle, hold, nameOf, offered, readings, step } from "../picking.js";
import { close, open, state } from "../state.js";
import { say } from "../words.js";
import { playedCards } from "./card.js";
import { button, countdown, dialog, iconButton, named, offerButton } from "./parts.js";
import { isAnswered, onwardButtons } from "./practice.js";
import { gameFileButton } from "./score.js";
import { callBadge, sideOf } from "./seat.js";

const MAIN = { class: "main" };

/** The line above the hand: whose turn it is, and the moves that need no turn. */
export function status({ view, screen, timer, picked }) {
  const { game } = view;
  const { text, asked, urgent } = screen.prompt;
  const call = callBadge(screen, view.seat);
  return h(
    ".status",
    { class: urgent && "mine" },
    h(".turn", h("span", { role: "status" }, text), (asked || game.stage === "closing") && countdown(timer)),
    picked.length > 0 && iconButton("play.clear", "close", () => hold([])),
    offerButton(offerNamed("hint"), { sign: "hint" }),
    bombs(game).length > 0 && button("play.bomb", () => step(bombs(game)), { class: "chip bomb" }),
    offerButton(offerNamed("tichu"), { class: "chip" }),
    call && h(".own-call", h("small", screen.seats[view.seat].notes.you), call),
  );
}

export const controls = (state) => h(".controls", { "aria-busy": state.sending }, buttons(state));

function buttons({ view, screen, gifts, picked, objection }) {
  const { game } = view;
  const { asked } = screen.prompt;
  if (view.handed_back) return [offerButton(offerNamed("keep_here")), gameFileButton(state)];
  if (isAnswered(state)) return onwardButtons();
  const blocking = offerNamed("unpause") ?? offerNamed("return");
  if (blocking) return offerButton(blocking, MAIN);
  if (screen.ahead?.gift) {
    const queue = offerNamed("queue_gift", screen.ahead.offers);
    const ahead = { ...queue.request.ahead, gift: { choice: "give", cards: gifts } };
    if (`${view.ahead.gift?.cards}` === `${gifts}`) return aheadButton(screen.ahead);
    return [
      button("gifts.suggest", suggestGifts),
      offerButton(
        { ...queue, request: { ...queue.request, ahead } },
        { ...MAIN, disabled: gifts.includes(null) },
      ),
    ];
  }
  if (screen.ahead && !readings(game, picked).length) return aheadButton(screen.ahead);
  if (game.stage === "grand")
    return [offerButton(offerNamed("grand")), offerButton(offerNamed("no_grand"), MAIN)];
  if (game.stage === "exchange" && asked) {
    const give = () => move({ choice: "give", cards: gifts });
    return [
      button("gifts.suggest", suggestGifts),
      button("gifts.give", give, { ...MAIN, disabled: gifts.includes(null) }),
    ];
  }
  if (game.stage === "exchange" || offered(game, "wish").length) return null;
  if (offered(game, "give_dragon").length) {
    const give = (gift) =>
      h(
        "button.main.dragon",
        { name: `dragon.${sideOf(view, gift.to)}`, onclick: () => move(gift) },
        named(view.names[gift.to]),
        h("small", say("web.seat.cards", { count: game.counts[gift.to] })),
      );
    return offered(game, "give_dragon").reverse().map(give);
  }
  const [pass] = offered(game, "pass");
  const stuck = !offered(game, "play").length;
  return [
    h(
      "button",
      { name: "play.pass", onclick: () => move(pass), disabled: !pass, class: pass && stuck && "urged" },
      say("core.pass"),
    ),
    iconButton("play.cycle", "next", cycle, { disabled: stuck }),
    playButton(readings(game, picked), objection, idleKey(game, asked && stuck)),
  ];
}

const aheadButton = ({ title, decided }) =>
  h("button.ahead", { name: "ahead", onclick: () => open("ahead") }, h("span", decided.join(" ") || title));

export function aheadDialog() {
  const { ahead } = state.screen;
  if (!ahead) return close();
  const one = (offer) => offerButton(offer, { key: offer.label, then: close });
  const offers = ahead.offers.filter((it) => it.name !== "queue_gift");
  return dialog(
    ahead.title,
    ahead.decided.map((line) => h("p", line)),
    h(".tiles", offers.map(one)),
  );
}

const idleKey = (game, stuck) => (!game.hand.length ? "out" : stuck ? "stuck" : "pick");

function playButton(plays, objection, idle) {
  const [play] = plays;
  const same = { key: "play", name: "play", class: ["main", play?.kind] };
  if (plays.length > 1) return button("play.readings", () => open("readings"), same);
  if (play) return button("play.play", () => move(play), { ...same, facts: { play: nameOf(play) } });
  const reason = objection || say(`web.play.${idle}`);
  return h("button", { ...same, class: "main reason", "aria-disabled": true, "aria-live": "polite" }, reason);
}

export function readingsDialog() {
  const plays = readings(state.view.game, state.picked);
  if (plays.length < 2) return close();
  const one = (play) =>
    h(
      "button.reading",
      { name: `reading.${play.phoenix}`, onclick: () => (close(), move(play)) },
      playedCards(play),
      nameOf(play),
    );
  return dialog(say("web.play.which_reading"), plays.map(one));
}
