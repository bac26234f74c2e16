// Draws the table's options, from the host's form.

import { send } from "../actions.js";
import { h } from "../dom.js";
import { close, state } from "../state.js";
import { say } from "../words.js";
import { dialog, segments, toggle } from "./parts.js";

export const optionsLine = ({ summary }) => summary.join(" · ");

export function optionsDialog() {
  const fields = state.screen.options.filter((it) => it.editable);
  return fields.length ? dialog(say("web.options.title"), fields.map(field)) : close();
}

function field({ name, label, values, most, switch: isSwitch }) {
  if (isSwitch) {
    const on = values[1].chosen;
    return toggle(`options.${name}`, label, on, () => send(values[+!on].request));
  }
  const choices = values.map((it, key) => ({ ...it, key, pick: () => send(it.request) }));
  return [segments(`options.${name}`, label, choices), most && typed(name, values[0].request)];
}

function typed(name, request) {
  const onchange = ({ target }) =>
    send({ ...request, options: { ...request.options, [name]: target.value | 0 } });
  const value = state.view.options[name];
  return h("label.inline", say("web.options.other"), h("input", { name, type: "number", value, onchange }));
}

// On an iPhone a tapped button takes no focus, so a number that was just typed would never be sent.
addEventListener("pointerdown", ({ target }) => {
  const field = document.activeElement;
  if (field?.type === "number" && field !== target) field.blur();
});
