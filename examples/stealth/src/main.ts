import { load } from "greenroom";
import { draw } from "./drawing.js";
import { Game } from "./game.js";
import { COLUMNS } from "./map.js";

// After a stall the game slows down, rather than have anyone stride through a wall.
const LONGEST_FRAME = 0.05;
const LINES_SHOWN = 7;

function show(id: string, text: string): void {
    const element = document.getElementById(id);
    if (element && element.textContent !== text) element.textContent = text;
}

async function play(canvas: HTMLCanvasElement, pen: CanvasRenderingContext2D): Promise<void> {
    const engine = await load();
    const script = await fetch(new URL("../roles/guard.role", import.meta.url));
    const program = engine.compile({ "guard.role": await script.text() });
    let game = new Game(program, Date.now());
    let asked = 0;

    const held = new Set<string>();
    const isHeld = (...keys: string[]): number => Number(keys.some((key) => held.has(key)));
    addEventListener("keyup", ({ code }) => held.delete(code));
    addEventListener("blur", () => held.clear());
    addEventListener("keydown", (event) => {
        held.add(event.code);
        if (/^(Arrow|Tab)/.test(event.code)) event.preventDefault();
        if (event.code === "Tab") asked++;
        if (event.code !== "KeyR") return;
        game.cast.dispose();
        game = new Game(program, Date.now());
    });
    canvas.addEventListener("click", ({ offsetX, offsetY }) => {
        const tile = canvas.clientWidth / COLUMNS;
        game.throwPebble({ x: offsetX / tile, y: offsetY / tile });
    });

    let last = performance.now();
    requestAnimationFrame(function frame(now) {
        game.update(Math.min(Math.max(now - last, 0) / 1000, LONGEST_FRAME), {
            x: isHeld("ArrowRight", "KeyD") - isHeld("ArrowLeft", "KeyA"),
            y: isHeld("ArrowDown", "KeyS") - isHeld("ArrowUp", "KeyW"),
            isRunning: isHeld("ShiftLeft", "ShiftRight") > 0,
        });
        last = now;
        draw(pen, game);
        show("heard", game.overheard.slice(-LINES_SHOWN).join("\n"));
        const who = [...game.guards.keys()][asked % game.guards.size];
        if (who) {
            const reasons = game.cast.why(who).slice(0, LINES_SHOWN);
            show("asked", `Why ${who.name} is doing that`);
            show("why", reasons.map(({ depth, text }) => "   ".repeat(depth) + text).join("\n"));
        }
        requestAnimationFrame(frame);
    });
}

const canvas = document.querySelector("canvas");
const pen = canvas?.getContext("2d");
if (canvas && pen) play(canvas, pen).catch((error: unknown) => show("heard", String(error)));
