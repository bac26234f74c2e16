// The two ways to carry frames: a WebSocket, and HTTP requests for when none will open. Both encrypt them.
// Each calls `opened`, `received(bytes)` and `closed` of its listener, and returns {send, close}.

import { toHex } from "./credentials.js";
import { decode } from "./msgpack.js";
import { ascii, decryptFrame, encryptFrame, handshake } from "./noise.js";
import { hmac } from "./primitives.js";

/** The page's own host is reached under the page's path, which a proxy may have chosen. */
const root = (address) => (address === location.host ? new URL(".", location).href : `http://${address}/`);

export function webSocket(address, listener) {
  const tls = root(address).startsWith("https"); // which encrypts already
  const socket = new WebSocket(`${root(address).replace("http", "ws")}${tls ? "ws" : "ws/noise"}`);
  let shaking, channel;
  socket.binaryType = "arraybuffer";
  socket.onopen = tls ? listener.opened : () => socket.send((shaking = handshake()).first);
  socket.onclose = listener.closed;
  socket.onmessage = ({ data }) => {
    const message = new Uint8Array(data);
    let frame;
    try {
      if (tls) frame = message;
      else if (channel) frame = decryptFrame(channel, message);
      else channel = shaking.finish(message);
    } catch {
      return socket.close();
    }
    if (frame) listener.received(frame);
    else listener.opened();
  };
  return {
    send: (frame) =>
      socket.readyState === WebSocket.OPEN && socket.send(tls ? frame : encryptFrame(channel, frame)),
    close: () => socket.close(),
  };
}

export function polledSocket(address, listener) {
  const abort = new AbortController();
  const made = { GET: 0, POST: 0, DELETE: 0 };
  const url = `${root(address)}poll`;
  let id, channel;
  let sending = Promise.resolve(); // one request at a time keeps the frames in order

  /** A listener sees each address, so each is good once, and the next takes the handshake's secret. */
  function next(method) {
    const proof = hmac(channel.payload, ascii(`${method} ${made[method]++}`));
    return `${url}/${id}/${toHex(proof.subarray(0, 16))}`;
  }

  async function request(method, body, to = next(method)) {
    const response = await fetch(to, { method, body, signal: abort.signal });
    if (!response.ok) throw new Error(response.statusText);
    return new Uint8Array(await response.arrayBuffer());
  }

  async function run() {
    const shaking = handshake();
    const opened = decode(await request("POST", shaking.first, `${url}/noise`));
    [id, channel] = [opened.id, shaking.finish(opened.handshake)];
    listener.opened();
    for (;;) for (const it of decode(await request("GET"))) listener.received(decryptFrame(channel, it));
  }

  run().catch(listener.closed);
  return {
    send(frame) {
      sending = sending.then(() => request("POST", encryptFrame(channel, frame))).catch(() => abort.abort());
    },
    close() {
      abort.abort();
      if (channel) fetch(next("DELETE"), { method: "DELETE" }).catch(() => {});
    },
  };
}
