// Draws the lobby: two teams of two seats, the options, and how others can join.

import { offerNamed } from "../actions.js";
import { h } from "../dom.js";
import { open } from "../state.js";
import { isPublic } from "../telegram.js";
import { say } from "../words.js";
import { homeButton, inviteButton } from "./beside.js";
import { menuButton, talkButton } from "./menu.js";
import { notice, notices } from "./notice.js";
import { optionsLine } from "./options.js";
import { button, icon, named, offerButton, tableInvitation } from "./parts.js";
import { seatRow } from "./seat.js";

export function lobby(state) {
  const { view, screen, standing, beside } = state;
  const lonely = beside?.invite && view.seats.filter((it) => it && !it.computer).length === 1;
  const { backup } = standing;
  const team = (at) =>
    h(
      "section.team.panel",
      { class: `team${at}` },
      h("h2", say("web.lobby.team", { number: at + 1 }), view.carried && h("b", view.carried[at])),
      seatRow(state, at),
      seatRow(state, at + 2),
    );
  return h(
    "main.lobby",
    h(
      "header.bar",
      homeButton(),
      h("h1", named(view.name || beside?.name || say("core.tichu"))),
      beside?.talk && talkButton(),
      menuButton(),
    ),
    h(
      ".scroll",
      team(0),
      team(1),
      tableInvitation(state),
      h(
        "section.panel.terms",
        h("p", optionsLine(screen)),
        !isPublic &&
          h(
            "p",
            { class: backup && "safe" },
            icon("shield"),
            say(backup ? "web.lobby.backup" : "web.lobby.no_backup"),
          ),
        h(
          ".pair",
          screen.options.length > 0 && button("options.title", () => open("options")),
          offerButton(offerNamed("shuffle")),
        ),
      ),
    ),
    h(
      "footer",
      notices(state),
      notice(state),
      screen.prompt.detail && h("small", screen.prompt.detail),
      inviteButton({ class: lonely && "main" }),
      offerButton(offerNamed("begin"), { class: !lonely && "main" }) ??
        h("p", { role: "status" }, screen.prompt.text),
    ),
  );
}
