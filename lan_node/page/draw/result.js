// Draws the result of a round, or of the game.

import { offerNamed } from "../actions.js";
import { h } from "../dom.js";
import { lostText } from "../points_lost.js";
import { say } from "../words.js";
import { countdown, named, offerButton } from "./parts.js";
import { practiceChoices } from "./practice.js";
import { replayButton } from "./replay.js";
import {
  TEAMS,
  gameFileButton,
  partLines,
  plain,
  recordButton,
  resumeCode,
  reviewButton,
  scoreLine,
  signed,
} from "./score.js";
import { storyButton } from "./story.js";

export function result(state) {
  const { view, screen, timer, connected } = state;
  const over = view.status === "over";
  const last = view.game.result && screen.sheet.rounds.at(-1);
  const pause = offerNamed("pause") ?? offerNamed("unpause");
  if (screen.practice)
    return h(
      "section.result.panel",
      h("h2", screen.prompt.text),
      sums(state, last),
      h(".choices", practiceChoices(state)),
    );
  return h(
    "section.result.panel",
    h("h2", title(state, over)),
    sums(state, last),
    over && resumeCode(view),
    h(
      ".choices",
      view.seat !== null && last && h("p.points-lost", { role: "status" }, (lostText() || "").split("\n")[0]),
      !over && h("p.next", screen.prompt.text, countdown(timer)),
      h(
        ".pair",
        storyButton(),
        replayButton(state),
        reviewButton(state),
        over ? recordButton(state) : offerButton(pause),
      ),
      view.handed_back && h("p.next", screen.prompt.detail),
      h(
        ".pair",
        offerButton(offerNamed("keep_here")),
        gameFileButton(state) || (over && connected && offerButton(offerNamed("hand_back"))),
      ),
      over && !view.handed_back && h("p.next", connected ? screen.prompt.detail : say("web.lost.after")),
      over &&
        h(
          ".pair",
          !view.private && offerButton(offerNamed("leave")),
          connected && offerButton(offerNamed("game_review")),
          offerButton(offerNamed("daily_result"), { class: "main" }),
          offerButton(offerNamed("rematch"), { class: "main", disabled: !connected }),
        ),
    ),
  );
}

function title({ view: { seat, kind }, screen: { sheet, prompt } }, over) {
  if (!over) return say("present.score.round", { round: sheet.rounds.length });
  if (seat === null || sheet.winner === null || kind === "daily") return prompt.text;
  return say(sheet.winner === seat % 2 ? "web.score.won" : "web.score.lost");
}

function sums({ view: { names }, screen: { sheet } }, last) {
  // After a double victory, the losers have no place.
  const place = (seat) => last.out.indexOf(seat) + 1 || (last.out.length === 3 ? 4 : 0);
  const player = (seat) =>
    h("div", named(names[seat]), last && h("small", say(`web.seat.place_${place(seat)}`)));
  const side = (team) =>
    h("th", { class: [`team${team}`, sheet.winner === team && "winner"] }, player(team), player(team + 2));
  return h(
    "table.scores",
    h("thead", h("tr", h("td", sheet.goal), TEAMS.map(side))),
    last && h("tbody", partLines(last), scoreLine(say("present.score.sum"), last.score, signed, "sum")),
    h("tfoot", scoreLine(say("present.score.total"), sheet.totals, plain)),
  );
}
