// The game is this tab's own. It goes to the server with each request, and comes back one move on.
import { $, PHONE, draw, hurry, offer, playOut } from "./draw.js";
import { chosenKept, keep, listKept } from "./kept.js";
import { COMPUTER, askSetUp, chosenSetUp, showFaults } from "./setup.js";

const PATIENCE = 8000; // Milliseconds.
const SILENCE = "The server does not answer. Your game is safe here: try again, or save it.";
const FIRST_SET_UP = { computer: ["yellow"], players: { yellow: [COMPUTER] } };

// `record` is a save, as the library writes it. `marks` has its length before each of a person's
// moves, and `undone` the events that each Undo took off.
let game = JSON.parse(sessionStorage.game ?? "null");
let about; // What `describe()` says.
let view; // The server's last reply.

async function request(path, body) {
  const headers = { "Content-Type": "application/json" };
  const post = body && { method: "POST", headers, body: JSON.stringify(body) };
  const [ok, reply] = await fetch(`/api/${path}`, { ...post, signal: AbortSignal.timeout(PATIENCE) })
    .then(async (response) => [response.ok, await response.json()])
    .catch(() => [false, { message: SILENCE }]);
  if (!ok) throw reply;
  return reply;
}

// Only a reply changes the game, so a request that is lost or refused costs nothing.
async function send(action, next = game, more = {}) {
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

function redraw() {
  draw(about, view, game.computer);
  offer("undo", undoTo() !== undefined);
  offer("redo", game.undone.length);
  listKept(game);
}

// Moves

function move(action, text = "") {
  const marks = [...game.marks, game.record.events.length];
  return send(action, { ...game, marks, undone: [] }, { text });
}

async function fill() {
  await move("fill");
  while (view.prompt?.kind === "placement") await send("fill");
}

// A resumed game has no marks yet, so there Undo goes back to a person's last event.
const undoTo = () =>
  game.marks.at(-1) ?? view.story.find((line) => !game.computer.includes(line.side))?.at;
const withEvents = (events) => ({ ...game, record: { ...game.record, events } });

function undo() {
  const [{ events }, at] = [game.record, undoTo()];
  if (at === undefined) return;
  const [marks, undone] = [game.marks.slice(0, -1), [...game.undone, events.slice(at)]];
  return send("game", { ...withEvents(events.slice(0, at)), marks, undone });
}

function redo() {
  const [{ events }, again] = [game.record, game.undone.at(-1)];
  if (!again) return;
  const [marks, undone] = [[...game.marks, events.length], game.undone.slice(0, -1)];
  return send("game", { ...withEvents([...events, ...again]), marks, undone });
}

function begin(action, { id = crypto.randomUUID(), computer, marks = [], undone = [], record }, more) {
  $("view").value = computer.join() === "red" ? "yellow" : "red";
  return send(action, { id, record, computer, marks, undone }, more);
}

const remembered = () => JSON.parse(localStorage.setUp ?? "null") ?? FIRST_SET_UP;
const open = () => (game ? begin("game", game) : begin("new", remembered(), remembered()));

// One job runs at a time. Commands go first, and a person's answers wait for the computer's turn.

const [commands, answers] = [[], []];
let busy = false;

function nextJob() {
  if (commands.length) return commands.shift();
  if (!view) return { run: open };
  if (game.computer.includes(view.prompt?.side)) return { run: () => send("chance") };
  return answers.shift();
}

async function work() {
  $("refusal").textContent = "";
  if (busy) return hurry(true);
  document.querySelector("main").ariaBusy = busy = true;
  let job;
  try {
    while ((job = nextJob())) await job.run();
  } catch (error) {
    refuse(error.message, [job, ...commands.splice(0), ...answers.splice(0)]);
  }
  hurry(false);
  document.querySelector("main").ariaBusy = busy = false;
}

// What was typed ahead counted on the refused line, so it is handed back and not played.
function refuse(message, jobs) {
  const lines = jobs.map((job) => job.typed).filter(Boolean);
  if (lines.length && !$("text").value) {
    $("text").value = lines.shift();
    $("text").select();
  }
  $("refusal").textContent = message + (lines.length ? ` Not played: ${lines.join("; ")}` : "");
}

const command = (run) => work(commands.push({ run }));
const answer = (run, typed) => work(answers.push({ run, typed }));
const isOffered = (id) => $(id).ariaDisabled !== "true";

// A button answers the prompt on the screen. While that is out of date, it only hurries things up.
function press(id, run) {
  if (busy || !view || game.computer.includes(view.prompt?.side)) work();
  else if (isOffered(id)) answer(run);
}

// The second half of a double click is no second move.
$("chance").onclick = ({ detail }) => detail === 2 || press("chance", () => move("chance"));
$("pass").onclick = () => press("pass", () => move("event", "pass"));
$("fill").onclick = () => press("fill", fill);
$("undo").onclick = () => view && (answers.length ? answer : command)(undo);
$("redo").onclick = () => view && (answers.length ? answer : command)(redo);
$("typed").onsubmit = (event) => {
  event.preventDefault();
  const text = $("text").value.trim();
  $("text").value = "";
  if (text) answer(() => move("event", text), text);
  else $("chance").click();
};
$("board").onclick = (event) => {
  const [block, token] = [event.target.closest("[data-block]")?.dataset.block, $("token").value];
  if (block && view.prompt?.kind === "placement") answer(() => move("event", `${token} at ${block}`));
};

$("save").onclick = () => {
  if (!game) return;
  const href = `data:application/json,${encodeURIComponent(JSON.stringify(game.record))}`;
  Object.assign(document.createElement("a"), { href, download: "black-ice.json" }).click();
};

// New game and Resume both ask first, in the same form.
function replaceGame(inForce, fileName, start) {
  askSetUp(about, inForce, fileName);
  $("setup").onsubmit = (event) => {
    event.preventDefault();
    const setUp = chosenSetUp(about);
    answers.length = 0;
    command(() => start(setUp).then(() => $("setup").close(), showFaults));
  };
}

async function startNew(setUp) {
  await begin("new", setUp, setUp);
  localStorage.setUp = JSON.stringify(setUp);
}

async function resume(file) {
  const text = await file.slice(0, 1_000_001).text(); // Just past the server's limit, at most.
  const { players, options } = await request("resume", { text, game: "" });
  const computer = about.sides.filter((side) => players[side].includes(COMPUTER));
  replaceGame({ players, options, computer }, file.name, (setUp) => begin("resume", setUp, { text }));
}

$("new").onclick = () => {
  if (!about) return work();
  replaceGame(view ? { ...view, computer: game.computer } : FIRST_SET_UP, undefined, startNew);
};
$("resume").onclick = () => (about ? $("file").click() : work());
$("file").onchange = () => {
  const [file] = $("file").files;
  command(() => resume(file));
  $("file").value = "";
};
$("kept").onfocus = () => game && listKept(game);
$("kept").onchange = () => {
  const chosen = { ...chosenKept(), id: undefined }; // A copy, since its own tab may be open.
  command(() => begin("game", chosen));
};
$("view").onchange = $("token").onchange = () => view && !busy && redraw();
PHONE.onchange = () => view && command(() => send("game"));
work();
