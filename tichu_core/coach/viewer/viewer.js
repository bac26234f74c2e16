"use strict";
// Every name and sentence goes into the page as text, never as markup.
const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
let round = 0;
let place = 0;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function drawing(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const name in attributes) made.setAttribute(name, attributes[name]);
  made.append(...children);
  return made;
}

function face(card) {
  const paper = drawing("rect", { class: "paper", width: 100, height: 140, rx: 10 });
  return drawing("svg", { class: "face", viewBox: "0 0 100 140" }, paper, drawing("use", { href: `#card${card}` }));
}

function cards(className, numbers) {
  const made = element("div", className, ...numbers.map((card) => element("span", "", face(card))));
  made.style.setProperty("--cards", numbers.length);
  made.setAttribute("role", "img");
  made.setAttribute("aria-label", (made.title = numbers.map((card) => data.cards[card]).join(", ")));
  return made;
}

const SIDES = ["bottom", "right", "top", "left"];
const named = (name) => element("bdi", "name", name);

function seat(names, step, hand, number) {
  const about = element("div", "about", element("div", "plate", named(names[number])));
  const [fate, call] = step.calls[number] || [];
  if (step.out.includes(number)) about.append(element("span", "place", data.places[step.out.indexOf(number)]));
  if (call) about.append(element("span", `badge ${fate}`, call));
  if (step.handed[number]) about.append(element("span", "badge handed name", step.handed[number]));
  else if (step.passed.includes(number)) about.append(element("span", "bubble", data.pass));
  else if (step.points[number]) about.append(element("span", "badge", data.points.replace("#", step.points[number])));
  const kinds = `open-seat ${SIDES[number]} team${number % 2} ${step.seat === number ? "awaited" : ""}`;
  return element("section", kinds, about, cards("held", hand));
}

function trick(names, { plays, wish }) {
  const pile = plays.map(([, played], at) => {
    const play = element("div", "play", cards("row", played));
    play.style.setProperty("--under", plays.length - 1 - at);
    return play;
  });
  const owner = plays.slice(-1).map(([by]) => element("span", `owner team${by % 2}`, named(names[by])));
  const caption = element("div", "caption", ...owner, wish ? element("b", "wish", data.wishes[wish]) : "");
  return element("div", "middle", element("div", "trick", element("div", "pile", ...pile), caption));
}

const across = (at) => (100 * at) / (data.rounds[round].steps.length - 1);

function drawRound() {
  const { steps, notes } = data.rounds[round];
  const noted = Object.entries(notes || {});
  const line = steps.map((step, at) => `${across(at)},${100 - step.chance}`);
  byId("area").setAttribute("points", ["0,100", ...line, "100,100"].join(" "));
  byId("slider").max = steps.length - 1;
  byId("round").value = round;
  byId("coach").hidden = !notes;
  byId("marks").replaceChildren();
  byId("notes").replaceChildren(noted.length ? "" : data.noNotes);
  for (const [at, text] of noted) {
    const mark = element("i", "");
    mark.style.left = `${across(at)}%`;
    byId("marks").append(mark);
    const button = element("button", "", text.split("\n", 2).join("\n"));
    button.onclick = () => {
      show(round, Number(at));
      scrollTo(0, 0);
    };
    byId("notes").append(button);
  }
}

function drawStep() {
  const { names, teams, steps, notes } = data.rounds[round];
  const step = steps[place];
  const hands = Object.assign([], ...steps.slice(0, place + 1).map((it) => it.hands));
  byId("board").replaceChildren(...hands.map((hand, number) => seat(names, step, hand, number)), trick(names, step));
  byId("text").textContent = step.text;
  byId("note").textContent = (notes && notes[place]) || "";
  byId("note").hidden = !byId("note").textContent;
  const rows = teams.map((name, team) => {
    const chance = element("b", "", `${team ? 100 - step.chance : step.chance}%`);
    return element("div", `team${team}`, element("span", "", name), element("span", "", step.totals[team]), chance);
  });
  byId("teams").replaceChildren(...rows);
  for (const end of ["x1", "x2"]) byId("cursor").setAttribute(end, across(place));
  byId("slider").value = place;
  const atEnd = place === steps.length - 1;
  byId("first").disabled = !place;
  byId("last").disabled = atEnd;
  byId("previous").disabled = byId("previous-trick").disabled = !place && !round;
  byId("next").disabled = byId("next-trick").disabled = atEnd && round === data.rounds.length - 1;
}

function show(toRound, toPlace) {
  const changed = toRound !== round;
  [round, place] = [toRound, toPlace];
  if (changed) drawRound();
  drawStep();
}

// Moves one way to the first position that suits, and at a round's edge into the round beside it.
function go(way, suits) {
  const { steps } = data.rounds[round];
  let at = place + way;
  while (steps[at] && !suits(steps[at], steps[at + 1])) at += way;
  const beside = data.rounds[round + way];
  if (steps[at]) show(round, at);
  else if (beside) show(round + way, way > 0 ? 0 : beside.steps.length - 1);
}

const any = () => true;
const endsTrick = (step, following) => !step.trick || !following || following.trick !== step.trick;
const controls = [
  ["first", "Home", () => show(round, 0)],
  ["previous-trick", "ArrowUp", () => go(-1, endsTrick)],
  ["previous", "ArrowLeft", () => go(-1, any)],
  ["next", "ArrowRight", () => go(1, any)],
  ["next-trick", "ArrowDown", () => go(1, endsTrick)],
  ["last", "End", () => show(round, data.rounds[round].steps.length - 1)],
];
for (const [id, , act] of controls) byId(id).onclick = act;
addEventListener("keydown", (event) => {
  const control = controls.find(([, key]) => key === event.key);
  if (!control || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target === byId("round") && /Up|Down/.test(event.key)) return;
  event.preventDefault();
  control[2]();
});
byId("slider").oninput = (event) => show(round, Number(event.target.value));
if (matchMedia("(prefers-color-scheme: light)").matches) document.documentElement.dataset.theme = "light";
byId("round").append(...data.rounds.map((it, number) => new Option(it.title, number)));
byId("round").onchange = (event) => show(Number(event.target.value), 0);
drawRound();
drawStep();
