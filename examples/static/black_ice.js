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
  if (view.upright !== PHONE.matches) return { run: () => send("game") };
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
  $("main").ariaBusy = busy = true;
  drawMainButton(view);
  let job;
  try {
    while ((job = nextJob())) await job.run();
  } catch (error) {
    playByItself(false);
    refuse(error.message, [...(job.isTyped ? [job] : []), ...commands.splice(0), ...answers.splice(0)]);
  }
  hurry(false);
  $("main").ariaBusy = busy = false;
  drawMainButton(view);
}

// The jobs that were waiting counted on the refused one. So they are named, and not played.
function refuse(message, jobs) {
  if (jobs[0]?.isTyped && !$("text").value) {
    $("text").value = jobs.shift().name;
    $("text").select();
  }
  $("refusal").textContent = message + (jobs.length ? ` Not played: ${jobs.map((job) => job.name).join("; ")}` : "");
}

// A command, such as Undo, also stops the game from playing on by itself.
function command(name, run) {
  playByItself(false);
  commands.push({ name, run });
  work();
}

function answer(name, run, isTyped) {
  answers.push({ name, run, isTyped });
  work();
}

const press = (id, run) => view && $(id).ariaDisabled !== "true" && answer($(id).textContent, run);
const say = (text, token) => () => move("event", { text, token });
const picked = () => ($("placing").hidden ? "" : $("token").value);
const whilePlacing = (run, team) => () => {
  if (view.prompt?.kind === "placement" && (!team || team === view.prompt.side)) return run();
  throw { message: "Those tokens are placed already." };
};

// The second half of a double click is no second move. Nor does it reach what a dialog has just covered
// or uncovered. There its time and place decide, since `detail` cannot be trusted of a tap.
let last = { time: -Infinity };
function dropEcho(event) {
  const { target, detail, pointerType, timeStamp: time, clientX: x, clientY: y } = event;
  const dialog = target.closest("dialog");
  const isClose = detail > 0 && time - last.time < 500 && Math.hypot(x - last.x, y - last.y) < 40;
  const isBlock = pointerType === "mouse" && target.closest("#board"); // Two quick taps may mean two blocks.
  const isMove = isBlock || target.closest("#controls button:not(#undo, #redo)");
  if ((detail === 2 && isMove) || (isClose && dialog !== last.dialog)) {
    event.preventDefault();
    event.stopPropagation();
  } else last = { dialog, time, x, y };
}
addEventListener("click", dropEcho, { capture: true });

let beganOnSkip; // The button can turn from Skip to Roll between press and release.
$("chance").onpointerdown = () => (beganOnSkip = busy);
$("chance").onclick = $("typed").onsubmit = (event) => {
  event.preventDefault();
  const [text, token] = [$("text").value.trim(), picked()];
  $("text").value = "";
  if (text) answer(text, say(text, token), true);
  else if (token) press("chance", whilePlacing(() => move("chance", { token })));
  else if (busy || (event.detail && beganOnSkip) || !view || mustReply()) work(); // Skip, or try the server again.
  else press("chance", () => move("chance"));
};
$("text").oninput = () => drawMainButton(view);
$("pass").onclick = () => press("pass", say("pass"));
$("choices").onclick = ({ target: { value } }) => value && answer(value, say(`chose ${value}`));
$("fill").onclick = $("plan").onclick = ({ target: { id } }) => {
  const team = game.computer.length ? undefined : view.prompt.side; // Each of two people fills in their own.
  press(id, whilePlacing(() => fill({ computer: id === "plan" ? about.sides : game.computer, team }), team));
};
$("board").onclick = ({ target }) => {
  const block = target.closest("[data-block]")?.dataset.block;
  const text = picked() ? `${picked()} at ${block}` : `chose ${block}`;
  if (block && (picked() || !$("choices").hidden)) answer(text, say(text));
};
$("auto").onclick = () => {
  playByItself(!auto);
  hurry(view.shut_in.length > 0);
  work();
};
$("undo").onclick = () => view && (answers.length ? answer : command)("Undo", undo);
$("redo").onclick = () => view && (answers.length ? answer : command)("Redo", redo);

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
  command("another game", async () => {
    const before = game;
    await start();
    if (game !== before && answers.length) throw { message: "This is another game." };
  });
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
  command("Resume", () => askToResume(file));
  $("file").value = "";
};

// A Forget may have made room for this game. Another tab may have forgotten it, or taken it another way.
const keepAgain = () => view && !busy && keep(game);
onstorage = keepAgain;
const openKept = (key) => leaveFor(() => begin("game", latest(key)));
$("kept").onclick = () => command("Other games", () => showOthers(game, openKept, keepAgain));

$("view").onchange = $("token").onchange = () => {
  work();
  if (view) redraw();
};
PHONE.onchange = work;
work();
