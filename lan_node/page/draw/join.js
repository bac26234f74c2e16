// Draws the screens away from the table: joining it, and after it has closed.

import { handIn } from "../carrying.js";
import { h } from "../dom.js";
import { join, signInAgain } from "../session.js";
import { change, choose, state } from "../state.js";
import { isPublic, launch } from "../telegram.js";
import { say } from "../words.js";
import { face } from "./card.js";
import { languages } from "./menu.js";
import { button, chatButton, exitButton } from "./parts.js";
import { gameFileButton, recordButton, resumeCode, scoreTable } from "./score.js";
import { isGone } from "./waiting.js";

const fan = () =>
  h(
    ".fan",
    [0, 1, 54, 55].map((card, at) => h("span", { "--at": at - 1.5 }, face(card))),
  );

export function joinScreen({ code, settings: { name }, joining, returning, problem }) {
  const field = (key, value, set, more) =>
    h(
      "label",
      say(`web.join.${key}`),
      h("input", { name: key, value, spellcheck: "false", oninput: (it) => set(it.target.value), ...more }),
    );
  const onsubmit = (event) => {
    event.preventDefault();
    join(state.code.trim(), isPublic ? undefined : state.settings.name);
  };
  const onpaste = (event) => {
    const text = event.clipboardData.getData("text");
    if (!isPublic && text.includes("ticket=")) (event.preventDefault(), handIn(text));
  };
  const watch = ({ target }) => target.form.reportValidity() && join(state.code.trim());
  return h(
    "main.join",
    fan(),
    h("h1", say("core.tichu")),
    h(
      "form",
      { onsubmit },
      field(isPublic ? "table_code" : "code", code, (code) => change({ code }), {
        name: "code",
        required: "",
        onpaste,
        maxlength: 32,
        autocapitalize: "characters",
        autocomplete: "off",
      }),
      field("name", name, (name) => choose({ name }), {
        maxlength: 48,
        autocomplete: "nickname",
        enterkeyhint: "go",
      }),
      h("p.problem", { role: "alert" }, problem),
      returning &&
        h("p.busy", { role: "status" }, say(isGone(state) ? "web.lost.gone" : "web.join.returning")),
      !isPublic && button("join.sit", null, { type: "submit", class: "main", disabled: joining }),
      button("join.watch", watch, {
        disabled: joining,
        ...(isPublic && { type: "submit", class: "main", onclick: null }),
      }),
    ),
    isPublic ? h("p", say("web.join.public")) : button("ticket.title", () => handIn(""), { class: "quiet" }),
    languages(),
  );
}

export const launching = ({ problem, mayRetry }) =>
  h(
    "main.join",
    fan(),
    problem ? h("p", { role: "alert" }, problem) : h("p.busy", { role: "status" }, say("web.loading")),
    problem && mayRetry && button("telegram.again", signInAgain, { class: "main" }),
    launch && chatButton(),
  );

export const closed = (state) =>
  h(
    "main.join",
    fan(),
    h("p", { role: "alert" }, state.screen.prompt.text),
    state.view.game && scoreTable(state),
    state.record && recordButton(state),
    resumeCode(state.view),
    gameFileButton(state),
    exitButton({ class: "main" }),
  );
