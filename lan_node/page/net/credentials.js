// What this device needs to get back to its table: kept with the tab, and for a seat in the browser's storage too.
// The address bar shows only the table's code, so that sharing the page never gives a seat away.

import { keep, recall } from "../storage.js";
import { launch, sharedPage } from "../telegram.js";

const TABLES = 64; // at which a browser remembers who it is
const BLANK = {
  table: "",
  epoch: 0,
  code: "",
  token: "",
  welcomed: false,
  successors: [],
  vote: null,
  page: null,
};

export const credentials = { ...BLANK };

export const toHex = (bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
export const fromHex = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
export const randomHex = (size) => toHex(crypto.getRandomValues(new Uint8Array(size)));

/** The tab's own credentials if they fit, else the browser's. */
export const stored = (fits) => [history.state, recall("ticket")].find((it) => it && fits(it));

export function updateCredentials(changes) {
  const before = JSON.stringify(credentials);
  Object.assign(credentials, changes);
  if (launch || sharedPage) return; // the address holds what a reload needs
  if (JSON.stringify(credentials) === before) return; // Safari allows only so many changes to the history
  history.replaceState(credentials, "", `#${new URLSearchParams({ code: credentials.code })}`);
  // Only credentials that have worked are stored, so that a bad link or code cannot cost a seat.
  if (!credentials.welcomed || !credentials.token) return;
  keep("ticket", credentials);
  remember(credentials.code, credentials.token);
}

// As the host compares codes.
const plain = (code) =>
  code
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^\p{L}\p{N}]/gu, "")
    .replace(/O/g, "0")
    .replace(/[IL]/g, "1");

let tokens = []; // [code, token], for when the browser stores nothing

export function remember(code, token) {
  const others = (recall("tokens") ?? tokens).filter(([known]) => known !== plain(code));
  keep("tokens", (tokens = [...others, [plain(code), token]].slice(-TABLES)));
}

/** Who this browser was last. A seat code or a ticket names no table, and must not make a new person of it. */
export const lastToken = () =>
  (recall("tokens") ?? tokens).slice(-1)[0]?.[1] ?? stored((it) => it.token)?.token ?? randomHex(16);

/** Who this browser is at a table. That outlasts the seat, so that leaving does not make a new person. */
export const tokenFor = (code) =>
  new Map(recall("tokens") ?? tokens).get(plain(code)) ??
  stored((it) => it.token && it.code === code)?.token ??
  lastToken();

export const resetCredentials = (fields) => updateCredentials({ ...BLANK, ...fields });

export function forget() {
  if (recall("ticket")?.token === credentials.token) keep("ticket", null);
  resetCredentials({ code: credentials.code });
  if (!launch && !sharedPage) history.replaceState(null, "");
}

/** Who this browser is among the spectators of any table. */
export const viewer = recall("viewer") ?? randomHex(8);
keep("viewer", viewer);
