// The form for a new game. Every field comes from `describe()`, and the library judges them all.
import { $, COMPUTER, make } from "./draw.js";
import { chosenNames, words } from "./rules.js";

// With a `fileName`, it asks only who is to play that saved game.
export function askSetUp(about, { players, computer, options }, fileName) {
  $("question").textContent = fileName ? `Resume ${fileName}?` : "Start a new game?";
  $("setup").classList.toggle("resuming", Boolean(fileName));
  $("teams").replaceChildren(
    ...about.sides.map((side) => teamFields(about, side, players[side], computer.includes(side))),
  );
  drawOptions(about, options);
  $("standard").onclick = () => drawOptions(about);
  $("cancel").onclick = () => $("setup").close();
  $("faults").textContent = "";
  $("setup").showModal();
}

function teamFields(about, side, names = [], checked) {
  const chosen = chosenNames(names, side);
  const inputs = Array.from({ length: about.max_players }, (_, at) => {
    const placeholder = at ? "team-mate" : "name";
    const ariaLabel = `${side} player ${at + 1}`;
    return make("input", { name: side, value: chosen[at] ?? "", placeholder, ariaLabel });
  });
  const box = make("input", { type: "checkbox", name: "computer", value: side, checked });
  return make(
    "fieldset", {},
    make("legend", {}, side),
    make("label", {}, box, ` The computer plays ${side}`),
    make("p", { className: "names" }, ...inputs),
  );
}

function drawOptions(about, inForce = about.usual) {
  // A token that is out of stock has no entry among the options in force.
  const zeros = Object.fromEntries(Object.keys(about.usual).map((name) => [name, "0"]));
  $("options").replaceChildren(
    ...about.options.map((option) => {
      const own = Object.entries({ ...zeros, ...inForce }).filter(([name]) => name.split(".")[0] === option.name);
      const help = option.help + (option.kind === "limit" ? " Type none for no limit." : "");
      return make(
        "fieldset", {},
        make("legend", {}, words(option.name)),
        make("small", {}, `${help} (${option.rule})`),
        ...own.map(([name, value]) => field(option, name, value)),
      );
    }),
  );
}

function field({ kind, choices, minimum: min, maximum: max }, name, value) {
  const picks = kind === "switch" ? ["false", "true"] : choices;
  const number = ["number", "counts"].includes(kind) && { type: "number", min, max };
  const input = picks.length
    ? make("select", {}, ...picks.map((pick) => new Option(words(pick), pick)))
    : make("input", number);
  Object.assign(input, { name, value, ariaLabel: words(name) });
  return make("label", {}, `${name.split(".")[1] ?? ""} `, input);
}

// The computer always has the name `COMPUTER`, and a person never. So a save tells who played.
export function chosenSetUp(about) {
  const form = new FormData($("setup").firstElementChild);
  const computer = form.getAll("computer");
  const players = about.sides.map((side) => {
    const names = form.getAll(side).map((name) => name.trim()).filter(Boolean);
    return [side, computer.includes(side) ? [COMPUTER] : chosenNames(names, side)];
  });
  const options = [...$("options").querySelectorAll("[name]")].map((f) => [f.name, f.value]);
  return {
    computer,
    players: Object.fromEntries(players.filter(([, names]) => names.length)),
    options: Object.fromEntries(options),
  };
}

export function showFaults({ message, options = [] }) {
  $("faults").textContent = options.reduce((text, name) => text.replaceAll(name, words(name)), message);
  for (const input of $("options").querySelectorAll("[name]")) {
    input.ariaInvalid = options.includes(input.name.split(".")[0]);
  }
  const first = $("options").querySelector('[aria-invalid="true"]');
  $("more").open ||= Boolean(first);
  first?.focus();
}
