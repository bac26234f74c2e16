// Asks what the viewer lost in the round that has just ended.

import { ask } from "./net/client.js";
import { change, state } from "./state.js";

const lastRound = ({ id, games, game }) => `${id} ${games} ${game?.sheet.length}`;

/** The viewer's points lost in the last finished round, once the host has said. */
export const lostText = () => state.lost?.round === lastRound(state.view) && state.lost.text;

/** Once for each round. If the coach is busy, the summary goes without. */
export function askLost(view) {
  const asked = { round: lastRound(view) };
  if (state.lost?.round === asked.round) return;
  change({ lost: asked });
  const show = ({ text }) => state.lost === asked && change({ lost: { ...asked, text } });
  ask("lost", { round: view.game.sheet.length }).then(show, () => {});
}
