// Draws the round's story: its tricks from the last to the first, then the calls and the gifts.

import { h } from "../dom.js";
import { state } from "../state.js";
import { openStory, roundOf } from "../story.js";
import { say } from "../words.js";
import { playedCards, row } from "./card.js";
import { dialog, named } from "./parts.js";

export const storyButton = () =>
  state.connected && h("button", { name: "story", onclick: openStory }, say("present.trick.title"));

export function storyDialog({ round }) {
  const { story, view } = state;
  const empty = story && !story.tricks.length && h("p", say("present.trick.none"));
  return dialog(
    round === roundOf(view) ? say("present.trick.title") : say("present.score.round", { round }),
    empty,
    story?.tricks.map((it, at) => trick(it, at + 1, view.names)).reverse(),
    story?.calls.map((text) => h("p", text)),
    story?.gifts.length > 0 && [h("h3", say("web.story.gifts")), gifts(story.gifts, view)],
  );
}

function trick({ steps, ending }, number, names) {
  const step = ({ seat, kind, text, play }) =>
    play
      ? h("li", named(names[seat]), playedCards(play))
      : h("li", { class: kind === "pass" && "pass" }, h("small", text));
  return h(
    "section.lesson",
    { key: number },
    h("h3", say("web.story.trick", { number })),
    h("ol.history", steps.map(step)),
    ending && h("p", ending),
  );
}

/** The viewer's own by the other player; everyone's, once they are public, by giver and taker. */
function gifts(all, { seat: mine, names }) {
  const cell = (giver, taker) => {
    const gift = all.find((it) => it.giver === giver && it.taker === taker);
    return h("td", gift && row([gift.card]));
  };
  const line = (seat, cells) => h("tr", h("th", named(names[seat])), cells);
  const table = (heads, lines) =>
    h(
      "table.scores.swaps",
      h(
        "tr",
        h("td"),
        heads.map((it) => h("th", it)),
      ),
      lines,
    );
  const seats = [0, 1, 2, 3];
  if (all.length > 6) {
    const from = (giver) => seats.map((taker) => cell(giver, taker));
    return table(
      names.map((name) => named(`→ ${name}`)),
      seats.map((giver) => line(giver, from(giver))),
    );
  }
  const others = [3, 2, 1].map((after) => (mine + after) & 3);
  return table(
    [say("present.trick.gave"), say("present.trick.got")],
    others.map((seat) => line(seat, [cell(mine, seat), cell(seat, mine)])),
  );
}
