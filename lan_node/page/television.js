// A television has no finger to scroll it, so a public page that is too long for one turns by itself.

const TURN = 12_000; // milliseconds
const LEFT_ALONE = 60_000; // after which whoever scrolled it has gone
// The same screens as in home.css.
const wide = matchMedia("(orientation: landscape) and (min-width: 900px)");

let touched = -Infinity;

function turn() {
  const list = document.querySelector(".shared > .scroll");
  if (!list || !wide.matches || performance.now() - touched < LEFT_ALONE) return;
  const atEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 1;
  list.scrollTo({ top: atEnd ? 0 : list.scrollTop + 0.9 * list.clientHeight });
}

export function keepTurning() {
  for (const name of ["pointerdown", "wheel", "keydown"])
    addEventListener(name, () => (touched = performance.now()), { passive: true });
  setInterval(turn, TURN);
}
