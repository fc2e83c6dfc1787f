// Showing the server's replies. Users' text goes in as text; only the library's SVG goes in as markup.
export const $ = (id) => document.getElementById(id);
export const PHONE = matchMedia("(max-width: 900px) and (orientation: portrait)");
const CALM = matchMedia("(prefers-reduced-motion: reduce)");
const BEAT = 450; // Milliseconds for one effect.
const BASICS = ["BI4", "BI5", "BI14", "BI17"]; // The rules that a newcomer needs first.
const ASKS = {
  placement: ["Place just one", "toll at c17"],
  roll: ["Roll", "3 5 1"],
  chip: ["Flip the chip", "yes or no"],
  choice: ["Roll", "an option"],
  "play again": ["Play again", "play again"],
};

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// A button that is not on offer stays where it is, and keeps the keyboard's focus.
export const offer = (id, yes) => ($(id).ariaDisabled = !yes);

// The names that somebody typed, without those that stand in for none.
export const COMPUTER = "Computer";
export const chosenNames = (names, side) =>
  names.filter((name) => name !== COMPUTER && name.toLowerCase() !== side);

// An option's default as the fields of a form: text, by the names that `read_options` takes.
export function usualFields({ name, kind, default: value }) {
  if (kind !== "counts" && kind !== "tables") return [[name, String(value ?? "none")]];
  return Object.entries(value).map(([key, entry]) => [`${name}.${key}`, [entry].flat().join(" ")]);
}

function changedFields(options, inForce) {
  return options.flatMap((option) => {
    const usual = Object.fromEntries(usualFields(option));
    return Object.keys({ ...usual, ...inForce })
      .filter((name) => name.split(".")[0] === option.name && inForce[name] !== usual[name])
      .map((name) => `${name} = ${inForce[name] ?? 0}`);
  });
}

export function draw(about, view, computer) {
  const kind = view.prompt?.kind;
  const placing = kind === "placement";
  $("board").innerHTML = view.svg[$("view").value];
  const svg = $("board").firstElementChild; // A long track scrolls, and does not shrink to nothing.
  svg.style.minWidth = `${0.55 * svg.viewBox.baseVal.width}px`;
  document.body.classList.toggle("placing", placing);
  if (!placing && $("placing").contains(document.activeElement)) $("chance").focus();
  $("placing").hidden = !placing;
  $("status").textContent = view.status;
  [$("chance").textContent, $("text").placeholder] = ASKS[kind] ?? ["Roll", kind ? "4" : ""];
  offer("chance", kind && kind !== "choice");
  drawChoices(view.prompt?.options ?? []);
  offer("pass", view.prompt?.may_pass);

  const chosen = $("token").value;
  $("token").replaceChildren(
    ...Object.entries(view.stock).map(
      ([token, left]) => new Option(`${token} (${left} left)`, token, false, token === chosen),
    ),
  );
  const [title, text] = placing ? tokenRule(about, view, $("token").value) : [];
  $("hint").textContent = placing ? `Pick a token and then its block, or fill at random. ${title}: ${text}` : "";
  drawRules(about, view, computer);
  if (PHONE.matches && !computer.includes(view.prompt?.side)) showPieceAsked(view.prompt);
}

// The focus goes to the main button, so that pressing Enter once too often chooses nothing.
function drawChoices(options) {
  if ($("choices").contains(document.activeElement)) $("chance").focus();
  $("choices").replaceChildren(...options.map((value) => make("button", { value }, value)));
}

// A phone shows only part of the road.
function showPieceAsked(prompt) {
  const piece = prompt?.piece ?? prompt?.drives?.find((drive) => drive.can_move)?.piece;
  const name = CSS.escape(piece ?? prompt?.options?.[0]); // An option can be a piece or a block.
  document.querySelector(`[data-piece="${name}"], [data-block="${name}"]`)?.scrollIntoView({ block: "center" });
}

