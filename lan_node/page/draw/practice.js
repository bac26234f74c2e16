// Draws what a practice table has of its own: its title, a puzzle and its answer, and what the lesson teaches.

import { canRetry, offerNamed, retry } from "../actions.js";
import { h } from "../dom.js";
import { close, open, state } from "../state.js";
import { dialog, exitButton, offerButton } from "./parts.js";

const MAIN = { class: "main" };

export const isAnswered = ({ view }) => view.practice?.phase === "answered";

/** In the bar, in place of the score, which it has only if the position came with one. */
export function practiceTitle({ view: { carried }, screen: { practice } }) {
  return h("h1.exercise", h("span", practice.title), carried && h("small", carried.join(" : ")));
}

export const barButton = () =>
  offerButton(offerNamed("take_back"), { sign: "undo" }) ??
  offerButton(offerNamed("show_answer"), { class: "plain" });

const lines = (practice) => practice.lines.map(({ kind, text }) => h("p", { class: kind }, text));

/** Above the board. A short screen has room for its start alone, and a tap shows all of it. */
export function teaching({ screen: { practice } }) {
  const told = practice?.lines ?? [];
  return (
    told.length > 0 &&
    h(
      "button.teaching",
      { name: "teaching", onclick: () => open("teaching") },
      h("span", { role: "status" }, told.map(({ text }) => text).join(" · ")),
    )
  );
}

export function teachingDialog() {
  const { practice } = state.screen;
  return practice?.lines.length ? dialog(practice.title, h(".told", lines(practice))) : close();
}

/** In place of the board. The hand stays in sight below it. */
export const answer = ({ screen: { practice } }) =>
  h(".board.answer", { key: "answer" }, h("section.told.panel", { role: "status" }, lines(practice)));

export const onwardButtons = () => [
  offerButton(offerNamed("play_on")),
  offerButton(offerNamed("next_puzzle"), MAIN),
];

/** Below the result of the round. */
export function practiceChoices({ view, screen: { practice } }) {
  const named = (name, more) => offerButton(offerNamed(name), more);
  const taught = view.practice.lesson !== undefined;
  return [
    h(".told", lines(practice)),
    h(".pair", named("take_back"), named("start_over") ?? (offerNamed("next_puzzle") && named("deal_again"))),
    h(".pair", taught ? exitButton(MAIN) : (named("next_puzzle", MAIN) ?? named("deal_again", MAIN))),
  ];
}

/** Below a review. */
export function retryButtons(round, retries = []) {
  const one = ({ label, place }, at) =>
    h("button", { key: at, name: `retry.${at}`, onclick: () => retry(round, place) }, label);
  return canRetry() && retries.length > 0 && h(".tiles", retries.map(one));
}
