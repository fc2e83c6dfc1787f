// The library's rules and options in a player's words, as they stand in this game.
import { $, COMPUTER, keysOf, make } from "./draw.js";

const BASICS = ["BI4", "BI5", "BI14", "BI15", "BI16", "BI17", "BI18"]; // The rules that a newcomer needs first.
export const words = (code) => ({ true: "on", false: "off" })[code] ?? code.replace(/[_.]/g, " ");

// The names that somebody typed, without those that stand in for none.
export const chosenNames = (names, side) =>
  names.filter((name) => name !== COMPUTER && name.toLowerCase() !== side);

export function whoPlays({ record, computer }) {
  const teams = Object.entries(record.start.players).map(([side, all]) => {
    const names = chosenNames(all, side).join(", ");
    return `${computer.includes(side) ? "the computer plays" : "you play"} ${side}${names && ` (${names})`}`;
  });
  return `${teams.join(", and ")}.`;
}

// The fields, such as `senior_gap` or `stock.toll`, that are not as in the standard game.
const changed = ({ usual }, inForce) => Object.keys({ ...usual, ...inForce }).filter((name) => inForce[name] !== usual[name]);
const settings = (names, inForce) => names.map((name) => `${words(name)} = ${words(inForce[name] ?? "0")}`).join(", ");
const finishRow = ({ track_length }) => Number(track_length) + 1;

// What a token does, if this game has its own table of distances for it.
function byTable({ usual }, inForce, token) {
  const [table, standard] = [inForce[`distances.${token}`], usual[`distances.${token}`]];
  if (table !== standard) return `Next turn, dice 1 to 6 drive the piece ${table.replaceAll(" ", ", ")} blocks.`;
}

// A rule's title and text. In short, that is its first paragraph and any that quotes a chosen value.
function rule(about, inForce, number, short) {
  const { title, text } = about.rulebook[number];
  const token = Object.keys(about.tokens).find((each) => about.tokens[each] === number);
  const options = about.options.filter((option) => option.rule === number).map(({ name }) => name);
  const own = changed(about, inForce).filter((name) => options.includes(name.split(".")[0]));
  const isNeeded = (paragraph, at) => !short || !at || own.some((name) => paragraph.match(`[=']${inForce[name]}'`));
  const onThisRoad = text.replaceAll(finishRow(about.usual), finishRow(inForce));
  const plain = (byTable(about, inForce, token) ?? onThisRoad).split("\n\n").filter(isNeeded).join(short ? " " : "\n\n")
    .replace(/(\d+)([a-z ]+) \('(\w+)'\)/g, (_, usual, unit, name) => (+inForce[name] || usual) + unit) // 8 rows ('senior_gap')
    .replace(/ \('[a-z-]+'\)/g, "") // The code of an outcome, such as ('tree').
    .replaceAll("_", " ");
  return [title, plain + (own.length ? ` In this game, ${settings(own, inForce)}.` : "")];
}

export const tokenRule = (about, inForce, token) =>
  about.tokens[token] ? rule(about, inForce, about.tokens[token], true) : [token, byTable(about, inForce, token)];

export function drawRules(about, inForce, game) {
  const entry = ([title, text]) => make("p", {}, make("b", {}, `${title}. `), text);
  const options = settings(changed(about, inForce), inForce);
  $("in-force").textContent = `${whoPlays(game)} ${options ? `Options: ${options}.` : "Standard rules."}`;
  $("goal").textContent = about.goal;
  const tokens = [...Object.keys(about.tokens), ...keysOf("distances", inForce)];
  $("tokens").replaceChildren(...[...new Map(tokens.map((each) => tokenRule(about, inForce, each)))].map(entry));
  const basics = BASICS.filter((number) => number !== "BI18" || inForce.turn_limit !== "none");
  $("basics").replaceChildren(...basics.map((number) => entry(rule(about, inForce, number, true))));
  const book = Object.keys(about.rulebook).map((number) => [number, ...rule(about, inForce, number)]);
  $("rulebook").replaceChildren(...book.map(([number, title, text]) => entry([`${number} ${title}`, text])));
}
