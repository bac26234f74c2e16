// Draws what a spectator has beside the table: win chances, commentary, scores, cheers and predictions.

import { cheer, hasPredicted, predict } from "../actions.js";
import { h } from "../dom.js";
import { close, open, state } from "../state.js";
import { say } from "../words.js";
import { button, dialog } from "./parts.js";
import { scoreTable } from "./score.js";

export function sidebar(state) {
  const { view, screen, broadcast, log } = state;
  const lines = broadcast
    ? [...broadcast.facts.slice(1), ...broadcast.tally, ...[...broadcast.moments].reverse()]
    : log.map((it) => it.text).reverse();
  return h(
    "aside.panel",
    { class: view.hands && "hands" },
    broadcast && chances(broadcast),
    h(
      ".facts",
      screen.sheet.rounds.length > 0 && h(".latest", { tabindex: 0 }, scoreTable(state)),
      h(
        "ol.log",
        { tabindex: 0 },
        lines.map((text) => h("li", text)),
      ),
    ),
    broadcast && responses(broadcast),
  );
}

/** Team 0's chance fills the graph from below, trick by trick. */
function chances({ chances: [first, second], timeline, facts }) {
  const points = [...(timeline.length ? timeline : [first]), first];
  const line = points.map((chance, at) => `L${(100 * at) / (points.length - 1)} ${100 - chance}`).join("");
  return h(
    ".chances",
    { role: "img", "aria-label": facts[0], title: facts[0] },
    h("b.team0", `${first}%`),
    h(
      "div",
      h("small", say("web.audience.chances")),
      h(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        h("rect.team1", { width: 100, height: 100 }),
        h("path.team0", { d: `M0 100${line}V100z` }),
      ),
    ),
    h("b.team1", `${second}%`),
  );
}

const counted = (label, count) => [h("span", label), count > 0 && h("small", count)];

function responses({ cheers, predictions }) {
  const one = ({ choice, label, count }) =>
    h("button.cheer", { name: `cheer.${choice}`, onclick: () => cheer(choice) }, counted(label, count));
  return h(
    ".responses",
    cheers.map(one),
    button("audience.predict", () => open("predict"), { disabled: !predictions.length }),
  );
}

export function predictDialog() {
  const { broadcast } = state;
  if (!broadcast) return close();
  const question = ({ question, answers }) => {
    const choices = answers.map((it) => it.choice);
    const answer = ({ choice, label, count }) =>
      h(
        "button",
        {
          name: `predict.${choice}`,
          "aria-pressed": hasPredicted(choice),
          disabled: !hasPredicted(choice) && choices.some(hasPredicted),
          onclick: () => predict(choice),
        },
        counted(label, count),
      );
    return h(".setting", { key: choices[0] }, h("span", question), h(".segments", answers.map(answer)));
  };
  return dialog(
    say("web.audience.predict"),
    broadcast.predictions.map(question),
    broadcast.tally.map((line) => h("p", line)),
  );
}
