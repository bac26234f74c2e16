// SHA-256, X25519 and ChaCha20-Poly1305, since a page on plain http has no `crypto.subtle`.
// BigInt does not take constant time. Each key serves one connection, and a listener can time it once.

export function concat(...parts) {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

const view = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const toNumber = (bytes) => bytes.reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
const rotate = (word, by) => (word << by) | (word >>> (32 - by));

/** The lowest byte first. */
export const toBytes = (number, length) =>
  Uint8Array.from({ length }, (_, at) => Number((BigInt(number) >> BigInt(8 * at)) & 255n));

// FIPS 180-4. Its constants are the first 32 bits of the fractions of the primes' roots.
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);
const fractions = (root) => Int32Array.from(PRIMES, (prime) => (root(prime) % 1) * 2 ** 32);
const [START, ROUNDS] = [fractions(Math.sqrt).slice(0, 8), fractions(Math.cbrt)];

export function sha256(bytes) {
  const bits = toBytes(8 * bytes.length, 8).reverse();
  const data = view(concat(bytes, [128], new Uint8Array((55 - bytes.length) & 63), bits));
  const w = new Int32Array(64);
  let state = START;
  for (let at = 0; at < data.byteLength; at += 64) {
    let [a, b, c, d, e, f, g, h] = state;
    for (let i = 0; i < 64; i++) {
      if (i < 16) w[i] = data.getInt32(at + 4 * i);
      else {
        const [x, y] = [w[i - 15], w[i - 2]];
        w[i] = w[i - 16] + (rotate(x, 25) ^ rotate(x, 14) ^ (x >>> 3)) + w[i - 7];
        w[i] += rotate(y, 15) ^ rotate(y, 13) ^ (y >>> 10);
      }
      const t = h + (rotate(e, 26) ^ rotate(e, 21) ^ rotate(e, 7)) + ((e & f) ^ (~e & g)) + ROUNDS[i] + w[i];
      const u = (rotate(a, 30) ^ rotate(a, 19) ^ rotate(a, 10)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [(t + u) | 0, a, b, c, (d + t) | 0, e, f, g];
    }
    state = state.map((word, i) => word + [a, b, c, d, e, f, g, h][i]);
  }
  return concat(...Array.from(state, (word) => toBytes(word, 4).reverse()));
}

/** RFC 2104, for a key of at most 64 bytes. */
export function hmac(key, bytes) {
  const padded = (mask) => new Uint8Array(64).map((_, at) => key[at] ^ mask);
  return sha256(concat(padded(0x5c), sha256(concat(padded(0x36), bytes))));
}

const P = (1n << 255n) - 19n;

/** RFC 7748. With no `point`, the secret's public key. */
export function x25519(secret, point = [9]) {
  const scalar = (BigInt.asUintN(254, toNumber(secret)) & ~7n) | (1n << 254n);
  const u = BigInt.asUintN(255, toNumber(point));
  const rungs = [
    [1n, 0n],
    [u, 1n],
  ];
  for (let at = 254n; at >= 0n; at--) {
    const bit = Number((scalar >> at) & 1n);
    const [[x, z], [otherX, otherZ]] = [rungs[bit], rungs[1 - bit]];
    const [aa, bb] = [(x + z) ** 2n % P, (x - z) ** 2n % P];
    const [da, cb] = [((otherX - otherZ) * (x + z)) % P, ((otherX + otherZ) * (x - z)) % P];
    rungs[bit] = [(aa * bb) % P, ((aa - bb) * (aa + 121665n * (aa - bb))) % P];
    rungs[1 - bit] = [(da + cb) ** 2n % P, (u * (da - cb) ** 2n) % P];
  }
  let [x, z] = rungs[0];
  // To divide by z is to multiply by its power P - 2.
  for (let power = P - 2n; power; power >>= 1n, z = (z * z) % P) if (power & 1n) x = (x * z) % P;
  return toBytes((x + P) % P, 32);
}

// RFC 8439.
const CONSTANT = new TextEncoder().encode("expand 32-byte k");
const POLY = (1n << 130n) - 5n;

function quarter(x, a, b, c, d) {
  x[d] = rotate(x[d] ^ (x[a] += x[b]), 16);
  x[b] = rotate(x[b] ^ (x[c] += x[d]), 12);
  x[d] = rotate(x[d] ^ (x[a] += x[b]), 8);
  x[b] = rotate(x[b] ^ (x[c] += x[d]), 7);
}

/** Whole blocks of the key stream, as many as cover `size` bytes. */
function stream(key, nonce, size) {
  const start = view(concat(CONSTANT, key, [0, 0, 0, 0], nonce));
  const x = new Int32Array(16);
  const state = x.map((_, i) => start.getInt32(4 * i, true));
  const out = new DataView(new ArrayBuffer(size + (-size & 63)));
  for (let at = 0; at < size; at += 64, state[12]++) {
    x.set(state);
    for (let round = 0; round < 10; round++) {
      for (let i = 0; i < 4; i++) quarter(x, i, 4 + i, 8 + i, 12 + i);
      for (let i = 0; i < 4; i++) quarter(x, i, 4 + ((i + 1) & 3), 8 + ((i + 2) & 3), 12 + ((i + 3) & 3));
    }
    for (let i = 0; i < 16; i++) out.setInt32(at + 4 * i, x[i] + state[i], true);
  }
  return new Uint8Array(out.buffer);
}

function tag(keys, bound, body) {
  const padded = [bound, body].flatMap((part) => [part, new Uint8Array(-part.length & 15)]);
  const data = view(concat(...padded, toBytes(bound.length, 8), toBytes(body.length, 8)));
  const r = toNumber(keys.subarray(0, 16)) & 0x0ffffffc0ffffffc0ffffffc0fffffffn;
  let sum = 0n;
  for (let at = 0; at < data.byteLength; at += 16) {
    const block = data.getBigUint64(at, true) + (data.getBigUint64(at + 8, true) << 64n) + (1n << 128n);
    sum = ((sum + block) * r) % POLY;
  }
  return toBytes(sum + toNumber(keys.subarray(16, 32)), 16);
}

/** The stream's first block makes the tag's key, and the rest hides the text. */
const masked = (keys, bytes) => bytes.map((byte, at) => byte ^ keys[64 + at]);

export function encrypt(key, nonce, plain, bound = []) {
  const keys = stream(key, nonce, 64 + plain.length);
  const body = masked(keys, plain);
  return concat(body, tag(keys, bound, body));
}

export function decrypt(key, nonce, message, bound = []) {
  const body = message.subarray(0, -16);
  const keys = stream(key, nonce, 64 + body.length);
  const wrong = tag(keys, bound, body).reduce((sum, byte, at) => sum | (byte ^ message[body.length + at]), 0);
  if (wrong || message.length < 16) throw new RangeError("not under this key");
  return masked(keys, body);
}
