// Draws what the Mini App has beside a table: the way home, the invitation, and the table's talk.

import { h } from "../dom.js";
import { ask } from "../net/client.js";
import { goHome } from "../session.js";
import { change, state, toast } from "../state.js";
import { launch, share } from "../telegram.js";
import { say } from "../words.js";
import { button, icon, toggle } from "./parts.js";

/** It has a mark while another table waits. */
export function homeButton() {
  const [waiting] = state.beside?.waiting ?? [];
  const label = waiting?.label ?? say("web.home.title");
  return (
    launch &&
    h(
      "button.round",
      {
        name: "home.title",
        class: waiting && "waits",
        "aria-label": label,
        title: label,
        onclick: () => goHome(),
      },
      icon("home"),
    )
  );
}

export function inviteButton(more) {
  const { invite } = state.beside ?? {};
  return invite && h("button", { name: "invite", onclick: () => share(invite.share), ...more }, invite.label);
}

export function talk() {
  const { lines, muted, longest } = state.beside?.talk ?? {};
  const tell = ({ text }) => toast(text);
  const onsubmit = (event) => {
    event.preventDefault();
    const text = state.typed.talk?.trim();
    if (!text) return;
    change({ typed: {} });
    ask("say", { text }).catch((refusal) => (tell(refusal), change({ typed: { talk: text } })));
  };
  const line = ({ number, name, text, own }) =>
    h("li", { key: number, class: own && "own" }, h("b", h("bdi", name)), " ", h("bdi", text));
  return (
    lines && [
      h("ol.talk", { role: "log" }, lines.map(line).reverse()),
      h(
        "form.pair.say",
        { onsubmit },
        h("input", {
          name: "talk.text",
          value: state.typed.talk ?? "",
          maxlength: longest,
          autocomplete: "off",
          enterkeyhint: "send",
          "aria-label": say("web.menu.react"),
          oninput: ({ target }) => change({ typed: { talk: target.value } }),
        }),
        button("talk.send", null, { type: "submit" }),
      ),
      toggle("talk.mute", say("web.talk.mute"), muted, () => ask(muted ? "unmute" : "mute").catch(tell)),
    ]
  );
}
