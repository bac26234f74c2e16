// Keeps a tap from landing on a button that its player has not seen.
//
// A second tap often follows the first, and by then another button may lie under the finger: so a shield
// covers that spot for a moment. And the buttons of a new question take no tap until they could have been read.
// A phone that stalls hands a tap over after its guard has gone, so each is judged by when the finger came down.

import { h } from "./dom.js";
import { change, state } from "./state.js";

const SHIELD = 550; // milliseconds
const QUESTION = 400;
const RESULT = 900; // it comes while fingers are busy with the cards

// These mean the same at each tap, and are rightly tapped in quick succession.
const REPEATABLE = '.card, .slot, .cheer, .switch, .segments *, [name="play.cycle"], [name="play.bomb"]';
// The same buttons as in base.css.
const ANSWERS = ":is(.controls, .wishes, .result, .poll, .offers, footer) button";
const REACH = 36; // pixels from the shield's middle to its edge

let pressed = 0; // when the finger came down
let shielded = { until: 0 };
let unreadUntil = 0;

/** Puts a guard on the screen for `time` from its drawing, and tells `drawn` when that will end. */
function hold(field, value, time, drawn) {
  change({ [field]: value });
  requestAnimationFrame(() => {
    drawn(performance.now() + time);
    setTimeout(() => state[field] === value && change({ [field]: null }), time);
  });
}

function isUnmeant({ target, x, y }) {
  if (pressed < unreadUntil && target.closest(ANSWERS)) return true;
  return pressed < shielded.until && Math.max(Math.abs(x - shielded.x), Math.abs(y - shielded.y)) < REACH;
}

function guard(event) {
  const { target, detail, x, y } = event;
  if (!detail) return; // a key, and no finger
  if (isUnmeant(event)) return (event.preventDefault(), event.stopPropagation());
  const button = target.closest("button");
  if (!button || button.matches(REPEATABLE)) return;
  const spot = (shielded = { x, y, until: Infinity });
  hold("shield", spot, SHIELD, (until) => (spot.until = until));
}

addEventListener("pointerdown", ({ timeStamp }) => (pressed = timeStamp), { capture: true });
addEventListener("click", guard, { capture: true });

export const shield = ({ x, y }) => h(".shield", { "--x": `${x}px`, "--y": `${y}px` });

let question;

export function guardNewQuestion({ status, decision, game }, { prompt, votes, seats }) {
  const lobby = !game && seats.map((it) => it.name);
  const now = [status, game?.result && "result", prompt.asked && [prompt.kind, decision], lobby];
  const next = JSON.stringify([...now, votes.map((it) => it.id), prompt.kind === "paused"]);
  const onlyWaiting = game && !game.result && !prompt.urgent && !votes.length; // so a bomb is not held up
  const time = game?.result ? RESULT : QUESTION;
  if (next !== question && !onlyWaiting) hold("fresh", {}, time, (until) => (unreadUntil = until));
  question = next;
}
