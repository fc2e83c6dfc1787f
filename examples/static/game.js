// The game is this tab's own. It goes to the server with each request, and comes back one move on.
import { $, COMPUTER, PHONE, draw, offer, playOut } from "./draw.js";
import { asKept, keep, tryStorage } from "./kept.js";
import { drawRules, tokenRule } from "./rules.js";

const PATIENCE = 8000; // Milliseconds.
export const SILENCE = "The server does not answer. Your game is safe here: try again, or save it.";
export const FIRST_SET_UP = { computer: ["yellow"], players: { yellow: [COMPUTER] } };

// `record` is a save, as the library writes it. `marks` has its length before each of a person's
// moves, and `undone` the events that each Undo took off. `computer` lists the teams that it plays.
export let game = tryStorage(() => JSON.parse(sessionStorage.game));
export let about; // What `describe()` says, and the `usual` options.
export let view; // The server's last reply.

export async function request(path, body) {
  const headers = { "Content-Type": "application/json" };
  const post = body && { method: "POST", headers, body: JSON.stringify({ text: "", game: "", ...body }) };
  const [ok, reply] = await fetch(`/api/${path}`, { ...post, signal: AbortSignal.timeout(PATIENCE) })
    .then(async (response) => [response.ok, await response.json()])
    .catch(() => [false, { message: SILENCE }]);
  if (!ok) throw reply;
  return reply;
}

// Only a reply changes the game, so a request that is lost or refused costs nothing.
export async function send(action, next = game, more = {}) {
  about ??= { ...(await request("about")), usual: (await request("new", {})).options };
  const record = next.record ? JSON.stringify(next.record) : "";
  const upright = PHONE.matches;
  view = { ...(await request(action, { game: record, computer: next.computer, upright, ...more })), upright };
  game = { ...next, record: JSON.parse(view.game), status: view.status, turn: view.turn };
  game.begun = undoTo() !== undefined || game.undone.length > 0;
  keep(game);
  await playOut(view);
  redraw();
}

export function redraw() {
  draw(view, game.computer, (token) => tokenRule(about, view.options, token));
  offer("undo", undoTo() !== undefined);
  offer("redo", game.undone.length);
}

export function move(action, more) {
  const marks = [...game.marks, game.record.events.length];
  return send(action, { ...game, marks, undone: [] }, more);
}

// The server places well for each team that it is told is the `computer`, and at random for the other.
// With a `team`, it places for that one only. A long placing takes several requests.
export async function fill(how) {
  let length = game.record.events.length;
  await move("fill", how);
  while (view.prompt?.kind === "placement" && game.record.events.length > length) {
    length = game.record.events.length;
    await send("fill", game, how);
  }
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

// Leave this game, which stays kept, for another.
export async function begin(action, { record, computer, marks = [], undone = [], key, time }, more) {
  await send(action, { record, computer, marks, undone, key, time }, more);
  $("view").value = computer.join() === "red" ? "yellow" : "red";
  redraw();
  drawRules(about, view.options, game);
}

const remembered = () => tryStorage(() => JSON.parse(localStorage.setUp)) ?? FIRST_SET_UP;
export const open = () => (game ? begin("game", asKept(game)) : startNew(remembered()));

export async function startNew(setUp) {
  await begin("new", setUp, setUp);
  tryStorage(() => (localStorage.setUp = JSON.stringify(setUp)));
}

// A saved game goes on under the names of those who now play it. A new game's reply checks them.
export async function resume(record, setUp) {
  const { players } = await request("new", { players: setUp.players });
  await begin("game", asKept({ ...setUp, record: { ...record, start: { ...record.start, players } }, undone: [] }));
}
