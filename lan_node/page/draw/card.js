// Draws cards, from the artwork that the page has loaded.

import { PHOENIX, inOrder } from "../cards.js";
import { h } from "../dom.js";
import { cardName, sign } from "../words.js";

export const face = (card) =>
  h(
    "svg.face",
    { key: card, viewBox: "0 0 100 140", "aria-hidden": true },
    // A browser that forces dark colours would darken a CSS background, but not the ink on it.
    h("rect.paper", { width: 100, height: 140, rx: 10 }),
    h("use", { href: `#card${card}` }),
  );

/** Cards side by side, overlapping as far as they must. `phoenix` is the rank that it stands for. */
export function row(cards, phoenix) {
  const one = (card) =>
    h("span", face(card), card === PHOENIX && phoenix > 0 && h("b.stands", sign(phoenix)));
  return h(
    ".row",
    { "--cards": cards.length, role: "img", "aria-label": cards.map(cardName).join(", ") },
    cards.map(one),
  );
}

export const playedCards = (play) => row(inOrder(play), play.phoenix);

export const heldCards = (cards) =>
  h(
    ".held",
    { role: "img", "aria-label": cards.map(cardName).join(", ") },
    cards.map((card) => h("span", { key: card }, face(card))),
  );
