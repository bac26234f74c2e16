// The client of the table: says hello, carries requests and questions, and comes back by itself when it breaks.

import { state } from "../state.js";
import { launch } from "../telegram.js";
import { Connection } from "./connection.js";
import { updateCredentials, fromHex, randomHex, viewer, credentials } from "./credentials.js";
import { VERSION, dropBackup, keepBackup, seek, stopSeeking } from "./voter.js";

const STALE = 1500; // milliseconds without a ping, after which a page that wakes does not trust its socket

let listener; // has a method for each frame that it wants, and `lost`, `sought` and `moved`
let connection = null;
let pause;
let newcomer = null; // {name, seat}, until the host has welcomed them
const unanswered = new Map();

export const request = (request) => put({ type: "request", request });
export const ask = (about, fields) => put({ type: "ask", about, ...fields });
export const browse = (page) => put({ type: "browse", page });
export const act = (action, typed) => put({ type: "act", action, typed });

/** Resolves with the `answer`, or rejects with the `refused`. */
function put(fields) {
  const frame = { id: randomHex(8), ...fields };
  if (connection?.welcomed) connection.send(frame);
  return new Promise((answer, refused) => unanswered.set(frame.id, { frame, answer, refused }));
}

export function connect(to, who = null) {
  disconnect();
  [listener, newcomer] = [to, who];
  if (credentials.vote) seek(seeker);
  else open();
}

export function disconnect() {
  clearTimeout(pause);
  stopSeeking();
  dropBackup();
  connection?.close();
  unanswered.clear();
  connection = listener = null;
}

/** Says hello again, as a change of language needs. The old connection outlasts the new hello, so that nobody sees a gap. */
export function renew() {
  if (!connection) return;
  connection.close(2000);
  open();
}

let hidden = false;

/** A Mini App is connected only while it is in view, so that the chat rings whenever it is not. */
export function setInView(visible) {
  if (hidden === !visible) return;
  hidden = !visible;
  clearTimeout(pause);
  stopSeeking();
  connection?.close();
  connection = null;
  if (visible && listener) open();
}

/** Seeks the table at one more address, for a host that has come back at another. */
export function seekAt(address) {
  updateCredentials({ successors: [...credentials.successors.slice(-8), address] });
  if (!connection) seek(seeker);
}

function open() {
  clearTimeout(pause);
  connection = new Connection(location.host, hello, hear, lost);
}

function hello() {
  const { table, epoch, code, token, page } = credentials;
  return {
    type: "hello",
    version: VERSION,
    language: document.documentElement.lang,
    table,
    epoch,
    token: fromHex(token),
    // Without the code, a seat that was given up or taken away is not taken anew unasked.
    code: token && table && !newcomer ? "" : code,
    ...(!token && { viewer, name: state.settings.name }),
    ...(newcomer?.name !== undefined && newcomer),
    init_data: launch?.data,
    maybe_hidden: launch?.maybeHidden,
    or_home: !!launch,
    page,
  };
}

function lost() {
  clearTimeout(pause);
  connection = null;
  listener.lost();
  // The pause keeps a host that answers, and then turns the page away, from being tried in a tight loop.
  if (credentials.table) pause = setTimeout(seek, 200, seeker);
  else if (credentials.page !== null && listener) pause = setTimeout(open, 2000);
}

const seeker = { found, sought: (address, news) => listener.sought(address, news) };

function found(answering) {
  if (answering.address !== location.host) return listener.moved(answering.address);
  connection = Object.assign(answering, { hear, lost });
  connection.send(hello());
}

function hear(frame) {
  listener[frame.type]?.(frame);
  switch (frame.type) {
    case "welcome":
      if (frame.epoch > credentials.epoch) dropBackup();
      updateCredentials({ table: frame.table, epoch: frame.epoch, welcomed: true, vote: null });
      connection.welcomed = true;
      newcomer = null;
      return unanswered.forEach((it) => connection.send(it.frame));
    case "home":
      if (frame.page) updateCredentials({ page: frame.page.path });
      if (!frame.page || connection.welcomed) return;
      connection.welcomed = true;
      return unanswered.forEach((it) => connection.send(it.frame));
    case "standing":
      return updateCredentials({ successors: frame.successors });
    case "backup":
      return keepBackup(frame, connection);
    case "answer":
    case "refused":
      unanswered.get(frame.id)?.[frame.type](frame);
      return unanswered.delete(frame.id);
  }
}

// A phone that was locked, or off the Wi-Fi, may hold a socket that is dead and does not say so.
function wake() {
  if (launch || !listener || !credentials.table || document.hidden || Date.now() - connection?.heard < STALE)
    return;
  connection?.close();
  stopSeeking();
  lost();
}
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
