// The client's side of Noise_NN_25519_ChaChaPoly_SHA256, and the padded messages that follow it.
// docs/protocol.md has both under "Encryption".

import { concat, decrypt, encrypt, hmac, sha256, toBytes, x25519 } from "./primitives.js";

export const ascii = (text) => new TextEncoder().encode(text);

const NAME = ascii("Noise_NN_25519_ChaChaPoly_SHA256");
const BLOCK = 1024;
const LONGEST = 65535; // bytes of one Noise message, of which 16 are its tag

function twoKeys(chaining, material) {
  const key = hmac(chaining, material);
  const first = hmac(key, [1]);
  return [first, hmac(key, [...first, 2])];
}

function cipher(work, key) {
  let count = 0;
  return (bytes, bound) => work(key, concat([0, 0, 0, 0], toBytes(count++, 8)), bytes, bound);
}

/** Send `first`, and give the host's answer to `finish`, which throws if it is none. */
export function handshake(
  secret = crypto.getRandomValues(new Uint8Array(32)),
  prologue = ascii("tichu"),
  payload = [],
) {
  const own = x25519(secret);
  return {
    first: concat(own, payload),
    finish(second) {
      const hosts = second.subarray(0, 32);
      const transcript = [prologue, own, payload, hosts].reduce((hash, it) => sha256(concat(hash, it)), NAME);
      const [chaining, key] = twoKeys(NAME, x25519(secret, hosts));
      const [toHost, toClient] = twoKeys(chaining, []);
      return {
        payload: cipher(decrypt, key)(second.subarray(32), transcript),
        sending: cipher(encrypt, toHost),
        receiving: cipher(decrypt, toClient),
      };
    },
  };
}

function inPieces(work, bytes, size) {
  const pieces = [];
  for (let at = 0; at < bytes.length; at += size) pieces.push(work(bytes.subarray(at, at + size)));
  return concat(...pieces);
}

export function encryptFrame({ sending }, frame) {
  const padding = new Uint8Array(-(4 + frame.length) & (BLOCK - 1));
  return inPieces(sending, concat(toBytes(frame.length, 4).reverse(), frame, padding), LONGEST - 16);
}

/** Throws if the message is not the host's next. */
export function decryptFrame({ receiving }, message) {
  const plain = inPieces(receiving, message, LONGEST);
  return plain.subarray(4, 4 + new DataView(plain.buffer).getUint32(0));
}
