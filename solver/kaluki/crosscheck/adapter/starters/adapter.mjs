// A starter adapter. Run it with: kaluki crosscheck -- node adapter.mjs
//
// Fill in the operations that your program has, and delete the rest. A reply may leave out any field.
// Cards are "10H", "QS" and "JK"; seats and table melds count from 0.
import { createInterface } from "node:readline";

const UNSUPPORTED = { unsupported: true };
const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];

const handlers = {
  // cards -> legal, value. This example plays `classic`: put your own code in its place.
  meld({ cards }) {
    const real = cards.filter((card) => card !== "JK");
    const ranks = new Set(real.map((card) => RANKS.indexOf(card.slice(0, -1))));
    const suits = new Set(real.map((card) => card.at(-1)));
    if (cards.length < 3 || !real.length) return { legal: false };
    const isSet = ranks.size === 1 && suits.size === real.length && cards.length <= 4;
    const span = Math.max(...ranks) - Math.min(...ranks) + 1;
    const isRun = suits.size === 1 && ranks.size === real.length && span <= cards.length;
    return { legal: isSet || (isRun && cards.length <= RANKS.length) };
  },
  // melds, [deal] -> legal, points
  opening: () => UNSUPPORTED,
  // cards -> points
  penalty: () => UNSUPPORTED,
  // meld, kind, cards -> legal, result
  layoff: () => UNSUPPORTED,
  // meld, kind, cards -> legal, freed, result
  swap: () => UNSUPPORTED,
  // hand, opened, [table, kinds, own, took, deal] -> laid, moves
  best: () => UNSUPPORTED,
  // as best, and moves -> legal
  turn: () => UNSUPPORTED,
  // players, hands -> legal, winners; scores, out, may_buy_in, money; or coins, board
  score: () => UNSUPPORTED,
  // hands -> winners, best
  poker: () => UNSUPPORTED,
  // hands, leader, leads, [after] -> legal, played, claims, shared, out, leader, pass_fee
  stops: () => UNSUPPORTED,
  // hands, dealer, [stock, discards, deal, spare] -> as move. Keep the game for the moves.
  start: () => UNSUPPORTED,
  // seat, move, [cards, meld, coins] -> legal, hands, turn, over; and table, stock, discards, discard,
  // scores; or coins, board. A draw names the card to take from the stock.
  move: () => UNSUPPORTED,
};
// Melds arrive shuffled, with a plain JK anywhere in them.
// If your code wants runs from low to high, use order "ascending" and jokers "positional".
const hello = { protocol: 1, ops: Object.keys(handlers), order: "any", jokers: "inferred" };

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  const reply = request.op === "hello" ? hello : { id: request.id, ...handlers[request.op](request) };
  console.log(JSON.stringify(reply)); // anything else goes to console.error
}
