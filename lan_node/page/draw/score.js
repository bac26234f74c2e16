// Draws the scores: the totals in the bar, and the score sheet. Team 0 comes first everywhere.

import { offerNamed } from "../actions.js";
import { h } from "../dom.js";
import { lostText } from "../points_lost.js";
import { open, state } from "../state.js";
import { launch } from "../telegram.js";
import { grouped, say } from "../words.js";
import { row } from "./card.js";
import { dialog, named, offerButton } from "./parts.js";
import { replayButton } from "./replay.js";

export const TEAMS = [0, 1];
export const plain = (points) => grouped(points).replace("-", "−");
export const signed = (points) => `${points > 0 ? "+" : ""}${plain(points)}`;

export function totals({ view, beside, screen: { sheet } }) {
  const label = (team) =>
    view.seat === null ? sheet.teams[team] : say(team === view.seat % 2 ? "web.score.us" : "web.score.them");
  const share = (team) => Math.min(1, Math.max(0, sheet.totals[team] / view.options.target));
  const one = (team) =>
    h(
      "span.total",
      { class: `team${team}`, "--share": share(team) },
      named(label(team)),
      h("b", plain(sheet.totals[team])),
    );
  const onclick = () => open("score");
  return h(
    "button.totals",
    { name: "score", class: launch && "named", onclick },
    beside && h("span.title", named(beside.name)),
    h("span.unseen", say("present.score.title")),
    TEAMS.map(one),
  );
}

export const scoreLine = (head, score, shape, kind) =>
  h(
    "tr",
    { class: kind },
    h("th", { scope: "row" }, named(head)),
    score.map((points) => h("td", shape(points))),
  );

/** How a round's score adds up. */
export const partLines = ({ parts }) =>
  parts.map(({ label, score }) =>
    scoreLine(label, score, (points) => (points ? signed(points) : "·"), "part"),
  );

/** With `detailed`, each round has its parts. */
export function scoreTable({ view: { names }, screen: { sheet } }, detailed) {
  const heading = (team) => h("th", { class: `team${team}` }, named(names[team]), named(names[team + 2]));
  const round = (it) => [
    scoreLine(say("present.score.round", { round: it.number }), it.score, signed),
    detailed && partLines(it),
  ];
  return h(
    "table.scores",
    h("thead", h("tr", h("td", sheet.goal), TEAMS.map(heading))),
    h(
      "tbody",
      sheet.carried && scoreLine(say("present.score.carried"), sheet.carried, plain),
      sheet.rounds.map(round),
    ),
    h("tfoot", scoreLine(say("present.score.total"), sheet.totals, plain)),
  );
}

const unbrokenFlag = (part) => (part.startsWith("--") ? h("span.flag", part) : part);

export const resumeCode = ({ resume_code: code }) =>
  code &&
  h(
    ".resume",
    h("small", say("present.score.resume_code")),
    h("code", code),
    h("small", say("web.score.resume_means").split(/(--\w+)/).map(unbrokenFlag)),
  );

export const reviewButton = ({ connected }) => connected && offerButton(offerNamed("review"));

export const recordButton = ({ connected, record }) =>
  (connected || record) && offerButton(offerNamed("record"));

export const dealtRow = (name, cards) => h(".dealt", named(name), row(cards));

export function scoreDialog() {
  const { view, dealt } = state;
  const lost = lostText() && lostText().trim().split("\n");
  const hands = dealt?.hands.map((cards, seat) => dealtRow(view.names[seat], cards));
  return dialog(
    say("present.score.title"),
    scoreTable(state, true),
    lost && h("p", [say("present.score.round", { round: view.game.sheet.length }), ...lost].join(" · ")),
    h(".pair", replayButton(state), reviewButton(state), recordButton(state)),
    resumeCode(view),
    hands && [h("h3", say("web.score.dealt", dealt)), hands],
  );
}

/** A finished game need not be stopped first, so with its host gone the page saves the file that it has. */
export function gameFileButton({ gameFile, connected }) {
  const own = !connected && { name: "game_file", label: say("present.offer.game_file") };
  return gameFile && offerButton(offerNamed("game_file") || own || undefined, { class: "main" });
}

/** After a rematch, when the table itself shows another game. */
export const gameFileDialog = () =>
  dialog(say("present.offer.hand_back"), h("p", say("present.detail.handed_back")), gameFileButton(state));
