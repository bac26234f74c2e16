// Lists the text whose contrast, as WCAG 2 reckons it, is under 4.5 in either theme. faults.py runs it in the page.

() => {
  const faults = new Set();
  const root = document.documentElement;
  const top = ["dialog", ".lost-host", "main"].map((it) => document.querySelector(it)).find(Boolean);

  const colours = (css) =>
    [...css.matchAll(/rgba?\(([^)]*)\)/g)].map(([, list]) => [...list.split(",").map(Number), 1].slice(0, 4));
  /** Each channel is kept multiplied by the colour's alpha. */
  const weighted = ([red, green, blue, alpha]) => [red * alpha, green * alpha, blue * alpha, alpha];
  const over = (upper, lower) => upper.map((channel, at) => channel + lower[at] * (1 - upper[3]));
  const linear = (it) => (it <= 0.04045 ? it / 12.92 : ((it + 0.055) / 1.055) ** 2.4);
  const luminance = (colour) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, at) => sum + weight * linear(colour[at] / 255), 0);

  /** The least, over every colour of every gradient behind the text. */
  function contrast(text) {
    let pairs = [[weighted(colours(getComputedStyle(text).color)[0]), [0, 0, 0, 0]]];
    for (let it = text; it; it = it.parentElement) {
      const { backgroundColor, backgroundImage, opacity } = getComputedStyle(it);
      const plain = weighted(colours(backgroundColor)[0]);
      const stops = colours(backgroundImage).map((stop) => over(weighted(stop), plain));
      const onto = (ground) => (colour) => over(colour, ground).map((channel) => channel * opacity);
      pairs = (stops.length ? stops : [plain]).flatMap((ground) => pairs.map((pair) => pair.map(onto(ground))));
    }
    const ratio = (pair) => {
      const [a, b] = pair.map((colour) => luminance(colour) + 0.05);
      return Math.max(a / b, b / a);
    };
    return Math.min(...pairs.map(ratio));
  }

  const hasText = (it) => [...it.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  // WCAG leaves out controls that cannot be used.
  const texts = [...top.querySelectorAll("*")].filter(
    (it) => hasText(it) && it.checkVisibility() && !it.closest(".unseen, :disabled"),
  );
  const { theme } = root.dataset;
  for (root.dataset.theme of ["dark", "light"]) {
    for (const it of texts) {
      const [least, where] = [contrast(it), it.closest("[class]").getAttribute("class")];
      if (least < 4.5) faults.add(`${where} has a contrast of ${least.toFixed(2)} when ${root.dataset.theme}`);
    }
  }
  root.dataset.theme = theme;
  return faults;
}
