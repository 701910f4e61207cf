import { readFileSync } from "node:fs";
import { load } from "greenroom";
import { KitchenGame } from "./kitchen_game.js";

const game = new KitchenGame((await load()).loadProgram(readFileSync("kitchen.program")));
game.order();
game.play(0, 10);
console.log([...game.printed, game.cast.hash.replace(/^0+/, "")].join("\n"));
