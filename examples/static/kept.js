// Every game that was played in this browser, and the list of them.
import { $, make } from "./draw.js";
import { whoPlays } from "./rules.js";

// A browser's storage can be blocked, or full. Then `use` throws, and this gives undefined.
export function tryStorage(use) {
  try {
    return use();
  } catch {}
}

// A game is stored under a `key` such as {"id":0.71}, with the `time` of its last move.
// Version 0.3.0 had the game's position as its key, and 0.2.0 had one list of all the games.
const read = (key) => tryStorage(() => ({ ...JSON.parse(key), ...JSON.parse(localStorage[key]), key }));
const allKept = () => tryStorage(() => Object.keys(localStorage).map(read).filter((game) => game?.record)) ?? [];
const position = ({ record, undone }) => JSON.stringify({ record, undone });
tryStorage(() => {
  for (const game of JSON.parse(localStorage.kept)) localStorage[position(game)] ??= JSON.stringify(game);
  delete localStorage.kept;
});

// A game without a key, such as a resumed one, may be here already.
export const asKept = (game) => (game.key ? game : (allKept().find((each) => position(each) === position(game)) ?? game));

// Whether a game has reached the position of another, and has all that the other could redo.
const moves = ({ record, undone }) => [...record.events, ...undone.toReversed().flat(), ""].join("\n");
const includes = (game, other) =>
  game.record.events.length >= other.record.events.length && moves(game).startsWith(moves(other));

// Two tabs can show one game. The first to move writes to its entry.
// The other gets an entry of its own as soon as that one does not include its game.
function store(game, entry) {
  const isOurs = entry && entry.time === game.time;
  if (isOurs ? position(entry) === position(game) : entry && includes(entry, game)) return true;
  const [key, time] = [isOurs ? game.key : JSON.stringify({ id: Math.random() }), Date.now()];
  localStorage[key] = JSON.stringify({ ...game, key: undefined, time });
  return Object.assign(game, { key, time });
}

// Until a game has `begun`, only its own tab holds it. Once it is forgotten, it is never stored again.
export function keep(game) {
  const entry = read(game.key);
  const isForgotten = game.key && !entry;
  const isListed = !game.begun || (!isForgotten && tryStorage(() => store(game, entry)));
  $("unkept").hidden = Boolean(tryStorage(() => (sessionStorage.game = JSON.stringify(game))) && isListed);
  $("why-unkept").textContent = isForgotten ? "it has been forgotten" : "the browser's storage is full or blocked";
}

export function latest(key) {
  const game = read(key);
  if (!game) throw { message: "That game has been forgotten." };
  return game;
}

function describe(game) {
  const standing = game.status ?? `${game.record.events.length} events`; // 0.2.0 kept no status.
  return [whoPlays(game), standing, `${game.turn ? `Turn ${game.turn}, ` : ""}${new Date(game.time).toLocaleString()}`];
}

// The list holds only keys, since play can go on in any game while it is open.
export function showOthers(current, onPick, onForget) {
  function row(key, lines) {
    const pick = make("button", { onclick: () => onPick(key) }, ...lines.map((line) => make("span", {}, line)));
    return make("li", {}, pick, make("button", { type: "button", onclick: (event) => forget(key, event) }, "Forget"));
  }
  function forget(key, { target }) {
    const game = read(key);
    if (game && !confirm(["Forget this game for good?", ...describe(game)].join("\n"))) return;
    delete localStorage[key];
    target.parentElement.remove();
    onForget();
  }
  const others = allKept().filter(({ key, time }) => key !== current?.key || time !== current.time);
  $("games").replaceChildren(...others.sort((a, b) => b.time - a.time).map((game) => row(game.key, describe(game))));
  $("others").showModal();
}
