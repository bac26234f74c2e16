// Fetches the story of a round. It follows that round to its end, and stays when the next is dealt.

import { ask } from "./net/client.js";
import { change, open, state, toast } from "./state.js";

/** The round on the table, counted from 1. */
export const roundOf = ({ game }) => game && game.sheet.length + (game.result ? 0 : 1);

const isFollowing = () => state.dialog?.name === "story" && state.dialog.facts.round === roundOf(state.view);

export function openStory() {
  change({ story: null });
  open("story", { round: roundOf(state.view) });
  followStory();
}

export function followStory() {
  if (!isFollowing()) return;
  ask("story").then(
    ({ story }) => (isFollowing() || !state.story) && change({ story }),
    ({ text }) => toast(text),
  );
}
