// Arriving at a table, by a link, a code or stored credentials; following it to a new host; and going away.

import { connect, disconnect } from "./net/client.js";
import {
  updateCredentials,
  resetCredentials,
  tokenFor,
  stored,
  forget,
  credentials,
} from "./net/credentials.js";
import { NO_GIFTS, change, choose, state, toast } from "./state.js";
import { recall } from "./storage.js";
import { isPublic, launch, post, sharedPage } from "./telegram.js";
import { beside, update } from "./updates.js";
import { say } from "./words.js";

// After these, the credentials are worth nothing.
const REVOKED = /left|unknown_seat|barred|table_closed|seat_moved|declined/;
const STALE = /unknown_seat|table_closed/;
const NO_SEAT = /left|barred|table_closed|not_seated/;
const FULL = /table_full|already_begun/;

const withAdvice = (text, { watchers }) =>
  [text, watchers && say("web.join.may_watch"), say("web.join.own_seat")].filter(Boolean).join(" ");

const listener = {
  welcome({ epoch, redealt }) {
    if (followed && epoch > credentials.epoch)
      toast(say(redealt ? "lan.notice.redealt" : "lan.notice.new_host"));
    followed = true;
    change({ sought: {} });
  },
  home({ page, table, text, in_chat }) {
    if (table) return enter(table);
    if (in_chat) return post("web_app_close");
    change({ page, connected: true });
    if (text) toast(text, true);
  },
  beside,
  audience: ({ broadcast }) => change({ broadcast }),
  standing: (standing) => change({ standing }),
  update(frame) {
    updateCredentials({ code: frame.view.code });
    update(frame);
    if (frame.view.closed) end();
  },
  bye({ code, facts, text, final }) {
    if (code === "lan.refusal.host_moved") return followHost({ facts }, { code: credentials.code });
    if (!final && (credentials.table || credentials.page !== null)) return;
    if (launch && NO_SEAT.test(code)) return (goHome(), code !== "lan.refusal.left" && toast(text));
    // Credentials left from another day are no news to somebody who has only opened the page.
    const quiet =
      !launch && (code === "lan.refusal.left" || (!state.view && credentials.welcomed && STALE.test(code)));
    const own = code === "lan.refusal.two_seats" && recall("ticket");
    if (own) return takeSeat({ ...own, text }, own.token);
    if (REVOKED.test(code)) forget();
    showJoin(quiet ? "" : FULL.test(code) ? withAdvice(text, facts) : text);
    change({ mayRetry: !final || code === "lan.refusal.replaced" });
  },
  lost() {
    if (credentials.table || credentials.page !== null) return change({ connected: false });
    showJoin(say(isPublic ? "web.join.no_signal" : "web.join.no_answer"));
    change({ mayRetry: true });
  },
  sought: (address, news) => change({ sought: { ...state.sought, [address]: news(state.sought[address]) } }),
  // The page moves to the new host's address, since it could not be loaded again from the old one's.
  moved(address) {
    const { table, epoch, token, code } = credentials;
    const { language, theme, sound } = state.settings;
    const kept = JSON.stringify({ language, theme, sound });
    disconnect();
    location.replace(`http://${address}/#${new URLSearchParams({ table, epoch, seat: token, code, kept })}`);
  },
};

let followed = false; // the stored epoch is one that this player has played under

export function start() {
  if (launch) return signIn({ table: launch.table });
  if (sharedPage) return signIn({ page: sharedPage });
  const link = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (isPublic && link.code) return (showJoin("", link.code), join(link.code));
  const known = link.table
    ? { table: link.table, epoch: link.epoch | 0, token: link.seat ?? "", code: link.code ?? "" }
    : stored((it) => it.table && (!link.code || link.code === it.code));
  showJoin("", link.code ?? "");
  if (!known) return;
  followed = !link.table || "epoch" in link;
  resetCredentials(known);
  if (link.kept) adopt(link.kept);
  connect(listener);
  change({ returning: true });
}

/** Comes in as the Telegram user who opened the page, or by an event's link: at a table, or at a page. */
function signIn(place) {
  showJoin();
  resetCredentials(place);
  connect(listener);
  change({ returning: true, toast: null });
}

export const enter = (table) => signIn({ table });
export const goHome = (page = "") => signIn({ page });
export const signInAgain = () => signIn({ table: credentials.table, page: credentials.page });

/** Takes a link's code or ticket on to the laptop that has taken the table over. */
export function followHost({ facts: { place } }, link) {
  disconnect();
  location.replace(`http://${place}/#${new URLSearchParams(link)}`);
}

/** Takes the seat that this token has. `text` says why a ticket or a seat code was not used. */
export function takeSeat({ table, code, text }, token) {
  showJoin("", code);
  if (text) toast(text, true);
  resetCredentials({ table, code, token });
  followed = false;
  connect(listener);
  change({ returning: true });
}

function adopt(kept) {
  try {
    const { language, theme, sound } = JSON.parse(kept);
    choose({ language, theme, sound });
  } catch {
    // A link with damaged settings still leads to the table.
  }
}

/** Sits down with a name; with none, watches. */
export function join(code, name) {
  resetCredentials({ code, token: name === undefined ? "" : tokenFor(code) });
  followed = false;
  connect(listener, { name, seat: state.wantedSeat });
  change({ joining: true, returning: false, problem: "" });
}

function end() {
  disconnect();
  forget();
}

export function showJoin(problem = "", code = credentials.code, wantedSeat = null) {
  disconnect();
  const outside = {
    carrying: null,
    view: null,
    dialog: null,
    joining: false,
    returning: false,
    sending: false,
    log: [],
    dealt: null,
    lost: null,
    replay: null,
    page: null,
    beside: null,
    typed: {},
    hint: null,
    picked: [],
    anchor: [],
    ...NO_GIFTS,
  };
  change({ ...outside, problem, code, wantedSeat });
}
