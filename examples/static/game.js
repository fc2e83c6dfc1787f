// The game is this tab's own. It goes to the server with each request, and comes back one move on.
import { $, COMPUTER, PHONE, draw, offer, playOut } from "./draw.js";
import { keep, listKept } from "./kept.js";

const PATIENCE = 8000; // Milliseconds.
const SILENCE = "The server does not answer. Your game is safe here: try again, or save it.";
export const FIRST_SET_UP = { computer: ["yellow"], players: { yellow: [COMPUTER] } };

// `record` is a save, as the library writes it. `marks` has its length before each of a person's
// moves, and `undone` the events that each Undo took off.
export let game = JSON.parse(sessionStorage.game ?? "null");
export let about; // What `describe()` says.
export let view; // The server's last reply.

export async function request(path, body) {
  const headers = { "Content-Type": "application/json" };
  const post = body && { method: "POST", headers, body: JSON.stringify(body) };
  const [ok, reply] = await fetch(`/api/${path}`, { ...post, signal: AbortSignal.timeout(PATIENCE) })
    .then(async (response) => [response.ok, await response.json()])
    .catch(() => [false, { message: SILENCE }]);
  if (!ok) throw reply;
  return reply;
}

// Only a reply changes the game, so a request that is lost or refused costs nothing.
export async function send(action, next = game, more = {}) {
  about ??= await request("about");
  const record = next.record ? JSON.stringify(next.record) : "";
  const body = { text: "", game: record, computer: next.computer, upright: PHONE.matches };
  view = await request(action, { ...body, ...more });
  game = { ...next, record: JSON.parse(view.game) };
  sessionStorage.game = JSON.stringify(game);
  if (undoTo() !== undefined) keep(game);
  await playOut(view);
  redraw();
}

export function redraw() {
  draw(about, view, game.computer);
  offer("undo", undoTo() !== undefined);
  offer("redo", game.undone.length);
  listKept(game);
}

export function move(action, text = "") {
  const marks = [...game.marks, game.record.events.length];
  return send(action, { ...game, marks, undone: [] }, { text });
}

export async function fill() {
  await move("fill");
  while (view.prompt?.kind === "placement") await send("fill");
}

// A resumed game has no marks yet, so there Undo goes back to a person's last event.
const undoTo = () =>
  game.marks.at(-1) ?? view.story.find((line) => !game.computer.includes(line.side))?.at;
const withEvents = (events) => ({ ...game, record: { ...game.record, events } });

export function undo() {
  const [{ events }, at] = [game.record, undoTo()];
  if (at === undefined) return;
  const [marks, undone] = [game.marks.slice(0, -1), [...game.undone, events.slice(at)]];
  return send("game", { ...withEvents(events.slice(0, at)), marks, undone });
}

export function redo() {
  const [{ events }, again] = [game.record, game.undone.at(-1)];
  if (!again) return;
  const [marks, undone] = [[...game.marks, events.length], game.undone.slice(0, -1)];
  return send("game", { ...withEvents([...events, ...again]), marks, undone });
}

export function begin(action, { id = crypto.randomUUID(), computer, marks = [], undone = [], record }, more) {
  $("view").value = computer.join() === "red" ? "yellow" : "red";
  return send(action, { id, record, computer, marks, undone }, more);
}

const remembered = () => JSON.parse(localStorage.setUp ?? "null") ?? FIRST_SET_UP;
export const open = () => (game ? begin("game", game) : begin("new", remembered(), remembered()));

export async function startNew(setUp) {
  await begin("new", setUp, setUp);
  localStorage.setUp = JSON.stringify(setUp);
}
