// Makes the page editable, and lets a room be typed into where it stands.

import { app } from "../app.js";
import { element, say } from "../dom.js";
import { roomName } from "../rooms.js";
import { Drawing } from "./drawing.js";
import { Editor } from "./editor.js";

const { board } = app.stage;
const drawing = new Drawing(app);
const editor = new Editor(app.lesson, (lesson) => drawing.carryOverTo(lesson));

function closeRoom() {
  board.table.querySelector("input")?.remove();
  say("edit-error", "");
}

/**
 * @param {number} room
 * @param {string} firstKey What was typed to begin with, if anything.
 */
function openRoom(room, firstKey) {
  const before = String(app.lesson.cells[room]);
  const input = element("input", "");
  input.ariaLabel = `Number of the room at ${roomName(app.lesson, room)}`;
  input.value = firstKey || before;
  let sent = before;
  /** @param {boolean} returnsFocus */
  const commit = async (returnsFocus) => {
    if (input.value === before) {
      closeRoom();
    } else {
      sent = input.value;
      const wasTaken = await editor.setRoom(room, input.value);
      input.ariaInvalid = String(!wasTaken);
      if (!wasTaken) return;
      input.remove();
    }
    if (returnsFocus) app.stage.focusRoom(room);
  };
  input.addEventListener("keydown", (event) => {
    if (event.key === "Escape") input.value = before;
    if (event.key === "Enter" || event.key === "Escape") commit(true);
  });
  // A removed input loses focus too, so wait to see whether it is still there.
  input.addEventListener("blur", () =>
    queueMicrotask(() => {
      if (!input.isConnected) return;
      if (input.value === before) input.remove();
      else if (input.value !== sent) commit(false);
    }),
  );
  closeRoom();
  app.player.pause();
  board.cellOf(room)?.append(input);
  input.focus();
  if (!firstKey) input.select();
}

board.table.addEventListener("click", (event) => {
  const room = board.roomOf(event.target);
  if (room === null || drawing.hasDragged || event.target instanceof HTMLInputElement) return;
  if (drawing.isUnderWay) drawing.extendTo(room);
  else openRoom(room, "");
});

board.table.addEventListener("keydown", (event) => {
  const room = board.roomOf(event.target);
  const isNumber = /^[-+\d]$/.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
  if (room === null || event.target instanceof HTMLInputElement) return;
  if (!isNumber && event.key !== "Enter") return;
  event.preventDefault();
  openRoom(room, isNumber ? event.key : "");
});

app.compare.openGrid = (rows) => editor.replace(JSON.stringify(rows));
