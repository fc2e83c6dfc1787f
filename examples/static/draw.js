// Showing the server's replies. Users' text goes in as text; only the library's SVG goes in as markup.
export const $ = (id) => document.getElementById(id);
export const COMPUTER = "Computer"; // Its name in a save, here as in the terminal.
export const PHONE = matchMedia("(max-width: 900px) and (orientation: portrait)");
const CALM = matchMedia("(prefers-reduced-motion: reduce)");
const BEAT = 450; // Milliseconds for one effect.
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

// The options have a field for each token, such as `stock.toll`. These are the tokens of one option.
export const keysOf = (option, fields) => Object.keys(fields).flatMap((name) => name.split(`${option}.`).slice(1));

// A button that is not on offer stays where it is, and keeps the keyboard's focus.
export const offer = (id, yes) => ($(id).ariaDisabled = !yes);

// Others come and go. They leave the focus on the main button, so one Enter too many chooses nothing.
export function show(id, yes) {
  if (!yes && $(id).contains(document.activeElement)) $("chance").focus({ preventScroll: true });
  $(id).hidden = !yes;
}

let wasUpright = PHONE.matches;
export function draw(view, computer, tokenRule) {
  const { kind, side, options = [], may_pass } = view.prompt ?? {};
  const placing = kind === "placement";
  drawBoard(view.svg[$("view").value], options);
  document.body.classList.toggle("placing", placing);
  document.body.classList.toggle("won", !kind);
  $("status").textContent = view.status;
  offer("pass", may_pass);
  show("again", !kind);
  show("placing", placing && computer.length < 2);
  drawMainButton(view);
  show("choices", false);
  $("choices").replaceChildren(...options.map((value) => make("button", { value }, value)));
  show("choices", options.length);

  if (!placing || computer.length === 2) $("hint").textContent = side && view.turn ? `Turn ${view.turn}.` : "";
  else if (!computer.includes(side)) drawPick(view, tokenRule);
  drawShutIn(view);
  if (view.upright !== wasUpright) $("board").scrollIntoView(); // Turning a phone leaves the page anywhere.
  wasUpright = view.upright;
  if (!computer.includes(side)) followAsked(view.prompt);
}

function drawBoard(markup, options) {
  const board = make("div", { id: "board", innerHTML: markup });
  const svg = board.firstElementChild; // A long track scrolls, and does not shrink to nothing.
  svg.style.minWidth = `${0.55 * svg.viewBox.baseVal.width}px`;
  for (const option of options) svg.getElementById(option)?.classList.add("offered");
  patch($("board"), board);
}

// Only what differs is replaced, since a click is lost if its element goes between press and release.
function patch(old, fresh) {
  if (!old.cloneNode().isEqualNode(fresh.cloneNode())) return old.replaceWith(fresh);
  const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
  freshes.forEach((node, at) => (olds[at] ? patch(olds[at], node) : old.append(node)));
  for (const node of olds.slice(freshes.length)) node.remove();
}

// The main button sends what is typed. With nothing typed, it leaves the answer to chance,
// or skips the moves that are being played out.
export function drawMainButton(view) {
  const [kind, typed] = [view?.prompt?.kind, $("text").value.trim()];
  const skips = view && $("main").ariaBusy === "true" && $("placing").hidden;
  const [label, example] = ASKS[kind] ?? [view ? "Roll" : "Try again", kind ? "4" : ""];
  [$("chance").textContent, $("text").placeholder] = [typed ? "Send" : skips ? "Skip" : label, example];
  offer("chance", typed || skips || !view || (kind && kind !== "choice"));
}

// Only the player changes the pick. One that has run out stays picked, and says so.
function drawPick({ options, stock }, tokenRule) {
  const option = (token) => new Option(`${token} (${stock[token] ?? 0} left)`, token, false, token === $("token").value);
  $("token").replaceChildren(...keysOf("stock", options).map(option));
  const picked = $("token").value;
  $("hint").textContent = stock[picked]
    ? `Pick a token and then its block, or fill in the rest. ${tokenRule(picked).join(": ")}`
    : `You have no ${picked} left. Pick another token.`;
}

function drawShutIn({ shut_in: pieces, options: { turn_limit: limit } }) {
  const end = limit === "none" ? "The race may never end." : `The race may last until turn ${limit}.`;
  $("shut-in").textContent = pieces.length ? `No dice can bring ${pieces.join(" or ")} home. ${end}` : "";
}

// Show as many as fit of the pieces or blocks that are asked about, and the first of them for certain.
function followAsked(prompt) {
  const movers = prompt?.drives?.filter((drive) => drive.can_move).map((drive) => drive.piece);
  const names = (movers ?? prompt?.options ?? [prompt?.piece]).map((name) => CSS.escape(name));
  const elements = names.map((name) => document.querySelector(`[data-piece="${name}"], [data-block="${name}"]`));
  follow(elements[0], "center");
  for (const element of elements.reverse()) follow(element, "nearest");
}

// A long road scrolls sideways. The page itself scrolls only on a phone, and not away from the rules.
function follow(element, where) {
  const [top, reading] = [scrollY, $("rules").getBoundingClientRect().top < innerHeight / 2];
  element?.scrollIntoView({ block: where, inline: where });
  if (reading || !PHONE.matches) scrollTo({ top });
}

let hurrying = false;
export function hurry(yes) {
  hurrying = yes;
  if (yes) for (const animation of document.getAnimations()) animation.finish();
}

// The dice and the log come at once. Then the effects play out on the old board.
export async function playOut({ story, svg, effects }) {
  $("log").replaceChildren(...story.map(({ side, text }) => make("li", { className: side }, text)));
  $("log").scrollTop = 0;
  $("dice").replaceChildren(
    ...Object.keys(svg).map((side) => {
      const dice = story.find((line) => line.side === side && line.dice.length)?.dice ?? [];
      const faces = dice.map(([face, use]) => make("span", {}, use, make("b", {}, face)));
      return make("p", { className: side, role: "group", ariaLabel: `Last for ${side}` }, ...faces);
    }),
  );
  for (const effect of effects) if (!hurrying && !CALM.matches) await animate(effect);
}

async function animate(effect) {
  const piece = document.querySelector(`[data-piece="${effect.piece}"]`);
  if (!piece) return;
  $("status").textContent = effect.text;
  const play = (frames, beats = 1) => piece.animate(frames, beats * BEAT).finished;
  if (effect.kind === "moved") {
    const [at, from, to] = [piece, $(effect.from), $(effect.to)].map(
      (group) => group.transform.baseVal.consolidate().matrix,
    );
    const [x, y] = [to.e - from.e, to.f - from.f];
    piece.setAttribute("transform", `translate(${at.e + x} ${at.f + y})`);
    for (const block of [effect.from, effect.to]) follow($(block), "nearest");
    await play({ translate: [`${-x}px ${-y}px`, "0px 0px"] });
  } else if (effect.kind === "crashed") {
    await play({ opacity: [1, 0, 1, 0, 1, 0] }, 3);
    piece.remove();
  } else {
    await play({ opacity: [1, 0.4, 1] });
  }
}
