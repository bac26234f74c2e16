// Hands in a ticket from Telegram, and waits with the host for the others'.

import { Connection } from "./net/connection.js";
import { fromHex, lastToken, remember } from "./net/credentials.js";
import { VERSION } from "./net/voter.js";
import { followHost, showJoin, takeSeat } from "./session.js";
import { change, state, toast } from "./state.js";
import { isPublic } from "./telegram.js";

const RETRY = 700;
const LONGEST = 4000; // a longer ticket is cut, and the host then says what is wrong with it

let connection;
let retry;

/** Hands in the ticket that the page's link holds, and says whether it holds one. */
export function handInLink() {
  stopHandingIn();
  const ticket = new URLSearchParams(location.hash.slice(1)).get("ticket");
  if (ticket === null || isPublic) return false;
  showJoin();
  handIn(ticket && location.href);
  return true;
}

/** With no ticket, asks for one. */
export function handIn(ticket) {
  stopHandingIn();
  change({ carrying: { sent: !!ticket }, problem: "" });
  if (!ticket) return;
  ticket = ticket.trim().slice(0, LONGEST);
  // Every ticket brings the same token, or a reload or a newer panel would look like another device.
  const token = lastToken();
  remember("ticket", token);
  const first = () => ({
    type: "ticket",
    version: VERSION,
    language: document.documentElement.lang,
    ticket,
    token: fromHex(token),
  });

  function hear(frame) {
    if (frame.type === "gathering") change({ carrying: { sent: true, gathering: frame } });
    else if (frame.type === "carried") (stopHandingIn(), takeSeat(frame, token));
    else if (frame.type === "refused") toast(frame.text);
    else if (frame.facts?.place)
      (stopHandingIn(), followHost(frame, { ticket: ticket.split(/ticket=/i).pop() }));
    else if (frame.final) (handIn(""), change({ problem: frame.text, dialog: null }));
  }

  function open() {
    connection = new Connection(location.host, first, hear, () => {
      change({ carrying: { ...state.carrying, lost: true } });
      retry = setTimeout(open, RETRY);
    });
  }
  open();
}

function stopHandingIn() {
  clearTimeout(retry);
  connection?.close();
}

export const agreeToRedeal = () => connection.send({ type: "redeal" });
