// Every game that was played in this browser, and the list of them.
import { $, make } from "./draw.js";
import { whoPlays } from "./rules.js";

// A browser's storage can be blocked, or full. Then `use` throws, and this gives undefined.
export function tryStorage(use) {
  try {
    return use();
  } catch {}
}

// A game's key is its own moves. So none is stored twice, and two tabs that part ways get an entry each.
const keyOf = ({ record, undone }) => JSON.stringify({ record, undone });
function store({ record, undone, ...rest }) {
  localStorage[keyOf({ record, undone })] = JSON.stringify(rest);
}

// The page of version 0.2.0 kept its games in one list.
tryStorage(() => {
  JSON.parse(localStorage.kept).forEach(store);
  delete localStorage.kept;
});

// The game replaces what it was `before` its last move. Until it has `begun`, only its own tab holds it.
export function keep(game, before = game) {
  $("unkept").hidden = tryStorage(() => {
    sessionStorage.game = JSON.stringify(game);
    if (game.begun) store(game);
    if (game.begun && keyOf(before) !== keyOf(game)) delete localStorage[keyOf(before)];
    return true;
  });
}

// List every game but this one, the latest first. A click on one calls `open` with it.
export function showOthers(game, open) {
  const others = (tryStorage(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith('{"record":') && key !== keyOf(game ?? {}))
    .map((key) => ({ ...JSON.parse(key), ...JSON.parse(localStorage[key]) }));
  const entries = others.sort((a, b) => b.time - a.time).map((other) => {
    const standing = other.status ?? `${other.record.events.length} events`; // 0.2.0 kept no status.
    const when = `${other.turn ? `Turn ${other.turn}, ` : ""}${new Date(other.time).toLocaleString()}`;
    const lines = [whoPlays(other), standing, when];
    const pick = make("button", { onclick: () => open(other) }, ...lines.map((line) => make("span", {}, line)));
    return make("li", {}, pick, make("button", { type: "button", onclick: () => forget(other, lines) }, "Forget"));
  });
  function forget(other, lines) {
    if (confirm(["Forget this game for good?", ...lines].join("\n"))) delete localStorage[keyOf(other)];
    if (game) keep(game); // There may be room for this one now.
    showOthers(game, open);
  }
  $("games").replaceChildren(...entries);
  $("others").showModal();
}
