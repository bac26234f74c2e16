// Every dialog, by the name that opens it. One that has lost its subject closes itself, and draws nothing.

import { inviteDialog, reviewDialog } from "./answers.js";
import { predictDialog } from "./broadcast.js";
import { aheadDialog, readingsDialog } from "./controls.js";
import { menuDialog, playersDialog, reactionsDialog, settingsDialog } from "./menu.js";
import { votesDialog } from "./notice.js";
import { optionsDialog } from "./options.js";
import { confirmDialog } from "./parts.js";
import { teachingDialog } from "./practice.js";
import { pastReplayDialog, replayDialog } from "./replay.js";
import { gameFileDialog, scoreDialog } from "./score.js";
import { storyDialog } from "./story.js";

export const DIALOGS = {
  ahead: aheadDialog,
  confirm: confirmDialog,
  gameFile: gameFileDialog,
  invite: inviteDialog,
  menu: menuDialog,
  options: optionsDialog,
  pastReplay: pastReplayDialog,
  players: playersDialog,
  predict: predictDialog,
  reactions: reactionsDialog,
  readings: readingsDialog,
  replay: replayDialog,
  review: reviewDialog,
  score: scoreDialog,
  settings: settingsDialog,
  story: storyDialog,
  teaching: teachingDialog,
  votes: votesDialog,
};
