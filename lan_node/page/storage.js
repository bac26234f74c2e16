// Keeps small things across reloads. A browser may refuse or lose them, and the page then does without.

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`tichu.${key}`));
  } catch {
    return null;
  }
}

export function keep(key, value) {
  try {
    localStorage.setItem(`tichu.${key}`, JSON.stringify(value));
  } catch {
    // The page does without.
  }
}
