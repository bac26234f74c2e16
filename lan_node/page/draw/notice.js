// Draws the strip that holds a warning, a toast, a hint or a vote: one at a time, and never over anything else.

import { h } from "../dom.js";
import { change, close, open, state } from "../state.js";
import { dialog, icon, offerButton, toastLine } from "./parts.js";

export function notice({ view, hint, warning, screen: { votes }, dialog: covered }) {
  // A vote that the viewer has yet to answer comes first.
  const vote = votes.find((it) => it.offers?.length > 1) ?? votes[0];
  const giving = view.game?.hand.length > 0 && !view.game.gave;
  const shown =
    (giving && warning && h("p.toast.loud", { role: "alert" }, warning)) ||
    (!covered && toastLine()) ||
    (hint && advice(hint)) ||
    (vote && ballot(vote));
  return shown && h(".notice", shown);
}

/** What must be in sight for as long as it holds. */
export function notices({ screen: { notices, prompt } }) {
  const lines = prompt.kind === "paused" && prompt.detail ? [...notices, prompt.detail] : notices;
  return lines.length > 0 && h("p.standing", lines.join(" "));
}

const advice = (text) =>
  h(
    "button.hint",
    { name: "advice", onclick: () => change({ hint: null }) },
    icon("hint"),
    h("span", { role: "alert" }, text),
  );

const answers = (vote, more) =>
  vote.offers?.map((it) => offerButton(it, { class: ["chip", it.name === "yes" && "danger"], ...more }));

function ballot(vote) {
  return h(
    ".poll.panel",
    { key: `${vote.id} ${vote.question}`, role: "alert" },
    h("button.asked", { name: "votes", onclick: () => open("votes") }, h("span", vote.question)),
    answers(vote),
  );
}

export function votesDialog() {
  const { votes } = state.screen;
  const one = (vote, at) => [
    at > 0 && h("h2", vote.question),
    h("p", vote.detail),
    h(".pair", { key: vote.id }, answers(vote, { then: close })),
  ];
  return votes.length ? dialog(votes[0].question, votes.map(one)) : close();
}
