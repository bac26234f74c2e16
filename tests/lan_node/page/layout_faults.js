// Lists what is wrong with the screen's layout. faults.py runs it in the page.

async () => {
  await new Promise(requestAnimationFrame);
  const faults = [];
  const top = ["dialog", ".lost-host", "main"].map((it) => document.querySelector(it)).find(Boolean);
  const inPlay = top.matches(".table:not(.between)");
  const label = (it) => it.name || it.getAttribute("class") || it.textContent.slice(0, 20) || it.localName;
  const common = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });

  /** What is left of a box inside the elements that clip it. */
  function seen(box, it) {
    for (; it && it !== top.parentElement; it = it.parentElement) {
      if (getComputedStyle(it).overflow !== "visible") box = common(box, it.getBoundingClientRect());
    }
    return box;
  }

  /** Whether part of a text's box can neither be scrolled to, nor is marked as left out. A call is never cut. */
  function isClipped(box, inside) {
    for (let it = inside; it; it = it.parentElement) {
      const { overflow, textOverflow, webkitLineClamp } = getComputedStyle(it);
      if (overflow.includes("auto")) return false;
      if (overflow === "visible") continue;
      const { left, right, top, bottom } = common(box, it.getBoundingClientRect());
      const [narrowed, lowered] = [box.right - box.left - right + left, box.bottom - box.top - bottom + top];
      const marked = webkitLineClamp !== "none" || (textOverflow === "ellipsis" && lowered < 1.5);
      if (Math.max(narrowed, lowered) > 1.5) return !marked || !!inside.closest(".call");
    }
    return false;
  }

  if (document.querySelector("img")) faults.push("a name became markup");
  if (/undefined|NaN|null|\[object|\{(?!name)/.test(top.textContent)) faults.push(top.textContent);

  const drawn = []; // [element, box]
  const parts = "button, input, select, summary, .name, .badge, .count, .avatar, .face, .wish, .toast, .qr, code, iframe";
  for (const it of top.querySelectorAll(parts)) {
    if (!it.checkVisibility() || it.closest(".fan")) continue;
    const [box, what] = [it.getBoundingClientRect(), label(it)];
    const shown = seen(box, it.parentElement);
    if (!it.matches(".name")) drawn.push([it, shown]);
    const least = it.matches("iframe") ? innerHeight / 2 : 4;
    if (Math.min(box.width, box.height) < least) faults.push(`${what} has no size`);
    if (box.left < -1 || box.right > innerWidth + 1) faults.push(`${what} is off the side`);
    if (inPlay && !it.closest(".latest")) {
      if (box.top < -1 || box.bottom > innerHeight + 1) faults.push(`${what} is off the screen`);
      const narrowed = it.matches(".face") && shown.right - shown.left < box.width - 2;
      if (narrowed || shown.bottom - shown.top < box.height - 2) faults.push(`${what} is cut off`);
    }
    if (!it.matches("button, input, select, summary")) continue;
    if (Math.min(box.width, box.height) < 43.9) faults.push(`${what} is under 44 px`);
    if (!it.matches("button")) continue;
    if (!it.ariaLabel && !it.textContent) faults.push(`${what} has no label`);
    if (!it.matches(".card") && it.scrollHeight > it.clientHeight + 1) faults.push(`${what} spills`);
    if (it.matches(".card")) {
      const hit = (x, y) => document.elementsFromPoint(box.left + x, box.top + y).find((it) => it.value) === it;
      if (!hit(5, box.height / 3) || !hit(42.5, 42.5)) faults.push(`${what} shows less than a finger's width`);
      if (box.top < innerHeight / 2) faults.push(`${what} is out of the thumb's reach`);
    }
  }

  const texts = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [range, it] = [new Range(), texts.currentNode.parentElement];
    range.selectNode(texts.currentNode);
    if (!it.checkVisibility() || it.closest(".unseen")) continue;
    if (!it.closest("code, .name, .hint, .asked, .result h2, dialog h2")) {
      for (const word of texts.currentNode.data.matchAll(/[\p{Script=Latin}\p{Script=Greek}]{2,}/gu)) {
        const part = new Range();
        part.setStart(texts.currentNode, word.index);
        part.setEnd(texts.currentNode, word.index + word[0].length);
        const lines = new Set([...part.getClientRects()].map((it) => it.top));
        if (lines.size > 1 && !/^W+$/.test(word[0])) faults.push(`${word[0]} is broken`);
      }
    }
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const letters = { left, right, top: top + height / 5, bottom: bottom - height / 5 };
      if (isClipped(letters, it)) faults.push(`${label(it)} is clipped`);
      drawn.push([it, seen(letters, it)]);
    }
  }

  // Cards are meant to overlap in these, and a dialog scrolls under its head.
  const group = (it) => it.closest(".hand, .held, .figure, .pile, .row");
  const scrolledUnder = (a, b) => top.scrollTop > 0 && !a.closest("header") !== !b.closest("header");
  drawn.forEach(([a, first], at) => {
    for (const [b, second] of drawn.slice(at + 1)) {
      const { left, right, top, bottom } = common(first, second);
      const outer = (it) => it.closest(".pile, .figure") ?? group(it);
      if (right - left <= 1.5 || bottom - top <= 1.5 || a.contains(b) || b.contains(a)) continue;
      if (!(outer(a) && outer(a) === outer(b)) && !scrolledUnder(a, b)) {
        faults.push(`${label(a)} and ${label(b)} overlap`);
      }
    }
  });
  return [...new Set(faults)];
}
