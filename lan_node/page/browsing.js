// What the home's offers do. The host says what each page holds, so no page is known here.

import { act, ask, browse } from "./net/client.js";
import { enter } from "./session.js";
import { change, open, state, toast } from "./state.js";
import { share } from "./telegram.js";

const tell = ({ text }) => text && toast(text);

/** One at a time, so that a second tap on a slow line opens no second table. */
async function waitFor(send) {
  if (state.sending) return false;
  change({ sending: true });
  const done = await send().then(
    (answer) => (tell(answer), true),
    (refusal) => (toast(refusal.text, true), false),
  );
  change({ sending: false });
  return done;
}

let trail = []; // the pages that led to this one, without its neighbours in a list or a row of tabs

async function goTo(path) {
  const from = state.page;
  const done = await waitFor(() => browse(path));
  if (done && state.page?.back !== from.back) trail = [...(from.path ? trail : []), from.path];
  return done;
}

export function goBack() {
  const { back = "" } = state.page ?? { back: null };
  if (back !== null) waitFor(() => browse((back && trail.pop()) || back));
}

/** Resolves with whether the host has done it. `typed` is what a form holds. */
export function follow(offer, typed = []) {
  const { question, page, action, table, replay } = offer;
  if (question) {
    const { meaning } = offer;
    return open("confirm", { question, meaning, act: () => follow({ ...offer, question: "" }, typed) });
  }
  if (table) return enter(table);
  if (offer.share) return share(offer.share);
  if (replay) return showReplay(offer);
  return action ? waitFor(() => act(action, typed)) : goTo(page);
}

function showReplay({ label, replay: path }) {
  const asked = { round: path, making: true };
  const show = (outcome) => state.replay === asked && change({ replay: { round: path, ...outcome } });
  change({ replay: asked });
  open("pastReplay", { title: label });
  ask("replay", { text: path }).then(
    ({ text }) => show({ viewer: text }),
    ({ text }) => show({ problem: text }),
  );
}
