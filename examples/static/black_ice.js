const $ = (id) => document.getElementById(id);
const LABELS = { placement: "Place one at random", chip: "Flip", "play again": "Play again" };
const BEAT = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 350;
let game;

// Sends an action, plays its effects out on the old board, then draws the new one.
async function ask(action, text = "") {
  if (game && $("controls").disabled) return false;
  const focused = document.activeElement;
  $("controls").disabled = true;
  try {
    const headers = { "Content-Type": "application/json" };
    const post = { method: "POST", headers, body: JSON.stringify({ text }) };
    const response = await fetch(`/api/${action}`, action === "game" ? {} : post);
    const answer = await response.json();
    $("refusal").textContent = response.ok ? "" : answer.message;
    if (response.ok) {
      for (const effect of answer.effects) await playOut(effect);
      game = answer;
      draw();
    }
    return response.ok;
  } catch {
    $("refusal").textContent = "The server does not answer.";
    return false;
  } finally {
    $("controls").disabled = false;
    focused.focus();
  }
}

async function playOut(effect) {
  const piece = document.querySelector(`[data-piece="${effect.piece}"]`);
  if (!piece) return;
  $("status").textContent = effect.text;
  const animate = (frames, beats = 1) => piece.animate(frames, beats * BEAT).finished;
  if (effect.kind === "moved") {
    const [at, from, to] = [piece, $(effect.from), $(effect.to)].map(
      (group) => group.transform.baseVal.consolidate().matrix,
    );
    const [x, y] = [to.e - from.e, to.f - from.f];
    piece.setAttribute("transform", `translate(${at.e + x} ${at.f + y})`);
    await animate({ translate: [`${-x}px ${-y}px`, "0px 0px"] });
  } else if (effect.kind === "crashed") {
    await animate({ opacity: [1, 0, 1, 0, 1, 0] }, 3);
    piece.remove();
  } else {
    await animate({ opacity: [1, 0.4, 1] });
  }
}

function draw() {
  const placing = game.prompt?.kind === "placement";
  $("board").innerHTML = game.svg[$("view").value]; // The library has escaped the names in it.
  $("board").classList.toggle("placing", placing);
  $("placing").hidden = !placing;
  $("typed").hidden = !game.prompt;
  $("status").textContent = game.status;
  $("chance").textContent = LABELS[game.prompt?.kind] ?? "Roll";
  $("undo").disabled = !game.log.length;
  const chosen = $("token").value;
  $("token").replaceChildren(
    ...Object.entries(game.stock).map(
      ([token, left]) => new Option(`${token} (${left})`, token, false, token === chosen),
    ),
  );
  $("log").replaceChildren(...game.log.map(logLine).reverse());
}

function logLine([event, effects]) {
  const [line, strong] = [document.createElement("li"), document.createElement("strong")];
  strong.textContent = event;
  line.append(strong, ` ${effects}`);
  return line;
}

for (const action of ["chance", "fill", "undo"]) $(action).onclick = () => ask(action);
$("new").onclick = () => confirm("Drop this game and start another?") && ask("new");
$("save").onclick = () => location.assign("/api/save");
$("resume").onclick = () => $("file").click();
$("view").onchange = draw;
$("file").onchange = async () => {
  await ask("resume", await $("file").files[0].text());
  $("file").value = "";
};
$("typed").onsubmit = async (event) => {
  event.preventDefault();
  if (await ask("event", $("text").value)) $("text").value = "";
};
$("board").onclick = (event) => {
  const block = event.target.closest("[data-block]")?.dataset.block;
  if (block && game.prompt?.kind === "placement") {
    ask("event", `${game.prompt.side} placed ${$("token").value} at ${block}`);
  }
};
ask("game");
