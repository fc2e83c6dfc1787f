// The games that were last played in this browser, in case a tab is closed or its game replaced.
import { $ } from "./draw.js";

const MOST = 5;
const others = (game) => JSON.parse(localStorage.kept ?? "[]").filter(({ id }) => id !== game.id);
let listed = [];

export function keep(game) {
  const kept = [{ ...game, time: Date.now() }, ...others(game)];
  localStorage.kept = JSON.stringify(kept.slice(0, MOST));
}

export function listKept(game) {
  listed = others(game);
  const name = ({ record, time }) => `${record.events.length} events, ${new Date(time).toLocaleString()}`;
  const heading = Object.assign(new Option("Other games"), { disabled: true, selected: true });
  $("kept").replaceChildren(heading, ...listed.map((each) => new Option(name(each))));
}

export const chosenKept = () => listed[$("kept").selectedIndex - 1];
