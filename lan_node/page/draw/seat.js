// Draws a player at the table: who they are, what they hold, and what they last did.

import { h } from "../dom.js";
import { say } from "../words.js";
import { heldCards, row } from "./card.js";
import { countdown, icon, named, offerButton } from "./parts.js";

/** Where a seat is drawn: the viewer at the bottom, and the next to play on the right. */
export const sideOf = (view, seat) => ["bottom", "right", "top", "left"][(seat - (view.seat ?? 0)) & 3];

function avatar(sitter, seat) {
  const automatic = sitter?.computer || sitter?.stand_in;
  const letter = sitter && [...sitter.name][0]?.toUpperCase();
  return h(
    ".avatar",
    { class: `team${seat % 2}`, "aria-hidden": true },
    automatic ? icon("computer") : letter,
  );
}

const SIGNS = { add_computer: "computer", remove_computer: "close", remove: "close" };

/** A seat in a list, with what there is to say of it under the name, and then its buttons. */
export function seatRow({ view, screen }, seat) {
  const sitter = view.seats[seat];
  const { name, notes = {}, offers = [] } = screen.seats[seat];
  const note = ([key, text]) => h("span.badge", { class: key }, text);
  const offer = (it) => offerButton(it, { seat, sign: SIGNS[it.name], class: !SIGNS[it.name] && "chip" });
  return h(
    ".seat-row",
    { key: seat, class: !sitter && "empty", "data-seat": seat },
    avatar(sitter, seat),
    h(".who", named(name), h(".badges", Object.entries(notes).map(note))),
    h(".offers", offers.map(offer)),
  );
}

/** The badge of this seat's call, if it is among `calls`. */
export function callBadge({ calls }, seat) {
  const call = calls.find((it) => it.seat === seat);
  if (!call) return null;
  const fate = call.made === null ? "open" : call.made ? "made" : "failed";
  const name = say(call.stake > 100 ? "web.seat.grand" : "core.tichu");
  const text = fate === "open" ? name : say(`present.score.${fate}`, { call: name });
  return h("span.badge.call", { class: fate, title: call.text }, text);
}

function lastWord({ game }, seat) {
  if (game.stage === "grand" || game.stage === "exchange") {
    return !game.waiting.includes(seat) && h(".bubble", say("web.seat.ready"));
  }
  const trick = game.history.slice(game.trick_start);
  const since = trick.slice(trick.map((move) => move.choice.choice).lastIndexOf("play"));
  const passed = since.some((move) => move.seat === seat && move.choice.choice === "pass");
  return passed && h(".bubble", { key: "pass" }, say("core.pass"));
}

function badges({ view, screen, reaction }, seat) {
  if (reaction?.seat === seat) return h(".bubble.reaction", { key: reaction.key }, reaction.text);
  const { notes } = screen.seats[seat];
  const absence = notes?.stand_in ?? notes?.away;
  return [callBadge(screen, seat), absence ? h("span.badge.away", absence) : lastWord(view, seat)];
}

export function seatAt({ view, screen, timer, reaction }, seat) {
  const { game } = view;
  const name = view.names[seat];
  const [count, place] = [game.counts[seat], game.out.indexOf(seat) + 1];
  const awaited = game.waiting.includes(seat);
  const holding = place
    ? h(".place", say(`web.seat.place_${place}`))
    : count > 0 &&
      h(
        ".count",
        { class: count < 4 && "few", role: "img", "aria-label": say("web.seat.cards", { count }) },
        count,
      );
  // A gift stays by its giver until the viewer has played.
  const gift = game.got && game.hand.length === 14 && [game.got[((seat - view.seat) & 3) - 1]];
  const role = view.seat === null ? "player" : sideOf(view, seat);
  return h(
    "section.seat",
    {
      key: seat,
      class: [sideOf(view, seat), awaited && "awaited"],
      "aria-label": say(`web.seat.${role}`, { name }),
    },
    h(
      ".figure",
      gift && h(".gift", h("span.unseen", say("present.trick.got")), row(gift)),
      avatar(view.seats[seat], seat),
      holding,
    ),
    h(".plate", named(name), awaited && countdown(timer)),
    h(".badges", badges({ view, screen, reaction }, seat)),
  );
}

/** For a spectator who is shown every hand. */
export function openSeatAt({ view, screen, timer, reaction }, seat) {
  const [name, place] = [view.names[seat], view.game.out.indexOf(seat) + 1];
  const awaited = view.game.waiting.includes(seat);
  return h(
    "section.open-seat",
    {
      key: seat,
      class: [sideOf(view, seat), `team${seat % 2}`, awaited && "awaited"],
      "aria-label": say("web.seat.player", { name }),
    },
    h(
      ".about",
      h(".plate", named(name), awaited && countdown(timer)),
      place > 0 && h(".place", say(`web.seat.place_${place}`)),
      badges({ view, screen, reaction }, seat),
    ),
    heldCards(view.hands[seat]),
  );
}
