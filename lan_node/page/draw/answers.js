// Draws the host's longer answers: the coach's review, and the code that moves a seat to another device.

import { h } from "../dom.js";
import { state } from "../state.js";
import { say } from "../words.js";
import { invitation, dialog } from "./parts.js";
import { retryButtons } from "./practice.js";

export function reviewDialog({ title, text, round, retries }) {
  const lessons = text?.split("\n\n").map((lesson) =>
    h(
      "p.lesson",
      lesson.split("\n").map((line) => h("span", line)),
    ),
  );
  return dialog(
    title,
    h(".lessons", { role: "status" }, lessons ?? h("p.busy", say("web.review.thinking"))),
    retryButtons(round, retries),
  );
}

export function inviteDialog({ seat, answer }) {
  return dialog(
    say("web.invite.title", { name: state.view.names[seat] }),
    invitation(say("web.invite.code"), answer.text, answer),
    h("p", say("web.invite.means")),
  );
}
