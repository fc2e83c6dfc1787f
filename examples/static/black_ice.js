// What each control does, and in which order.
import { $, COMPUTER, PHONE, hurry } from "./draw.js";
import { FIRST_SET_UP, about, game, view } from "./game.js";
import { begin, fill, move, open, redo, redraw, request, send, startNew, undo } from "./game.js";
import { chosenKept, listKept } from "./kept.js";
import { askSetUp, chosenSetUp, showFaults } from "./setup.js";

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

function command(run) {
  commands.push({ run });
  work();
}

function answer(run, typed) {
  answers.push({ run, typed });
  work();
}

// A button answers the prompt on the screen. While that is out of date, it only hurries things up.
function press(id, run) {
  if (busy || !view || game.computer.includes(view.prompt?.side)) work();
  else if ($(id).ariaDisabled !== "true") answer(run);
}

// The second half of a double click is no second move.
$("chance").onclick = ({ detail }) => detail === 2 || press("chance", () => move("chance"));
$("pass").onclick = () => press("pass", () => move("event", "pass"));
$("choices").onclick = ({ target: { value }, detail }) =>
  detail === 2 || (value && press("choices", () => move("event", `chose ${value}`)));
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
