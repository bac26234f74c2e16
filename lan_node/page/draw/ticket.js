// Draws the screen on which a game comes over from Telegram: pasting a ticket, and who is still missing.

import { agreeToRedeal, handIn } from "../carrying.js";
import { h } from "../dom.js";
import { showJoin } from "../session.js";
import { open } from "../state.js";
import { say } from "../words.js";
import { languages } from "./menu.js";
import { button, named, toastLine } from "./parts.js";

export function ticketScreen({ carrying: { sent, gathering, lost }, problem }) {
  return h(
    "main.join",
    { key: "ticket" },
    h("h2", say("web.ticket.title")),
    !sent ? paste(problem) : gathering ? gathered(gathering) : h("p.busy", say("web.ticket.handing_in")),
    lost && h("p.problem", { role: "alert" }, say("web.join.no_answer")),
    toastLine(),
    h("small", say("web.ticket.trust")),
    !sent && [button("lost.other", () => showJoin()), languages()],
  );
}

function paste(problem) {
  const onsubmit = (event) => {
    event.preventDefault();
    handIn(event.target.ticket.value);
  };
  return h(
    "form.paste",
    { onsubmit },
    h("label", say("web.ticket.paste"), h("textarea", { name: "ticket", required: "", spellcheck: "false" })),
    h("p.problem", { role: "alert" }, problem),
    button("ticket.hand_in", null, { type: "submit", class: "main" }),
  );
}

function gathered({ names, present, missing, agreed, seat: mine, text, may_redeal }) {
  const note = (seat) => (missing.includes(seat) ? "missing" : agreed.includes(seat) ? "agreed" : "is_in");
  const one = (name, seat) =>
    (present[seat] || missing.includes(seat)) &&
    h(
      "li",
      { key: seat, "data-seat": seat },
      named(name),
      h("span.badge", { class: missing.includes(seat) ? "open" : "made" }, say(`web.ticket.${note(seat)}`)),
    );
  const redeal = { question: say("web.ticket.redeal_question"), meaning: say("web.ticket.redeal_means") };
  const ask = () => open("confirm", { ...redeal, act: agreeToRedeal });
  return [
    h("p", { role: "status" }, text),
    names.some(Boolean) && h("ul.panel.tickets", names.map(one)),
    may_redeal && !agreed.includes(mine) && button("ticket.redeal", ask),
  ];
}