// A token's title and the first paragraph of its rule, with any option that changes it.
function tokenRule(about, view, token) {
  const number = about.tokens[token];
  if (!number) return [token, `Next turn, dice 1 to 6 drive ${view.options[`distances.${token}`]}.`];
  const { title, text } = about.rulebook[number];
  const options = about.options.filter(({ rule, kind }) => rule === number || kind === "tables");
  const own = changedFields(options, view.options).filter(
    (field) => !field.startsWith("distances.") || field.startsWith(`distances.${token} `),
  );
  return [title, text.split("\n")[0] + (own.length ? ` In this game, ${own.join(", ")}.` : "")];
}

function drawRules(about, view, computer) {
  const entry = ([title, text]) => make("p", {}, make("b", {}, `${title}. `), text);
  const changed = changedFields(about.options, view.options);
  const teams = about.sides.map((side) => {
    const names = chosenNames(view.players[side], side);
    const named = names.length ? ` (${names.join(", ")})` : "";
    return `${computer.includes(side) ? "the computer plays" : "you play"} ${side}${named}`;
  });
  const rules = changed.length ? `Options: ${changed.join(", ")}.` : "Standard rules.";
  $("in-force").replaceChildren(make("b", {}, "In this game, "), `${teams.join(", and ")}. ${rules}`);
  $("goal").textContent = about.goal;

  const tabled = Object.keys(view.options).flatMap((name) => name.split("distances.").slice(1));
  const tokens = [...Object.keys(about.tokens), ...tabled].map((each) => tokenRule(about, view, each));
  $("tokens").replaceChildren(...[...new Map(tokens)].map(entry));
  const basics = BASICS.map((number) => about.rulebook[number]);
  $("basics").replaceChildren(...basics.map(({ title, text }) => entry([title, text.split("\n")[0]])));
  const rulebook = Object.entries(about.rulebook).map(([n, rule]) => [`${n} ${rule.title}`, rule.text]);
  $("rulebook").replaceChildren(...rulebook.map(entry));
}

let hurrying = false;
export function hurry(yes) {
  hurrying = yes;
  if (yes) for (const animation of document.getAnimations()) animation.finish();
}

// The dice and the log come at once. Then the effects play out on the old board.
export async function playOut({ story, svg, effects }) {
  $("log").replaceChildren(...story.map(({ side, text }) => make("li", { className: side }, text)));
  $("dice").replaceChildren(
    ...Object.keys(svg).map((side) => {
      const dice = story.find((line) => line.side === side && line.dice.length)?.dice ?? [];
      const faces = dice.map(([face, use]) => make("span", {}, make("b", {}, face), use));
      return make("p", { className: side, role: "group", ariaLabel: `Last for ${side}` }, ...faces);
    }),
  );
  for (const effect of effects) await animate(effect);
}

async function animate(effect) {
  const piece = document.querySelector(`[data-piece="${effect.piece}"]`);
  if (!piece) return;
  $("status").textContent = effect.text;
  const beat = hurrying || CALM.matches ? 0 : BEAT;
  const play = (frames, beats = 1) => piece.animate(frames, beats * beat).finished;
  if (effect.kind === "moved") {
    const [at, from, to] = [piece, $(effect.from), $(effect.to)].map(
      (group) => group.transform.baseVal.consolidate().matrix,
    );
    const [x, y] = [to.e - from.e, to.f - from.f];
    piece.setAttribute("transform", `translate(${at.e + x} ${at.f + y})`);
    $(effect.to).scrollIntoView({ block: "nearest", inline: "nearest" });
    await play({ translate: [`${-x}px ${-y}px`, "0px 0px"] });
  } else if (effect.kind === "crashed") {
    await play({ opacity: [1, 0, 1, 0, 1, 0] }, 3);
    piece.remove();
  } else {
    await play({ opacity: [1, 0.4, 1] });
  }
}
