// Draws the replay of a finished round: the host's viewer in a frame, and the choice of the round.

import { canRetry, loadReplay, offerNamed, retry } from "../actions.js";
import { follow } from "../browsing.js";
import { h } from "../dom.js";
import { close, open, state } from "../state.js";
import { launch } from "../telegram.js";
import { say } from "../words.js";
import { button, fullDialog } from "./parts.js";

// The viewer is the only markup that the page takes from the host. The page's policy holds in its frame too.
const policy = window.trustedTypes?.createPolicy("replay", { createHTML: (markup) => markup });
const trusted = (replay) => (replay.markup ??= policy?.createHTML(replay.viewer) ?? replay.viewer);

/** There is a replay wherever there is a record. */
export function replayButton({ connected, screen: { sheet } }) {
  const onclick = () => (loadReplay(sheet.rounds.length), open("replay"));
  return connected && offerNamed("record") && button("replay.title", onclick);
}

export function replayDialog() {
  const { replay, screen } = state;
  if (!offerNamed("record")) return close();
  const option = ({ number }) =>
    h(
      "option",
      { value: number, selected: number === replay.round && "" },
      say("present.score.round", { round: number }),
    );
  const title = say("web.replay.title");
  const onchange = ({ target }) => loadReplay(+target.value);
  const rounds = screen.sheet.rounds.map(option);
  return fullDialog(
    title,
    h("select", { name: "replay.round", "aria-label": title, onchange, disabled: !!replay.making }, rounds),
    // The game goes on behind it.
    screen.prompt.urgent && h("p.toast.loud", { key: "turn", role: "alert" }, screen.prompt.text),
    framed(replay, title),
    replay.viewer && canRetry() && button("replay.from_here", () => retry(replay.round, placeShown())),
  );
}

const placeShown = () => +document.querySelector("dialog iframe").contentDocument.getElementById("slider").value;

/** Of a round on a page of the home. */
export function pastReplayDialog({ title }) {
  const { replay } = state;
  const playOn = () => follow({ action: `${replay.round}/${placeShown()}` });
  return fullDialog(
    title,
    null,
    framed(replay, title),
    replay.viewer && launch && button("replay.from_here", playOn),
  );
}

function framed(replay, title) {
  if (replay.viewer)
    return h("iframe", { key: replay.round, srcdoc: trusted(replay), title, onload: blendIn });
  return h(
    "p",
    { class: replay.making && "busy", role: "status" },
    replay.problem ?? say("web.replay.making"),
  );
}

/** The viewer takes the page's colours, and leaves the heading to the dialog. */
function blendIn({ target: { contentDocument: viewer, contentWindow } }) {
  takeColours(viewer);
  viewer.querySelector("header")?.setAttribute("hidden", "");
  contentWindow.focus(); // for its arrow keys
}

function takeColours({ documentElement: root }) {
  const page = document.documentElement;
  root.dataset.theme = page.dataset.theme;
  for (const name of new Set([...root.style, ...page.style]))
    root.style.setProperty(name, page.style.getPropertyValue(name));
}

new MutationObserver(() => {
  const viewer = document.querySelector("dialog iframe")?.contentDocument;
  if (viewer?.documentElement) takeColours(viewer);
}).observe(document.documentElement, { attributeFilter: ["data-theme", "style"] });
