// Draws a game: for a player, with their hand; for a spectator, with the broadcast.

import { h } from "../dom.js";
import { isGiving, offered } from "../picking.js";
import { homeButton } from "./beside.js";
import { sidebar } from "./broadcast.js";
import { controls, status } from "./controls.js";
import { hand } from "./hand.js";
import { menuButton, talkButton } from "./menu.js";
import { notice, notices } from "./notice.js";
import { answer, barButton, isAnswered, practiceTitle, teaching } from "./practice.js";
import { exchange, grand, wish } from "./questions.js";
import { result } from "./result.js";
import { totals } from "./score.js";
import { openSeatAt, seatAt } from "./seat.js";
import { lastPlay, trick } from "./trick.js";

export function table(state) {
  const { view } = state;
  const seated = view.seat !== null;
  const between = view.game.stage === "over" || view.status === "over";
  const drawn = view.hands ? openSeatAt : seatAt;
  const seats = (seated ? [3, 2, 1] : [3, 2, 1, 0]).map((after) => drawn(state, (view.seat + after) & 3));
  return h(
    "main.table",
    { class: [seated ? "playing" : "watching", between && "between", isWishing(view) && "wishing"] },
    h("header.bar", homeButton(), bar(state, between), menuButton()),
    h(
      ".surface",
      notices(state),
      !between && !isAnswered(state) && teaching(state),
      between
        ? h(".board", { key: "result" }, lastPlay(view), result(state))
        : isAnswered(state)
          ? answer(state)
          : h(".board", { class: view.hands && "open" }, emblem(), seats, h(".middle", middle(state))),
      notice(state),
    ),
    !between && [status(state), seated && [hand(state), controls(state)]],
    !seated && sidebar(state),
  );
}

function bar(state, between) {
  if (state.screen.practice) return [practiceTitle(state), !between && barButton()];
  return [totals(state), state.view.seat !== null && talkButton()];
}

const isWishing = ({ game }) => offered(game, "wish").length > 0;

const emblem = () =>
  h("svg.emblem", { viewBox: "0 0 300 300", "aria-hidden": true }, h("use", { href: "#emblem" }));

function middle(state) {
  const { game, seat } = state.view;
  if (state.view.handed_back) return h(".question", h("p", state.screen.prompt.detail));
  if (isGiving(state) && seat !== null) return exchange(state);
  if (game.stage === "grand" || game.stage === "exchange") return grand(state);
  return isWishing(state.view) ? wish(state) : trick(state);
}
