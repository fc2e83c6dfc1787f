// What each control does, and in which order.
import { $, COMPUTER, PHONE, drawMainButton, hurry, show } from "./draw.js";
import { FIRST_SET_UP, SILENCE, about, game, view } from "./game.js";
import { begin, fill, move, open, redo, redraw, request, resume, send, startNew, undo } from "./game.js";
import { keep, latest, showOthers } from "./kept.js";
import { askSetUp, chosenSetUp, showFaults } from "./setup.js";

// One job runs at a time. Commands go first, and a person's answers wait for the computer's turn.
const [commands, answers] = [[], []];
let busy = false;
let auto = false; // Whether the game is playing on by itself. Two computers play only then.
const isComputers = () => game.computer.includes(view.prompt?.side);
const mustReply = () => isComputers() && game.computer.length === 1;

function nextJob() {
  if (commands.length) return commands.shift();
  if (!view) return { run: open };
  playByItself(auto && Boolean(view.prompt?.side));
  if (mustReply()) return { run: () => send("chance") };
  if (answers.length) return answers.shift();
  if (auto && (isComputers() || view.prompt.kind !== "choice")) return { run: () => move("chance") };
}

function playByItself(yes) {
  auto = yes;
  $("auto").textContent = auto ? "Pause" : "Play on by itself";
  show("auto", auto || (view?.prompt?.side && (view.shut_in.length || game.computer.length === 2)));
}

async function work() {
  $("refusal").textContent = "";
  if (busy) return hurry(true);
  document.querySelector("main").ariaBusy = busy = true;
  let job;
  try {
    while ((job = nextJob())) await job.run();
  } catch (error) {
    playByItself(false);
    refuse(error.message, [job, ...commands.splice(0), ...answers.splice(0)]);
  }
  hurry(false);
  drawMainButton(view);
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

// A command, such as Undo, also stops the game from playing on by itself.
function command(run) {
  playByItself(false);
  commands.push({ run });
  work();
}

function answer(run, typed) {
  answers.push({ run, typed });
  work();
}

// A button answers the prompt on the screen. While that is out of date, it only hurries things up.
function press(id, run) {
  if (busy || !view || mustReply()) work();
  else if ($(id).ariaDisabled !== "true") answer(run);
}
const say = (text) => () => move("event", { text });

// The second half of a double click is no second move.
$("chance").onclick = $("typed").onsubmit = (event) => {
  event.preventDefault();
  if (event.detail === 2) return;
  const [text, token] = [$("text").value.trim(), $("placing").hidden ? "" : $("token").value];
  $("text").value = "";
  const isBlock = token && /^[a-z]\d+$/i.test(text); // Such as `c17`, which takes the pick as a click does.
  if (text) answer(say(isBlock ? `${token} at ${text}` : text), text);
  else press("chance", () => move("chance", { token }));
};
$("text").oninput = () => drawMainButton(view);
$("pass").onclick = () => press("pass", say("pass"));
$("choices").onclick = ({ target: { value }, detail }) =>
  detail === 2 || (value && press("choices", say(`chose ${value}`)));
$("fill").onclick = () => press("fill", () => fill(game.computer));
$("plan").onclick = () => press("plan", () => fill(about.sides));
$("board").onclick = (event) => {
  const block = event.target.closest("[data-block]")?.dataset.block;
  const isEcho = event.detail === 2 && event.pointerType === "mouse"; // Of a click that closed a dialog, say.
  if (block && !isEcho && !$("placing").hidden) answer(say(`${$("token").value} at ${block}`));
};
$("auto").onclick = ({ detail }) => {
  if (detail !== 2) playByItself(!auto);
  hurry(view.shut_in.length > 0);
  work();
};
$("undo").onclick = () => view && (answers.length ? answer : command)(undo);
$("redo").onclick = () => view && (answers.length ? answer : command)(redo);

$("save").onclick = () => {
  if (!game) return;
  const href = `data:application/json,${encodeURIComponent(JSON.stringify(game.record))}`;
  Object.assign(document.createElement("a"), { href, download: "black-ice.json" }).click();
};

// A game that the browser is not keeping is never left without a question.
const atRisk = () => game?.begun && !$("unkept").hidden;
onbeforeunload = (event) => void (atRisk() && event.preventDefault());
function leaveFor(start) {
  if (atRisk() && !confirm("This game is not being kept, so it is lost unless you saved it. Leave it?")) return;
  answers.length = 0;
  command(start);
}

// New game and Resume both ask first, in the same form.
function replaceGame(inForce, fileName, start) {
  askSetUp(about, inForce, fileName);
  $("setup").onsubmit = (event) => {
    event.preventDefault();
    const setUp = chosenSetUp(about);
    leaveFor(() => start(setUp).then(() => $("setup").close(), showFaults));
  };
}

async function askToResume(file) {
  const text = await file.slice(0, 1_000_001).text(); // Just past the server's limit, at most.
  const isMisread = new Blob([text]).size > file.size; // A byte that is not UTF-8 is read as a mark of three.
  if (isMisread) throw { message: `${file.name} cannot be resumed: it is not text in UTF-8, as a save is.` };
  const saved = await request("resume", { text }).catch(({ message }) => {
    const why = message.replace(/^\$(\.game|\.format)?: /, ""); // A place in the JSON helps only in a damaged save.
    throw { message: message === SILENCE ? message : `${file.name} cannot be resumed as a game of Black Ice. ${why}` };
  });
  const computer = about.sides.filter((side) => saved.players[side].includes(COMPUTER));
  replaceGame({ ...saved, computer }, file.name, (setUp) => resume(JSON.parse(saved.game), setUp));
}

$("new").onclick = $("again").onclick = () => {
  if (!about) return work();
  replaceGame(view ? { ...view, computer: game.computer } : FIRST_SET_UP, undefined, startNew);
};
$("resume").onclick = () => (about ? $("file").click() : work());
$("file").onchange = () => {
  const [file] = $("file").files;
  command(() => askToResume(file));
  $("file").value = "";
};

// A Forget may have made room for this game. Another tab may have forgotten it, or taken it another way.
const keepAgain = () => view && !busy && keep(game);
onstorage = keepAgain;
$("kept").onclick = () => command(() => showOthers(game, (key) => leaveFor(() => begin("game", latest(key))), keepAgain));

$("view").onchange = $("token").onchange = () => view && !busy && redraw();
PHONE.onchange = () => view && command(() => send("game"));
work();
