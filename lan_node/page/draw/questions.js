// Draws the questions that take the middle of the table: Grand Tichu, the exchange and the wish.

import { move } from "../actions.js";
import { h } from "../dom.js";
import { empty, offered } from "../picking.js";
import { cardName, say, sign } from "../words.js";
import { face } from "./card.js";
import { named } from "./parts.js";

export function grand({ view: { game }, screen: { prompt } }) {
  return h(
    ".question",
    h("h2", prompt.asked ? prompt.text : say("present.score.round", { round: game.sheet.length + 1 })),
    prompt.asked && h("p", prompt.detail),
  );
}

export function exchange({ view, gifts, slot }) {
  const { game } = view;
  const open = !game.gave;
  const drawn = (at) => {
    const card = (game.gave ?? gifts)[at];
    const name = view.names[(view.seat + at + 1) & 3];
    const label = say("web.gifts.card_to", {
      name,
      card: card === null ? say("web.gifts.none") : cardName(card),
    });
    const current = open && at === slot;
    return h(
      "button.slot",
      {
        name: `slot.${at}`,
        disabled: !open,
        "aria-label": label,
        "aria-current": current,
        onclick: () => empty(at),
      },
      h(".well", { class: card !== null && "filled" }, card !== null && face(card)),
      named(name),
    );
  };
  return h(".slots", [2, 1, 0].map(drawn));
}

export function wish({ view: { game }, screen }) {
  const one = (choice) =>
    h(
      "button",
      { name: `wish.${choice.rank}`, onclick: () => move(choice) },
      choice.rank ? sign(choice.rank) : say("web.play.no_wish"),
    );
  const [none, ...ranks] = offered(game, "wish");
  return h(".wishes", { role: "group", "aria-label": screen.prompt.text }, [...ranks, none].map(one));
}
